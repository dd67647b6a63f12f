//! One push as it spreads through the actors.

use glam::DVec2;

use super::bodies::Bodies;
use super::entry::Entry;
use super::ledger::{Ledger, Record};
use super::pressing::{Demand, Pressing, pushes};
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
/// An actor that is wedged in a crowd may come free once others have moved, so it gets this many tries.
const MOST_ROUNDS: usize = 4;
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
    /// Each actor that has moved in this stride, with the place that it left, in order.
    trail: List<(BodyId, DVec2)>,
    depth: usize,
}

impl Bodies {
    /// The actors near `bounds` that a push can pass to, in the order of their handles.
    pub(super) fn actors_within(&self, bounds: Bounds, pusher: &Entry) -> List<BodyId> {
        let mut actors = List::new();
        self.leaves_within(true, Box32::around(bounds), u32::MAX, |leaf| {
            let other = self.in_set(true, leaf.item());
            actors.items.extend(pushes(pusher, other).then_some(other.id()));
        });
        sort_by(&mut actors, Ord::cmp);
        actors
    }

    fn pushed_entry(&self, id: BodyId) -> &Entry {
        // Not `expect`, which would bring the code that prints an error's floats into the WebAssembly build.
        self.entry(id).unwrap_or_else(|_| unreachable!("a push removes no body"))
    }
}

impl<'a> Shove<'a> {
    pub fn new(bodies: &'a mut Bodies, solid: BodyId) -> Self {
        Self { bodies, solid, ledger: Ledger::new(), trail: List::new(), depth: 0 }
    }

    /// The actors that moved, and those that were crushed.
    pub fn finish(self) -> (List<(BodyId, DVec2)>, List<BodyId>) {
        let (mut moved, mut crushed) = (List::new(), List::new());
        for record in self.ledger.records() {
            let at = self.entry(record.id).pose.at;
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
        self.trail.items.clear();
        let (solid, from, start) = (self.solid, self.entry(self.solid).pose, self.bounds(self.solid));
        let riders = self.riders(solid, DVec2::ZERO);
        let _ = self.bodies.place_turned(solid, at, angle);
        self.carry(solid, &from, &riders);
        let turned = from.rotation != self.entry(solid).pose.rotation;
        let bulge = if turned { length(start.union(Bounds::at(from.at)).size()) * BULGE } else { 0.0 };
        let mut caught = self.bodies.actors_within(start.union(self.bounds(solid)).grown(bulge), self.entry(solid));
        for _ in 0..MOST_ROUNDS {
            let mark = self.trail.len();
            caught.items.retain(|&actor| {
                let Record { start, crushed, .. } = *self.record(actor);
                !crushed && !self.clear(actor, start, solid, &from)
            });
            if caught.is_empty() || self.trail.len() == mark {
                break;
            }
            self.ledger.rest();
        }
        if self.entry(solid).one_way().is_none() {
            caught.iter().for_each(|&actor| self.record(actor).crushed = true);
        }
    }

    /// The actors that stand on a body, which has `gone` so far in this stride, and that nothing else has carried.
    fn riders(&mut self, carrier: BodyId, gone: DVec2) -> List<Rider> {
        let mut riders = List::new();
        for id in self.bodies.actors_within(self.bounds(carrier).grown(CLEARLY), self.entry(carrier)) {
            if let Some(normal) = self.pressing(id, carrier).footing()
                && *self.record(id).carrier.get_or_insert(carrier) == carrier
            {
                let at = self.entry(id).pose.at;
                riders.push(Rider { id, at, normal, lead: at - self.record(id).start - gone });
            }
        }
        riders
    }

    /// Takes riders along with a carrier that has come from `from`.
    fn carry(&mut self, carrier: BodyId, from: &Pose, riders: &[Rider]) {
        for &Rider { id, at, normal, lead } in riders {
            let goal = self.pressing(id, carrier).carried(at, normal, from);
            // One push can reach a rider by two routes, and must move it once.
            let done = clamp(lead.dot(goal - at) / (goal - at).length_squared(), 0.0, 1.0);
            self.relocate(id, carrier, Demand { at: goal - (goal - at) * done, normal: None });
        }
    }

    /// Gets an actor, which stood at `start`, out of the way of a pusher that has come from `from`.
    fn clear(&mut self, id: BodyId, start: DVec2, pusher: BodyId, from: &Pose) -> bool {
        if let Some((at, normal)) = self.pressing(id, pusher).shoved(start, from) {
            self.relocate(id, pusher, Demand { at, normal: Some(normal) });
            // A thin pusher can have gone right past it.
            let actor = self.entry(id);
            if normal.dot(at - actor.pose.at) > actor.shape.width() / 2.0 + 1e-6 {
                return false;
            }
        }
        !self.pressing(id, pusher).is_inside()
    }

    /// Moves an actor as a pusher demands, if the actors in its way can make room; else as far as they allow.
    fn relocate(&mut self, id: BodyId, pusher: BodyId, demand: Demand) {
        let (from, Record { start, busy, crushed, moves, .. }) = (self.entry(id).pose, *self.record(id));
        if id == self.solid || busy || crushed || moves >= MOST_MOVES || self.depth >= LONGEST_ROW {
            return;
        }
        let goal = self.pressing(id, pusher).yield_to(demand, false);
        if goal == from.at || check::vector(goal, "the position").is_err() {
            return;
        }
        let record = self.record(id);
        (record.busy, record.moves) = (true, moves + 1);
        self.depth += 1;
        let (riders, in_the_way) = (self.riders(id, from.at - start), self.in_the_way(id, goal - from.at, pusher));
        let mark = self.trail.len();
        self.place(id, goal);
        self.carry(id, &from, &riders);
        if in_the_way.iter().filter(|&&(other, at)| !self.clear(other, at, id, &from)).count() > 0 {
            self.place(id, from.at);
            self.place(id, self.pressing(id, pusher).yield_to(demand, true));
            self.carry(id, &from, &riders);
            self.undo_if_jammed(id, mark);
            // What stopped it will stop it again.
            self.record(id).moves += MOST_MOVES / 2;
        }
        self.depth -= 1;
        self.record(id).busy = false;
    }

    fn place(&mut self, id: BodyId, at: DVec2) {
        self.trail.push((id, self.entry(id).pose.at));
        let _ = self.bodies.place(id, at);
    }

    /// An actor that falls back can find that others have taken its place. Then all go back to where they were.
    fn undo_if_jammed(&mut self, id: BodyId, mark: usize) {
        let near = self.bodies.actors_within(self.bounds(id), self.entry(id));
        let has_moved = |other| self.trail[mark..].iter().any(|&(moved, _)| moved == other);
        if near.iter().any(|&other| has_moved(other) && self.pressing(other, id).is_inside()) {
            for (moved, at) in self.trail.items.drain(mark..).rev() {
                let _ = self.bodies.place(moved, at);
            }
        }
    }

    /// The actors that one may run into, with their positions. Those that it overlaps already are not its business.
    fn in_the_way(&self, id: BodyId, by: DVec2, pusher: BodyId) -> List<(BodyId, DVec2)> {
        let mut found = List::new();
        for other in self.bodies.actors_within(self.bounds(id).union(self.bounds(id).shifted(by)), self.entry(id)) {
            if other != pusher && other != self.solid && !self.pressing(other, id).is_inside() {
                found.push((other, self.entry(other).pose.at));
            }
        }
        found
    }
}
