//! Riders that press on something at a slant. Nobody is thrown.

use snug2d::Move;

use crate::stage::*;

#[test]
fn a_ball_between_two_supports_throws_neither_when_one_sinks() {
    let ways = [false, true].map(|is_solid| [2.0, 5.0, 8.0].map(|gap| (is_solid, gap)));
    play_each(&[Hero::Box], ways.as_flattened(), |stage, (is_solid, gap)| {
        stage.floor();
        stage.place([12.0 + gap, -0.5]);
        let lift = if is_solid { stage.rect([6.0 + gap, -24.5, 12.0, 24.0]) } else { stage.hero };
        if is_solid {
            stage.place([-100.0, 0.0]);
        }
        let (pillar, ball) = (stage.twin([0.0, 0.0]), stage.ball_at([6.0 + gap / 2.0, -40.0], 5.0));
        stage.world.move_by(ball, stage.vector([0.0, 30.0])).unwrap();
        let from = stage.position(ball);
        if is_solid {
            stage.push(lift, [0.0, 0.5]);
        } else {
            stage.walk_as([0.0, 0.5], Move::new().carry(u32::MAX));
        }
        // The slip along a floor is at most twice the press.
        assert!(stage.position(ball).distance(from) <= 1.0, "the ball is at {:.3}", stage.position(ball));
        assert!(stage.position(pillar).length() <= 1.0, "the pillar is at {:.3}", stage.position(pillar));
    });
}

#[test]
fn a_tilted_one_way_lift_leaves_its_rider_under_a_ceiling() {
    play_each(&[Hero::Box, Hero::Capsule], &[0.02, 0.1, 0.3], |stage, slope| {
        let lift = stage.polyline(&[[-100.0, -100.0 * slope], [100.0, 100.0 * slope]]);
        stage.make_one_way(lift, [0.0, -1.0]);
        let from = stage.stand([0.0, -20.0]);
        stage.rect([-500.0, from.y - 40.0, 1000.0, 16.0]);
        stage.push(lift, [0.0, -1.0]);
        assert_near(stage.at(), from.into());
    });
}
