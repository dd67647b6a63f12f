//! When a character is on the ground, where that is not plain.

use snug2d::DVec2;

use crate::stage::*;

#[test]
fn two_steep_faces_that_hold_the_hero_up_are_ground() {
    play(ALL, |stage| {
        for x in [-50.0, 50.0] {
            stage.polygon(&[[0.0, 0.0], [x, -100.0], [x, 0.0]]);
        }
        stage.place([3.0, -80.0]);
        let falls: Vec<_> = (0..40).map(|_| (stage.walk([0.0, 5.0]).grounded, stage.at())).collect();
        assert!(falls.iter().all(|&(grounded, at)| grounded == at.abs_diff_eq(stage.at(), 1e-5)), "{falls:?}");
        assert!(stage.walk([0.0, 0.0]).grounded);
    });
}

#[test]
fn a_position_that_went_through_single_precision_keeps_its_snap() {
    play(ALL, |stage| {
        stage.polygon(&[[0.0, 0.0], [3000.0, 1000.0], [0.0, 1000.0]]);
        stage.allow(4.0, 4.0, 0.0);
        stage.stand([100.0, 0.0]);
        for _ in 0..100 {
            let rounded = stage.world.body(stage.hero).unwrap().position().as_vec2();
            stage.world.place(stage.hero, rounded).unwrap();
            assert!(stage.walk([2.3, 0.3]).grounded, "at {}", stage.at());
        }
    });
}

#[test]
fn feet_that_rise_to_the_top_of_a_plank_are_not_on_it_until_they_stop() {
    play(ALL, |stage| {
        stage.plank([-20.0, 0.0, 40.0, 4.0]);
        stage.place([0.0, 5.0]);
        assert!(!stage.walk([0.0, -5.0]).grounded);
        assert!(stage.walk([0.0, 0.3]).grounded);
    });
}

#[test]
fn a_hero_speeds_up_down_a_face_that_is_just_too_steep() {
    play_each(ALL, &[0.0, -2.0], |stage, run| {
        let drop = 1000.0 * 52_f64.to_radians().tan();
        stage.polygon(&[[0.0, 0.0], [1000.0, drop], [0.0, drop]]);
        stage.place([50.0, 0.0]);
        let (mut fall, mut heights) = (0.0, Vec::new());
        for _ in 0..50 {
            let walked = stage.walk([run, fall + 0.3]);
            fall = stage.in_pixels(walked.clip(stage.vector([run, fall + 0.3]))).y;
            heights.push(stage.at().y);
        }
        assert!(heights[49] - heights[48] > heights[35] - heights[34] + 2.0, "{heights:?}");
    });
}

#[test]
fn a_step_never_throws_a_falling_hero_up_a_round_rock() {
    let variants = [10.0, 30.0, 80.0].map(|radius| [0.5, 2.0, 6.0].map(|run| (radius, run)));
    play_each(ALL, variants.as_flattened(), |stage, (radius, run)| {
        stage.disc([0.0, 0.0], radius);
        stage.allow(4.0, 4.0, 0.0);
        stage.place((DVec2::from_angle(-0.25) * radius + DVec2::new(7.0, 0.0)).into());
        for _ in 0..8 {
            let from = stage.at();
            stage.walk([-run, 0.5]);
            assert!(stage.at().y >= from.y - 1e-6, "from {from} to {}", stage.at());
        }
    });
}

#[test]
fn one_drop_is_enough_on_a_lift_that_goes_down() {
    play_each(ALL, &[0.5, 2.0, 5.0], |stage, speed| {
        let lift = stage.plank([-20.0, 0.0, 40.0, 4.0]);
        for frame in 1..60 {
            stage.settings = stage.settings.drop_through(frame == 1);
            let by = stage.vector([0.0, 0.3 * f64::from(frame)]);
            assert!(!stage.world.walk(stage.hero, by, stage.settings).unwrap().grounded, "frame {frame}");
            assert_eq!(stage.push(lift, [0.0, speed]).moved(), []);
        }
        stage.stand([0.0, -100.0]);
    });
}

#[test]
fn a_lift_that_has_been_dropped_through_is_no_ground_when_it_comes_level_with_the_feet_again() {
    play(ALL, |stage| {
        let lift = stage.plank([-20.0, 0.0, 40.0, 4.0]);
        stage.settings = stage.settings.drop_through(true);
        stage.walk([0.0, 1.0]);
        stage.push(lift, [0.0, 1.0]);
        assert!(!stage.is_grounded(stage.hero) && stage.world.touching(stage.hero).unwrap().is_empty());
    });
}

#[test]
fn a_plank_that_turns_keeps_its_rider_as_long_as_it_is_no_steeper_than_ground() {
    play_each(ALL, &[1.0_f64, -1.0], |stage, degrees| {
        let plank = stage.plank([-100.0, 0.0, 200.0, 8.0]);
        for turned in 1..=48 {
            stage.push_turning(plank, [0.0, 0.0], degrees.to_radians());
            assert!(stage.walk([0.0, 0.3]).grounded, "after {turned}°");
        }
    });
}

#[test]
fn snap_finds_a_wedge_again_after_a_trip_through_f32() {
    play_each(ALL, &[0.37, 1.13, 777.7], |stage, x| {
        stage.polyline(&[[x - 40.0, -100.0], [x, 0.0], [x + 40.0, -100.0]]);
        stage.allow(0.0, 4.0, 0.0);
        let rest = stage.stand([x, -60.0]);
        let rounded = stage.world.body(stage.hero).unwrap().position().as_vec2();
        stage.world.place(stage.hero, rounded).unwrap();
        assert!(stage.walk([0.0, 0.0]).grounded);
        assert!(stage.at().distance(rest) < 0.01);
    });
}
