//! Mounting ledges.

use snug2d::{Body, BodyId, Shape, Walk, World};

use crate::stage::*;

#[test]
fn a_ledge_as_high_as_the_step_is_mounted_at_any_speed() {
    let variants = [0.01, 1.0, 4.0, 6.0, 9.0].map(|height| SPEEDS.map(|speed| (height, speed)));
    play_each(ALL, variants.as_flattened(), |stage, (height, speed)| {
        stage.floor();
        stage.rect([20.0, -height, 100.0, height]);
        stage.allow(height, 0.0, 0.0);
        stage.stroll(40.0, speed);
        assert_near(stage.at(), [40.0, -height]);
    });
}

#[test]
fn a_crawl_slower_than_the_give_mounts_a_ledge() {
    play_each(ALL, &[4.0, 9.0], |stage, height| {
        stage.floor();
        stage.rect([6.0, -height, 100.0, height]);
        stage.allow(height, height, 0.0);
        assert!((0..600).all(|_| stage.walk([0.005, 0.5]).grounded));
        assert!((2.999..3.05).contains(&stage.at().x), "{}", stage.at());
        assert!(stage.at().y < -0.5, "{}", stage.at());
    });
}

#[test]
fn a_higher_ledge_is_a_wall() {
    let variants = [4.0, 9.0].map(|step| SPEEDS.map(|speed| (step, speed)));
    play_each(ALL, variants.as_flattened(), |stage, (step, speed)| {
        stage.floor();
        let ledge = stage.rect([20.0, -step - 0.1, 100.0, 20.0]);
        stage.allow(step, 4.0, 0.0);
        let walked = stage.run(40.0, speed);
        assert_close(stage.at().y, 0.0);
        assert_eq!((walked.grounded, walked.wall.map(|contact| contact.body)), (true, Some(ledge)));
    });
}

#[test]
fn a_wall_of_thin_bricks_is_no_ladder() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.floor();
        for row in 1..20 {
            stage.rect([20.0, f64::from(row) * -2.0, 10.0, 2.0]);
        }
        stage.allow(5.0, 5.0, 0.0);
        stage.run(40.0, speed);
        assert_near(stage.at(), [14.0, 0.0]);
    });
}

#[test]
fn a_ledge_of_many_thin_layers_is_mounted() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.floor();
        for row in 1..=16 {
            stage.rect([20.0, f64::from(row) * -0.5, 100.0, 0.5]);
        }
        stage.allow(8.0, 0.0, 0.0);
        stage.stroll(40.0, speed);
    });
}

#[test]
fn a_step_needs_headroom_and_exactly_enough_will_do() {
    let variants = [(0.0, true), (0.5, false)].map(|(lack, fits)| SPEEDS.map(|speed| (lack, fits, speed)));
    play_each(ALL, variants.as_flattened(), |stage, (lack, fits, speed)| {
        stage.floor();
        stage.rect([20.0, -4.0, 100.0, 4.0]);
        stage.rect([-50.0, -14.0 - stage.height() + lack, 200.0, 10.0]);
        stage.allow(5.0, 5.0, 0.0);
        assert!(stage.run(40.0, speed).grounded);
        if fits {
            assert_near(stage.at(), [40.0, -4.0]);
        } else {
            assert_close(stage.at().y, 0.0);
        }
    });
}

#[test]
fn a_slot_too_low_to_enter_is_not_mounted() {
    play_each(&[Hero::Box], &SPEEDS, |stage, speed| {
        stage.floor();
        stage.rect([20.0, -4.0, 100.0, 4.0]);
        stage.rect([20.0, -50.0, 100.0, 23.0]);
        stage.allow(5.0, 5.0, 0.0);
        stage.run(40.0, speed);
        assert_near(stage.at(), [14.0, 0.0]);
    });
}

#[test]
fn stairs_with_narrow_treads_are_climbed() {
    let variants = [2.0, 4.0, 7.0].map(|tread| SPEEDS.map(|speed| (tread, speed)));
    play_each(ALL, variants.as_flattened(), |stage, (tread, speed)| {
        stage.floor();
        for stair in (0..8).map(f64::from) {
            stage.rect([20.0 + stair * tread, -4.0 - stair * 4.0, 200.0, 4.0]);
        }
        stage.allow(4.0, 4.0, 0.0);
        stage.stroll(80.0, speed);
        assert_near(stage.at(), [80.0, -32.0]);
    });
}

#[test]
fn stairs_of_one_outline_are_climbed_and_descended() {
    play_each(ALL, &SPEEDS[..4], |stage, speed| {
        let stairs =
            (0..5).map(f64::from).flat_map(|n| [[20.0 + n * 12.0, n * -4.0], [20.0 + n * 12.0, n * -4.0 - 4.0]]);
        stage.polyline(&[[-50.0, 0.0]].into_iter().chain(stairs).chain([[200.0, -20.0]]).collect::<Vec<_>>());
        stage.allow(4.0, 8.0, 0.0);
        stage.stroll(80.0, speed);
        stage.stroll(-80.0, speed);
    });
}

#[test]
fn slabs_in_a_tile_map_are_steps() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.tiles([-16.0, -16.0], &["..__.._..", "#########"]);
        stage.allow(4.0, 4.0, 0.0);
        stage.stroll(120.0, speed);
        stage.stroll(-120.0, speed);
    });
}

#[test]
fn low_things_of_any_shape_are_stepped_over() {
    let things: [fn(&mut Stage) -> BodyId; 5] = [
        |stage| stage.disc([20.0, -2.0], 2.0),
        |stage| stage.polyline(&[[20.0, 0.0], [20.0, -4.0]]),
        |stage| stage.polygon(&[[20.0, 0.0], [21.0, -4.0], [22.0, 0.0]]),
        |stage| stage.polygon(&[[20.0, 0.0], [21.0, -4.0], [30.0, -4.0], [31.0, 0.0]]),
        |stage| stage.polygon(&[[22.0, 0.0], [20.0, -4.0], [30.0, -4.0], [28.0, 0.0]]),
    ];
    let variants = [0, 1, 2, 3, 4].map(|thing| SPEEDS.map(|speed| (thing, speed)));
    play_each(ALL, variants.as_flattened(), |stage, (thing, speed)| {
        stage.floor();
        things[thing](stage);
        stage.allow(4.0, 4.0, 0.0);
        stage.stroll(40.0, speed);
        assert_near(stage.at(), [40.0, 0.0]);
    });
}

#[test]
fn a_kerb_at_either_end_of_a_ramp_is_mounted() {
    play_each(ALL, &SPEEDS, |stage, speed| {
        stage.floor();
        stage.polygon(&[[20.0, 0.0], [20.0, -3.0], [60.0, -23.0], [60.0, 0.0]]);
        stage.rect([60.0, -25.0, 100.0, 25.0]);
        stage.allow(4.0, 0.0, 0.0);
        stage.stroll(80.0, speed);
        assert_near(stage.at(), [80.0, -25.0]);
    });
}

#[test]
fn a_body_in_the_air_mounts_nothing() {
    play(FLAT_FOOTED, |stage| {
        stage.rect([10.0, -2.0, 100.0, 50.0]);
        stage.allow(4.0, 4.0, 0.0);
        assert!(!stage.walk([10.0, 0.5]).grounded);
        assert_near(stage.at(), [4.0, 0.5]);
    });
}

#[test]
fn a_round_foot_stands_on_a_corner_within_its_step() {
    // 5.6 to the side of a foot of radius 6, the corner is 3.85 above the sole.
    play_each(ROUND_FOOTED, &[(4.0, true), (3.5, false)], |stage, (step, stands)| {
        stage.rect([5.6, 0.0, 100.0, 50.0]);
        stage.allow(step, 0.0, 0.0);
        stage.place([0.0, -10.0]);
        assert_eq!(stage.walk([0.0, 14.0]).grounded, stands);
        stage.walk([0.0, 5.0]);
        assert_eq!(stage.at().x.abs() < 1e-5, stands);
    });
}

/// The top slab alone would be a low ledge with a slanted side.
#[test]
fn a_steep_slope_of_low_slabs_is_no_ledge() {
    let slab =
        |top: f64| Shape::polygon([[-top / 2.0, top], [40.0, top], [40.0, top + 3.0], [-top / 2.0 - 1.5, top + 3.0]]);
    for (slabs, is_ground) in [(1, true), (6, false)] {
        let mut world = World::new();
        (0..slabs).for_each(|index| _ = world.add(Body::new(slab(f64::from(index) * 3.0).unwrap())).unwrap());
        let hero = Body::new(Shape::rect(-12.0, -24.0, 12.0, 24.0).unwrap()).at([-0.5, 1.0]).actor();
        let hero = world.add(hero).unwrap();
        assert_eq!(world.walk(hero, [0, 0], Walk::new().step(4.0)).unwrap().grounded, is_ground, "{slabs}");
    }
}
