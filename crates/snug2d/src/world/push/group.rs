//! Moving actors in a straight line as one group, which is the only way that a push moves any.
//!
//! An actor joins the group when a member reaches it, or at once if it rides on one. That is a shortest path over the
//! gaps between actors (Dijkstra), with one sweep for each member. The group stops when any member meets a wall. Members
//! all go the same way, so none can enter another, whatever their shapes.

use std::cmp::Reverse;

use glam::DVec2;

use super::pair::{collide, has_thin_part, is_movable};
use super::solver::PushSolver;
use crate::geometry::tolerance::{CLEARLY, FINE_SWEEPS, NOISE, SQUARELY, TOUCH};
use crate::geometry::{check, length, max, whole};
use crate::motion::{Obstruction, obstruction};
use crate::neighbourhood::Neighbourhood;
use crate::pool::{List, listed};
use crate::report::BodyId;
use crate::world::obstacles::WorldObstacles;

/// Why an actor is in a group.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    /// It was told to move.
    Leads,
    /// The pusher, or the member with this number, carries it. It may be left behind.
    Rides(Option<usize>),
    /// The member with this number presses on it, in this direction.
    Pressed(usize, DVec2),
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub id: BodyId,
    /// How far the group has gone when it joins.
    pub start: f64,
    pub link: Link,
}

listed!(Member);

/// Why a group has stopped short.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    pub distance: f64,
    pub member: usize,
    /// The normal of the wall that it has met. With none, it is pressed at a slant, and would rather slip than join.
    pub wall: Option<DVec2>,
    /// Where that member ends, flush.
    at: Option<DVec2>,
}

/// A slanting contact counts as this much further off, so that any other way of joining at the same moment wins.
const SLANT_DELAY: f64 = TOUCH * NOISE;

struct Search<'s, 'a> {
    solver: &'s mut PushSolver<'a>,
    candidates: &'s mut List<Member>,
    heading: DVec2,
    /// How far the group can go, for all that is known so far.
    distance: f64,
    halt: Option<Halt>,
}

impl PushSolver<'_> {
    /// Moves the `candidates` by `by`, with all whom they reach, or as far as they can go. Adds those to the list.
    pub fn advance(&mut self, candidates: &mut List<Member>, by: DVec2) -> Option<Halt> {
        self.searches += 1;
        self.work.queue.clear();
        let (heading, distance) = (by / length(by), length(by));
        let mut search = Search { solver: self, candidates, heading, distance, halt: None };
        for number in 0..search.candidates.len() {
            search.enqueue(number);
        }
        let members = search.run();
        let Search { distance, halt, .. } = search;
        for number in members.iter().map(|&number| number as usize) {
            let Member { id, start, link } = candidates[number];
            if start < distance {
                let way = if start == 0.0 && halt.is_none() { by } else { heading * (distance - start) };
                let flush = halt.filter(|halt| halt.member == number).and_then(|halt| halt.at);
                self.take_to(id, flush.unwrap_or(self.at(id) + way));
                if let Link::Rides(carrier) = link {
                    let carrier = carrier.map_or(self.pusher, |carrier| candidates[carrier].id);
                    self.state(id).carrier.get_or_insert(carrier);
                }
            }
        }
        halt
    }

    /// The way is known to be free. But a sweep lets a thin part step aside from what it skims, and so must the actor.
    fn take_to(&mut self, id: BodyId, mut end: DVec2) {
        if has_thin_part(self.record(id)) {
            let from = self.at(id);
            end = self.among_walls(id, |near| near.sweep(from, end - from).at);
        }
        self.place(id, end);
    }

    fn passes_pusher(&mut self, id: BodyId) -> bool {
        self.passes_pusher || self.state(id).caught
    }

    /// Lends `action` what is round an actor, but for other actors.
    fn among_walls<R>(&mut self, id: BodyId, action: impl FnOnce(&mut Neighbourhood<'_>) -> R) -> R {
        let pusher = [self.pusher];
        let (passed, actor) = (&pusher[..self.passes_pusher(id).into()], self.record(id));
        WorldObstacles::without_actors(self.bodies, actor).ignoring(passed).near(actor, action)
    }
}

impl Search<'_, '_> {
    /// Returns the numbers of the members.
    fn run(&mut self) -> List<u32> {
        let mut members = List::new();
        while let Some(Reverse((key, _, number))) = self.solver.work.queue.pop() {
            let member = self.candidates[number];
            if f64::from_bits(key) >= self.distance + SLANT_DELAY {
                break;
            } else if member.start >= self.distance || self.solver.state(member.id).joins_at < f64::from_bits(key) {
                continue;
            } else if self.would_slip(&member) {
                self.stop(Halt { distance: member.start, member: number, wall: None, at: None });
                continue;
            }
            self.solver.state(member.id).joins_at = f64::NEG_INFINITY;
            members.push(number as u32);
            self.meet_walls(number);
            self.meet_actors(number);
        }
        members
    }

    fn would_slip(&self, member: &Member) -> bool {
        matches!(member.link, Link::Pressed(_, normal) if normal.dot(self.heading) < SQUARELY)
            && self.solver.sweeps < FINE_SWEEPS
    }

    fn stop(&mut self, halt: Halt) {
        if halt.distance < self.distance {
            (self.distance, self.halt) = (halt.distance, Some(halt));
        }
    }

    /// Of those that join together, the foremost goes first: it is the likeliest to end the search.
    fn enqueue(&mut self, number: usize) {
        let member = self.candidates[number];
        let key = member.start + if self.would_slip(&member) { SLANT_DELAY } else { 0.0 };
        if key < self.joins_at(member.id) {
            let (search, ahead) = (self.solver.searches, whole(self.heading.dot(self.solver.at(member.id)) / CLEARLY));
            let state = self.solver.state(member.id);
            (state.search, state.joins_at) = (search, key);
            self.solver.work.queue.push(Reverse(((key + 0.0).to_bits(), -ahead, number)));
        }
    }

    fn joins_at(&mut self, id: BodyId) -> f64 {
        let search = self.solver.searches;
        let state = self.solver.state(id);
        if state.search == search { state.joins_at } else { f64::INFINITY }
    }

    fn offer(&mut self, member: Member) {
        self.candidates.push(member);
        self.enqueue(self.candidates.len() - 1);
    }

    /// How far the group has gone when a member gets to a place.
    fn distance_to(&self, member: &Member, at: DVec2) -> f64 {
        member.start + max(self.heading.dot(at - self.solver.at(member.id)), 0.0)
    }

    fn block(&mut self, number: usize, Obstruction { at, normal }: Obstruction) {
        let distance = self.distance_to(&self.candidates[number], at);
        self.stop(Halt { distance, member: number, wall: Some(normal), at: Some(at) });
    }

    fn meet_walls(&mut self, number: usize) {
        let Member { id, start, .. } = self.candidates[number];
        let (at, by) = (self.solver.at(id), self.heading * (self.distance - start));
        self.solver.sweeps += 1;
        let wall = match check::in_range(at + by, "") {
            Ok(()) => self.solver.among_walls(id, |near| obstruction(near, by)),
            Err(_) => Some(Obstruction { at, normal: -self.heading }),
        };
        if let Some(wall) = wall {
            self.block(number, wall);
        }
    }

    fn meet_actors(&mut self, number: usize) {
        let member @ Member { id, start, .. } = self.candidates[number];
        let (by, bounds) = (self.heading * (self.distance - start), self.solver.bounds(id).grown(CLEARLY));
        if start >= self.distance {
            return;
        }
        for other in self.solver.bodies.actors_within(bounds.union(bounds.shifted(by)), id) {
            let is_pusher = other == self.solver.pusher;
            if self.joins_at(other) <= start || (is_pusher && self.solver.passes_pusher(id)) {
                continue;
            }
            let (mine, theirs) = (*self.solver.state(id), *self.solver.state(other));
            let is_fixed = is_pusher || theirs.fixed || theirs.crushed;
            let pair = self.solver.pair(id, other);
            if !(is_fixed || theirs.released || theirs.presses)
                && is_movable(pair.other)
                && self.solver.bounds(other).intersects(bounds)
                && self.solver.rides(pair.other, pair.actor).is_some()
            {
                // One push can reach a rider by two routes, and must move it once.
                let lead = self.heading.dot((pair.other.pose.at - theirs.start) - (pair.actor.pose.at - mine.start));
                let delay = if lead > NOISE { lead } else { 0.0 };
                self.offer(Member { id: other, start: start + delay, link: Link::Rides(Some(number)) });
                if delay == 0.0 {
                    continue;
                }
            }
            let pair = self.solver.pair(id, other);
            match collide(pair.actor, pair.other).then(|| pair.meeting(by)).flatten() {
                Some(meeting) if is_fixed || !self.solver.rule.moves(pair.other) => self.block(number, meeting),
                Some(Obstruction { at, normal }) => {
                    self.offer(Member {
                        id: other,
                        start: self.distance_to(&member, at),
                        link: Link::Pressed(number, -normal),
                    });
                }
                None => {}
            }
        }
    }
}
