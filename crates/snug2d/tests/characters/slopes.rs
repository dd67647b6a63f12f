//! Ground, slopes and snap.

use snug2d::Walk;

use crate::stage::*;

const HILLS: [Point; 9] = [
    [-50.0, 0.0],
    [20.0, 0.0],
    [52.0, -32.0],
    [60.0, -32.0],
    [76.0, -20.0],
    [79.0, -23.0],
    [110.0, 8.0],
    [140.0, -22.0],
    [300.0, -20.0],
];

#[test]
fn gravity_causes_no_sliding_on_ground() {
    play_each(ALL, &[0.001, 0.5, 500.0], |stage, gravity| {
        stage.polygon(&[[-100.0, 110.0], [100.0, -110.0], [100.0, 110.0]]);
        let start = stage.stand([0.0, -50.0]);
        let bits = stage.world.body(stage.hero).unwrap().position();
        assert_close(start.x, 0.0);
        for _ in 0..50 {
            let walked = stage.walk([0.0, gravity]);
            assert_eq!((walked.at, walked.grounded), (bits, true));
        }
    });
}

#[test]
fn the_sideways_part_is_covered_in_full_over_hills() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.columns(&HILLS);
        stage.allow(0.0, speed + 0.1, 0.0);
        stage.stroll(200.0, speed);
        stage.stroll(-200.0, speed);
        assert_near(stage.at(), [0.0, 0.0]);
    });
}

#[test]
fn ramps_of_tiles_are_hills_too() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.tiles([-16.0, -32.0], &[r"..../\..../#\...", r".../##\/\/###\..", "################"]);
        stage.allow(0.0, speed + 0.1, 0.0);
        stage.stroll(200.0, speed);
        stage.stroll(-200.0, speed);
    });
}

#[test]
fn a_round_hill_is_walked_over() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.floor();
        stage.disc([80.0, 60.0], 80.0);
        stage.allow(0.0, speed + 0.1, 0.0);
        stage.stroll(160.0, speed);
        assert_near(stage.at(), [160.0, 0.0]);
    });
}

#[test]
fn a_crest_launches_nobody_even_without_snap() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.columns(&[[-50.0, 0.0], [20.0, 0.0], [50.0, -30.0], [300.0, -30.0]]);
        stage.stroll(120.0, speed);
        assert_near(stage.at(), [120.0, -30.0]);
    });
}

#[test]
fn a_long_slope_of_short_pieces_is_climbed_in_one_walk() {
    play(ALL, |stage| {
        let outline: Vec<Point> = (-20..400).map(|x| [f64::from(x), f64::from(x.max(10) - 10) * -0.5]).collect();
        stage.polyline(&outline);
        stage.stroll(200.0, 200.0);
    });
}

#[test]
fn even_speed_is_kept_along_the_slope_both_ways() {
    play_each(ALL, &[10.0, -10.0], |stage, speed| {
        let outline: Vec<Point> = (-20..20).map(|piece| [f64::from(piece) * 8.0, f64::from(piece) * -6.0]).collect();
        stage.columns(&outline);
        stage.settings = Walk::new().even_speed(true);
        stage.allow(0.0, 8.0, 0.0);
        let start = stage.stand([0.0, -50.0]);
        assert!(stage.run(8.0 * speed, 10.0).grounded);
        assert_near(stage.at() - start, [6.4 * speed, -4.8 * speed]);
    });
}

#[test]
fn even_speed_is_kept_over_a_crest_in_one_walk() {
    play(&[Hero::Box], |stage| {
        stage.columns(&[[-50.0, 0.0], [4.0, 0.0], [84.0, 60.0]]);
        stage.settings = Walk::new().even_speed(true);
        stage.allow(0.0, 16.0, 0.0);
        stage.walk([20.0, 0.5]);
        assert_near(stage.at(), [18.0, 6.0]);
        stage.walk([-20.0, 0.5]);
        assert_near(stage.at(), [0.0, 0.0]);
    });
}

#[test]
fn a_slope_of_exactly_the_limit_is_ground_and_a_steeper_one_is_not() {
    play_each(ALL, &[(45.0_f64, true), (44.9, false)], |stage, (limit, climbs)| {
        stage.columns(&[[-50.0, 0.0], [20.0, 0.0], [120.0, -100.0]]);
        stage.settings = Walk::new().max_slope(limit.to_radians());
        let walked = stage.run(60.0, 2.0);
        assert_eq!((stage.at().y < -1e-5, walked.wall.is_none(), walked.grounded), (climbs, climbs, true));
    });
}

#[test]
fn a_steep_slope_is_not_climbed_whatever_it_is_made_of() {
    let variants = [0.0, 4.0].map(|step| [0.5, 3.0, 60.0].map(|piece| [0.3, 20.0].map(|speed| (step, piece, speed))));
    play_each(ALL, variants.as_flattened().as_flattened(), |stage, (step, piece, speed)| {
        stage.floor();
        let pieces = (0..=(60.0 / piece) as i32).map(|index| f64::from(index) * piece);
        stage.columns(&pieces.map(|height| [20.0 + height / 2.0, -height]).collect::<Vec<_>>());
        stage.allow(step, 4.0, 0.0);
        let walked = stage.run(60.0, speed);
        assert_close(stage.at().y, 0.0);
        assert!(walked.grounded && walked.wall.is_some(), "{walked:?}");
    });
}

#[test]
fn a_body_slides_down_a_steep_slope_even_if_it_presses_on_it() {
    let variants = [(0.0, 0.0), (5.0, 0.0), (0.0, 4.0), (5.0, 4.0)];
    play_each(ALL, &variants, |stage, (press, step)| {
        stage.floor();
        stage.columns(&(0..50).map(|piece| [f64::from(piece), f64::from(piece) * -2.0]).collect::<Vec<_>>());
        stage.allow(step, 4.0, 0.0);
        stage.place([20.0, -60.0]);
        for _ in 0..60 {
            let (before, walked) = (stage.at(), stage.walk([press, 2.0]));
            assert!(stage.at().y >= before.y - 1e-6, "rose from {before}");
            assert_eq!(walked.grounded, stage.at().y > -1e-6, "at {}", stage.at());
        }
        assert_close(stage.at().y, 0.0);
    });
}

#[test]
fn a_jump_gains_no_height_from_a_steep_slope() {
    play(ALL, |stage| {
        stage.columns(&[[-50.0, 0.0], [10.0, 0.0], [60.0, -100.0]]);
        stage.walk([50.0, -5.0]);
        assert_close(stage.at().y, -5.0);
    });
}

#[test]
fn snap_holds_on_to_a_drop_of_its_depth_and_no_more() {
    play_each(ALL, &[(4.0, true), (4.1, false)], |stage, (drop, holds)| {
        stage.rect([-50.0, 0.0, 60.0, 50.0]);
        stage.rect([10.0, drop, 100.0, 50.0]);
        stage.allow(0.0, 4.0, 0.0);
        assert_eq!(stage.walk([30.0, 0.0]).grounded, holds);
        assert_near(stage.at(), [30.0, if holds { drop } else { 0.0 }]);
    });
}

#[test]
fn snap_leads_down_a_stair_at_any_speed_whatever_the_foot() {
    play_each(FLAT_FOOTED, &SPEEDS, |stage, speed| {
        stage.rect([-50.0, 0.0, 60.0, 50.0]);
        stage.rect([10.0, 4.0, 100.0, 50.0]);
        stage.allow(0.0, 4.0, 0.0);
        stage.stroll(40.0, speed);
    });
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.rect([-50.0, 0.0, 60.0, 50.0]);
        stage.rect([10.0, 4.0, 100.0, 50.0]);
        stage.allow(4.0, 4.0, 0.0);
        stage.stroll(40.0, speed);
    });
}

#[test]
fn snap_catches_no_jump_and_nobody_in_the_air() {
    play(ALL, |stage| {
        stage.floor();
        stage.allow(4.0, 8.0, 0.0);
        assert!(!stage.walk([3.0, -2.0]).grounded);
        assert!(!stage.walk([3.0, 0.5]).grounded);
        assert_near(stage.at(), [6.0, -1.5]);
    });
}

#[test]
fn running_off_a_cliff_keeps_its_pace_and_falls() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.rect([-50.0, 0.0, 60.0, 200.0]);
        stage.allow(4.0, 4.0, 0.0);
        assert!(!stage.run(40.0, speed).grounded);
        assert!(stage.at().x > 40.0 - 1e-5 && stage.at().y > -1e-5, "{}", stage.at());
    });
}

#[test]
fn a_ramp_that_meets_a_ceiling_stops_the_walker_on_the_ground() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.columns(&[[-50.0, 0.0], [20.0, 0.0], [120.0, -50.0]]);
        let roof = stage.rect([-50.0, -50.0, 200.0, 40.0 - stage.height()]);
        let walked = stage.run(80.0, speed);
        assert_close(stage.at().y, -10.0);
        assert_eq!((walked.grounded, walked.ceiling.map(|contact| contact.body)), (true, Some(roof)));
    });
}

#[test]
fn a_slanted_ceiling_stops_a_walker_and_pushes_nobody_back() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.floor();
        stage.polygon(&[[0.0, -40.0], [80.0, 0.0], [80.0, -40.0]]);
        stage.allow(4.0, 4.0, 2.0);
        stage.run(80.0, speed);
        let rest = stage.at();
        assert!(stage.run(4.0 * speed, speed).grounded);
        assert_near(stage.at(), [rest.x, 0.0]);
    });
}

#[test]
fn ground_wall_and_ceiling_are_told_apart() {
    play(ALL, |stage| {
        let floor = stage.floor();
        let (wall, roof) = (stage.rect([20.0, -50.0, 10.0, 50.0]), stage.rect([-50.0, -60.0, 100.0, 10.0]));
        let jump = stage.walk([30.0, -60.0]);
        let fall = stage.walk([1.0, 60.0]);
        assert_eq!((jump.ground, fall.ceiling), (None, None));
        for (contact, body, normal) in [
            (jump.wall, wall, [-1.0, 0.0]),
            (jump.ceiling, roof, [0.0, 1.0]),
            (fall.wall, wall, [-1.0, 0.0]),
            (fall.ground, floor, [0.0, -1.0]),
        ] {
            assert_eq!(contact.map(|contact| contact.body), Some(body));
            assert_near(stage.direction(contact.unwrap().normal), normal);
        }
        assert!(stage.walk([0.0, 0.0]).grounded);
    });
}

#[test]
fn the_seams_of_a_wall_are_no_ground_and_no_ceiling() {
    play(ALL, |stage| {
        stage.tiles([6.0, -96.0], &["#"; 12]);
        stage.allow(4.0, 4.0, 4.0);
        for rise in [-4.0, 4.0, 4.0, -4.0] {
            for _ in 0..12 {
                let walked = stage.walk([2.0, rise]);
                assert_eq!((walked.ground, walked.ceiling), (None, None), "at {}", stage.at());
            }
        }
        assert_near(stage.at(), [0.0, 0.0]);
    });
}

#[test]
fn clip_removes_only_the_blocked_part_of_a_velocity() {
    play(ALL, |stage| {
        stage.columns(&[[-50.0, 0.0], [20.0, 0.0], [60.0, -20.0], [100.0, -20.0]]);
        stage.rect([80.0, -100.0, 10.0, 80.0]);
        stage.rect([0.0, -110.0, 100.0, 10.0]);
        for (by, kept) in [
            ([40.0, 3.0], [40.0, 0.0]),
            ([50.0, 3.0], [0.0, 0.0]),
            ([5.0, -9.0], [0.0, -9.0]),
            ([-5.0, -90.0], [-5.0, 0.0]),
            ([-5.0, 2.0], [-5.0, 2.0]),
        ] {
            let walked = stage.walk(by);
            assert_near(stage.in_pixels(walked.clip(stage.vector(by))), kept);
        }
    });
}

#[test]
fn bad_settings_are_refused_and_change_nothing() {
    play(&[Hero::Box], |stage| {
        let (walk, before) = (Walk::new(), stage.world.state_hash());
        for bad in [walk.step(-1.0), walk.snap(f64::NAN), walk.nudge(f64::INFINITY), walk.max_slope(50.0)] {
            assert!(stage.world.walk(stage.hero, [1.0, 1.0], bad).is_err());
            assert!(stage.world.ground(stage.hero, bad).is_err());
        }
        assert_eq!(stage.world.state_hash(), before);
    });
}

#[test]
fn a_round_foot_just_past_a_seam_stands_on_the_flat() {
    use snug2d::{Body, DVec2, Shape, World};

    let mut world = World::new();
    world.add(Body::new(Shape::rect(-16.0, 0.0, 16.0, 16.0).unwrap())).unwrap();
    // A polygon, so that no fast path answers.
    let ahead = world.add(Body::new(Shape::polygon([[0, 0], [16, 0], [8, 16]]).unwrap())).unwrap();
    let hero = world.add(Body::new(Shape::circle([0.0, -4.0], 4.0).unwrap()).at([0.00025, 0.0]).actor()).unwrap();
    let walked = world.walk(hero, [1.0, 2.0], Walk::new()).unwrap();
    assert_eq!(walked.path(), [DVec2::new(0.00025, 0.0), DVec2::new(1.00025, 0.0)]);
    assert_eq!(Vec::from_iter(walked.contacts().iter().map(|met| (met.body, met.normal))), [(ahead, DVec2::NEG_Y)]);
}

#[test]
fn a_floor_is_a_contact_only_if_the_walk_presses_on_it() {
    play_each(ALL, &[(0.0, 0), (1.0, 1)], |stage, (fall, contacts)| {
        stage.rect([-50.0, 0.0, 100.0, 10.0]);
        for _ in 0..4 {
            let walked = stage.walk([2.0, fall]);
            assert_eq!((walked.grounded, walked.contacts().len()), (true, contacts));
        }
    });
}

#[test]
fn a_round_foot_keeps_its_pace_where_a_slope_eases_by_about_its_give() {
    let crests =
        Vec::from_iter((0..60).flat_map(|n| [0.5, 1.0, 3.0].map(|after| (after + f64::from(n) / 10.0, after))));
    play_each(ROUND_FOOTED, &crests, |stage, (before, after): (f64, f64)| {
        let [first, second] = [before, after].map(|degrees| -40.0 * degrees.to_radians().tan());
        stage.polygon(&[[0.0, 0.0], [40.0, first], [80.0, first + second], [80.0, 99.0], [0.0, 99.0]]);
        stage.stand([31.0, -20.0]);
        stage.stroll(16.0, 2.0);
    });
}
