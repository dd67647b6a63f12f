//! Slipping past corners.

use snug2d::Walk;

use crate::stage::*;

#[test]
fn a_jump_that_clips_a_corner_is_shifted_past_it() {
    let variants = [1.0, -1.0].map(|side| SPEEDS.map(|speed| (side, speed)));
    play_each(ALL, variants.as_flattened(), |stage, (side, speed)| {
        stage.polygon(&[[3.0, -30.0], [50.0, -30.0], [50.0, -80.0], [3.0, -80.0]].map(|[x, y]| [x * side, y]));
        stage.allow(0.0, 0.0, 3.0);
        for _ in 0..(40.0 / speed) as usize {
            let walked = stage.walk([0.0, -speed]);
            assert_eq!(walked.ceiling.or(walked.wall), None);
        }
        assert_near(stage.at(), [-3.0 * side, -40.0]);
    });
}

#[test]
fn a_running_jump_is_shifted_too() {
    play_each(&[Hero::Box], &[-2.0, 2.0], |stage, run| {
        stage.rect([4.0, -80.0, 50.0, 56.0]);
        stage.allow(0.0, 0.0, 3.0);
        assert_eq!(stage.walk([run, -10.0]).ceiling, None);
        assert_near(stage.at(), [-2.0 + run.min(0.0), -10.0]);
    });
}

#[test]
fn a_deeper_clip_is_a_ceiling() {
    play(&[Hero::Box, Hero::Polygon], |stage| {
        stage.rect([2.9, -80.0, 50.0, 50.0]);
        stage.allow(0.0, 0.0, 3.0);
        assert!(stage.walk([0.0, -20.0]).ceiling.is_some());
        assert_near(stage.at(), [0.0, -6.0]);
    });
}

#[test]
fn the_seam_of_a_ceiling_is_no_corner() {
    play(ALL, |stage| {
        stage.tiles([-12.0, -46.0], &["###"]);
        stage.allow(0.0, 0.0, 8.0);
        stage.walk([0.0, -40.0]);
        assert_near(stage.at(), [0.0, stage.height() - 30.0]);
    });
}

#[test]
fn nobody_is_shifted_into_a_wall_or_a_gap_too_narrow() {
    play_each(&[Hero::Box], &[0.0, -30.0], |stage, foot_of_wall| {
        stage.rect([4.0, -80.0, 50.0, 50.0]);
        stage.rect([-17.0, -80.0, 10.0, 80.0 + foot_of_wall]);
        stage.allow(0.0, 0.0, 4.0);
        stage.walk([0.0, -20.0]);
        assert_near(stage.at(), [0.0, -6.0]);
    });
}

#[test]
fn a_leap_that_clips_a_ledge_is_lifted_onto_it() {
    play_each(ALL, &[-0.5, 0.0, 0.5], |stage, fall| {
        stage.rect([10.0, -2.5, 100.0, 50.0]);
        stage.allow(0.0, 0.0, 3.0);
        assert_eq!(stage.walk([20.0, fall]).wall, None);
        assert!((stage.at().x - 20.0).abs() < 1e-5 && stage.at().y < -2.49, "{}", stage.at());
    });
}

#[test]
fn a_dash_that_clips_a_lintel_ducks_under_it() {
    play(ALL, |stage| {
        stage.rect([10.0, -48.0 - stage.height(), 100.0, 50.0]);
        stage.allow(0.0, 0.0, 3.0);
        stage.walk([20.0, 0.0]);
        assert_near(stage.at(), [20.0, 2.0]);
    });
}

#[test]
fn a_landing_is_never_shifted() {
    play_each(FLAT_FOOTED, &[0.0, 0.25], |stage, drift| {
        stage.rect([5.0, 10.0, 100.0, 50.0]);
        stage.allow(0.0, 0.0, 4.0);
        assert!(stage.walk([drift, 20.0]).grounded);
        assert_near(stage.at(), [drift, 10.0]);
    });
}

#[test]
fn seen_from_above_a_doorway_is_entered_from_every_side() {
    let variants = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(|way| SPEEDS.map(|speed| (way, speed)));
    play_each(ALL, variants.as_flattened(), |stage, (way, speed)| {
        let (way, middle) = (snug2d::DVec2::from(way), snug2d::DVec2::new(0.0, -stage.height() / 2.0));
        let half = if way.x == 0.0 { 6.0 } else { stage.height() / 2.0 };
        for side in [1.0, -1.0] {
            let jamb = [[20.0, half], [60.0, half], [60.0, 60.0], [20.0, 60.0]];
            stage.polygon(
                &jamb.map(|[along, across]| (middle + way * along + way.perp() * (across * side + 2.5)).into()),
            );
        }
        stage.settings = Walk::new().top_down(true);
        stage.allow(0.0, 0.0, 3.0);
        for _ in 0..(40.0 / speed) as usize {
            assert!(!stage.walk((way * speed).into()).grounded);
        }
        assert_near(stage.at(), (way * 40.0 + way.perp() * 2.5).into());
    });
}

#[test]
fn seen_from_above_every_surface_is_a_wall_to_slide_along() {
    play(ALL, |stage| {
        stage.polygon(&[[-100.0, 60.0], [100.0, -40.0], [100.0, 60.0]]);
        stage.settings = Walk::new().top_down(true);
        let slid = stage.world.preview_move(stage.hero, stage.vector([0.0, 30.0])).unwrap();
        let walked = stage.walk([0.0, 30.0]);
        assert_near(stage.in_pixels(walked.at - slid.at), [0.0, 0.0]);
        assert!(walked.wall.is_some() && !walked.grounded);
    });
}

#[test]
fn a_fall_that_is_nudged_onto_a_ledge_goes_on_along_it() {
    play(ALL, |stage| {
        stage.rect([20.0, -2.0, 50.0, 50.0]);
        stage.allow(0.0, 0.0, 3.0);
        stage.walk([13.0, 0.0]);
        assert!(stage.walk([10.0, 0.5]).grounded);
        assert_near(stage.at(), [23.0, -2.0]);
    });
}
