//! Riders.

use snug2d::{DVec2, EventKind, Push};

use crate::stage::*;

#[test]
fn a_rider_keeps_its_spot_at_any_speed_in_any_direction() {
    let platforms: [fn(&mut Stage) -> snug2d::BodyId; 6] = [
        |stage| stage.rect([-30.0, 0.0, 60.0, 4.0]),
        |stage| stage.plank([-30.0, 0.0, 60.0, 4.0]),
        |stage| stage.tiles([-32.0, 0.0], &["#-##"]),
        |stage| stage.polyline(&[[-30.0, 20.0], [30.0, -20.0]]),
        |stage| stage.disc([5.0, 30.0], 30.0),
        |stage| stage.tiles([-24.0, -48.0], &["###", "#.#", "#.#", "###"]),
    ];
    play_each(ALL, &[0, 1, 2, 3, 4, 5], |stage, platform| {
        let above = if platform == 5 { -2.0 } else { -20.0 };
        let platform = platforms[platform](stage);
        let (spot, mut random) = (stage.stand([0.0, above]) - stage.position(platform), fastrand::Rng::with_seed(1));
        for _ in 0..40 {
            let by = DVec2::from_angle(random.f64() * 7.0) * 10_f64.powf(random.f64() * 6.0 - 3.0);
            stage.push_gently(platform, by.into(), 0.0, 1);
            assert_near(stage.at() - stage.position(platform), spot.into());
            assert!(stage.is_grounded(stage.hero));
        }
    });
}

#[test]
fn a_rider_does_not_drift_in_ten_thousand_frames() {
    play(&[Hero::Capsule], |stage| {
        let platform = stage.polygon(&[[-30.0, 10.0], [30.0, -10.0], [30.0, 10.0]]);
        let spot = stage.stand([0.0, -20.0]);
        for frame in 0..10_000 {
            let by = stage.vector((DVec2::from_angle(f64::from(frame) * 0.013) * 1.7).into());
            stage.world.push(platform, by).unwrap();
            assert!(stage.world.walk(stage.hero, stage.vector([0.0, 0.3]), stage.settings).unwrap().grounded);
        }
        assert_near(stage.at() - stage.position(platform), spot.into());
    });
}

#[test]
fn a_rider_stays_on_a_seesaw_without_drift_and_keeps_its_angle() {
    play_each(ALL, &[(false, 1), (false, 25), (true, 25)], |stage, (one_way, parts)| {
        let seesaw =
            if one_way { stage.plank([-100.0, 0.0, 200.0, 4.0]) } else { stage.rect([-100.0, 0.0, 200.0, 4.0]) };
        let angle = stage.world.body(stage.hero).unwrap().angle();
        stage.place([50.0, 0.0]);
        for turn in [0.5, -0.8, 0.3].repeat(4) {
            stage.push_gently(seesaw, [0.0, 0.0], turn, parts);
            assert!(stage.walk([0.0, 0.0]).grounded, "not on the seesaw at {}", stage.at());
        }
        assert_near(stage.at(), [50.0, 0.0]);
        assert_eq!(stage.world.body(stage.hero).unwrap().angle(), angle);
    });
}

#[test]
fn a_wheel_takes_its_rider_round() {
    play(ALL, |stage| {
        let wheel = stage.disc([0.0, 100.0], 100.0);
        stage.push_gently(wheel, [0.0, 0.0], 0.3, 30);
        assert!(stage.is_grounded(stage.hero));
        assert!((28.0..36.0).contains(&stage.at().x), "{}", stage.at());
    });
}

#[test]
fn a_stack_rides_as_one() {
    play_each(ALL, &[[30.0, 0.0], [7.0, -50.0], [-7.0, 50.0]], |stage, by| {
        let lift = stage.rect([-50.0, 24.0, 100.0, 4.0]);
        // The hero stands on a crate that bridges two more.
        let spots = [[0.0, 12.0], [-7.0, 24.0], [7.0, 24.0], [0.0, -stage.height()]];
        let crates = spots.map(|spot| stage.crate_at(spot));
        assert_eq!(stage.push(lift, by).moved().len(), 5);
        assert_near(stage.at(), by);
        for (id, spot) in crates.into_iter().zip(spots) {
            assert_near(stage.position(id) - DVec2::from(by), spot);
        }
    });
}

#[test]
fn riders_shoulder_to_shoulder_keep_their_spots() {
    play_each(ALL, &[[30.0, 0.0], [-30.0, 0.0], [7.0, -50.0], [-7.0, 50.0]], |stage, by| {
        let lift = stage.rect([-50.0, 0.0, 100.0, 4.0]);
        let spots = [[24.0, 0.0], [-12.0, 0.0], [12.0, 0.0], [-24.0, 0.0]];
        let others = spots.map(|spot| stage.twin(spot));
        stage.push_gently(lift, by, 0.0, 3);
        for (id, spot) in others.into_iter().zip(spots).chain([(stage.hero, [0.0, 0.0])]) {
            assert_near(stage.position(id) - DVec2::from(by), spot);
        }
    });
}

#[test]
fn riders_queue_at_a_wall_while_the_platform_slides_on() {
    play_each(ALL, &[1, 30], |stage, parts| {
        let belt = stage.rect([-100.0, 0.0, 200.0, 4.0]);
        stage.rect([40.0, -50.0, 10.0, 49.0]);
        let (ahead, on_top) = (stage.crate_at([20.0, 0.0]), stage.crate_at([20.0, -12.0]));
        stage.push_gently(belt, [60.0, 0.0], 0.0, parts);
        assert_near(stage.at(), [22.0, 0.0]);
        assert_near(stage.position(ahead), [34.0, 0.0]);
        assert_near(stage.position(on_top), [34.0, -12.0]);
    });
}

#[test]
fn a_sinking_lift_sets_its_rider_down_on_the_floor() {
    play_each(ALL, &[1, 30], |stage, parts| {
        let lift = stage.rect([-30.0, 0.0, 60.0, 4.0]);
        stage.rect([-100.0, 20.0, 200.0, 4.0]);
        stage.push_gently(lift, [0.0, 60.0], 0.0, parts);
        assert_near(stage.at(), [0.0, 20.0]);
    });
}

#[test]
fn a_rider_on_the_very_edge_is_carried() {
    play_each(ALL, &[[20.0, 0.0], [-20.0, 0.0], [0.0, 20.0], [0.0, -20.0]], |stage, by| {
        let lift = stage.rect([5.5, 0.0, 60.0, 10.0]);
        stage.allow(4.0, 0.0, 0.0);
        let spot = stage.stand([0.0, -10.0]);
        stage.push_gently(lift, by, 0.0, 4);
        assert_near(stage.at() - spot, by);
    });
}

#[test]
fn only_those_who_stand_on_it_are_carried() {
    play(ALL, |stage| {
        let lift = stage.rect([-30.0, 0.01, 60.0, 40.0]);
        let others = [[36.0, 30.0], [0.0, 40.01 + stage.height()]].map(|spot| stage.twin(spot));
        assert_eq!(stage.push(lift, [-10.0, 0.0]).moved(), []);
        assert!(others.iter().all(|&id| !stage.is_grounded(id)));
    });
}

#[test]
fn a_rider_can_learn_the_motion_of_its_platform() {
    play(&[Hero::Circle], |stage| {
        let seesaw = stage.rect([-100.0, 0.0, 200.0, 4.0]);
        stage.place([50.0, 0.0]);
        let middle = |stage: &Stage| stage.world.body(stage.hero).unwrap().bounds().center();
        let before = middle(stage);
        stage.push_turning(seesaw, [3.0, -2.0], 0.1);
        let motion = stage.world.last_push(seesaw, middle(stage)).unwrap();
        assert_near(stage.in_pixels(motion), stage.in_pixels(middle(stage) - before).into());
        stage.push(seesaw, [0.0, 0.0]);
        assert_eq!(stage.world.last_push(seesaw, before).unwrap(), DVec2::ZERO);
    });
}

#[test]
fn a_rider_on_two_platforms_goes_as_far_as_one() {
    play_each(ALL, &[[0, 1], [1, 0]], |stage, order| {
        let platforms = [-40.0, -10.0].map(|x| stage.rect([x, 0.0, 50.0, 8.0]));
        for frame in 1..=5 {
            order.into_iter().for_each(|which| _ = stage.push(platforms[which], [2.0, 0.0]));
            assert!(stage.walk([0.0, 0.3]).grounded);
            assert_near(stage.at(), [2.0 * f64::from(frame), 0.0]);
        }
        // The other takes over when the first stands still.
        stage.push(platforms[order[1]], [2.0, 0.0]);
        assert_near(stage.at(), [12.0, 0.0]);
    });
}

#[test]
fn a_rider_crosses_the_sensors_that_it_is_carried_past() {
    play(ALL, |stage| {
        let (lift, wire) = (stage.rect([-20.0, 0.0, 40.0, 8.0]), stage.polyline(&[[-20.0, -40.0], [20.0, -40.0]]));
        stage.world.set_sensor(wire, true).unwrap();
        stage.world.events();
        stage.world.push(lift, stage.vector([0.0, -100.0])).unwrap();
        let events: Vec<_> = stage.world.events().iter().map(|event| (event.kind, event.other)).collect();
        assert_eq!(events, [(EventKind::Enter, wire), (EventKind::Exit, wire)]);
    });
}

#[test]
fn a_conveyor_carries_up_to_a_wall_and_stays_where_it_is() {
    play(ALL, |stage| {
        let belt = stage.floor();
        stage.rect([11.0, -50.0, 4.0, 50.0]);
        for x in [2.0, 4.0, 5.0] {
            let pushed = stage.world.push_as(belt, stage.vector([2.0, 0.0]), Push::new().in_place(true)).unwrap();
            assert_eq!(pushed.crushed(), []);
            assert_near(stage.at(), [x, 0.0]);
            assert_near(stage.position(belt), [0.0, 0.0]);
        }
    });
}

#[test]
fn a_raft_takes_those_whose_centres_are_aboard() {
    play(&[Hero::Circle], |stage| {
        let (raft, swimmer) = (stage.rect([-40.0, -40.0, 80.0, 80.0]), stage.twin([42.0, 0.0]));
        stage.world.set_sensor(raft, true).unwrap();
        stage.place([10.0, 6.0]);
        stage.world.push_as(raft, stage.vector([-3.0, 0.0]), Push::new().aboard(true)).unwrap();
        assert_near(stage.at(), [7.0, 6.0]);
        assert_near(stage.position(swimmer), [42.0, 0.0]);
    });
}

#[test]
fn only_an_actor_can_cling_and_not_to_itself() {
    let mut stage = Stage::plain();
    let (floor, hash) = (stage.floor(), stage.world.state_hash());
    for (id, to, why) in [(stage.hero, stage.hero, "another"), (floor, stage.hero, "an actor")] {
        assert!(stage.world.cling(id, Some(to)).unwrap_err().to_string().contains(why));
    }
    assert_eq!(stage.world.state_hash(), hash);
}

#[test]
fn a_hero_that_clings_to_a_wall_goes_with_it_until_it_lets_go() {
    play(ALL, |stage| {
        let wall = stage.rect([6.0, -50.0, 10.0, 100.0]);
        stage.world.cling(stage.hero, Some(wall)).unwrap();
        for by in [[5.0, -3.0], [-2.0, 0.0], [0.0, 7.0]] {
            stage.push(wall, by);
        }
        assert_near(stage.at(), [3.0, 4.0]);
        stage.world.cling(stage.hero, None).unwrap();
        assert_eq!(stage.push(wall, [5.0, -3.0]).moved(), []);
    });
}

#[test]
fn a_rider_on_two_lifts_that_sink_aslant_goes_as_far_as_they_do() {
    let ways = [[1.0, 1.0], [-1.0, 1.0], [2.0, 0.1], [5.0, 40.0]].map(|by| [(by, false), (by, true)]);
    play_each(FLAT_FOOTED, ways.as_flattened(), |stage, (by, walks)| {
        let lifts = [-48.0, 0.0].map(|x| stage.rect([x, 0.0, 48.0, 8.0]));
        for frame in 1..=10 {
            lifts.iter().for_each(|&lift| _ = stage.push(lift, by));
            assert_near(stage.at(), by.map(|length| length * f64::from(frame)));
            assert!(!walks || stage.walk([0.0, 0.3]).grounded);
        }
    });
}
