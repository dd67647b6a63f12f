//! Runs several sides on the same work, in interleaved rounds.
//!
//! Every round starts from a fresh state and plays the same frames, so a side does the same work in the same frame
//! each time. Each frame's least time then drops the machine's noise, and keeps the side's own hitches.

use super::{Answer, Clock, Row, Score, Unit};

/// A peer this many times slower than the fastest peer sits out the remaining rounds, to keep the run short.
const OUT_OF_REACH: f64 = 2.0;
/// In nanoseconds. A round this short costs little, and one interruption can double it, so its peer stays in.
const SHORT_ROUND: f64 = 0.4e9;

#[derive(Clone, Copy, PartialEq)]
pub enum Lineup {
    Everyone,
    Ours,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ours,
    /// snug2d again, on other terms: with fewer bodies, or fewer threads.
    Baseline,
    Peer,
    /// A peer with an easier job: shown and checked, but not in the ratio.
    Aside,
    Floor,
}

struct Entrant<'a> {
    name: &'static str,
    role: Role,
    round: Box<dyn Fn(&mut Clock) -> Answer + 'a>,
    least: Vec<f64>,
    allocations: u64,
    answer: Answer,
}

impl Entrant<'_> {
    fn run_round(&mut self, warm_up_frames: usize) {
        let mut clock = Clock::new(warm_up_frames);
        self.answer = (self.round)(&mut clock);
        self.allocations = clock.allocations;
        self.least.resize(clock.nanoseconds.len(), f64::INFINITY);
        for (least, time) in self.least.iter_mut().zip(clock.nanoseconds) {
            *least = least.min(time);
        }
    }

    fn total(&self) -> f64 {
        self.least.iter().sum()
    }

    fn score(&self, calls_per_frame: usize) -> Score {
        let frames = self.least.len();
        let mean_frame = self.total() / frames as f64;
        Score {
            frames: (frames > 1).then(|| [mean_frame, self.least.iter().copied().fold(0.0, f64::max)]),
            allocations: Some(self.allocations),
            answer: self.answer.clone(),
            ..Score::new(self.name, mean_frame / calls_per_frame as f64)
        }
    }
}

pub struct Race<'a> {
    lineup: Lineup,
    rounds: usize,
    warm_up_frames: usize,
    calls_per_frame: usize,
    entrants: Vec<Entrant<'a>>,
}

impl<'a> Race<'a> {
    /// A race whose first entrant is snug2d.
    pub fn new(lineup: Lineup, ours: impl Fn(&mut Clock) -> Answer + 'a) -> Self {
        let race = Self { lineup, rounds: 5, warm_up_frames: 0, calls_per_frame: 1, entrants: Vec::new() };
        race.enter("snug2d", Role::Ours, ours)
    }

    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    /// Leaves the first frames of each round uncounted.
    pub fn warm_up(self, warm_up_frames: usize) -> Self {
        Self { warm_up_frames, ..self }
    }

    /// Reports the time of a call instead of a frame's.
    pub fn per_call(self, calls_per_frame: usize) -> Self {
        Self { calls_per_frame, ..self }
    }

    /// Enters a peer, named `library` or `library/set-up`.
    pub fn peer(self, name: &'static str, round: impl Fn(&mut Clock) -> Answer + 'a) -> Self {
        self.enter(name, Role::Peer, round)
    }

    /// Enters a peer that has an easier job.
    pub fn aside(self, name: &'static str, round: impl Fn(&mut Clock) -> Answer + 'a) -> Self {
        self.enter(name, Role::Aside, round)
    }

    pub fn floor(self, round: impl Fn(&mut Clock) -> Answer + 'a) -> Self {
        self.enter("floor", Role::Floor, round)
    }

    /// Enters snug2d on other terms, in the place of a peer.
    pub fn baseline(self, name: &'static str, round: impl Fn(&mut Clock) -> Answer + 'a) -> Self {
        self.enter(name, Role::Baseline, round)
    }

    fn enter(mut self, name: &'static str, role: Role, round: impl Fn(&mut Clock) -> Answer + 'a) -> Self {
        if self.lineup == Lineup::Everyone || matches!(role, Role::Ours | Role::Baseline) {
            let round = Box::new(round);
            self.entrants.push(Entrant { name, role, round, least: vec![], allocations: 0, answer: Answer::default() });
        }
        self
    }

    pub fn run(mut self) -> Row {
        let mut cutoff = f64::INFINITY;
        for _ in 0..self.rounds {
            for entrant in &mut self.entrants {
                if entrant.role != Role::Peer || entrant.total() <= cutoff.max(SHORT_ROUND) {
                    entrant.run_round(self.warm_up_frames);
                }
            }
            let peers = self.entrants.iter().filter(|entrant| entrant.role == Role::Peer);
            cutoff = OUT_OF_REACH * peers.map(Entrant::total).fold(f64::INFINITY, f64::min);
        }
        self.row()
    }

    fn row(&self) -> Row {
        let ours = &self.entrants[0];
        let mut row = Row::new(Unit::Nanoseconds, ours.score(self.calls_per_frame));
        for entrant in &self.entrants {
            row.faults.extend(entrant.answer.faults(&ours.answer).map(|fault| format!("{}: {fault}", entrant.name)));
            match entrant.role {
                Role::Ours => {}
                Role::Baseline | Role::Peer => row.peers.push(entrant.score(self.calls_per_frame)),
                Role::Aside => row.asides.push(entrant.score(self.calls_per_frame)),
                Role::Floor => row.floor = Some(entrant.score(self.calls_per_frame)),
            }
        }
        row
    }
}
