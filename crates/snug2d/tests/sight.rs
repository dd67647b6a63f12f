//! The visibility polygon, held to rays.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use snug2d::{Body, DVec2, Filter, Shape, Sight, TileId, TileMap, World};

/// How far the polygon reaches from the eye in a direction.
fn reach(polygon: &[DVec2], eye: DVec2, way: DVec2) -> f64 {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&a, &b)| (a - eye, b - eye));
    let facing = edges.filter(|(a, b)| a.perp_dot(way) > 0.0 && way.perp_dot(*b) >= 0.0);
    facing.map(|(a, b)| a.perp_dot(b) / way.perp_dot(b - a)).fold(0.0, f64::max)
}

fn area(polygon: &[DVec2]) -> f64 {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    edges.map(|(&a, &b)| (a - polygon[0]).perp_dot(b - polygon[0]) / 2.0).sum()
}

fn spot(random: &mut Rng, reach: f64) -> DVec2 {
    (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * reach
}

/// Bodies of every kind, that often cross.
fn clutter(random: &mut Rng, center: DVec2, round: bool) -> World {
    let mut world = World::new();
    let mut map = TileMap::new([8.0, 8.0]).unwrap();
    for _ in 0..40 {
        map.set([random.i32(-12..12), random.i32(-12..12)], TileId(random.u16(1..5))).unwrap();
    }
    world.add(Body::new(map).at(center)).unwrap();
    for _ in 0..40 {
        let [a, b, c] = [(); 3].map(|()| spot(random, 15.0));
        let shape = match random.u8(..if round { 7 } else { 5 }) {
            0 => Shape::segment(a, b),
            1 => Shape::rect(a.x, a.y, b.x.abs(), b.y.abs()),
            2 => Shape::polyline([a, b, c]),
            3 => Shape::polygon([[0.0, 0.0], [12.0, 0.0], [3.0, 3.0], [0.0, 12.0]]),
            4 => Shape::point(a),
            5 => Shape::circle(a, b.x.abs()),
            _ => Shape::capsule(a, b, c.x.abs() / 2.0),
        };
        let body = Body::new(shape.unwrap()).at(center + spot(random, 100.0)).angle(c.y).layer(random.u32(1..4));
        let body = match random.u8(..8) {
            0 => body.sensor(),
            1 => body.one_way(spot(random, 1.0)),
            _ => body,
        };
        world.add(body).unwrap();
    }
    world
}

#[test]
fn the_polygon_ends_where_rays_do() {
    let (mut hits, mut misses) = (0, 0);
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let (center, round) = (DVec2::splat([0.0, 1e6][random.usize(..2)]), random.bool());
        let world = clutter(random, center, round);
        let filter = Filter::new().mask(random.u32(1..4)).sensors(random.bool());
        let mut eye = center + spot(random, 80.0);
        if random.u8(..3) == 0 {
            eye = world.ray(eye, spot(random, 200.0), filter).unwrap().map_or(eye, |hit| hit.point);
        }
        let (range, facing) = (10.0 + random.f64() * 200.0, random.f64() * 20.0);
        let width = [TAU, random.f64() * TAU][random.usize(..2)];
        let polygon = world.visibility(eye, Sight::new(range).cone(facing, width), filter).unwrap();
        for _ in 0..100 {
            let angle = (random.f64() - 0.5) * TAU;
            let way = DVec2::from_angle(facing + angle);
            let seen = reach(&polygon, eye, way);
            let hit = world.ray(eye, way * range, filter).unwrap();
            let free = if angle.abs() > width / 2.0 { 0.0 } else { hit.as_ref().map_or(1.0, |hit| hit.time) * range };
            // Light enters a round body a little, which shows more along a glancing ray.
            let slant = hit.as_ref().map_or(1.0, |hit| hit.normal.dot(way).abs().max(0.02));
            let (short, long) =
                (if free > 0.999 * range { 0.001 * range } else { 0.0 }, if round { 0.03 / slant } else { 0.0 });
            assert!(
                (free - short - 1e-4..free + long + 1e-4).contains(&seen),
                "seed {seed}: {seen} for {free}, {hit:?}"
            );
            *if hit.is_some() { &mut hits } else { &mut misses } += 1;
        }
    }
    assert!(hits > 5000 && misses > 5000, "{hits} hits, {misses} misses");
}

#[test]
fn no_light_leaves_a_room_through_its_seams_or_corners() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (angle, center) =
            ([0.0, random.f64() * TAU][random.usize(..2)], spot(random, [0.0, 1e6][seed as usize % 2]));
        let turned = |x: i32, y: i32| center + DVec2::from_angle(angle).rotate(DVec2::new(x.into(), y.into()) * 0.7);
        let mut world = World::new();
        // A diamond of squares that meet only at their corners, or a square of segments.
        for (x, y) in (-6..=6_i32).flat_map(|x| (-6..=6_i32).map(move |y| (x, y))) {
            let walls = match seed % 4 < 2 {
                true => vec![(x.abs() + y.abs() == 6, Shape::rect(0.0, 0.0, 0.7, 0.7))],
                false => vec![
                    (y.abs() == 6 && x < 6, Shape::segment([0.0, 0.0], [0.7, 0.0])),
                    (x.abs() == 6 && y < 6, Shape::segment([0.0, 0.0], [0.0, 0.7])),
                ],
            };
            for (_, wall) in walls.into_iter().filter(|(wanted, _)| *wanted) {
                world.add(Body::new(wall.unwrap()).at(turned(x, y)).angle(angle)).unwrap();
            }
        }
        let eye = turned(random.i32(-2..=2), random.i32(-2..=2));
        for sight in
            [Sight::new(1000.0), Sight::new(1000.0).cone(angle + PI / 4.0 * f64::from(random.u8(..8)), PI / 2.0)]
        {
            let polygon = world.visibility(eye, sight, Filter::new()).unwrap();
            assert!(polygon.iter().all(|corner| corner.distance(center) < 6.0), "seed {seed}");
            assert!(area(&polygon) > 10.0 || sight != Sight::new(1000.0), "seed {seed}");
        }
    }
}

#[test]
fn a_room_of_tiles_is_seen_as_its_four_corners() {
    let mut world = World::new();
    world.add(Body::new(TileMap::from_rows([16.0, 16.0], ["#####", "#...#", "#...#", "#####"]).unwrap())).unwrap();
    let seen = |eye| world.visibility(eye, Sight::new(1e9), Filter::new()).unwrap();
    let corners = [[64.0, 16.0], [64.0, 48.0], [16.0, 48.0], [16.0, 16.0]].map(DVec2::from);
    assert_eq!(*seen([29.0, 37.5]), corners);
    for on_the_floor in [[32.0, 48.0], [40.0, 48.0], [16.0, 48.0]] {
        assert!((area(&seen(on_the_floor)) - 48.0 * 32.0).abs() < 1e-9);
    }
    assert!(seen([8.0, 8.0]).is_empty() && seen([32.0, 56.0]).is_empty(), "nothing is seen from inside a wall");
}

#[test]
fn circles_that_touch_let_no_light_between_them() {
    let mut world = World::new();
    for side in 0..6 {
        world
            .add(Body::new(Shape::circle(DVec2::from_angle(f64::from(side) * PI / 3.0 + 0.1) * 10.0, 5.0).unwrap()))
            .unwrap();
    }
    for eye in [[0.0, 0.0], [1.0, 2.0]] {
        let polygon = world.visibility(eye, Sight::new(100.0), Filter::new()).unwrap();
        assert!(polygon.len() > 6 && polygon.iter().all(|corner| corner.length() < 9.0));
    }
}

#[test]
fn bad_numbers_are_refused() {
    let world: World = World::new();
    let refused = |eye, sight| world.visibility([eye, 0.0], sight, Filter::new()).is_err();
    assert!(
        refused(f64::NAN, Sight::new(1.0)) && refused(0.0, Sight::new(-1.0)) && refused(0.0, Sight::new(f64::INFINITY))
    );
    assert!(refused(0.0, Sight::new(1.0).cone(f64::NAN, 1.0)) && refused(0.0, Sight::new(1.0).cone(0.0, -1.0)));
    for nothing in [Sight::new(0.0), Sight::new(1.0).cone(0.0, 0.0)] {
        assert!(world.visibility([0.0, 0.0], nothing, Filter::new()).unwrap().is_empty());
    }
}
