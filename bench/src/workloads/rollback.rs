//! A snapshot and a restore in every frame, with 100 actors in a level of 10,000 bodies.
//!
//! Each is followed by a change to every actor and a query, inside the timed frame, so that copying on write and
//! repairing an index are paid for.

use std::collections::VecDeque;

use fastrand::Rng;
use snug2d::DVec2;

use crate::harness::{Answer, Clock, Lineup, Race, Row};
use crate::scene::{Figure, Level, direction, in_square};
use crate::sides::box2d::Box2dRewind;
use crate::sides::ours::{ByHand, Snapshots};
use crate::sides::{Rewind, Start};

const ACTORS: usize = 100;
/// How many snapshots are kept. A restore goes back to the oldest.
const HISTORY: usize = 8;
const WARM_UP: usize = 2 * HISTORY;
const FRAMES: usize = 100;

fn play(clock: &mut Clock, mut world: impl Rewind, starts: &[Start]) -> Answer {
    let mut rng = Rng::with_seed(13);
    let steps = Vec::from_iter((0..ACTORS).map(|_| direction(&mut rng) * 2.0));
    let mut history = VecDeque::with_capacity(HISTORY);
    let (mut found, mut lost) = (0, 0);
    for frame in 0..WARM_UP + FRAMES {
        // Only a restore that works leaves the actor where this looks.
        let watched = frame % ACTORS;
        let expected = |frames: usize| starts[watched].1 + steps[watched] * frames as f64;
        let replayed = (frame + 1).min(HISTORY);
        let catch_up = Vec::from_iter(steps.iter().map(|&step: &DVec2| step * replayed as f64));
        let counts = clock.frame(|| {
            let spare = if history.len() == HISTORY { history.pop_front() } else { None };
            history.push_back(world.save(spare));
            world.shift_all(&steps);
            let before = world.query(expected(frame + 1), 1.0);
            world.restore(&history[0]);
            world.shift_all(&catch_up);
            [before, world.query(expected(frame + 1), 1.0)]
        });
        found += counts.iter().sum::<usize>();
        lost += counts.iter().filter(|&&count| count == 0).count();
    }
    Answer::default().near("bodies found", found as f64, 0.01).at_most("actors lost", lost as f64, 0.0)
}

pub fn rollback(lineup: Lineup) -> Row {
    let level = Level::field(1);
    let mut rng = Rng::with_seed(14);
    let starts = Vec::from_iter((0..ACTORS).map(|_| (Figure::BOX_HERO, in_square(&mut rng, level.side))));
    Race::new(lineup, |clock| play(clock, Snapshots::new(&level, &starts), &starts))
        .warm_up(WARM_UP)
        .peer("box2d", |clock| play(clock, Box2dRewind::new(&level, &starts), &starts))
        .floor(|clock| play(clock, ByHand(Snapshots::new(&level, &starts)), &starts))
        .run()
}
