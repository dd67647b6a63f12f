//! Random pushes through crowds.

use fastrand::Rng;
use snug2d::{BodyId, DVec2};

use crate::stage::*;

/// Twins and crates on a grid, with room between them.
fn crowd(stage: &mut Stage, random: &mut Rng) -> Vec<BodyId> {
    let spots: Vec<Point> = (1..12).map(|n| [f64::from(n % 4) * 16.0, f64::from(n / 4) * -28.0]).collect();
    let add = |[x, y]: Point| {
        let spot = [x + random.f64() * 3.0, y - random.f64() * 3.0];
        if random.bool() { stage.twin(spot) } else { stage.crate_at(spot) }
    };
    spots.into_iter().map(add).collect()
}

fn ram(stage: &mut Stage, form: u64) -> BodyId {
    match form % 4 {
        0 => stage.rect([-30.0, -120.0, 10.0, 150.0]),
        1 => stage.polygon(&[[-10.0, -35.0], [-60.0, -100.0], [-60.0, 30.0]]),
        2 => stage.disc([-50.0, -35.0], 40.0),
        _ => stage.polyline(&[[-10.0, -110.0], [-50.0, -35.0], [-10.0, 40.0]]),
    }
}

#[test]
fn a_crowd_in_the_open_is_never_crushed() {
    play_each(&[Hero::Box, Hero::Circle, Hero::Polygon], &[0, 1, 2, 7, 19], |stage, seed| {
        let mut random = Rng::with_seed(seed);
        crowd(stage, &mut random);
        let ram = ram(stage, seed);
        for _ in 0..12 {
            let by = [random.f64() * 16.0, random.f64() * 6.0 - 3.0];
            stage.push_gently(ram, by, (random.f64() - 0.5) * 0.05, 1);
        }
    });
}

#[test]
fn a_crowd_in_a_pen_is_forced_into_nothing() {
    play_each(&[Hero::Capsule, Hero::Compound], &[0, 1, 2, 7, 19], |stage, seed| {
        let mut random = Rng::with_seed(seed);
        let mut actors = crowd(stage, &mut random);
        stage.polyline(&[[-9.0, 1.0], [70.0, 1.0], [80.0, -90.0], [-9.0, -90.0]]);
        let (ram, mut crushed) = (ram(stage, seed), 0);
        for _ in 0..20 {
            for &id in stage.push(ram, [random.f64() * 10.0, 0.0]).crushed() {
                crushed += 1;
                if id == stage.hero {
                    stage.place([-1000.0, 0.0]);
                } else {
                    stage.world.remove(id).unwrap();
                    actors.retain(|&other| other != id);
                }
            }
            let is_penned = |at: DVec2| at.x < 80.0 && (-90.0..1.1).contains(&at.y);
            for at in actors.iter().map(|&id| stage.position(id)) {
                assert!(at.x < 0.0 || is_penned(at), "{at} is out of the pen");
            }
        }
        assert!(crushed > 0 || seed % 4 == 3);
    });
}
