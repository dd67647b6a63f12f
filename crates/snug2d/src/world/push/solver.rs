//! One push as it spreads through the actors.

use glam::DVec2;

use super::actors::{ActorState, ActorStates};
use super::pair::{Goal, PushPair, pushes};
use crate::geometry::tolerance::{BULGE, CLEARLY, EXACT, LONGEST_ROW, MOST_PUSH_ROUNDS, MOST_SHOVES};
use crate::geometry::{Bounds, Pose, check, clamp, length};
use crate::index::Box32;
use crate::order::sort_by;
use crate::pool::{List, listed};
use crate::report::BodyId;
use crate::world::store::{Bodies, BodyRecord};

#[derive(Clone, Copy)]
struct Rider {
    id: BodyId,
    at: DVec2,
    normal: DVec2,
    /// How far others have taken it ahead of its carrier in this substep.
    lead: DVec2,
}

listed!(Rider, (BodyId, DVec2));

pub(super) struct PushSolver<'a> {
    bodies: &'a mut Bodies,
    solid: BodyId,
    actors: &'a mut ActorStates,
    /// Each actor that has moved in this substep, with the place that it left, in order.
    undo_log: List<(BodyId, DVec2)>,
    depth: usize,
}

impl Bodies {
    /// The actors near `bounds` that a push can pass to, in the order of their handles.
    pub(super) fn actors_within(&self, bounds: Bounds, pusher: &BodyRecord) -> List<BodyId> {
        let mut actors = List::new();
        self.leaves_within(true, Box32::around(bounds), u32::MAX, |leaf| {
            let other = self.in_set(true, leaf.item());
            actors.items.extend(pushes(pusher, other).then_some(other.id()));
        });
        sort_by(&mut actors, Ord::cmp);
        actors
    }

    fn pushed_record(&self, id: BodyId) -> &BodyRecord {
        // Not `expect`, which would bring the code that prints an error's floats into the WebAssembly build.
        self.record(id).unwrap_or_else(|_| unreachable!("a push removes no body"))
    }
}

impl<'a> PushSolver<'a> {
    pub fn new(bodies: &'a mut Bodies, solid: BodyId, actors: &'a mut ActorStates) -> Self {
        actors.clear();
        Self { bodies, solid, actors, undo_log: List::new(), depth: 0 }
    }

    /// The actors that moved, and those that were crushed.
    pub fn finish(self) -> (List<(BodyId, DVec2)>, List<BodyId>) {
        let (mut moved, mut crushed) = (List::new(), List::new());
        for state in self.actors.iter() {
            let at = self.record(state.id).pose.at;
            moved.items.extend((at != state.origin).then_some((state.id, at)));
            crushed.items.extend(state.crushed.then_some(state.id));
        }
        sort_by(&mut moved, |a, b| a.0.cmp(&b.0));
        sort_by(&mut crushed, Ord::cmp);
        (moved, crushed)
    }

    fn record(&self, id: BodyId) -> &BodyRecord {
        self.bodies.pushed_record(id)
    }

    fn bounds(&self, id: BodyId) -> Bounds {
        self.record(id).index_box().bounds()
    }

    fn state(&mut self, id: BodyId) -> &mut ActorState {
        self.actors.of(self.bodies.pushed_record(id))
    }

    fn pair(&self, actor: BodyId, pusher: BodyId) -> PushPair<'_> {
        PushPair { bodies: self.bodies, actor: self.record(actor), pusher: self.record(pusher), solid: self.solid }
    }

    /// Takes the solid one substep on.
    pub fn substep(&mut self, at: DVec2, angle: f64) {
        self.actors.next_substep();
        self.undo_log.items.clear();
        let (solid, from, start) = (self.solid, self.record(self.solid).pose, self.bounds(self.solid));
        let riders = self.riders(solid, DVec2::ZERO);
        let _ = self.bodies.place_turned(solid, at, angle);
        self.carry(solid, &from, &riders);
        let turned = from.rotation != self.record(solid).pose.rotation;
        let bulge = if turned { length(start.union(Bounds::at(from.at)).size()) * BULGE } else { 0.0 };
        let mut caught = self.bodies.actors_within(start.union(self.bounds(solid)).grown(bulge), self.record(solid));
        for _ in 0..MOST_PUSH_ROUNDS {
            let mark = self.undo_log.len();
            caught.items.retain(|&actor| {
                let ActorState { start, crushed, .. } = *self.state(actor);
                !crushed && !self.clear(actor, start, solid, &from)
            });
            if caught.is_empty() || self.undo_log.len() == mark {
                break;
            }
            self.actors.rest();
        }
        if self.record(solid).one_way().is_none() {
            caught.iter().for_each(|&actor| self.state(actor).crushed = true);
        }
    }

    /// The actors that stand on a body, which has `gone` so far in this substep, and that nothing else has carried.
    fn riders(&mut self, carrier: BodyId, gone: DVec2) -> List<Rider> {
        let mut riders = List::new();
        for id in self.bodies.actors_within(self.bounds(carrier).grown(CLEARLY), self.record(carrier)) {
            if let Some(normal) = self.pair(id, carrier).ground_normal()
                && *self.state(id).carrier.get_or_insert(carrier) == carrier
            {
                let at = self.record(id).pose.at;
                riders.push(Rider { id, at, normal, lead: at - self.state(id).start - gone });
            }
        }
        riders
    }

    /// Takes riders along with a carrier that has come from `from`.
    fn carry(&mut self, carrier: BodyId, from: &Pose, riders: &[Rider]) {
        for &Rider { id, at, normal, lead } in riders {
            let goal = self.pair(id, carrier).carried(at, normal, from);
            // One push can reach a rider by two routes, and must move it once.
            let done = clamp(lead.dot(goal - at) / (goal - at).length_squared(), 0.0, 1.0);
            self.relocate(id, carrier, Goal { at: goal - (goal - at) * done, normal: None });
        }
    }

    /// Gets an actor, which stood at `start`, out of the way of a pusher that has come from `from`.
    fn clear(&mut self, id: BodyId, start: DVec2, pusher: BodyId, from: &Pose) -> bool {
        if let Some((at, normal)) = self.pair(id, pusher).shoved(start, from) {
            self.relocate(id, pusher, Goal { at, normal: Some(normal) });
            // A thin pusher can have gone right past it.
            let actor = self.record(id);
            if normal.dot(at - actor.pose.at) > actor.shape.width() / 2.0 + EXACT {
                return false;
            }
        }
        !self.pair(id, pusher).is_inside()
    }

    /// Moves an actor to where a pusher sends it, if the actors in its way can make room; else as far as they allow.
    fn relocate(&mut self, id: BodyId, pusher: BodyId, goal: Goal) {
        let (from, ActorState { start, busy, crushed, moves, .. }) = (self.record(id).pose, *self.state(id));
        if id == self.solid || busy || crushed || moves >= MOST_SHOVES || self.depth >= LONGEST_ROW {
            return;
        }
        let end = self.pair(id, pusher).yield_to(goal, false);
        if end == from.at || check::vector(end, "the position").is_err() {
            return;
        }
        let state = self.state(id);
        (state.busy, state.moves) = (true, moves + 1);
        self.depth += 1;
        let (riders, in_the_way) = (self.riders(id, from.at - start), self.in_the_way(id, end - from.at, pusher));
        let mark = self.undo_log.len();
        self.place(id, end);
        self.carry(id, &from, &riders);
        if in_the_way.iter().filter(|&&(other, at)| !self.clear(other, at, id, &from)).count() > 0 {
            self.place(id, from.at);
            self.place(id, self.pair(id, pusher).yield_to(goal, true));
            self.carry(id, &from, &riders);
            self.undo_if_jammed(id, mark);
            // What stopped it will stop it again.
            self.state(id).moves += MOST_SHOVES / 2;
        }
        self.depth -= 1;
        self.state(id).busy = false;
    }

    fn place(&mut self, id: BodyId, at: DVec2) {
        self.undo_log.push((id, self.record(id).pose.at));
        let _ = self.bodies.place(id, at);
    }

    /// An actor that falls back can find that others have taken its place. Then all go back to where they were.
    fn undo_if_jammed(&mut self, id: BodyId, mark: usize) {
        let near = self.bodies.actors_within(self.bounds(id), self.record(id));
        let has_moved = |other| self.undo_log[mark..].iter().any(|&(moved, _)| moved == other);
        if near.iter().any(|&other| has_moved(other) && self.pair(other, id).is_inside()) {
            for (moved, at) in self.undo_log.items.drain(mark..).rev() {
                let _ = self.bodies.place(moved, at);
            }
        }
    }

    /// The actors that one may run into, with their positions. Those that it overlaps already are not its business.
    fn in_the_way(&self, id: BodyId, by: DVec2, pusher: BodyId) -> List<(BodyId, DVec2)> {
        let mut found = List::new();
        for other in self.bodies.actors_within(self.bounds(id).union(self.bounds(id).shifted(by)), self.record(id)) {
            if other != pusher && other != self.solid && !self.pair(other, id).is_inside() {
                found.push((other, self.record(other).pose.at));
            }
        }
        found
    }
}
