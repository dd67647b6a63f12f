//! What one push has done to each actor.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::report::BodyId;
use crate::world::store::BodyRecord;

#[derive(Clone, Copy)]
pub(super) struct ActorState {
    pub id: BodyId,
    pub origin: DVec2,
    pub crushed: bool,
    /// The first body that carried it.
    pub carrier: Option<BodyId>,
    /// Where it was when the substep with this number began.
    substep: u32,
    pub start: DVec2,
    /// The pusher has come into it, and so is no obstacle to it.
    pub caught: bool,
    /// It acts as a wall: it has no room, or is waiting for others to make some.
    pub fixed: bool,
    /// It has met a wall, and no longer goes with its carrier.
    pub released: bool,
    /// Another is making room for it. If it stands on that one too and rode along, no room would ever be made.
    pub presses: bool,
    /// The search for a group that last reached it, and how soon it joins that one.
    pub search: u32,
    pub joins_at: f64,
}

#[derive(Default)]
pub(super) struct ActorStates {
    table: FxHashMap<u32, ActorState>,
    substep: u32,
}

impl ActorStates {
    pub fn clear(&mut self) {
        self.table.clear();
        self.substep = 0;
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn next_substep(&mut self) {
        self.substep += 1;
    }

    /// An actor's state. Ask for it before moving the actor.
    pub fn of(&mut self, actor: &BodyRecord) -> &mut ActorState {
        let (id, at, substep) = (actor.id(), actor.pose.at, self.substep);
        let state = self.table.entry(id.index).or_insert(ActorState {
            id,
            origin: at,
            crushed: false,
            carrier: None,
            substep,
            start: at,
            caught: false,
            fixed: false,
            released: false,
            presses: false,
            search: 0,
            joins_at: 0.0,
        });
        if state.substep != substep {
            (state.substep, state.start) = (substep, at);
        }
        state
    }

    /// In no promised order.
    pub fn iter(&self) -> impl Iterator<Item = &ActorState> {
        self.table.values()
    }
}
