//! Seams do not exist, and give.

use snug2d::{Body, DVec2, Filter, Shape, World};

use crate::figures::*;
use crate::support::*;

/// Slabs, triangles or segments side by side, whose tops run along `along` through `middle`.
fn floor(rng: &mut fastrand::Rng, middle: DVec2, along: DVec2, round: impl Fn(DVec2) -> DVec2) -> World {
    let mut left = -100.0;
    let pieces = std::iter::from_fn(|| {
        let width = rng.between(3.0, 30.0);
        let outline = corners(v(left, 0.0), v(width, 9.0)).map(|corner| round(middle + along.rotate(corner)));
        left += width;
        (left < 400.0).then(|| Shape::polygon(&outline[..rng.usize(2..5)]).unwrap())
    });
    world_of(pieces)
}

#[test]
fn a_floor_of_many_bodies_acts_as_one() {
    cases(200, |rng| {
        let (middle, along) = (rng.vector(1.0) * rng.pick(&[0.0, 9e5]), DVec2::from_angle(rng.angle()));
        let mut world = floor(rng, middle, along, |corner| corner);
        let mover = Figure::any(rng, MOVERS, 8.0, 0.0);
        let id = world.add(mover.body().at(middle - along.perp() * 20.0).actor()).unwrap();
        let mut at = world.move_by(id, along.perp() * 40.0).unwrap().at;
        for _ in 0..15 {
            let (step, press) = (along * rng.between(-3.0, 20.0), along.perp() * rng.magnitude(0.1, 100.0));
            let cast = world.cast_body(id, step).unwrap();
            assert_eq!(cast, None, "{mover:?}");
            let moved = world.move_by(id, step + press).unwrap();
            assert!(moved.at.distance(at + step) < EXACT, "by {step} and {press}: {moved:?} {mover:?}");
            assert_eq!(moved.contacts().len(), 1, "{moved:?} {mover:?}");
            assert!(moved.contacts()[0].normal.distance(-along.perp()) < 1e-3, "{moved:?}");
            at = moved.at;
        }
    });
}

#[test]
fn a_floor_rounded_to_six_digits_does_not_snag() {
    cases(200, |rng| {
        let (middle, along) = (rng.vector(9000.0), rng.heading());
        let mut world = floor(rng, middle, along, |corner| (corner * 100.0).round() / 100.0);
        let shapes = [rect(-6.0, -6.0, 12.0, 12.0), ball(6.0), Shape::capsule([0, -4], [0, 4], 6.0).unwrap()];
        let id = actor(&mut world, shapes[rng.usize(..3)].clone(), middle - along.perp() * 20.0);
        let (mut at, speed) = (world.move_by(id, along.perp() * 40.0).unwrap().at, rng.between(1.0, 8.0));
        for _ in 0..30 {
            let moved = world.move_by(id, along * speed + along.perp()).unwrap();
            assert!((moved.at - at).distance(along * speed) < 0.12, "{moved:?}");
            assert!(moved.contacts().iter().all(|contact| contact.normal.dot(-along.perp()) > 0.99), "{moved:?}");
            at = moved.at;
        }
    });
}

#[test]
fn a_landing_on_a_seam_reports_the_top() {
    let world = world_of([tiles(&["####"])]);
    for shape in [rect(-8.0, -8.0, 8.0, 8.0), rect(0.0, -8.0, 8.0, 8.0), Shape::point([0, 0]).unwrap()] {
        for x in [-10.0, 0.0, 10.0] {
            let hit = world.cast(shape.at([32.0 - x, -10.0]).unwrap(), [2.0 * x, 20.0], Filter::new());
            assert_eq!(hit.unwrap().unwrap().normal, v(0.0, -1.0));
        }
    }
}

#[test]
fn a_lip_within_the_give_is_passed_at_any_speed_and_the_move_ends_flush() {
    cases(300, |rng| {
        let (own_give, share) = (rng.pick(&[None, Some(2.0)]), rng.pick(&[0.1, 0.9, 1.1]));
        let lip = own_give.unwrap_or(16.0 / 512.0) * share;
        let mut world = world_of([rect(-50.0, 0.0, 50.0, 9.0), rect(0.0, -lip, 500.0, 9.0)]);
        let id = actor(&mut world, rect(-16.0, -16.0, 16.0, 16.0), v(-0.5, 0.0));
        world.set_give(id, own_give).unwrap();
        let speed = rng.magnitude(0.01, 100.0);
        let frames = (5.0 / speed).ceil();
        let end = (0..frames as usize).map(|_| world.move_by(id, [speed, 0.0]).unwrap().at).last().unwrap();
        assert_near(end, if share < 1.0 { v(frames * speed - 0.5, -lip) } else { DVec2::ZERO });
    });
}

#[test]
fn the_greatest_give_does_not_pass_a_thin_wall() {
    cases(200, |rng| {
        let mut world = world_of([Shape::segment([0, -500], [0, 500]).unwrap()]);
        let id = world.add(Body::new(rect(-8.0, -8.0, 16.0, 16.0)).at([-9, 0]).give(4.0).actor()).unwrap();
        for _ in 0..20 {
            let by = v(rng.magnitude(1e-3, 50.0), rng.between(-20.0, 20.0));
            assert!(world.move_by(id, by).unwrap().at.x <= -8.0);
        }
    });
}
