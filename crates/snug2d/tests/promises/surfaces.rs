//! A mover meets the surface of a level, never the parts that it is made of, and its own parts hold together.

use std::f64::consts::FRAC_PI_4;

use snug2d::{Body, BodyId, DVec2, Shape, Walk, Walked, World, pair};

use crate::figures::*;
use crate::support::*;

fn polygon(corners: &[[f64; 2]]) -> Shape {
    Shape::polygon(corners.iter().copied()).unwrap()
}

/// 20 high, with a flat sole from `-sole` to `sole`, and corners cut off by `bevel`.
fn bevelled(sole: f64, bevel: DVec2) -> Shape {
    let side = sole + bevel.x;
    polygon(&[[-sole, 0.0], [sole, 0.0], [side, -bevel.y], [side, -20.0], [-side, -20.0], [-side, -bevel.y]])
}

/// Walks `distance` at full pace, on the ground and past no wall, and returns the end.
#[track_caller]
fn stroll(world: &mut World, id: BodyId, distance: f64, by: DVec2, settings: Walk) -> DVec2 {
    for _ in 0..(distance / by.x.abs()).ceil() as usize {
        let from = world.body(id).unwrap().position();
        let walked = world.walk(id, by, settings).unwrap();
        assert!(
            is_on_open_ground(&walked) && (walked.at.x - from.x - by.x).abs() <= EXACT,
            "{:?} from {from} by {by}, {settings:?}: {walked:?}",
            world.body(id).unwrap().shape().view()
        );
    }
    world.body(id).unwrap().position()
}

fn is_on_open_ground(walked: &Walked) -> bool {
    walked.grounded && !walked.stuck && walked.wall.or(walked.ceiling).is_none()
}

#[test]
fn a_chamfer_that_lies_on_a_turned_plank_climbs_it() {
    for bevel in [v(4.0, 4.0), v(2.0, 2.0), v(4.0, 2.0), v(4.0, 3.0), v(5.0, 1.0)] {
        for (sole, speed) in [(2.0, 0.7), (2.5, 1.9), (4.0, 1.0), (4.0, 6.1)] {
            let mut world = world_of([rect(-300.0, 0.0, 600.0, 20.0)]);
            world.add(Body::new(rect(0.0, 0.0, 250.0, 5.0)).angle(-bevel.to_angle())).unwrap();
            let id = actor(&mut world, bevelled(sole, bevel), v(-15.0, 0.0));
            let end = stroll(&mut world, id, 100.0, v(speed, 0.4), Walk::new());
            assert_near(end, v(end.x, -(end.x + sole) * bevel.y / bevel.x));
        }
    }
}

#[test]
fn a_pointed_foot_on_a_seam_stands_on_level_ground() {
    let blocks = (0..5).map(|column| rect(16.0 * f64::from(column), 0.0, 16.0, 16.0));
    for mut world in [world_of([tiles(&["#####", "#####"])]), world_of(blocks)] {
        for (left, right, rise) in [(5.0, 5.0, 15.0), (7.0, 7.0, 7.0), (8.0, 8.0, 3.0), (2.0, 9.0, 11.0)] {
            let kite = polygon(&[[0.0, 0.0], [right, -rise], [0.0, -22.0], [-left, -rise]]);
            let id = actor(&mut world, kite.clone(), DVec2::ZERO);
            for (from, by) in [(v(32.0, -3.0), v(0.0, 7.0)), (v(48.0, 0.0), v(0.0, 1.0)), (v(32.0, 0.0), DVec2::ZERO)] {
                world.place(id, from).unwrap();
                let walked = world.walk(id, by, Walk::new()).unwrap();
                let is_level = walked.ground.is_some_and(|ground| ground.normal.distance(DVec2::NEG_Y) <= EXACT);
                assert!(
                    is_on_open_ground(&walked) && is_level && walked.at.distance(v(from.x, 0.0)) <= EXACT,
                    "{:?} from {from} by {by}: {walked:?}",
                    kite.view()
                );
            }
            stroll(&mut world, id, 32.0, v(4.0, 1.0), Walk::new());
            stroll(&mut world, id, 48.0, v(-8.0, 1.0), Walk::new());
            world.remove(id).unwrap();
        }
    }
}

#[test]
fn a_diamond_crosses_the_joints_of_ramp_tiles() {
    let hill = tiles(&["...../##\\.....", "..../####\\....", ".../######\\...", "##############"]);
    for (width, height) in [(6.0, 5.0), (9.0, 4.0), (6.0, 6.0), (5.0, 9.0)] {
        for (start, speed) in [(16.0, 1.0), (16.0, 4.0), (17.3, 2.7), (208.0, -2.0), (207.1, -5.3)] {
            let mut world = world_of([hill.clone()]);
            let diamond = polygon(&[[0.0, 0.0], [width, -height], [0.0, -2.0 * height], [-width, -height]]);
            let id = actor(&mut world, diamond, v(start, 48.0));
            for level in [0.0, 48.0] {
                let end = stroll(&mut world, id, 92.0, v(speed, 0.5), Walk::new().snap(8.0));
                assert_near(end, v(end.x, level));
            }
        }
    }
}

#[test]
fn a_bevelled_foot_stays_on_a_one_way_crest() {
    for (fall, bevel) in
        [10.0, 21.0, 35.0].into_iter().flat_map(|fall| [1.0, 2.0, 4.0].map(|rise| (fall, v(5.0, rise))))
    {
        let crest = [v(-60.0, fall), DVec2::ZERO, v(60.0, 0.0)];
        let lines = [vec![Shape::polyline(crest)], crest.windows(2).map(Shape::polyline).collect()];
        for (line, speed) in lines.iter().flat_map(|line| [0.6, 1.5, 3.0].map(|speed| (line, speed))) {
            let mut world = World::new();
            for part in line {
                world.add(Body::new(part.as_ref().unwrap()).one_way([0, -1])).unwrap();
            }
            let id = actor(&mut world, bevelled(1.5, bevel), v(-21.0, -10.0));
            assert!(world.walk(id, [0, 50], Walk::new()).unwrap().grounded);
            let end = stroll(&mut world, id, 40.0, v(speed, 0.8), Walk::new());
            assert_near(world.walk(id, [0, 70], Walk::new()).unwrap().at, v(end.x, 0.0));
            stroll(&mut world, id, 40.0, v(-speed, 0.8), Walk::new().snap(4.0));
        }
    }
}

#[test]
fn a_move_does_not_stop_dead_where_the_same_move_would_go_on() {
    let mut stopped = 0;
    cases(4000, |rng| {
        // A floor and a ramp, whose tiles share no more than the corner `crease`, lead up to a wall.
        let (slope, crease) = (["...../", "#####."], v(80.0, 16.0));
        let mut world = world_of([tiles(&slope), Shape::segment([96, -200], [96, 200]).unwrap()]);
        let (outline, angle) = (star(rng, 8..14, 6.0, 10.0), rng.angle());
        let turned = outline.iter().map(|&corner| DVec2::from_angle(angle).rotate(corner));
        let toe = turned.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        let from = crease - toe - v(rng.magnitude(0.01, 20.0), rng.magnitude(1e-3, 1.0));
        let id = world.add(Body::new(Shape::polygon(&outline).unwrap()).at(from).angle(angle).actor()).unwrap();
        let by = DVec2::from_angle(rng.between(0.05, 1.0)) * rng.between(25.0, 70.0);
        let moved = world.move_by(id, by).unwrap();
        if moved.velocity == DVec2::ZERO && moved.path().len() <= 32 {
            stopped += 1;
            let again = world.move_by(id, by).unwrap();
            assert!(
                again.at.distance(moved.at) <= world.body(id).unwrap().give(),
                "{outline:?} turned {angle}, from {from} by {by}\n{moved:?}\n{again:?}"
            );
        }
    });
    assert!(stopped > 100, "{stopped}");
}

#[test]
fn parts_that_meet_at_a_corner_let_no_wall_between_them() {
    cases(300, |rng| {
        // The parts meet at the origin, and leave a notch that opens towards +x and +y.
        let [a, b, c, d] = [(); 4].map(|()| rng.between(5.0, 9.0).round());
        let mut parts = vec![rect(-a, 0.0, a, b), rect(0.0, -d, c, d)];
        // A third part may lie elsewhere, or close the notch behind.
        parts.extend(rng.pick(&[None, Some(v(-a - 2.0, 1.0)), Some(v(-a, -b))]).map(|at| rect(at.x, at.y, a, b)));
        let (shape, angle) = (Shape::compound(parts).unwrap(), rng.angle());
        let mut way = |spread: f64| DVec2::from_angle(angle + FRAC_PI_4 + rng.between(-spread, spread));
        let (along, heading) = (way(0.6), way(0.6));
        let tip = heading * 15.0 + rng.vector(0.5) * rng.pick(&[0.0, 1e-3, 1.0]);
        let heading = if rng.bool() { heading } else { tip.normalize() };
        let mut world = world_of([Shape::segment(tip, tip + along * 60.0).unwrap()]);
        let id = world.add(Body::new(&shape).angle(angle).actor()).unwrap();
        let by = heading * rng.between(30.0, 60.0);
        for _ in 0..3 {
            let moved = world.move_by(id, by).unwrap();
            // The tip may graze both sides of the notch, which is further than the give from its bottom.
            assert!(
                !moved.stuck && moved.at.distance(tip) <= 1.5 * world.body(id).unwrap().give(),
                "{:?} turned {angle}, by {by}, on a wall from {tip} along {along}: {moved:?}",
                shape.view()
            );
        }
    });
}

#[test]
fn a_thin_actor_that_is_pressed_flush_is_not_stuck() {
    let thin = [
        Shape::segment([-1, -6], [2, 5]),
        Shape::segment([0, -5], [0, 5]),
        Shape::segment([-3, 0], [3, 0]),
        Shape::polyline([[0, -6], [3, 0], [-1, 4]]),
        Shape::point([0, 0]),
    ];
    for (shape, angle) in thin.iter().flatten().flat_map(|shape| [0.0, 0.4, -2.1].map(|angle| (shape, angle))) {
        let (mut world, right) = (World::new(), DVec2::from_angle(angle));
        let wall = world.add(Body::new(rect(17.0, -40.0, 8.0, 80.0)).angle(angle)).unwrap();
        let block = world.add(Body::new(rect(-25.0, -9.0, 14.0, 18.0)).angle(angle).actor()).unwrap();
        let id = world.add(Body::new(shape).angle(angle).actor()).unwrap();
        let at = world.move_by(id, right * 50.0).unwrap().at;
        let pressed = world.move_by(block, right * 50.0).unwrap();
        assert_near(pressed.at, right * (28.0 - shape.bounds().size().x));
        for other in [wall, block] {
            assert!(!pair::overlaps(world.body(id).unwrap(), world.body(other).unwrap()), "{:?}", shape.view());
        }
        for _ in 0..3 {
            let moved = world.move_by(id, [0, 0]).unwrap();
            assert!(!moved.stuck && moved.at.distance(at) <= EXACT, "{:?} turned {angle}: {moved:?}", shape.view());
        }
    }
}

#[test]
fn a_tank_that_is_turned_too_wide_for_its_corridor_is_stuck_in_it() {
    // The corridor runs from y = 16 to 64, and is closed at its left end.
    let (wall, inside) = ("#".repeat(30), "#");
    let as_bodies = [rect(0.0, 0.0, 480.0, 16.0), rect(0.0, 64.0, 480.0, 16.0), rect(0.0, 16.0, 16.0, 48.0)];
    let outline = [[0, 0], [480, 0], [480, 16], [16, 16], [16, 64], [480, 64], [480, 80], [0, 80]];
    let builds = [
        ("tiles", world_of([tiles(&[&wall, inside, inside, inside, &wall])])),
        ("bodies", world_of(as_bodies)),
        ("one polygon", world_of([Shape::polygon(outline).unwrap()])),
    ];
    let size = v(70.0, 30.0);
    for (build, mut world) in builds {
        let id = actor(&mut world, rect(-size.x / 2.0, -size.y / 2.0, size.x, size.y), DVec2::ZERO);
        for (excess, y, side) in [(0.3, 40.0, 1.0), (2.0, 38.5, -1.0), (9.0, 43.0, 1.0)] {
            let angle = side * (((48.0 + excess) / size.length()).asin() - size.to_angle());
            world.place_turned(id, [250.0, y], angle).unwrap();
            for by in [v(0.0, 0.0), v(0.0, 90.0), v(5.0, -90.0)] {
                let moved = world.move_by(id, by).unwrap();
                let is_inside = (16.0..64.0).contains(&moved.at.y);
                assert!(moved.stuck && is_inside, "{build}: turned {angle} at y = {y}, by {by}: {moved:?}");
            }
        }
    }
}

#[test]
fn the_way_out_is_by_the_mouth_of_a_slot_although_its_wall_is_nearer() {
    let bodies = [rect(-10.0, -90.0, 1.0, 104.0), rect(9.0, -90.0, 1.0, 104.0)];
    let lines = [Shape::segment([-9, -90], [-9, 14]).unwrap(), Shape::segment([9, -90], [9, 14]).unwrap()];
    let one = Shape::polygon([[-10, 14], [-10, -91], [10, -91], [10, 14], [9, 14], [9, -90], [-9, -90], [-9, 14]]);
    for walls in [bodies.to_vec(), lines.to_vec(), vec![one.unwrap()]] {
        let mut world = world_of(walls.clone());
        let id = actor(&mut world, rect(-10.0, -10.0, 20.0, 20.0), DVec2::ZERO);
        let moved = world.move_by(id, [0, 0]).unwrap();
        assert!(!moved.stuck && moved.at.distance(v(0.0, 24.0)) <= EXACT, "{:?}: {moved:?}", walls[0].view());
    }
}
