//! Holds the shortcuts to the kernel.

use fastrand::Rng;
use glam::DVec2;

use super::contact;
use super::contact::general_contact;
use super::pieces::{State, exact_state};
use crate::kernel::quick;
use crate::shape::{Placed, Shape, ShapeView};

/// Whole numbers half of the time, so that exact touches are common.
fn number(rng: &mut Rng, whole: bool, size: f64) -> f64 {
    let value = rng.f64() * size;
    if whole { value.round() } else { value }
}

fn convex_shape(rng: &mut Rng, kind: u8, whole: bool) -> Shape {
    let mut point = || DVec2::new(number(rng, whole, 8.0), number(rng, whole, 8.0));
    let (a, b, c) = (point(), point(), point());
    match kind {
        0 => Shape::circle(a, b.x),
        1 => Shape::rect(a.x, a.y, b.x, b.y),
        2 => Shape::segment(a, b),
        3 => Shape::capsule(a, b, c.x / 2.0),
        4 => Shape::point(a),
        5 => Shape::polygon([a, b, c]),
        _ => {
            let count = rng.u8(4..14);
            Shape::polygon((0..count).map(|i| a + DVec2::from_angle(f64::from(i) / f64::from(count) * 6.2) * (b + 1.0)))
        }
    }
    .unwrap()
}

fn for_many_pairs(mut check: impl FnMut(Placed, Placed)) {
    let mut rng = Rng::with_seed(5);
    for _ in 0..40_000 {
        let (whole, kind, far) = (rng.bool(), rng.u8(..8), if rng.u8(..8) == 0 { 9e8 } else { 0.0 });
        let other_kind = if rng.bool() { kind } else { rng.u8(..8) };
        let shapes = [kind, other_kind].map(|kind| convex_shape(&mut rng, kind, whole));
        let [a, b] = shapes.each_ref().map(|shape| {
            let at = DVec2::new(number(&mut rng, whole, 9.0), number(&mut rng, whole, 9.0)) + far;
            shape.at(at).unwrap().turned(if rng.u8(..3) == 0 { rng.f64() * 7.0 } else { 0.0 }).unwrap()
        });
        check(a, b);
    }
}

#[test]
fn a_clear_answer_is_the_kernels_answer() {
    let mut answered = 0;
    for_many_pairs(|a, b| {
        let (exact, by_pieces) = a.shape.with_piece(a.pose, |mine| {
            b.shape.with_piece(b.pose, |theirs| (exact_state(&mine, &theirs), quick::pieces(&mine, &theirs)))
        });
        for overlap in [quick::plain_shapes(&a, &b), quick::other_shapes(&a, &b), by_pieces].into_iter().flatten() {
            assert_eq!(exact, if overlap { State::Overlapping } else { State::Apart }, "{a:?} {b:?}");
            answered += 1;
        }
    });
    assert!(answered > 50_000, "the shortcuts answered only {answered} times");
}

#[test]
fn a_quick_contact_is_the_kernels_contact() {
    for_many_pairs(|a, b| {
        let (quick, general) = (contact(a, b), general_contact(&a, &b));
        assert_eq!(quick.is_some(), general.is_some(), "{a:?} {b:?}");
        let (Some(quick), Some(general)) = (quick, general) else { return };
        let slack = 1e-9 + a.position().x * 1e-13;
        assert!((quick.depth - general.depth).abs() <= slack, "{quick:?} {general:?} {a:?} {b:?}");
        // Where two ways out are equally short, either is right.
        let pushed = Placed { pose: a.pose.moved_to(a.pose.at + quick.normal * quick.depth), ..a };
        assert!(general_contact(&pushed, &b).is_some_and(|after| after.depth <= slack), "{quick:?} {a:?} {b:?}");
        if quick.normal.abs_diff_eq(general.normal, 1e-9) && a.position().x < 1e6 {
            let among = |point: &DVec2, others: &[DVec2]| others.iter().any(|other| other.abs_diff_eq(*point, 1e-6));
            assert!(
                quick.points().iter().all(|point| among(point, general.points())),
                "{quick:?} {general:?} {a:?} {b:?}"
            );
            assert!(
                general.points().iter().all(|point| among(point, quick.points())),
                "{quick:?} {general:?} {a:?} {b:?}"
            );
        }
    });
}

/// Random pairs are hardly ever close calls, so these are brought to a touch, and then a hair nearer or further.
#[test]
fn shortcuts_are_right_in_close_calls_and_answer_the_clear_ones() {
    let mut rng = Rng::with_seed(6);
    for round in 0..4000 {
        let (kind, size) = (rng.u8(..7), [0.05, 1.0, 40.0][round % 3]);
        let shapes = [kind, if rng.bool() { kind } else { rng.u8(..7) }].map(|kind| match kind {
            0 => Shape::circle([0, 0], size * (0.5 + rng.f64())),
            1 => Shape::rect(-size, -size, size * 2.0, size * (1.5 + rng.f64())),
            2 => Shape::segment(DVec2::new(-size, -size / 3.0), DVec2::new(size, size / 3.0) * rng.f64()),
            3 => Shape::point([0, 0]),
            // These reach their outer discs along x.
            _ => Shape::polygon((0..6).map(|i| DVec2::from_angle(f64::from(i) * std::f64::consts::FRAC_PI_3) * size)),
        });
        let [a, b] = shapes.map(Result::unwrap);
        let (way, angle) = if rng.bool() { (DVec2::X, 0.0) } else { (DVec2::from_angle(rng.f64() * 7.0), rng.f64()) };
        let (a, placed) = (Placed::from(&a), |far: f64| b.at(way * far).unwrap().turned(angle).unwrap());
        let exact = |b: &Placed| {
            a.shape.with_piece(a.pose, |mine| b.shape.with_piece(b.pose, |theirs| exact_state(&mine, &theirs)))
        };
        let touching = (0..45).fold(0.0, |far, halving| {
            let further = far + 4.0 * size / 2_f64.powi(halving);
            if exact(&placed(further)) == State::Apart { far } else { further }
        });
        for hair in [0.0, 1e-9, -1e-7, 1e-6, -1e-5, 1e-4, -1e-4, 3e-4, -3e-4, 1e-3, -1e-3] {
            let b = placed(touching + hair);
            for overlap in [quick::plain_shapes(&a, &b), quick::other_shapes(&a, &b)].into_iter().flatten() {
                assert_eq!(exact(&b), if overlap { State::Overlapping } else { State::Apart }, "{a:?} {b:?}");
            }
        }
        let apart = placed(touching + 2.0 * size);
        if kind < 2 && matches!(b.view(), ShapeView::Circle(..) | ShapeView::Rect(_)) {
            assert_eq!(quick::plain_shapes(&a, &apart).or(quick::other_shapes(&a, &apart)), Some(false), "{apart:?}");
        }
    }
}

#[test]
fn a_sensor_that_is_clearly_met_or_missed_is_so() {
    let (mut rng, mut answered) = (Rng::with_seed(7), 0);
    for_many_pairs(|mover, sensor| {
        let path = [mover.pose.at, mover.pose.at + DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 6.0];
        let meets = |share| {
            super::intersects(Placed { pose: mover.pose.moved_to(path[0].lerp(path[1], share)), ..mover }, sensor)
        };
        let Some(passing) = quick::passing(&mover, &path, &sensor) else { return };
        let is_right = match passing {
            quick::Passing::Apart => ![0.0, 0.3, 0.6, 1.0].into_iter().any(meets),
            quick::Passing::StartsIn => meets(0.0),
            quick::Passing::Enters => !meets(0.0) && meets(1.0),
        };
        assert!(is_right, "{mover:?} {path:?} {sensor:?}");
        answered += 1;
    });
    assert!(answered > 10_000, "{answered}");
}
