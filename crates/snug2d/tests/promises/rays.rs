//! Rays at seams and corners.

use snug2d::{Body, DVec2, Filter, Shape, Sight, TileId, TileMap, World};

use crate::support::*;

const SIDE: i32 = 5;

/// The same blocks as a tile map and as separate bodies.
fn worlds(blocks: &[[i32; 2]], at: DVec2, angle: f64) -> [World; 2] {
    let (mut map, mut worlds) = (TileMap::new([1, 1]).unwrap(), [World::new(), World::new()]);
    for &[x, y] in blocks {
        map.set([x, y], TileId::SOLID).unwrap();
        worlds[1].add(Body::new(rect(x.into(), y.into(), 1.0, 1.0)).at(at).angle(angle)).unwrap();
    }
    worlds[0].add(Body::new(map).at(at).angle(angle)).unwrap();
    worlds
}

/// When a ray that is moved a hair to one side first is in a block.
fn first_block(blocks: &[[i32; 2]], from: DVec2, by: DVec2) -> Option<f64> {
    let entry = |&[x, y]: &[i32; 2]| {
        let least = v(x.into(), y.into());
        let (a, b) = ((least - from) / by, (least + 1.0 - from) / by);
        let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
        (enters < leaves && (0.0..1.0).contains(&enters)).then_some(enters)
    };
    blocks.iter().filter_map(entry).reduce(f64::min)
}

/// Rays between the grid's corners run along seams and through corners all the time.
#[test]
fn a_ray_goes_on_while_one_side_has_a_way_past_and_never_leaks() {
    cases(600, |rng| {
        let blocks: Vec<_> = (0..rng.usize(1..8)).map(|_| [rng.i32(0..SIDE), rng.i32(0..SIDE)]).collect();
        let (at, angle) = (rng.vector(1.0) * rng.pick(&[0.0, 1e5]), rng.angle());
        let turn = DVec2::from_angle(angle);
        let step = rng.pick(&[v(1.0, 0.0), v(0.0, -1.0), v(1.0, 1.0), v(-1.0, 1.0), v(-2.0, -1.0)]);
        let (from, by) = (v(rng.i32(0..=SIDE).into(), rng.i32(0..=SIDE).into()) - step * 8.0, step * 16.0);
        let [left, right] = [1e-9, -1e-9].map(|hair| first_block(&blocks, from + step.perp() * hair, by));
        for world in worlds(&blocks, at, angle) {
            let (from, by) = (at + turn.rotate(from), turn.rotate(by));
            let hit = world.ray(from, by, Filter::new()).unwrap();
            match (left, right) {
                // Both sides are shut at one place: a face, a seam's mouth, or two corners that meet.
                (Some(left), Some(right)) if (left - right).abs() < EXACT => {
                    assert!((hit.unwrap().time - left).abs() < EXACT, "{blocks:?} {step} {hit:?}");
                }
                (Some(left), Some(right)) => assert!(hit.is_none_or(|hit| hit.time > left.max(right) - EXACT)),
                _ => assert_eq!(hit, None, "{blocks:?} {step}"),
            }
            assert_eq!(world.ray_any(from, by, Filter::new()), Ok(hit.is_some()));
            assert_eq!(world.line_of_sight(from, from + by, Filter::new()), Ok(hit.is_none()));
            assert_eq!(world.ray_all(from, by, Filter::new()).unwrap().is_empty(), hit.is_none());
        }
    });
}

#[test]
fn a_ray_into_a_seam_reports_the_exposed_face() {
    for world in worlds(&[[0, 0], [1, 0]], DVec2::ZERO, 0.0) {
        for x in [-2.0, 0.0, 3.0] {
            let hit = world.ray([1.0 - x, -1.0], [2.0 * x, 2.0], Filter::new()).unwrap().unwrap();
            assert_near(hit.point, v(1.0, 0.0));
            assert_eq!((hit.point.y, hit.normal), (0.0, v(0.0, -1.0)));
        }
    }
}

#[test]
fn a_ray_that_changes_sides_along_a_stepped_seam_is_stopped() {
    for world in worlds(&[[0, 0], [1, -1]], DVec2::ZERO, 0.0) {
        assert_eq!(world.ray([-1, 0], [4, 0], Filter::new()).unwrap().unwrap().time, 0.5);
    }
    for world in worlds(&[[0, 0], [2, -1]], DVec2::ZERO, 0.0) {
        assert_eq!(world.ray([-1, 0], [8, 0], Filter::new()), Ok(None));
    }
}

#[test]
fn a_ray_from_inside_says_so_and_one_from_the_surface_may_leave() {
    for world in worlds(&[[0, 0], [1, 0]], DVec2::ZERO, 0.0) {
        let ray = |from, by| world.ray(from, by, Filter::new()).unwrap();
        for from in [[0.5, 0.5], [1.0, 0.5]] {
            assert_eq!(ray(from, [0.0, -9.0]).map(|hit| (hit.time, hit.inside)), Some((0.0, true)));
        }
        assert_eq!(ray([1.0, 0.0], [1.0, -9.0]), None);
        assert_eq!(ray([0.5, 0.0], [1.0, 9.0]).map(|hit| (hit.time, hit.inside)), Some((0.0, false)));
    }
}

#[test]
fn a_ray_at_a_corner_of_a_closed_chain_does_not_get_out() {
    cases(200, |rng| {
        let mut outline = crate::figures::star(rng, 5..12, 10.0, 100.0);
        outline.push(outline[0]);
        let world = world_of([Shape::polyline(&outline).unwrap()]);
        for &corner in &outline {
            assert_near(world.ray([0, 0], corner * 3.0, Filter::new()).unwrap().unwrap().point, corner);
        }
    });
}

#[test]
fn a_ray_that_starts_in_a_round_shape_hits_it_at_once() {
    cases(200, |rng| {
        let (start, span, radius) = (rng.vector(50.0), rng.vector(20.0) * rng.pick(&[0.0, 1.0]), rng.between(1.0, 9.0));
        let world = world_of([Shape::capsule(start, start + span, radius).unwrap()]);
        let out = span.try_normalize().unwrap_or(DVec2::X).perp();
        let (core, by) = (start + span * rng.between(0.1, 0.9), rng.vector(100.0));
        let hit = world.ray(core + out * radius / 2.0, by, Filter::new()).unwrap().unwrap();
        assert!(hit.inside && hit.time == 0.0 && hit.normal.abs_diff_eq(out, 1e-9), "{hit:?}");
        let from_the_rim = world.ray(core + out * radius, by, Filter::new()).unwrap();
        assert_eq!(from_the_rim.map(|hit| (hit.time, hit.inside)), (by.dot(out) < 0.0).then_some((0.0, false)));
    });
}

#[test]
fn faces_in_one_line_tie_and_the_least_handle_wins() {
    cases(200, |rng| {
        let mut map = TileMap::new([16, 16]).unwrap();
        map.set([0, 0], TileId::SOLID).unwrap();
        let wedge = Shape::polygon([[-3, 0], [20, 0], [5, 9]]).unwrap();
        let mut shapes = [map.into(), rect(-7.0, 0.0, 30.0, 5.0), wedge, Shape::segment([-1, 0], [18, 0]).unwrap()];
        shapes.rotate_left(rng.usize(..4));
        let (world, from) = (world_of(shapes), v(8.0, -60.0) + rng.vector(50.0));
        let hit = world.ray(from, (v(rng.between(1.0, 15.0), 0.0) - from) * 1.7, Filter::new()).unwrap().unwrap();
        assert_eq!((hit.body.index(), hit.point.y), (0, 0.0));
    });
}

#[test]
fn a_ray_finds_cells_that_are_far_apart_and_not_those_that_are_gone() {
    for step in [[1, 0], [0, -1], [1, 1], [-1, 1]] {
        let cell = |count| step.map(|step| step * count);
        let mut map = TileMap::new([1, 1]).unwrap();
        let counts = [5, 70, 5_000, 900_000_000];
        counts.into_iter().for_each(|count| map.set(cell(count), TileId::SOLID).unwrap());
        for count in counts {
            let by = v(step[0].into(), step[1].into()) * 1e9;
            let hit = world_of([map.clone().into()]).ray([0.5, 0.25], by, Filter::new()).unwrap();
            assert_eq!(hit.unwrap().cell, Some(cell(count)));
            map.set(cell(count), TileId::EMPTY).unwrap();
        }
        assert_eq!(world_of([map.into()]).ray([0.5, 0.25], [1e9, 1e9], Filter::new()), Ok(None));
    }
}

#[test]
fn a_long_slim_query_finds_the_cells_that_it_touches() {
    cases(100, |rng| {
        let mut map = TileMap::new([4, 4]).unwrap();
        (0..300).for_each(|_| map.set([rng.i32(-20..20), rng.i32(-20..20)], TileId::SOLID).unwrap());
        let (angle, [a, b, c]) = (rng.angle(), [(); 3].map(|()| rng.vector(90.0)));
        let slim = match rng.usize(..4) {
            0 => Shape::segment(a, b),
            1 => Shape::capsule(a, b, 3.0),
            2 => Shape::polygon([a, b, b + rng.vector(6.0)]),
            _ => Shape::polyline([a, b, c]),
        };
        let slim = slim.unwrap();
        let placed = slim.at(rng.vector(9.0)).unwrap().turned(rng.angle()).unwrap();
        let touches = |&[x, y]: &[i32; 2]| {
            let block = rect(f64::from(4 * x), f64::from(4 * y), 4.0, 4.0);
            snug2d::pair::intersects(placed, block.at([0, 0]).unwrap().turned(angle).unwrap())
        };
        let mut wanted = Vec::from_iter(map.cells().map(|(cell, _)| cell).filter(touches));
        wanted.sort_unstable();
        let mut world = World::new();
        world.add(Body::new(map).angle(angle)).unwrap();
        assert_eq!(Vec::from_iter(world.query_cells(placed, Filter::new()).iter().map(|found| found.1)), wanted);
    });
}

#[test]
fn a_ray_leaves_a_one_way_body_that_it_starts_in() {
    let concave = Shape::polygon([[-9, -9], [9, -9], [9, 9], [0, 5], [-9, 9]]).unwrap();
    for shape in [ball(9.0), rect(-9.0, -9.0, 18.0, 18.0), concave] {
        let mut world = World::new();
        let id = world.add(Body::new(shape).one_way([0, -1])).unwrap();
        for by in [v(30.0, 0.0), v(0.0, 30.0), v(1.0, -30.0)] {
            assert_eq!(world.ray([3, -2], by, Filter::new()).unwrap(), None);
        }
        world.set_one_way(id, None).unwrap();
        assert!(world.ray([3, -2], [30, 0], Filter::new()).unwrap().is_some_and(|hit| hit.inside));
    }
}

#[test]
fn a_one_way_polygon_has_no_seams_for_rays_or_sight() {
    cases(100, |rng| {
        let count = rng.u8(5..14);
        let corner = |index| DVec2::from_angle(f64::from(index) / f64::from(count) * 6.2) * rng.between(5.0, 40.0);
        let corners = Vec::from_iter((0..count).map(corner));
        let (mut world, side) = (World::new(), rng.heading());
        world.add(Body::new(Shape::polygon(corners.clone()).unwrap()).one_way(side).angle(rng.angle())).unwrap();
        // Every corner can be seen from the middle, so a ray from near there leaves once, and enters nowhere.
        for _ in 0..20 {
            assert_eq!(world.ray(rng.vector(1e-3), rng.heading() * 99.0, Filter::new()).unwrap(), None, "{corners:?}");
        }
        let seen = world.visibility([1e-4, 2e-4], Sight::new(99.0), Filter::new()).unwrap();
        assert!(seen.len() > 9 && seen.iter().all(|corner| corner.length() > 98.0), "{corners:?} {seen:?}");
    });
}
