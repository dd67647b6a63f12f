//! Actors in the way of a solid.

use snug2d::DVec2;

use crate::stage::*;

const PARTS: [u32; 3] = [1, 7, 100];

#[test]
fn a_wall_with_no_thickness_shoves_at_any_speed() {
    play_each(ALL, &[20.0, 500.0, 100_000.0], |stage, distance| {
        let wall = stage.polyline(&[[-10.0, -50.0], [-10.0, 20.0]]);
        stage.push_gently(wall, [distance, 0.0], 0.0, 1);
        assert_near(stage.at(), [distance - 4.0, 0.0]);
    });
}

#[test]
fn a_row_is_shoved_along_a_floor_of_tiles() {
    play_each(ALL, &PARTS, |stage, parts| {
        stage.tiles([-32.0, 0.0], &["################"]);
        let ram = stage.rect([-20.0, -30.0, 10.0, 30.0]);
        let row = [45.0, 15.0, 30.0].map(|x| stage.twin([x, 0.0]));
        stage.push_gently(ram, [100.0, 0.0], 0.0, parts);
        for (id, x) in row.into_iter().zip([132.0, 108.0, 120.0]) {
            assert_near(stage.position(id), [x, 0.0]);
        }
    });
}

#[test]
fn a_long_row_passes_the_push_on() {
    play(&[Hero::Box], |stage| {
        let ram = stage.rect([-16.0, -30.0, 10.0, 30.0]);
        let row: Vec<_> = (1..250).map(|place| stage.crate_at([f64::from(place) * 12.0, 0.0])).collect();
        let pushed = stage.world.push(ram, stage.vector([2.0, 0.0])).unwrap();
        assert_eq!(pushed.crushed(), []);
        assert_near(stage.position(row[248]), [249.0 * 12.0 + 2.0, 0.0]);
    });
}

#[test]
fn a_wall_of_crates_is_shoved_as_one() {
    play_each(&[Hero::Box], &[0.0, 6.0], |stage, bond| {
        stage.floor();
        stage.place([-500.0, 0.0]);
        let ram = stage.rect([-16.0, -100.0, 10.0, 100.0]);
        let spots = (0..36).map(|n| [f64::from(n % 6) * 12.0 + f64::from(n / 6 % 2) * bond, f64::from(n / 6) * -12.0]);
        let crates: Vec<_> = spots.map(|spot| (stage.crate_at(spot), spot)).collect();
        stage.push_gently(ram, [20.0, 0.0], 0.0, 2);
        for (id, [x, y]) in crates {
            assert_near(stage.position(id), [x + 20.0, y]);
        }
    });
}

#[test]
fn a_shoved_actor_carries_its_rider() {
    play_each(ALL, &PARTS, |stage, parts| {
        stage.rect([-100.0, 12.0, 300.0, 10.0]);
        stage.crate_at([0.0, 12.0]);
        let ram = stage.rect([-20.0, 4.0, 10.0, 8.0]);
        stage.push_gently(ram, [54.0, 0.0], 0.0, parts);
        assert_near(stage.at(), [50.0, 0.0]);
    });
}

#[test]
fn a_row_is_shoved_up_a_ramp() {
    let variants = [0, 2].map(|others| PARTS.map(|parts| (others, parts)));
    play_each(ALL, variants.as_flattened(), |stage, (others, parts)| {
        stage.columns(&[[-50.0, 0.0], [50.0, 0.0], [80.0, -10.0], [110.0, -20.0], [300.0, -20.0]]);
        let ram = stage.rect([-20.0, -100.0, 10.0, 100.0]);
        let row: Vec<_> = (1..=others).map(|place| stage.crate_at([f64::from(place) * 14.0, 0.0])).collect();
        stage.push_gently(ram, [150.0, 0.0], 0.0, parts);
        assert_close(stage.at().x, 146.0);
        for id in row.into_iter().chain([stage.hero]) {
            assert!((-21.0..-19.99).contains(&stage.position(id).y), "{}", stage.position(id));
        }
    });
}

#[test]
fn a_slanted_push_does_not_drag_along_the_face() {
    play_each(ALL, &PARTS, |stage, parts| {
        let ram = stage.rect([-20.0, -100.0, 10.0, 200.0]);
        stage.push_gently(ram, [24.0, 30.0], 0.0, parts);
        assert_near(stage.at(), [20.0, 0.0]);
    });
}

#[test]
fn a_solid_that_only_brushes_or_leaves_moves_nobody() {
    play_each(ALL, &[[0.0, -40.0], [0.0, 40.0], [30.0, 5.0]], |stage, by| {
        stage.floor();
        let wall = stage.tiles([6.0, -64.0], &["#"; 8]);
        assert_eq!(stage.push(wall, by).moved(), []);
    });
}

#[test]
fn a_rising_lift_scoops_up_a_body_and_then_carries_it() {
    play_each(ALL, &PARTS, |stage, parts| {
        let lift = stage.rect([-100.0, 20.0, 200.0, 4.0]);
        stage.push_gently(lift, [0.0, -70.0], 0.0, parts);
        assert_near(stage.at(), [0.0, -50.0]);
        assert!(stage.is_grounded(stage.hero));
    });
}

#[test]
fn a_swinging_door_sweeps_a_body_ahead_of_it() {
    play_each(ALL, &PARTS, |stage, parts| {
        let door = stage.polyline(&[[0.0, 0.0], [300.0, 0.0]]);
        stage.place([60.0, 40.0]);
        stage.push_gently(door, [0.0, 0.0], 1.5, parts);
        assert!(DVec2::from_angle(1.5).perp_dot(stage.at()) > 0.0, "left behind at {}", stage.at());
    });
}

#[test]
fn a_push_heeds_layers_sensors_and_bodies_that_are_no_actors() {
    play(&[Hero::Box], |stage| {
        let ram = stage.rect([-20.0, -100.0, 10.0, 200.0]);
        let (ghost, trigger) = (stage.twin([0.0, 40.0]), stage.twin([0.0, 80.0]));
        stage.rect([0.0, -80.0, 10.0, 10.0]);
        stage.world.set_mask(ghost, 2).unwrap();
        stage.world.set_sensor(trigger, true).unwrap();
        let pushed = stage.world.push(ram, stage.vector([20.0, 0.0])).unwrap();
        assert_eq!(pushed.moved().iter().map(|&(id, _)| id).collect::<Vec<_>>(), [stage.hero]);
        assert_eq!(pushed.crushed(), []);
    });
}
