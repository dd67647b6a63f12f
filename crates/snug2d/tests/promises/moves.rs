//! The rules of a move: sliding, responses, push-out, sensors and filters.

use snug2d::{Body, BodyId, DVec2, Moved, Response, Shape, Tile, TileMap, World, pair};

use crate::figures::*;
use crate::oracle::{Lump, gap, plunges};
use crate::support::*;

fn normals(moved: &Moved) -> Vec<DVec2> {
    moved.contacts().iter().map(|contact| contact.normal).collect()
}

fn crossed(moved: &Moved) -> Vec<BodyId> {
    moved.crossed().iter().map(|crossed| crossed.body).collect()
}

fn square() -> Shape {
    rect(0.0, 0.0, 10.0, 10.0)
}

#[test]
fn each_response_does_what_it_says() {
    let mut world = world_of([rect(-100.0, 20.0, 200.0, 5.0)]);
    let id = actor(&mut world, square(), DVec2::ZERO);
    for (response, at, velocity, contacts, crossings) in [
        (Response::Slide, v(30.0, 10.0), v(30.0, 0.0), 1, 0),
        (Response::Stop, v(7.5, 10.0), DVec2::ZERO, 1, 0),
        (Response::Bounce, v(30.0, -20.0), v(30.0, -40.0), 1, 0),
        (Response::Cross, v(30.0, 40.0), v(30.0, 40.0), 0, 1),
        (Response::Ignore, v(30.0, 40.0), v(30.0, 40.0), 0, 0),
    ] {
        let moved = world.preview_move_with(id, [30, 40], |_, _| response).unwrap();
        assert_eq!((moved.at, moved.velocity), (at, velocity), "{response:?}");
        assert_eq!((moved.contacts().len(), moved.crossed().len()), (contacts, crossings), "{response:?}");
    }
    assert_eq!(world.body(id).unwrap().position(), DVec2::ZERO);
}

#[test]
fn every_slide_is_the_original_movement_projected() {
    let mut world = world_of([Shape::polyline([[-50, 0], [10, 0], [110, -100]]).unwrap()]);
    let id = actor(&mut world, Shape::point([0, 0]).unwrap(), v(0.0, -1.0));
    let moved = world.move_by(id, [40, 8]).unwrap();
    assert_near(moved.at, v(10.0, 0.0) + v(16.0, -16.0) * 0.75);
    assert_near(moved.velocity, v(16.0, -16.0));
    assert_eq!(moved.contacts().len(), 2);
}

#[test]
fn a_mover_rests_in_a_wide_groove_and_does_not_climb_out() {
    let mut world = world_of([Shape::polyline([[-100, -20], [0, 0], [100, -20]]).unwrap()]);
    let id = actor(&mut world, ball(5.0), v(-20.0, -30.0));
    let moved = world.move_by(id, [0, 900]).unwrap();
    assert_near(moved.at, v(0.0, -(26.0_f64).sqrt()));
    assert_eq!((moved.velocity, moved.contacts().len()), (DVec2::ZERO, 2));
}

#[test]
fn contacts_are_the_faces_that_blocked_in_order() {
    let mut world = world_of([tiles(&["#..#", "#..#", "####"])]);
    let id = actor(&mut world, square(), v(16.0, 20.0));
    let moved = world.move_by(id, [100, 50]).unwrap();
    assert_eq!((moved.at, normals(&moved)), (v(38.0, 22.0), vec![v(0.0, -1.0), v(-1.0, 0.0)]));
    assert_eq!(normals(&world.move_by(id, [-5, 0]).unwrap()), []);
}

#[test]
fn an_exact_corner_lands_on_the_side_that_faces_up() {
    for (up, end) in [(v(0.0, -1.0), v(15.0, 10.0)), (v(-1.0, 0.0), v(10.0, 15.0))] {
        let mut world = world_of([rect(20.0, 20.0, 30.0, 30.0)]);
        world.set_up(up).unwrap();
        let id = actor(&mut world, square(), DVec2::ZERO);
        let moved = world.move_by(id, [15, 15]).unwrap();
        assert_eq!((moved.at, normals(&moved)), (end, vec![up]));
    }
}

#[test]
fn a_move_in_a_tight_corridor_ends_after_its_legs_run_out() {
    let mut world = world_of([rect(-1e5, -5.0, 2e5, 5.0), rect(-1e5, 11.0, 2e5, 5.0)]);
    let id = actor(&mut world, square(), DVec2::ZERO);
    let moved = world.move_with(id, [1e4, 1e4], |_, _| Response::Bounce).unwrap();
    assert_eq!((moved.path().len(), moved.contacts().len()), (33, 2));
    assert_near(moved.at, v(32.0, 0.0));
}

#[test]
fn a_body_inside_a_solid_is_pushed_out_by_the_shortest_way() {
    each_pair(6, MOVERS, |rng, mover, solid| {
        let Some(overlap) = pair::contact(mover.placed(), solid.placed()) else { return };
        let mut world = World::new();
        world.add(solid.body()).unwrap();
        let id = world.add(mover.body().actor()).unwrap();
        let (moved, give) = (world.move_by(id, [0, 0]).unwrap(), mover.most_give());
        // The shortest way is forbidden if it takes a clear centre through the solid. Any clear point may be the centre.
        let (way, lumps) = (overlap.normal * overlap.depth, mover.lumps());
        let is_forbidden = (0..400).any(|_| {
            let corners = &lumps[rng.usize(..lumps.len())].points;
            let point = rng.pick(corners).lerp(rng.pick(corners), rng.f64()).lerp(rng.pick(corners), rng.f64());
            let dot = [Lump::new([point], 0.0)];
            gap(&dot, &solid.lumps()) > 0.0 && plunges(&dot, way, &solid.lumps(), 0.0, EXACT)
        });
        if moved.stuck {
            assert_eq!(moved.at, mover.at);
            return assert!(
                is_forbidden || overlap.depth > mover.placed().bounds().size().max_element(),
                "{mover:?} {solid:?}"
            );
        }
        let gap = gap(&mover.lumps_at(moved.at), &solid.lumps());
        assert!((-give - EXACT..EXACT).contains(&gap), "{gap} {mover:?} {solid:?}");
        assert!(is_forbidden || moved.at.distance(mover.at) < overlap.depth + EXACT, "{mover:?} {solid:?}");
    });
}

#[test]
fn the_way_out_enters_no_other_solid() {
    // The shortest way is to the left, and would end in the thin wall.
    let mut world = world_of([rect(8.0, -20.0, 40.0, 27.0), Shape::segment([-1, -50], [-1, 50]).unwrap()]);
    let id = actor(&mut world, square(), DVec2::ZERO);
    let moved = world.move_by(id, [0, 0]).unwrap();
    assert_eq!((moved.at, moved.stuck), (v(0.0, 7.0), false));
}

/// Whole numbers make ties, such as a depth in one cell that is just the mover's diameter.
#[test]
fn a_body_is_stuck_anywhere_in_a_buried_cell() {
    for shape in [ball(2.0), rect(0.0, 0.0, 3.0, 4.0), Shape::segment([0, 0], [4, 0]).unwrap()] {
        let mut world = world_of([tiles(&["###", "###", "###"])]);
        let id = actor(&mut world, shape, DVec2::ZERO);
        for at in (16..32).flat_map(|x| (16..32).map(move |y| [x, y])) {
            world.place(id, at).unwrap();
            assert!(world.move_by(id, [0, 0]).unwrap().stuck, "{at:?}");
        }
    }
}

#[test]
fn a_point_from_the_origin_is_stopped_by_a_wall_at_the_limit() {
    let ends = [[v(-2e-7, 60.0), v(60.0, 0.0)], [v(38.0, -4.0), v(1e9, 0.0)], [v(0.0, 0.0), v(0.0, 54.0)]];
    let walls = Shape::compound(ends.map(|[a, b]| Shape::segment(a, b).unwrap())).unwrap();
    let mut world = World::new();
    world.add(Body::new(walls).at([1e9, 8.0])).unwrap();
    let id = actor(&mut world, Shape::point([0, 0]).unwrap(), DVec2::ZERO);
    let moved = world.move_by(id, [1e9, 9.0]).unwrap();
    assert!(moved.at.distance(v(1e9, 9.0)) < 1e-3 && moved.at.x < 1e9, "{moved:?}");
}

#[test]
fn a_stuck_body_may_only_go_no_deeper() {
    let mut world = world_of([rect(-500.0, 0.0, 1000.0, 1000.0)]);
    let id = actor(&mut world, square(), v(0.0, 30.0));
    for (by, end) in [([0, 5], v(0.0, 30.0)), ([4, 5], v(4.0, 30.0)), ([0, -5], v(0.0, 25.0))] {
        let moved = world.preview_move(id, by).unwrap();
        assert_eq!((moved.at, moved.stuck), (end, true));
    }
}

#[test]
fn the_sensors_crossed_are_those_overlapped_on_the_way() {
    cases(200, |rng| {
        let mut world = world_of([rect(-500.0, 60.0, 1000.0, 5.0)]);
        let sensors: Vec<(BodyId, Vec<Lump>)> = (0..6)
            .map(|_| Figure::any(rng, KINDS, 15.0, 50.0))
            .map(|sensor| (world.add(sensor.body().sensor()).unwrap(), sensor.lumps()))
            .collect();
        let mover = Figure::any(rng, MOVERS, 8.0, 40.0);
        let id = world.add(mover.body().actor()).unwrap();
        let moved = world.move_by(id, rng.heading() * rng.magnitude(1.0, 300.0)).unwrap();
        for (sensor, lumps) in &sensors {
            let legs = moved.path().windows(2);
            let overlapped =
                legs.clone().any(|leg| plunges(&mover.lumps_at(leg[0]), leg[1] - leg[0], lumps, 0.0, 1e-9));
            assert_eq!(crossed(&moved).contains(sensor), overlapped, "{mover:?} {lumps:?} {moved:?}");
        }
    });
}

#[test]
fn sensors_come_in_order_and_only_if_overlapped() {
    let mut world = World::new();
    let [far, at_start, near, _skimmed, _reached] = [[60, 0], [-5, 0], [30, 0], [40, 10], [110, 0]]
        .map(|at| world.add(Body::new(square()).at(at).sensor()).unwrap());
    let id = actor(&mut world, square(), DVec2::ZERO);
    assert_eq!(crossed(&world.move_by(id, [0, 0]).unwrap()), [at_start]);
    assert_eq!(crossed(&world.move_by(id, [100, 0]).unwrap()), [at_start, near, far]);
}

#[test]
fn sensor_cells_are_named_and_never_block() {
    let mut map = TileMap::from_rows([16, 16], ["....#"]).unwrap();
    let water = map.add_tile(Tile::full().sensor()).unwrap();
    map.set_row([1, 0], &[water; 2]).unwrap();
    let mut world = world_of([map.into()]);
    let id = actor(&mut world, square(), v(0.0, 3.0));
    let moved = world.move_with(id, [500, 0], |_, _| Response::Stop).unwrap();
    let cells: Vec<_> = moved.crossed().iter().map(|crossed| crossed.cell).collect();
    assert_eq!((moved.at.x, moved.contacts()[0].cell), (54.0, Some([4, 0])));
    assert_eq!(cells, [Some([1, 0]), Some([2, 0])]);
}

#[test]
fn a_mover_meets_only_the_layers_of_its_mask() {
    let mut world = World::new();
    for (x, layer) in [(20, 0b001), (40, 0b110), (60, 0b100)] {
        world.add(Body::new(square()).at([x, 0]).layer(layer).mask(0)).unwrap();
    }
    let id = actor(&mut world, square(), DVec2::ZERO);
    for (mask, end) in [(0b111, 10.0), (0b010, 30.0), (0b1000, 100.0)] {
        world.set_mask(id, mask).unwrap();
        assert_eq!(world.preview_move(id, [100, 0]).unwrap().at.x, end);
    }
}

#[test]
fn a_way_out_is_at_most_the_movers_diameter_wherever_its_origin_is() {
    for origin in [v(0.0, 0.0), v(-3.0, -4.0), v(70.0, 30.0)] {
        for (depth, is_stuck) in [(9.9, false), (10.1, true)] {
            let mut world = world_of([rect(-500.0, 0.0, 1000.0, 500.0)]);
            let id = actor(&mut world, rect(origin.x, origin.y, 6.0, 8.0), v(0.0, depth - 8.0) - origin);
            let moved = world.move_by(id, DVec2::ZERO).unwrap();
            assert_eq!(moved.stuck, is_stuck, "{origin} {depth}");
            assert_near(moved.at + origin, v(0.0, if is_stuck { depth - 8.0 } else { -8.0 }));
        }
    }
}

#[test]
fn the_way_out_of_two_solids_ends_in_the_notch_between_them() {
    let disc = |x: f64, y: f64, radius| Shape::circle([x, y], radius).unwrap();
    let notches = [
        ([disc(30.0, 20.0, 14.0), disc(44.0, 20.0, 12.0)], v(39.0, 9.0), v(39.0, 8.0)),
        ([disc(40.0, 25.0, 9.0), rect(-70.0, 20.0, 200.0, 50.0)], v(47.6, 19.4), v(48.0, 19.0)),
    ];
    for (solids, from, notch) in notches {
        let mut world = world_of(solids);
        let id = actor(&mut world, ball(1.0), from);
        assert_near(world.move_by(id, DVec2::ZERO).unwrap().at, notch);
    }
}
