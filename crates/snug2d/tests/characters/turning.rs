//! The cast that turns.

use fastrand::Rng;
use snug2d::{Body, DVec2, Filter, Shape, TileMap, World, pair};

fn point(random: &mut Rng, size: f64) -> DVec2 {
    DVec2::new(random.f64() * 2.0 - 1.0, random.f64() * 2.0 - 1.0) * size
}

fn shape(random: &mut Rng, size: f64) -> Shape {
    let [a, b, c] = [(); 3].map(|()| point(random, size));
    let radius = size * (0.05 + random.f64() / 3.0);
    match random.u8(..7) {
        0 => Shape::circle(a, radius),
        1 => Shape::capsule(a, b, radius),
        2 => Shape::rect(a.x, a.y, size, radius),
        3 => Shape::polygon([a, b, c]),
        4 => Shape::segment(a, b),
        5 => Shape::polyline([a, b, c]),
        _ => Shape::compound([Shape::circle(a, radius).unwrap(), Shape::rect(b.x, b.y, radius, size).unwrap()]),
    }
    .unwrap()
}

#[test]
fn it_agrees_with_dense_sampling() {
    let (mut random, mut hits) = (Rng::with_seed(4), 0);
    for case in 0..600 {
        let size = [0.3, 20.0][case % 2];
        let (mover, fixed) = (shape(&mut random, size), shape(&mut random, size));
        let (from, by) = (point(&mut random, 2.0 * size), point(&mut random, 3.0 * size) * f64::from(random.u8(..2)));
        let turn = (random.f64() * 2.0 - 1.0) * [0.01, 2.0, 9.0][case % 3];
        let at = |time| mover.at(from + by * time).unwrap().turned(1.0 + turn * time).unwrap();
        if pair::intersects(at(0.0), &fixed) {
            continue;
        }
        let impact = pair::cast_turning(at(0.0), by, turn, &fixed).unwrap();
        let mut world = World::new();
        let give = world.add(Body::new(mover.clone())).and_then(|id| world.body(id)).unwrap().give();
        let free = impact.map_or(1.0, |impact| impact.time);
        for sample in 0..300 {
            let overlap = pair::contact(at(free * f64::from(sample) / 300.0), &fixed);
            assert!(overlap.is_none_or(|overlap| overlap.depth <= give + 1e-6), "case {case} passes through");
        }
        if let Some(impact) = impact {
            hits += 1;
            let (spot, there) = (Shape::point(impact.point).unwrap(), at(impact.time));
            assert!(pair::distance(there, &spot).unwrap().distance < 1e-6, "case {case} stops short");
            assert!(pair::distance(&fixed, &spot).unwrap().distance < 1e-6, "case {case} has a stray point");
            let speed = by + (impact.point - there.position()).perp() * turn;
            assert!(impact.normal.dot(speed) < 1e-6, "case {case} hits what it leaves");
        }
    }
    assert!(hits > 80, "{hits}");
}

#[test]
fn a_blade_with_no_thickness_hits_a_point_in_a_full_spin() {
    let (blade, speck) = (Shape::segment([0.0, 0.0], [100.0, 0.0]).unwrap(), Shape::point([0.0, 99.0]).unwrap());
    let impact = pair::cast_turning(&blade, [0.0, 0.0], std::f64::consts::TAU, &speck).unwrap().unwrap();
    assert!((impact.time - 0.25).abs() < 1e-6 && impact.normal.abs_diff_eq(DVec2::X, 1e-6), "{impact:?}");
}

#[test]
fn a_door_that_starts_in_contact_hits_only_if_it_turns_into_the_wall() {
    let (door, wall) = (Shape::rect(0.0, -4.0, 40.0, 4.0).unwrap(), Shape::rect(10.0, 0.0, 100.0, 10.0).unwrap());
    assert_eq!(pair::cast_turning(&door, [0.0, 0.0], -1.0, &wall).unwrap(), None);
    let impact = pair::cast_turning(&door, [0.0, 0.0], 1.0, &wall).unwrap().unwrap();
    assert!(impact.time < 1e-6 && !impact.inside, "{impact:?}");
}

#[test]
fn a_wheel_rolls_along_a_floor_of_tiles_and_hits_the_wall() {
    let mut world = World::new();
    world.add(Body::new(TileMap::from_rows([16.0, 16.0], [".......#", "########"]).unwrap())).unwrap();
    let wheel = Shape::circle([0.0, 0.0], 6.0).unwrap();
    let hit = world.cast_turning(wheel.at([6.0, 10.0]).unwrap(), [200.0, 0.0], 30.0, Filter::new()).unwrap().unwrap();
    assert_eq!((hit.cell, hit.normal), (Some([7, 0]), DVec2::NEG_X));
    assert!((hit.time - 0.5).abs() < 1e-8, "{hit:?}");
}

#[test]
fn a_door_swings_on_a_round_hinge_that_touches_its_frame() {
    let (door, frame) = (Shape::capsule([0.0, 0.0], [40.0, 0.0], 2.0).unwrap(), Shape::rect(-12.0, -50.0, 10.0, 100.0));
    assert_eq!(pair::cast_turning(&door, [0.0, 0.0], 1.5, &frame.unwrap()).unwrap(), None);
}

#[test]
fn a_sword_passes_a_one_way_ledge_from_below_and_hits_it_from_above() {
    let mut world = World::new();
    world.add(Body::new(Shape::rect(20.0, 0.0, 50.0, 2.0).unwrap()).one_way([0.0, -1.0])).unwrap();
    let sword = Shape::rect(0.0, -1.0, 40.0, 2.0).unwrap();
    let swing = |from, turn| {
        let sword = sword.at([0.0, 0.0]).unwrap().turned(from).unwrap();
        world.cast_turning(sword, [0.0, 0.0], turn, Filter::new()).unwrap().map(|hit| hit.time)
    };
    assert_eq!(swing(1.0, -2.0), None);
    assert!(swing(-1.0, 2.0).is_some_and(|time| time < 0.5));
    // Up through it, and round again from above.
    assert_eq!(swing(1.0, -9.0), None);
    assert!(swing(0.0, 7.0).is_some_and(|time| time > 0.8));
}
