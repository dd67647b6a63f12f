//! One short step of the pusher: it is put at its new place, its riders follow, and those in its way are shoved out.

use glam::DVec2;

use super::group::Link;
use super::pair::{Motion, collide, is_movable};
use super::riders::Rider;
use super::solver::PushSolver;
use crate::geometry::tolerance::{
    BULGE, EXACT, FINE_SWEEPS, LEAST_SLIP, MOST_PUSH_ROUNDS, MOST_SUBSTEPS, NOISE, SUBSTEP_SHARE, SUBSTEP_TURN,
};
use crate::geometry::{Bounds, length, max, min};
use crate::motion::Obstruction;
use crate::order::sort_by;
use crate::pool::List;
use crate::report::BodyId;

/// Whether an actor near the pusher is one that it must not go into.
pub(super) type Heeds<'h> = &'h dyn Fn(BodyId) -> bool;

impl PushSolver<'_> {
    /// A power of two, so that whole numbers stay exact.
    pub fn substeps(&self, by: DVec2, turn: f64) -> u32 {
        let (pusher, start) = (self.record(self.pusher), self.bounds(self.pusher));
        let arm = length((start.min - pusher.pose.at).abs().max((start.max - pusher.pose.at).abs()));
        let swept = start.union(start.shifted(by)).grown(arm * min(turn.abs(), 2.0));
        let actors = self.bodies.actors_within(swept, self.pusher);
        let met = actors.iter().map(|&id| self.record(id)).filter(|actor| self.rule.aboard || collide(actor, pusher));
        let narrowest = met.map(|actor| actor.shape.width()).filter(|&width| width > 0.0).fold(f64::INFINITY, min);
        let needed = max((length(by) + arm * turn.abs()) / (narrowest * SUBSTEP_SHARE), turn.abs() / SUBSTEP_TURN);
        if actors.is_empty() { 1 } else { (min(needed, f64::from(MOST_SUBSTEPS - 1)) as u32 + 1).next_power_of_two() }
    }

    /// Puts the pusher at a new place. Returns its motion, its riders from before, and all that it has passed over.
    pub fn place_pusher(&mut self, at: DVec2, angle: f64) -> (Motion, List<Rider>, Bounds) {
        self.work.actors.next_substep();
        let (from, start, riders) = (self.record(self.pusher).pose, self.bounds(self.pusher), self.riders());
        let _ = self.bodies.place_turned(self.pusher, at, angle);
        let to = self.record(self.pusher).pose;
        let bulge =
            if from.rotation == to.rotation { 0.0 } else { length(start.union(Bounds::at(from.at)).size()) * BULGE };
        (Motion { from, to }, riders, start.union(self.bounds(self.pusher)).grown(bulge))
    }

    /// Takes each actor along by so much, from where it was when the substep began.
    pub fn carry(&mut self, actors: &mut [(BodyId, DVec2)]) {
        // Being carried has no force to wedge anything aside with. What the pusher then presses on does.
        let (mut origins, least_slip) = (List::new(), std::mem::replace(&mut self.rule.least_slip, LEAST_SLIP));
        // The foremost go first, so that none is shoved by one that is going the same way.
        let ahead = |&(id, by): &(BodyId, DVec2)| by.dot(self.at(id));
        sort_by(actors, |a, b| ahead(b).total_cmp(&ahead(a)).then(a.0.cmp(&b.0)));
        for alike in actors.chunk_by(|a, b| a.1 == b.1).filter(|alike| length(alike[0].1) > NOISE) {
            origins.items.clear();
            alike.iter().for_each(|&(id, _)| origins.push((id, self.state(id).start)));
            self.shove(&origins, Link::Rides(None), alike[0].1);
        }
        self.rule.least_slip = least_slip;
    }

    /// Makes room for a pusher that has made its `motion` over `swept`. Returns the actors that are still in its way.
    /// Those that it `drags` go along with it, instead of slipping off.
    pub fn make_room(
        &mut self,
        motion: &Motion,
        riders: &[Rider],
        swept: Bounds,
        heeds: Heeds<'_>,
        drags: &[BodyId],
    ) -> List<BodyId> {
        let mut carried = List::new();
        riders.iter().for_each(|&rider| carried.push((rider.id, self.way_of(rider, motion))));
        for &id in drags.iter().filter(|&&id| riders.iter().all(|rider| rider.id != id)) {
            carried.push((id, motion.of(self.record(id), self.at(id))));
        }
        (self.sweeps, self.passes_pusher) = (if drags.is_empty() { 0 } else { FINE_SWEEPS }, true);
        self.carry(&mut carried);
        self.passes_pusher = false;
        let mut caught = self.in_the_way(motion, swept, heeds);
        for _ in 0..MOST_PUSH_ROUNDS {
            let legs = self.work.legs.len();
            caught.iter().for_each(|&id| self.state(id).caught = true);
            for &id in caught.iter() {
                if let Some(Obstruction { at, normal }) = self.shoved(id, motion) {
                    self.give_way(id, at - self.at(id), normal, None, true);
                }
                self.state(id).caught = self.is_in_the_way(id, motion);
            }
            caught.iter().for_each(|&id| self.state(id).caught = false);
            if self.work.legs.len() == legs {
                break;
            }
            caught = self.in_the_way(motion, swept, heeds);
        }
        caught
    }

    fn shoved(&mut self, id: BodyId, motion: &Motion) -> Option<Obstruction> {
        let start = self.state(id).start;
        self.pair(id, self.pusher).shoved(start, motion)
    }

    fn is_in_the_way(&mut self, id: BodyId, motion: &Motion) -> bool {
        let is_shoved = self.shoved(id, motion).is_some_and(|goal| goal.normal.dot(goal.at - self.at(id)) > NOISE);
        is_shoved || self.pair(id, self.pusher).is_inside()
    }

    /// Whether the pusher has gone into an actor, or right past it, by more than `allowed`.
    pub fn has_overrun(&mut self, id: BodyId, motion: &Motion, allowed: f64) -> bool {
        let depth = self.shoved(id, motion).map_or(0.0, |goal| goal.normal.dot(goal.at - self.at(id)));
        depth > allowed + EXACT / 2.0 || self.pair(id, self.pusher).is_inside()
    }

    /// The lowest come first, since they carry the rest.
    pub fn in_the_way(&mut self, motion: &Motion, swept: Bounds, heeds: Heeds<'_>) -> List<BodyId> {
        let mut actors = self.bodies.actors_within(swept, self.pusher);
        actors.items.retain(|&id| {
            let (actor, pusher) = (self.record(id), self.record(self.pusher));
            let counts = is_movable(actor) && collide(actor, pusher) && !actor.has_dropped_through(self.pusher);
            let (at, state) = (self.at(id), *self.state(id));
            counts && !state.crushed && (heeds(id) || at != state.origin) && self.is_in_the_way(id, motion)
        });
        let height = |&id: &BodyId| self.record(id).up(self.bodies.up).dot(self.at(id));
        sort_by(&mut actors, |a, b| height(a).total_cmp(&height(b)).then(a.cmp(b)));
        actors
    }
}
