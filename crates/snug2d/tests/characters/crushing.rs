//! Crushes, and what only looks like one.

use crate::stage::*;

#[test]
fn being_touched_on_both_sides_is_no_crush_and_a_little_more_is() {
    play_each(ALL, &[1, 9], |stage, parts| {
        stage.floor();
        let ram = stage.rect([-20.0, -50.0, 10.0, 50.0]);
        stage.rect([30.0, -50.0, 10.0, 50.0]);
        stage.push_gently(ram, [28.0, 0.0], 0.0, parts);
        stage.push_gently(ram, [0.0, -3.0], 0.0, parts);
        assert_eq!(stage.push(ram, [0.1, 0.0]).crushed(), [stage.hero]);
        assert_near(stage.at(), [24.0, 0.0]);
    });
}

#[test]
fn a_press_crushes_at_any_speed_and_forces_nobody_through_the_floor() {
    play_each(ALL, &[45.0, 100.0, 5000.0, 1e6], |stage, distance| {
        stage.polyline(&[[-100.0, 0.0], [100.0, 0.0]]);
        let press = stage.rect([-30.0, -54.0, 60.0, 4.0]);
        assert_eq!(stage.push(press, [0.0, distance]).crushed(), [stage.hero]);
        assert_near(stage.at(), [0.0, 0.0]);
    });
}

#[test]
fn a_lift_crushes_its_rider_against_a_ceiling() {
    play(ALL, |stage| {
        let lift = stage.rect([-30.0, 0.0, 60.0, 4.0]);
        stage.rect([-50.0, -20.0 - stage.height(), 100.0, 10.0]);
        stage.push_gently(lift, [0.0, -10.0], 0.0, 3);
        assert_eq!(stage.push(lift, [0.0, -1.0]).crushed(), [stage.hero]);
        assert_near(stage.at(), [0.0, -10.0]);
    });
}

#[test]
fn a_row_closes_up_before_anyone_is_crushed() {
    play_each(&[Hero::Box, Hero::Capsule, Hero::Compound], &[1, 9], |stage, parts| {
        stage.floor();
        let ram = stage.rect([-20.0, -50.0, 10.0, 50.0]);
        let row = [20.0, 40.0].map(|x| stage.twin([x, 0.0]));
        stage.rect([60.0, -50.0, 10.0, 50.0]);
        stage.push_gently(ram, [34.0, 0.0], 0.0, parts);
        assert!(stage.push(ram, [5.0, 0.0]).crushed().contains(&stage.hero));
        assert_near(stage.at(), [30.0, 0.0]);
        assert_near(stage.position(row[0]), [42.0, 0.0]);
        assert_near(stage.position(row[1]), [54.0, 0.0]);
    });
}

#[test]
fn a_crushed_row_ends_flush() {
    play_each(&[Hero::Box, Hero::Capsule], &[35.0, 41.3], |stage, distance| {
        stage.floor();
        let ram = stage.rect([-20.0, -50.0, 10.0, 50.0]);
        let ahead = stage.twin([20.0, 0.0]);
        stage.rect([47.7, -50.0, 10.0, 50.0]);
        assert!(stage.push(ram, [distance, 0.0]).crushed().contains(&stage.hero));
        assert_near(stage.at(), [29.7, 0.0]);
        assert_near(stage.position(ahead), [41.7, 0.0]);
    });
}

#[test]
fn a_slanted_press_squeezes_a_body_out_sideways() {
    let variants = [0, 2].map(|others| [1, 50].map(|parts| (others, parts)));
    play_each(ALL, variants.as_flattened(), |stage, (others, parts)| {
        stage.floor();
        let press = stage.polygon(&[[-40.0, -10.0], [40.0, -70.0], [-40.0, -70.0]]);
        for place in 1..=others {
            stage.crate_at([f64::from(place) * 13.0, 0.0]);
        }
        stage.push_gently(press, [0.0, 35.0], 0.0, parts);
        assert!(stage.at().x > 5.0 && stage.at().y.abs() < 1e-5, "{}", stage.at());
    });
}

#[test]
fn a_lift_slides_its_rider_along_a_slanted_ceiling() {
    play_each(ALL, &[1, 50], |stage, parts| {
        let lift = stage.rect([-100.0, 0.0, 200.0, 4.0]);
        stage.polygon(&[[-40.0, -10.0], [80.0, -100.0], [-40.0, -100.0]]);
        stage.push_gently(lift, [0.0, -40.0], 0.0, parts);
        assert_close(stage.at().y, -40.0);
    });
}

#[test]
fn a_round_head_slips_off_the_corner_of_a_press() {
    play_each(ROUND_FOOTED, &[1, 50], |stage, parts| {
        stage.floor();
        let press = stage.rect([3.0, -80.0, 50.0, 50.0]);
        stage.push_gently(press, [0.0, 30.0], 0.0, parts);
        assert_near(stage.at(), [-3.0, 0.0]);
    });
}

#[test]
fn a_one_way_floor_holds_under_a_press() {
    play(ALL, |stage| {
        stage.plank([-100.0, 0.0, 200.0, 4.0]);
        let press = stage.rect([-30.0, -54.0, 60.0, 4.0]);
        assert_eq!(stage.push(press, [0.0, 45.0]).crushed(), [stage.hero]);
        assert_near(stage.at(), [0.0, 0.0]);
    });
}

#[test]
fn a_crush_goes_on_being_reported_while_the_solid_comes_on() {
    play(ALL, |stage| {
        stage.floor();
        let press = stage.rect([-30.0, -50.0 - stage.height(), 60.0, 50.0]);
        for _ in 0..10 {
            assert_eq!(stage.push(press, [0.0, 1.0]).crushed(), [stage.hero]);
            assert_near(stage.at(), [0.0, 0.0]);
        }
    });
}

#[test]
fn a_closing_lid_squeezes_a_body_out_or_crushes_it_in_a_corner() {
    play_each(ALL, &[false, true], |stage, walled| {
        stage.floor();
        let lid = stage.polyline(&[[0.0, 0.0], [0.0, -100.0]]);
        stage.place([30.0, 0.0]);
        if walled {
            stage.rect([50.0, -50.0, 10.0, 50.0]);
        }
        assert_eq!(stage.push_turning(lid, [0.0, 0.0], 1.45).crushed().len(), usize::from(walled));
        assert_close(stage.at().y, 0.0);
    });
}
