//! A snapshot and a restore in every frame, with 100 actors in a level of 10,000 bodies.
//!
//! Each is followed by a change to every actor and a query, inside the timed frame, so that copying on write and
//! repairing an index are paid for.

use std::collections::VecDeque;

use fastrand::Rng;
use snug2d::{BodyId, DVec2, Filter, World};

use crate::harness::{Answer, Clock, Lineup, Race, Row, Unit, heap};
use crate::scene::{Figure, Level, direction, in_square};
use crate::sides::box2d::Box2dRewind;
use crate::sides::ours::{self, ByHand, Snapshots};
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

/// Ten times the level, with its index built, and the handles of its polygons.
fn large_level() -> (World, Vec<BodyId>) {
    let world = ours::world(&Level::field(10));
    let polygons = world.bodies().map(|body| body.id()).collect();
    _ = world.query_point(DVec2::ZERO, Filter::new());
    (world, polygons)
}

/// The body that is removed in a frame. They lie all over the list.
fn removed_in(frame: usize, polygons: &[BodyId]) -> BodyId {
    polygons[frame * (polygons.len() / (WARM_UP + FRAMES))]
}

/// A fixed body is removed in each frame. The game goes back by its whole history, replays that, and takes the hash.
fn play_edits(clock: &mut Clock) -> Answer {
    let ((mut world, polygons), mut history) = (large_level(), VecDeque::with_capacity(HISTORY));
    let mut desyncs = 0;
    for frame in 0..WARM_UP + FRAMES {
        let first = (frame + 1).saturating_sub(HISTORY);
        let hashes = clock.frame(|| {
            if history.len() == HISTORY {
                history.pop_front();
            }
            history.push_back(world.snapshot());
            _ = world.remove(removed_in(frame, &polygons));
            let before = world.state_hash();
            world.restore(&history[0]);
            (first..=frame).for_each(|frame| _ = world.remove(removed_in(frame, &polygons)));
            _ = world.query_point(DVec2::ZERO, Filter::new());
            [before, world.state_hash()]
        });
        desyncs += u32::from(hashes[0] != hashes[1] || world.len() != polygons.len() - frame - 1);
    }
    Answer::default().at_most("desyncs", desyncs.into(), 0.0)
}

pub fn rollback_edits(lineup: Lineup) -> Row {
    Race::new(lineup, play_edits).warm_up(WARM_UP).run()
}

pub fn snapshot_bytes(_: Lineup) -> Row {
    const SNAPSHOTS: usize = 60;
    let (mut world, polygons) = large_level();
    let frame = |frame| (world.snapshot(), world.remove(removed_in(frame, &polygons)));
    Row::alone(Unit::Bytes, heap::usage(|| Vec::from_iter((0..SNAPSHOTS).map(frame))).kept / SNAPSHOTS as f64)
}
