//! Stops are flush, nothing tunnels at the limits, and error does not build up.

use snug2d::{Body, DVec2, Shape, pair};

use crate::figures::*;
use crate::oracle::gap;
use crate::support::*;

#[test]
fn a_box_gets_the_coordinate_of_the_face_less_its_own_extent() {
    cases(1000, |rng| {
        let (face, size) = (rng.between(-1.0, 1.0) * rng.magnitude(1.0, 9e5), rng.vector(10.0) + 11.0);
        let axis = rng.usize(..2);
        let (along, across) = (DVec2::AXES[axis], DVec2::AXES[1 - axis]);
        let wall = Shape::polygon(corners(along * face - across * 1e4, across * 2e4 + along * rng.pick(&[0.0, 5.0])));
        let mut world = world_of([wall.unwrap()]);
        let way = rng.magnitude(1e-5, 100.0);
        let id = actor(&mut world, rect(0.0, 0.0, size.x, size.y), along * (face - size[axis] - way));
        let by = along * way * rng.magnitude(0.03, 1e4) + across * rng.between(-200.0, 200.0);
        let last = (0..40).map(|_| world.move_by(id, by).unwrap().at).last().unwrap();
        assert_eq!(last[axis], face - size[axis]);
    });
}

#[test]
fn a_mover_as_wide_as_a_gap_goes_through_and_a_wider_one_does_not() {
    cases(500, |rng| {
        let (half, at, angle) = (rng.magnitude(0.1, 30.0), rng.vector(1e4), rng.angle());
        let down = DVec2::from_angle(angle).perp();
        for (scale, passes) in [(1.0, true), (1.01, false)] {
            let mut world = world_of([]);
            for x in [half, -half - 50.0] {
                world.add(Body::new(rect(x, 0.0, 50.0, 40.0)).at(at).angle(angle)).unwrap();
            }
            let size = half * scale;
            let shapes = [rect(-size, -size, 2.0 * size, 2.0 * size), ball(size)];
            let start = at - down * 100.0;
            let id = world.add(Body::new(&shapes[rng.usize(..2)]).at(start).angle(angle).actor()).unwrap();
            let moved = world.move_by(id, down * 300.0).unwrap();
            assert_eq!(moved.contacts().is_empty(), passes);
            assert_eq!(moved.at.distance(start + down * 300.0) < EXACT, passes);
        }
    });
}

#[test]
fn nothing_passes_a_wall_of_no_thickness_at_the_greatest_speed() {
    cases(200, |rng| {
        let (mover, heading) = (Figure::any(rng, MOVERS, 10.0, 0.0), rng.heading());
        let wall = Figure::chain(&[heading.perp() * 50.0, heading.perp() * -50.0]);
        let mut world = world_of([wall.shape.clone()]);
        let id = world.add(mover.body().at(heading * -rng.magnitude(20.0, 4e8)).actor()).unwrap();
        let at = world.move_with(id, heading * 1e9, |_, _| snug2d::Response::Stop).unwrap().at;
        let lumps = mover.lumps_at(at);
        assert!(gap(&lumps, &wall.lumps()).abs() < EXACT, "{at} {mover:?}");
        assert!(lumps.iter().flat_map(|lump| &lump.points).all(|point| point.dot(heading) < EXACT));
    });
}

#[test]
fn a_body_pressed_into_a_crease_neither_sinks_nor_shivers() {
    cases(150, |rng| {
        let (tip, angle) = (rng.vector(1.0) * rng.pick(&[0.0, 9e5]), rng.angle());
        let side = |rng: &mut fastrand::Rng, sign| DVec2::from_angle(sign * rng.between(0.2, 1.56)).perp() * -500.0;
        let crease = Figure::chain(&[side(rng, 1.0), DVec2::ZERO, side(rng, -1.0)]).posed(tip, angle);
        let down = DVec2::from_angle(angle).perp();
        let mover = Figure::any(rng, 6, 8.0, 0.0);
        let mut world = world_of([]);
        let walls = world.add(crease.body()).unwrap();
        let id = world.add(mover.body().at(tip - down * 100.0).actor()).unwrap();
        world.move_by(id, down * 1e6).unwrap();
        let by = down * rng.magnitude(0.01, 1000.0);
        let rest = (0..5).map(|_| world.move_by(id, by).unwrap().at).last().unwrap();
        // A place that maps to itself does so for a million frames too.
        assert_eq!(world.move_by(id, by).unwrap().at, rest, "{mover:?}");
        assert!(gap(&mover.lumps_at(rest), &crease.lumps()).abs() < EXACT, "{mover:?}");
        let [body, walls] = [id, walls].map(|id| world.body(id).unwrap());
        assert!(pair::intersects(body, walls) && !pair::overlaps(body, walls), "{mover:?}");
    });
}

#[test]
fn a_body_that_slides_to_and_fro_on_a_slope_keeps_touching_it() {
    cases(12, |rng| {
        let floor = Figure::convex(&corners(v(-1e4, 0.0), v(2e4, 10.0))).posed(rng.vector(9e5), rng.between(-3.0, 3.0));
        let (along, mover) = (DVec2::from_angle(floor.angle), Figure::any(rng, MOVERS, 8.0, 0.0));
        let mut world = world_of([]);
        let slope = world.add(floor.body()).unwrap();
        let id = world.add(mover.body().at(floor.at - along.perp() * 20.0).actor()).unwrap();
        world.move_by(id, along.perp() * 50.0).unwrap();
        for frame in 0..2000 {
            let sideways = if frame % 200 < 100 { 1.7 } else { -1.7 };
            world.move_by(id, along * sideways + along.perp() * 0.3).unwrap();
            let [body, slope] = [id, slope].map(|id| world.body(id).unwrap());
            assert!(pair::intersects(body, slope) && !pair::overlaps(body, slope), "frame {frame}: {mover:?}");
        }
    });
}

#[test]
fn a_stop_near_the_origin_is_as_fine_after_the_longest_way() {
    cases(40, |rng| {
        let lean = rng.between(5.0, 30.0);
        let mut world = world_of([Shape::polygon([[-lean, -50.0], [99.0, 0.0], [lean, 50.0]]).unwrap()]);
        let wall = world.bodies().next().unwrap().id();
        let start = [-rng.between(5e8, 9e8), rng.between(-9.0, 9.0)];
        let mover = world.add(Body::new(Shape::rect(0.0, 0.0, 3.0, 4.0).unwrap()).at(start).actor()).unwrap();
        world.move_with(mover, [1e9, 0.0], |_, _| snug2d::Response::Stop).unwrap();
        let contact = snug2d::pair::contact(world.body(mover).unwrap(), world.body(wall).unwrap());
        assert_eq!(contact.map(|contact| contact.depth), Some(0.0), "{start:?}");
    });
}
