//! Holds the shortcuts to the kernel.

use fastrand::Rng;
use glam::DVec2;

use super::contact;
use super::contact::general_contact;
use super::pieces::{State, exact_state};
use crate::kernel::quick;
use crate::shape::{Placed, Shape};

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
