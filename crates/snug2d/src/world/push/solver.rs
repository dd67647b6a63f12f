//! What every part of a push works with: the bodies, what has been done to them, and how to take that back.

use std::collections::BinaryHeap;

use glam::DVec2;

use super::actors::{ActorState, ActorStates};
use super::pair::{PushPair, is_movable};
use crate::geometry::Bounds;
use crate::geometry::tolerance::{LEAST_SLIP, NARROWEST_WEDGE};
use crate::index::Box32;
use crate::motion::Displaced;
use crate::order::sort_by;
use crate::pool::List;
use crate::report::{BodyId, Carrier};
use crate::world::store::{Bodies, BodyRecord};

/// One straight move of an actor.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub id: BodyId,
    pub ends: [DVec2; 2],
}

#[derive(Default)]
pub(crate) struct PushWorkspace {
    pub(super) actors: ActorStates,
    pub(super) legs: Vec<Leg>,
    /// For the search for a group: how soon each candidate joins, how far ahead it is, and its number.
    pub(super) queue: BinaryHeap<std::cmp::Reverse<(u64, i64, usize)>>,
    /// The actors that are `fixed` or `released`, in the order in which they became so.
    pub(super) marked: Vec<BodyId>,
}

/// Whom a push reaches, and how hard it is.
#[derive(Clone, Copy)]
pub(super) struct PushRule {
    /// The layers of the actors that give way, and of those that the pusher itself carries.
    pub shove: u32,
    pub carry: u32,
    /// An actor slips along a wall if that goes at least this much the way that it is pressed.
    pub least_slip: f64,
    /// The pusher carries those inside it, and nothing stands on anything.
    pub aboard: bool,
    /// The pusher is a character, which neither shoves nor carries what it stands on.
    pub walks: bool,
}

impl PushRule {
    /// One that crushes nobody does not squeeze anyone out of a wedge either.
    pub fn solid(solid: &BodyRecord, aboard: bool) -> Self {
        let least_slip = if solid.one_way().is_some() { LEAST_SLIP } else { NARROWEST_WEDGE };
        Self { shove: u32::MAX, carry: u32::MAX, least_slip, aboard, walks: false }
    }

    pub fn mover(shove: u32, carry: u32, walks: bool) -> Self {
        Self { shove: shove | carry, carry, least_slip: LEAST_SLIP, aboard: false, walks }
    }

    pub fn moves(&self, body: &BodyRecord) -> bool {
        is_movable(body) && (self.shove == u32::MAX || body.layer & self.shove != 0)
    }
}

pub(super) struct PushSolver<'a> {
    pub bodies: &'a mut Bodies,
    pub work: &'a mut PushWorkspace,
    pub pusher: BodyId,
    pub rule: PushRule,
    /// While its riders go with it, the pusher is no obstacle to anyone.
    pub passes_pusher: bool,
    /// How many sweeps this substep has taken, how many searches the push has, and how deep it is in shoves.
    pub sweeps: usize,
    pub searches: u32,
    pub depth: usize,
}

impl Bodies {
    /// The actors near `bounds`, but for one, in the order of their handles.
    pub(super) fn actors_within(&self, bounds: Bounds, except: BodyId) -> List<BodyId> {
        let mut actors = List::new();
        self.actors_near(Box32::around(bounds), &mut |other| {
            let is_near = other.index_box().bounds().intersects(bounds);
            actors.items.extend((is_near && other.id() != except).then_some(other.id()));
        });
        sort_by(&mut actors, Ord::cmp);
        actors
    }
}

impl<'a> PushSolver<'a> {
    pub fn new(bodies: &'a mut Bodies, work: &'a mut PushWorkspace, pusher: BodyId, rule: PushRule) -> Self {
        work.actors.clear();
        work.legs.clear();
        Self { bodies, work, pusher, rule, passes_pusher: false, sweeps: 0, searches: 0, depth: 0 }
    }

    /// A push removes no body, so its handles stay good.
    pub fn record(&self, id: BodyId) -> &BodyRecord {
        self.bodies.at_index(id.index)
    }

    pub fn at(&self, id: BodyId) -> DVec2 {
        self.record(id).pose.at
    }

    pub fn bounds(&self, id: BodyId) -> Bounds {
        self.record(id).index_box().bounds()
    }

    pub fn state(&mut self, id: BodyId) -> &mut ActorState {
        self.work.actors.of(self.bodies.at_index(id.index))
    }

    pub fn pair(&self, actor: BodyId, other: BodyId) -> PushPair<'_> {
        PushPair { bodies: self.bodies, actor: self.record(actor), other: self.record(other) }
    }

    pub fn place(&mut self, id: BodyId, at: DVec2) {
        self.state(id);
        self.work.legs.push(Leg { id, ends: [self.at(id), at] });
        let _ = self.bodies.place(id, at);
    }

    /// Takes back all but the first so many legs.
    pub fn undo(&mut self, kept: usize) {
        for Leg { id, ends: [from, _] } in self.work.legs.drain(kept..).rev() {
            let _ = self.bodies.place(id, from);
        }
    }

    /// Lists the actors that have moved, and what carried them.
    pub fn list_moved(&self, others: &mut Displaced) {
        for state in self.work.actors.iter().filter(|state| state.id != self.pusher) {
            let at = self.at(state.id);
            if at != state.origin {
                others.moved.push((state.id, at));
                let carrier = state.carrier.map(|underfoot| Carrier { pusher: self.pusher, underfoot });
                others.carried.extend(carrier.map(|carrier| (state.id, carrier)));
            }
        }
        sort_by(&mut others.moved, |a, b| a.0.cmp(&b.0));
        sort_by(&mut others.carried, |a, b| a.0.cmp(&b.0));
    }
}
