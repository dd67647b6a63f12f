//! Walkers that shove and carry.

use snug2d::{Move, Shape};

use crate::stage::*;

const EVERYONE: u32 = u32::MAX;

#[test]
fn a_row_is_shoved_to_the_wall_and_then_stops_the_hero() {
    play_each(FLAT_FOOTED, &[1.0, 10.0, 200.0], |stage, speed| {
        stage.floor();
        stage.polyline(&[[80.0, -100.0], [80.0, 0.0]]);
        let row = [50.0, 20.0].map(|x| stage.crate_at([x, 0.0]));
        let walks = (0..(200.0 / speed) as usize).map(|_| stage.walk_as([speed, 0.3], Move::new().shove(EVERYONE)));
        let last = walks.last().unwrap();
        assert!(last.grounded && last.wall.is_some_and(|wall| wall.body == row[1]));
        assert_near(stage.at(), [50.0, 0.0]);
        assert_near(stage.position(row[1]), [62.0, 0.0]);
        assert_near(stage.position(row[0]), [74.0, 0.0]);
    });
}

#[test]
fn a_row_is_shoved_up_a_ramp_at_full_pace() {
    play_each(FLAT_FOOTED, &[1.0, 2.5, 10.0], |stage, speed| {
        stage.columns(&[[-50.0, 0.0], [40.0, 0.0], [240.0, -100.0]]);
        let row = [12.0, 24.0].map(|x| stage.crate_at([x, 0.0]));
        for _ in 0..(100.0 / speed) as usize {
            assert!(stage.walk_as([speed, 0.3], Move::new().shove(EVERYONE)).grounded);
        }
        assert_near(stage.at(), [100.0, -33.0]);
        assert_near(stage.position(row[0]), [112.0, -39.0]);
        assert_near(stage.position(row[1]), [124.0, -45.0]);
    });
}

#[test]
fn an_actor_on_another_layer_is_a_wall_even_behind_a_crate() {
    play(FLAT_FOOTED, |stage| {
        stage.floor();
        let (light, heavy) = (stage.crate_at([20.0, 0.0]), stage.crate_at([50.0, 0.0]));
        stage.world.set_layer(light, 2).unwrap();
        let walked = stage.walk_as([100.0, 0.3], Move::new().shove(2));
        assert_eq!(walked.as_move().moved().iter().map(|&(id, _)| id).collect::<Vec<_>>(), [light]);
        assert_near(stage.at(), [26.0, 0.0]);
        assert_near(stage.position(heavy), [50.0, 0.0]);
    });
}

#[test]
fn a_one_way_actor_is_shoved_only_from_its_solid_side() {
    let ways = [([20.0, 0.0], [20.0, 0.0], 0.0), ([0.0, -30.0], [0.0, -20.0], 0.0), ([0.0, 18.0], [0.0, 20.0], 14.0)];
    play_each(FLAT_FOOTED, &ways, |stage, (at, by, sinks)| {
        let table = stage.crate_at(at);
        stage.make_one_way(table, [0.0, -1.0]);
        stage.world.move_as(stage.hero, stage.vector(by), Move::new().shove(EVERYONE)).unwrap();
        assert_near(stage.at(), by);
        assert_near(stage.position(table), [at[0], at[1] + sinks]);
    });
}

#[test]
fn an_actor_on_no_layer_is_carried_and_shoved_by_what_it_meets() {
    play(FLAT_FOOTED, |stage| {
        let (lift, ram) = (stage.rect([-50.0, 0.0, 100.0, 8.0]), stage.rect([-20.0, -20.0, 10.0, 10.0]));
        let ghosts = [20.0, 35.0].map(|x| stage.crate_at([x, 0.0]));
        [stage.hero, ghosts[0], ghosts[1]].iter().for_each(|&id| stage.world.set_layer(id, 0).unwrap());
        assert_eq!(stage.push(lift, [1.0, -2.0]).moved().len(), 3);
        stage.push(ram, [10.0, 0.0]);
        assert_near(stage.at(), [6.0, -2.0]);
        assert_near(stage.position(ghosts[1]), [36.0, -2.0]);
    });
}

#[test]
fn a_stick_that_a_crate_has_grazed_is_not_pushed_into_it() {
    let mut stage = Stage::plain();
    stage.place([-100.0, 0.0]);
    let ram = stage.rect([-20.0, -12.0, 10.0, 12.0]);
    let stick = stage.actor(Shape::segment([-10, -6], [0, -6]).unwrap(), [0.0, 0.0]);
    let grazing = stage.crate_at([5.99, 0.0]);
    stage.world.push(ram, [3, 0]).unwrap();
    assert!((stage.position(stick).x - 3.0).abs() < 1e-5);
    assert!(stage.position(grazing).x > 8.98, "{}", stage.position(grazing));
}

#[test]
fn a_hero_does_not_shove_the_crate_that_it_stands_on() {
    play(ALL, |stage| {
        let under = stage.crate_at([0.0, 12.0]);
        assert!(stage.walk_as([1.0, 5.0], Move::new().shove(EVERYONE)).grounded);
        assert_near(stage.position(under), [0.0, 12.0]);
    });
}

#[test]
fn a_stack_runs_jumps_and_falls_with_the_hero() {
    play(&[Hero::Box, Hero::Polygon], |stage| {
        stage.floor();
        let stack = [-36.0, -24.0].map(|y| stage.crate_at([2.0, y]));
        for by in [[7.0, 0.3], [3.0, -20.0], [-1.0, 5.0], [2.0, 40.0]] {
            stage.walk_as(by, Move::new().carry(EVERYONE));
            assert_near(stage.position(stack[1]) - stage.at(), [2.0, -24.0]);
            assert_near(stage.position(stack[0]) - stage.at(), [2.0, -36.0]);
        }
        assert_near(stage.at(), [11.0, 0.0]);
    });
}

#[test]
fn a_rider_under_a_roof_ends_the_jump() {
    play(&[Hero::Box, Hero::Polygon], |stage| {
        stage.polyline(&[[-50.0, -46.0], [50.0, -46.0]]);
        let rider = stage.crate_at([0.0, -24.0]);
        let walked = stage.walk_as([0.0, -500.0], Move::new().carry(EVERYONE));
        assert!(walked.ceiling.is_some());
        assert_near(stage.at(), [0.0, -10.0]);
        assert_near(stage.position(rider), [0.0, -34.0]);
    });
}

#[test]
fn a_rider_that_meets_a_wall_is_left_behind() {
    play_each(&[Hero::Box, Hero::Polygon], &[1.0, 40.0], |stage, speed| {
        stage.floor();
        stage.rect([16.0, -60.0, 10.0, 35.0]);
        let rider = stage.crate_at([0.0, -24.0]);
        for _ in 0..(40.0 / speed) as usize {
            stage.walk_as([speed, 0.3], Move::new().carry(EVERYONE));
        }
        assert_near(stage.at(), [40.0, 0.0]);
        assert_near(stage.position(rider), [10.0, -24.0]);
    });
}

#[test]
fn a_previewed_walk_is_carried_out_with_its_crates_and_sensors() {
    play(FLAT_FOOTED, |stage| {
        stage.floor();
        stage.crate_at([20.0, 0.0]);
        let wire = stage.polyline(&[[45.0, -50.0], [45.0, 0.0]]);
        stage.world.set_sensor(wire, true).unwrap();
        let (by, how, mut direct) = (stage.vector([45.0, 0.3]), Move::new().shove(EVERYONE), stage.world.clone());
        direct.walk_as(stage.hero, by, stage.settings, how).unwrap();

        let before = stage.world.state_hash();
        let previewed = stage.world.preview_walk_as(stage.hero, by, stage.settings, how).unwrap();
        assert_eq!(stage.world.state_hash(), before);
        stage.world.arrive(stage.hero, previewed.as_move()).unwrap();
        assert_eq!(stage.world.state_hash(), direct.state_hash());
        let events = stage.world.events();
        assert_eq!(events, direct.events());
        assert_eq!(events.iter().filter(|event| event.other == wire).count(), 3, "{events:?}");
    });
}

#[test]
fn whatever_grazes_or_touches_a_shoved_crate_goes_with_it() {
    let others = [(Shape::circle([0.0, -6.0], 4.0), 21.98), (Shape::point([0.0, -6.0]), 18.0)];
    for (shape, x) in others {
        let mut stage = Stage::plain();
        let (_, other) = (stage.crate_at([12.0, 0.0]), stage.actor(shape.unwrap(), [x, 0.0]));
        stage.walk_as([6.0, 0.0], Move::new().shove(EVERYONE));
        assert_near(stage.at(), [6.0, 0.0]);
        assert!(stage.position(other).x >= x + 6.0 - 1e-6, "{}", stage.position(other));
    }
}

#[test]
fn a_hero_stays_grounded_while_it_shoves_over_a_crest() {
    let starts = Vec::from_iter((0..25).flat_map(|n| [-3.5, -5.5].map(|end| (30.001 + f64::from(n) / 100.0, end))));
    play_each(ALL, &starts, |stage, (start, end)| {
        stage.polygon(&[[0.0, 0.0], [40.0, -3.5], [99.0, end], [99.0, 50.0], [0.0, 50.0]]);
        stage.allow(0.0, 4.0, 0.0);
        stage.stand([start - 5.0, -10.0]);
        let ahead = stage.crate_at([start + 7.0, -10.0]);
        stage.world.walk(ahead, stage.vector([0.0, 10.0]), stage.settings).unwrap();
        for _ in 0..100 {
            assert!(stage.walk_as([0.25, 0.4], Move::new().shove(EVERYONE)).grounded, "at {}", stage.at());
        }
    });
}
