//! One push as it spreads through the actors.

use std::ops::ControlFlow;

use glam::DVec2;

use super::bodies::Bodies;
use super::entry::Entry;
use super::ledger::{Ledger, Record};
use super::pressing::{Pressing, pushes};
use crate::geometry::tolerance::CLEARLY;
use crate::geometry::{Bounds, Pose, check, clamp, length};
use crate::index::Box32;
use crate::order::sort_by;
use crate::pool::{List, listed};
use crate::report::BodyId;

/// A row of more actors than this acts as a wall, which bounds the recursion.
const LONGEST_ROW: usize = 256;
/// An actor that has been moved this often in one stride acts as a wall, which bounds the work in a dense crowd.
const MOST_MOVES: u8 = 16;
/// A stride's arc bulges past the boxes at its ends by less than this share of its radius.
const BULGE: f64 = 1e-3;

#[derive(Clone, Copy)]
struct Rider {
    id: BodyId,
    at: DVec2,
    normal: DVec2,
    /// How far others have taken it ahead of its carrier in this stride.
    lead: DVec2,
}

listed!(Rider, (BodyId, DVec2));

pub(super) struct Shove<'a> {
    bodies: &'a mut Bodies,
    solid: BodyId,
    ledger: Ledger,
    depth: usize,
}

impl Bodies {
    /// The actors near `bounds` that a push can pass to, in the order of their handles.
    pub(super) fn actors_within(&self, bounds: Bounds, pusher: &Entry) -> List<BodyId> {
        let mut actors: List<BodyId> = List::new();
        let _ = self.within_set(true, Box32::around(bounds), u32::MAX, |other| {
            actors.items.extend(pushes(pusher, other).then_some(other.id));
            ControlFlow::Continue(())
        });
        sort_by(&mut actors, Ord::cmp);
        actors
    }

    fn pushed_entry(&self, id: BodyId) -> &Entry {
        self.entry(id).expect("a push removes no body")
    }
}

impl<'a> Shove<'a> {
    pub fn new(bodies: &'a mut Bodies, solid: BodyId) -> Self {
        Self { bodies, solid, ledger: Ledger::new(), depth: 0 }
    }

    /// The actors that moved, and those that were crushed.
    pub fn finish(self) -> (List<(BodyId, DVec2)>, List<BodyId>) {
        let (mut moved, mut crushed): (List<(BodyId, DVec2)>, List<BodyId>) = (List::new(), List::new());
        for record in self.ledger.records() {
            let at: DVec2 = self.entry(record.id).pose.at;
            moved.items.extend((at != record.origin).then_some((record.id, at)));
            crushed.items.extend(record.crushed.then_some(record.id));
        }
        sort_by(&mut moved, |a, b| a.0.cmp(&b.0));
        sort_by(&mut crushed, Ord::cmp);
        (moved, crushed)
    }

    fn entry(&self, id: BodyId) -> &Entry {
        self.bodies.pushed_entry(id)
    }

    fn bounds(&self, id: BodyId) -> Bounds {
        self.entry(id).index_box().bounds()
    }

    fn record(&mut self, id: BodyId) -> &mut Record {
        self.ledger.of(self.bodies.pushed_entry(id))
    }

    fn pressing(&self, actor: BodyId, pusher: BodyId) -> Pressing<'_> {
        Pressing { bodies: self.bodies, actor: self.entry(actor), pusher: self.entry(pusher), solid: self.solid }
    }

    /// Takes the solid one stride on.
    pub fn stride(&mut self, at: DVec2, angle: f64) {
        self.ledger.next_stride();
        let (solid, from, start): (BodyId, Pose, Bounds) =
            (self.solid, self.entry(self.solid).pose, self.bounds(self.solid));
        let riders: List<Rider> = self.riders(solid, DVec2::ZERO);
        let _ = self.bodies.shift(solid, |entry| entry.set_pose(at, angle));
        self.carry(solid, &from, &riders);
        let turned: bool = from.rotation != self.entry(solid).pose.rotation;
        let bulge: f64 = if turned { length(start.union(Bounds::at(from.at)).size()) * BULGE } else { 0.0 };
        for actor in self.bodies.actors_within(start.union(self.bounds(solid)).grown(bulge), self.entry(solid)) {
            let Record { start, crushed, .. } = *self.record(actor);
            if !crushed && !self.clear(actor, start, solid, &from) && self.entry(solid).one_way().is_none() {
                self.record(actor).crushed = true;
            }
        }
    }

    /// The actors that stand on a body, which has `gone` so far in this stride, and that nothing else has carried.
    fn riders(&mut self, carrier: BodyId, gone: DVec2) -> List<Rider> {
        let mut riders: List<Rider> = List::new();
        for id in self.bodies.actors_within(self.bounds(carrier).grown(CLEARLY), self.entry(carrier)) {
            if let Some(normal) = self.pressing(id, carrier).footing()
                && *self.record(id).carrier.get_or_insert(carrier) == carrier
            {
                let at: DVec2 = self.entry(id).pose.at;
                riders.push(Rider { id, at, normal, lead: at - self.record(id).start - gone });
            }
        }
        riders
    }

    /// Takes riders along with a carrier that has come from `from`.
    fn carry(&mut self, carrier: BodyId, from: &Pose, riders: &[Rider]) {
        for &Rider { id, at, normal, lead } in riders {
            let pressing: Pressing<'_> = self.pressing(id, carrier);
            let goal: DVec2 = pressing.carried(at, normal, from);
            // One push can reach a rider by two routes, and must move it once.
            let done: f64 = clamp(lead.dot(goal - at) / (goal - at).length_squared(), 0.0, 1.0);
            self.relocate(id, pressing.slide_to(goal - (goal - at) * done, false), carrier);
        }
    }

    /// Gets an actor, which stood at `start`, out of the way of a pusher that has come from `from`.
    fn clear(&mut self, id: BodyId, start: DVec2, pusher: BodyId, from: &Pose) -> bool {
        if let Some(demand) = self.pressing(id, pusher).demand(start, from) {
            self.relocate(id, self.pressing(id, pusher).yield_to(demand), pusher);
            // A thin pusher can have gone right past it.
            let actor: &Entry = self.entry(id);
            if demand.normal.dot(demand.at - actor.pose.at) > actor.shape.width() / 2.0 + 1e-6 {
                return false;
            }
        }
        !self.pressing(id, pusher).is_inside()
    }

    /// Puts an actor at `goal`, where nothing fixed is, if the actors there can make room; else as near as it gets.
    fn relocate(&mut self, id: BodyId, goal: DVec2, pusher: BodyId) {
        let (from, Record { start, busy, crushed, moves, .. }): (Pose, Record) =
            (self.entry(id).pose, *self.record(id));
        let is_held: bool = id == self.solid || busy || crushed || moves >= MOST_MOVES || self.depth >= LONGEST_ROW;
        if is_held || goal == from.at || check::vector(goal, "the position").is_err() {
            return;
        }
        let record: &mut Record = self.record(id);
        (record.busy, record.moves) = (true, moves + 1);
        self.depth += 1;
        let (riders, in_the_way): (List<Rider>, List<(BodyId, DVec2)>) =
            (self.riders(id, from.at - start), self.in_the_way(id, goal - from.at, pusher));
        let _ = self.bodies.place(id, goal);
        self.carry(id, &from, &riders);
        if in_the_way.iter().filter(|&&(other, at)| !self.clear(other, at, id, &from)).count() > 0 {
            let _ = self.bodies.place(id, from.at);
            let _ = self.bodies.place(id, self.pressing(id, pusher).slide_to(goal, true));
            self.carry(id, &from, &riders);
            // What stopped it will stop it again.
            self.record(id).moves += MOST_MOVES / 2;
        }
        self.depth -= 1;
        self.record(id).busy = false;
    }

    /// The actors that one may run into, with their positions. Those that it overlaps already are not its business.
    fn in_the_way(&self, id: BodyId, by: DVec2, pusher: BodyId) -> List<(BodyId, DVec2)> {
        let mut found: List<(BodyId, DVec2)> = List::new();
        for other in self.bodies.actors_within(self.bounds(id).union(self.bounds(id).shifted(by)), self.entry(id)) {
            if other != pusher && other != self.solid && !self.pressing(other, id).is_inside() {
                found.push((other, self.entry(other).pose.at));
            }
        }
        found
    }
}
