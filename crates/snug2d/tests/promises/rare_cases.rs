//! Coincidences that random scenes seldom produce: exact ties, grazes, and parts with little or no area.

use snug2d::{Body, BodyId, DVec2, Filter, Shape, TileMap, Walk, World};

use crate::support::*;

const SIDES: [f64; 2] = [1.0, -1.0];

/// Its give is 1/64.
fn square() -> Shape {
    rect(-4.0, -4.0, 8.0, 8.0)
}

fn lenient_square(world: &mut World, at: DVec2) -> BodyId {
    world.add(Body::new(square()).at(at).actor().give(1.0)).unwrap()
}

#[test]
fn a_ray_at_a_corner_gets_the_normal_that_faces_it_most() {
    for side in SIDES {
        let world = world_of([Shape::polyline([v(-30.0 * side, -10.0), v(0.0, 0.0), v(10.0 * side, -30.0)]).unwrap()]);
        let hit = world.ray([0, 10], [0, -20], Filter::new()).unwrap().unwrap();
        assert_near(hit.normal, v(-side, 3.0).normalize());
    }
}

#[test]
fn a_ray_skims_one_round_shape_but_does_not_pass_between_two_that_touch() {
    let post = |side: f64| Shape::capsule([0.0, 5.0 * side], [3.0, 20.0 * side], 5.0).unwrap();
    let ray = |world: World| world.ray([-10, 0], [20, 0], Filter::new()).unwrap();
    assert_eq!(ray(world_of([post(1.0)])), None);
    assert_near(ray(world_of(SIDES.map(post))).unwrap().point, DVec2::ZERO);
}

#[test]
fn no_ray_is_inside_a_one_way_body() {
    for shape in [square(), ball(4.0), Shape::capsule([-4, 0], [4, 0], 4.0).unwrap()] {
        let mut world = World::new();
        world.add(Body::new(shape).one_way([0, -1])).unwrap();
        for by in [v(0.0, 0.0), v(3.0, 20.0), v(3.0, -20.0)] {
            assert_eq!(world.ray([1, 1], by, Filter::new()).unwrap(), None);
        }
    }
}

#[test]
fn a_point_skims_the_end_of_a_wall_on_either_side() {
    let point = Shape::point([0, 0]).unwrap();
    for side in SIDES {
        let world = world_of([Shape::polyline([v(-20.0 * side, 8.0), v(-4.0 * side, 0.0), v(0.0, 0.0)]).unwrap()]);
        assert_eq!(world.cast(point.at([0, -32]).unwrap(), [0, 64], Filter::new()).unwrap(), None);
    }
}

#[test]
fn a_cast_along_a_ceiling_that_ends_flush_with_a_wall_hits_nothing() {
    let world = world_of([tiles(&["###.", "....", "..##", "..#."])]);
    assert_eq!(world.cast(&rect(-56.0, 16.0, 48.0, 48.0), [40, 0], Filter::new()).unwrap(), None);
}

#[test]
fn a_ball_that_grazes_a_lip_is_stopped_by_the_wall_beyond_it() {
    let world = world_of([rect(20.0, -12.0, 8.0, 8.01), rect(28.0, -20.0, 8.0, 40.0)]);
    let hit = world.cast(&ball(4.0), [40, 0], Filter::new()).unwrap().unwrap();
    assert_near(hit.point, v(28.0, 0.0));
    assert_near(hit.normal, v(-1.0, 0.0));
}

#[test]
fn a_wall_of_no_thickness_along_a_seam_of_the_mover_is_inside_it() {
    let world = world_of([Shape::segment([0, -2], [0, 2]).unwrap()]);
    let halves = Shape::compound([rect(-8.0, -4.0, 8.0, 8.0), rect(0.0, -6.0, 8.0, 12.0)]).unwrap();
    let hit = world.cast(&halves, [0, 1], Filter::new()).unwrap().unwrap();
    assert_eq!((hit.time, hit.inside), (0.0, true));
}

#[test]
fn a_turning_cast_has_give() {
    // The turn moves no corner by more than 0.0004.
    for (overlap, is_hit) in [(0.005, false), (0.05, true)] {
        let world = world_of([rect(10.0, 4.0 - overlap, 4.0, 8.0)]);
        assert_eq!(world.cast_turning(&square(), [30, 0], 1e-4, Filter::new()).unwrap().is_some(), is_hit);
    }
}

#[test]
fn a_turn_that_begins_as_a_graze_is_stopped_long_before_its_give_is_spent() {
    let world = world_of([rect(0.0, -20.0, 16.0, 16.0)]);
    let time = world.cast_turning(&square(), [12, 0], 1.0, Filter::new()).unwrap().unwrap().time;
    // How far the corner at (0, -4) is behind the square's top.
    let depth = 4.0 - v(-12.0 * time, -4.0).dot(v(time.sin(), -time.cos()));
    assert!(depth < 1.0 / 64.0 / 4.0, "{depth}");
}

#[test]
fn a_part_thinner_than_the_give_does_not_tunnel_as_it_turns() {
    let world = world_of([Shape::point([15, 5]).unwrap()]);
    let whiskered = Shape::compound([rect(-8.0, -8.0, 16.0, 16.0), rect(8.0, 0.0, 12.0, 0.01)]).unwrap();
    let hit = world.cast_turning(&whiskered, [0, 10], 0.01, Filter::new()).unwrap().unwrap();
    // At 15 from the middle, the turn adds 0.15 to the speed.
    assert!((hit.time - 4.99 / 10.15).abs() < 1e-4, "{hit:?}");
}

#[test]
fn the_way_out_does_not_cross_a_thin_wall_near_its_end() {
    // Up is 8 and down is 11, but the way up meets the wall after 4.5.
    let mut world = world_of([rect(-50.0, -7.0, 100.0, 17.0), Shape::segment([-60.0, -5.5], [60.0, -5.5]).unwrap()]);
    let id = actor(&mut world, rect(-8.0, -1.0, 16.0, 2.0), DVec2::ZERO);
    assert_near(world.move_by(id, DVec2::ZERO).unwrap().at, v(0.0, 11.0));
}

#[test]
fn a_segment_takes_a_way_out_as_long_as_itself() {
    let mut world = world_of([rect(-40.0, -40.0, 48.0, 80.0)]);
    let id = actor(&mut world, Shape::segment([0, -4], [0, 4]).unwrap(), DVec2::ZERO);
    let moved = world.move_by(id, DVec2::ZERO).unwrap();
    assert!(!moved.stuck);
    assert_near(moved.at, v(8.0, 0.0));
}

#[test]
fn a_stuck_walker_keeps_its_depth_and_its_ground_both_ways() {
    for side in SIDES {
        let mut world = world_of([rect(-200.0, 0.0, 400.0, 200.0)]);
        let id = actor(&mut world, square(), v(0.0, 20.0));
        let walked = world.walk(id, [30.0 * side, 3.0], Walk::new().snap(4.0)).unwrap();
        assert!(walked.stuck && walked.grounded);
        assert_near(walked.at, v(30.0 * side, 20.0));
    }
}

#[test]
fn a_mover_guided_into_a_gap_a_little_too_narrow_keeps_its_pace() {
    let guide = Shape::polygon([[15.995, 0.0], [19.995, 4.0], [19.995, 8.0]]).unwrap();
    let mut world = world_of([Shape::point([0, 0]).unwrap(), guide]);
    let id = actor(&mut world, rect(-8.0, -12.0, 16.0, 24.0), v(9.995, 16.0));
    // It rises 4 along the guide, at 4/5 of its speed, and then the 11 that are left.
    let at = world.move_by(id, [0, -16]).unwrap().at;
    assert!(at.distance(v(8.0, 1.0)) <= 0.005 + EXACT, "{at}");
}

#[test]
fn a_round_surface_that_wedges_a_mover_is_reported_once() {
    let mut world = World::new();
    let blocks = world.add(Body::new(TileMap::from_rows([8, 8], ["#.#"]).unwrap()).at([-8, 4])).unwrap();
    let disc = world.add(Body::new(ball(5.0)).at([-3.0, -7.99])).unwrap();
    let id = actor(&mut world, square(), v(8.0, 0.0));
    let moved = world.move_by(id, [-8, 0]).unwrap();
    assert_eq!(Vec::from_iter(moved.contacts().iter().map(|contact| contact.body)), [disc, blocks]);
}

#[test]
fn a_fall_that_grazes_a_wall_and_wedges_against_a_slope_ends_flush_with_both() {
    let slope = Shape::polygon([[7, 41], [11, 29], [19, 9]]).unwrap();
    let mut world = world_of([slope, rect(-24.0, 8.0, 32.005, 24.0)]);
    let id = actor(&mut world, square(), v(12.0, -12.0));
    // The slope falls 2.5 for each 1 across, and the square's corner is 2.995 from its top.
    assert_near(world.walk(id, [0, 56], Walk::new()).unwrap().at, v(12.005, 9.0 + 2.5 * 2.995 - 4.0));
}

#[test]
fn a_walk_that_ends_in_a_graze_reports_what_it_is_lifted_onto() {
    let mut world = World::new();
    let post = world.add(Body::new(rect(8.0, 4.0, 1.0, 8.0))).unwrap();
    let id = lenient_square(&mut world, v(0.0, -0.1));
    let walked = world.walk(id, [10.0, 0.35], Walk::new()).unwrap();
    assert_near(walked.at, v(10.0, 0.0));
    assert_eq!(Vec::from_iter(walked.contacts().iter().map(|contact| contact.body)), [post]);
}

#[test]
fn the_ground_is_what_is_touched_and_not_what_is_only_within_give() {
    let mut world = world_of([Shape::point([-2.0, 4.005]).unwrap()]);
    let floor = world.add(Body::new(tiles(&["#.#"])).at([-24, 4])).unwrap();
    let id = world.add(Body::new(rect(-8.0, -4.0, 40.0, 8.0)).actor().give(1.0)).unwrap();
    assert_eq!(world.walk(id, [0, 8], Walk::new()).unwrap().ground.unwrap().body, floor);
}

#[test]
fn a_walker_with_much_give_is_not_grounded_corner_to_corner() {
    for side in SIDES {
        let mut world = World::new();
        world.add(Body::new(square()).one_way([0, -1])).unwrap();
        let id = lenient_square(&mut world, v(8.0 * side, -16.0));
        for step in 1..12 {
            let walked = world.walk(id, [0, 1], Walk::new()).unwrap();
            assert_eq!((walked.at, walked.grounded), (v(8.0 * side, f64::from(step - 16)), false));
        }
    }
}

#[test]
fn a_slanted_segment_does_not_stand_on_a_point_by_its_very_end() {
    let mut world = world_of([Shape::point([-8, 8]).unwrap()]);
    let id = actor(&mut world, Shape::segment([0, 0], [-8, 8]).unwrap(), v(4.0, 0.0));
    assert!(!world.walk(id, [-4, 0], Walk::new()).unwrap().grounded);
    assert_near(world.walk(id, [0, 1], Walk::new()).unwrap().at, v(0.0, 1.0));
}

#[test]
fn every_part_of_a_mover_drops_through_a_plank() {
    let mut world = World::new();
    world.add(Body::new(rect(-20.0, 0.0, 48.0, 16.0)).one_way([0, -1])).unwrap();
    let id = actor(&mut world, Shape::polyline([[-4, 8], [8, 4], [4, 8]]).unwrap(), v(4.0, -8.0));
    let walked = world.walk(id, [4, 4], Walk::new().drop_through(true)).unwrap();
    assert_near(walked.at, v(8.0, -4.0));
}

#[test]
fn a_landing_on_a_steep_face_is_not_nudged_past_it() {
    let mut world = world_of([Shape::polygon([[0, 0], [4, 12], [0, 12]]).unwrap()]);
    let id = actor(&mut world, square(), v(6.0, -10.0));
    // It lands after 12, and the other 3 are projected on the face.
    assert_near(world.walk(id, [0, 15], Walk::new().nudge(4.0)).unwrap().at, v(6.9, 4.7));
}

#[test]
fn a_walker_nudged_under_an_overhang_falls_on_at_any_height() {
    for y in [-100.0, 100.0] {
        let mut world = world_of([rect(10.0, y - 22.0, 40.0, 20.0)]);
        let id = actor(&mut world, square(), v(0.0, y));
        // It is shifted to 2 below its start with 7/10 of the time left.
        assert_near(world.walk(id, [20, 2], Walk::new().nudge(3.0)).unwrap().at, v(20.0, y + 3.4));
    }
}

/// Each tile by itself has it no deeper than its give, and yet it may be past the corner that they make together.
#[test]
fn a_body_that_is_squeezed_into_the_foot_of_a_ramp_does_not_fall_through() {
    let mut squeezed = 0;
    cases(300, |rng| {
        let (give, angle) = (rng.pick(&[0.02, 2.0]), rng.between(0.1, 0.7));
        let shape = rect(-12.0, -10.0, 12.0, 10.0);
        // Its lowest corner is its position. It rests in the crease, under a lid that is a little too low for it.
        let (crease, lid) = (v(32.0, 32.0), rect(-60.0, -70.0 + rng.between(1.0, 2.5) * give, 120.0, 60.0));
        let mut world = world_of([tiles(&[".../", "../#", "####", "####"])]);
        let wall = rect(-72.0 + rng.between(0.0, 2.0) * give, -60.0, 60.0, 120.0);
        for side in [lid, wall] {
            world.add(Body::new(side).at(crease).angle(angle)).unwrap();
        }
        let start = crease + rng.vector(3.0 * give);
        let id = world.add(Body::new(shape).at(start).angle(angle).give(give).actor()).unwrap();
        let moved = world.move_by(id, v(rng.between(0.0, 4.0), 7.0)).unwrap();
        squeezed += usize::from(!moved.stuck && moved.at.distance(crease) < 4.0 * give);
        assert!(moved.stuck || moved.at.y <= crease.y + give + EXACT, "from {start} with a give of {give}: {moved:?}");
    });
    assert!(squeezed > 30, "only {squeezed} were squeezed");
}

#[test]
fn a_stick_that_is_a_hair_too_long_for_its_gap_does_not_fall_through() {
    for (width, excess) in [0.0, 1.0, 3.0, 9.0].into_iter().flat_map(|width| (0..30).map(move |n| (width, n))) {
        let excess = f64::from(excess) * 1e-8;
        let mut world = world_of([rect(-50.0, -excess, 100.0, 9.0), rect(-50.0, -12.0, 100.0, 9.0)]);
        let stick = world.add(Body::new(Shape::segment([0.0, 0.0], [width, -3.0]).unwrap()).actor()).unwrap();
        let at = world.move_by(stick, [1, 5]).unwrap().at;
        assert!(at.y.abs() < EXACT, "a stick {width} wide and {excess} too long has gone to {at}");
    }
}

#[test]
fn a_foot_that_just_overhangs_the_corner_of_a_line_is_not_inside_it() {
    let shape = Shape::compound([rect(-8.0, -18.0, 16.0, 16.0), rect(-2.0, -2.0, 4.0, 2.0)]).unwrap();
    let world = world_of([Shape::polyline([[-50, 0], [0, 0], [0, 20]]).unwrap()]);
    for hundredths in 1..20 {
        let at = v(f64::from(hundredths) / 100.0 - 2.0, 0.0);
        assert_eq!(world.cast(shape.at(at).unwrap(), [0, -5], Filter::new()), Ok(None), "at {at}");
    }
}
