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
fn a_move_that_ends_on_a_seam_reports_only_the_floor() {
    cases(60, |rng| {
        let (width, kept) = (rng.between(0.1, 30.0), rng.usize(2..5));
        let outline = |index| corners(v(f64::from(index) * width, 0.0), v(width, width));
        let mut world = world_of((-2..40).map(|index| Shape::polygon(&outline(index)[..kept]).unwrap()));
        let id = actor(&mut world, rect(0.0, -16.0, width, 16.0), DVec2::ZERO);
        let by = v(rng.pick(&[0.25, 1.0]), rng.pick(&[0.01, 1.0, 5.0])) * width;
        for _ in 0..30 {
            let moved = world.move_by(id, by).unwrap();
            assert!(moved.contacts().iter().map(|contact| contact.normal).eq([DVec2::NEG_Y]), "{moved:?}");
        }
    });
}

#[test]
fn a_box_that_just_fits_between_a_wall_and_a_tip_lands_on_the_ramp_below() {
    for (rows, x, push) in [(["#..", "#./", "#\\."], 16.0, -7.0), (["..#", "\\.#", "./#"], 16.0, 7.0)] {
        for push in [0.0, push] {
            let mut world = world_of([tiles(&rows)]);
            let id = actor(&mut world, rect(0.0, 0.0, 16.0, 16.0), v(x, 12.0));
            assert_eq!(world.move_by(id, [push, 19.0]).unwrap().at, v(x, 16.0));
        }
    }
}

#[test]
fn a_box_that_falls_with_its_corner_on_the_tip_of_a_ramp_slides_down() {
    for above in ["..", "./"] {
        let mut world = world_of([tiles(&[above, "..", "\\."])]);
        let id = actor(&mut world, rect(0.0, 0.0, 16.0, 16.0), DVec2::ZERO);
        assert_near(world.move_by(id, [0, 26]).unwrap().at, v(5.0, 21.0));
    }
}

#[test]
fn a_cast_names_the_body_that_it_touches_and_not_one_within_its_give() {
    for slope in [0.3, 1.0, 3.0] {
        let mut world = World::<()>::new();
        let steep =
            world.add(Body::new(Shape::segment([-20.0, 20.0 * slope], [20.0, -20.0 * slope]).unwrap())).unwrap();
        world.add(Body::new(rect(-20.0, 0.01, 40.0, 9.0))).unwrap();
        for by in [v(0.0, 9.0), v(5.0, 9.0), v(9.0, 1.0)] {
            let hit = world.cast(rect(-16.0, -16.0, 16.0, 16.0).at(-by / 2.0).unwrap(), by, Filter::new());
            assert_eq!(hit.unwrap().unwrap().body, steep, "{slope}, {by}");
        }
    }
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

#[test]
fn a_tip_in_a_notch_meets_only_the_two_sides_of_the_notch() {
    let mut lodged = 0;
    cases(400, |rng| {
        // A star, with a notch at each odd corner.
        let spoke = |index| DVec2::from_angle(f64::from(index) * std::f64::consts::TAU / 10.0);
        let corner =
            |index: u8| spoke(index) * if index % 2 == 1 { rng.between(2.5, 3.5) } else { rng.between(7.0, 9.0) };
        let star = Vec::from_iter((0..10).map(corner));
        let notch = 1 + 2 * rng.usize(..4);
        let out = star[notch].normalize();
        let tip = star[notch] + out * 20.0 + rng.vector(0.5);
        let spike = [tip, tip + out * 9.0 + rng.vector(1.0), tip + out * 7.0 + rng.vector(1.0)];
        let mut world = world_of([Shape::polyline(&spike[..rng.usize(2..4)]).unwrap()]);
        let mover = world.add(Body::new(Shape::polygon(&star).unwrap()).actor()).unwrap();
        let moved = world.move_by(mover, out * 500.0).unwrap();
        // Within its give of the notch, a side may be taken for a lip.
        if (moved.at + star[notch]).distance(tip) > 1e-6 || moved.path()[1].distance(moved.at) < 0.1 {
            return;
        }
        lodged += 1;
        let sides = [star[notch] - star[notch - 1], star[notch + 1] - star[notch]].map(|side| side.normalize().perp());
        let is_met = |side: &DVec2| moved.contacts().iter().any(|contact| contact.normal.abs_diff_eq(*side, 1e-9));
        assert!(moved.contacts().len() == 2 && sides.iter().all(is_met), "{sides:?} {moved:?}");
    });
    assert!(lodged > 200, "{lodged}");
}

#[test]
fn a_face_that_the_mover_itself_hides_does_not_stop_it() {
    let outline = [
        [4.2414, 0.9555],
        [2.3194, 2.4371],
        [1.1607, 7.3659],
        [-3.013, 3.2363],
        [-4.4518, 0.9217],
        [-3.3961, -2.0188],
        [-1.4983, -4.7614],
        [1.3182, -3.9641],
        [3.364, -2.6594],
    ];
    for step in 1..20 {
        // The wall's corner comes just under a corner of the mover, on a side that leans away from it.
        let mut world = world_of([Shape::rect(-60.0, -32.0188 + f64::from(step) / 200.0, 10.0, 30.0).unwrap()]);
        let mover = world.add(Body::new(Shape::polygon(outline).unwrap()).actor()).unwrap();
        let moved = world.move_by(mover, [-100.0, 0.0]).unwrap();
        assert!(moved.at.y > 1.0 && moved.contacts()[0].normal.y > 0.3, "{step}: {moved:?}");
    }
}

#[test]
fn a_body_is_pushed_out_into_a_gap_that_it_fits_only_by_its_give() {
    let walls = [Shape::rect(-50.0, -500.0, 50.0, 1000.0), Shape::rect(11.99, -500.0, 50.0, 1000.0)];
    let mut world = world_of(walls.map(Result::unwrap));
    let mover = world.add(Body::new(Shape::rect(0.0, 0.0, 12.0, 24.0).unwrap()).at([-1.0, 0.0]).actor()).unwrap();
    let moved = world.move_by(mover, [0.0, 0.0]).unwrap();
    assert!(!moved.stuck && moved.at.abs_diff_eq(DVec2::ZERO, 12.0 / 512.0), "{moved:?}");
}
