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
    /// The rest is about this substep only.
    substep: u32,
    pub start: DVec2,
    pub carrier: Option<BodyId>,
    pub moves: u8,
    /// It is passing the push on, and cannot be pushed back.
    pub busy: bool,
}

#[derive(Default)]
pub(crate) struct ActorStates {
    table: FxHashMap<u64, ActorState>,
    substep: u32,
}

impl ActorStates {
    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.substep = 0;
    }

    pub(super) fn next_substep(&mut self) {
        self.substep += 1;
    }

    /// An actor's state. Ask for it before moving the actor.
    pub(super) fn of(&mut self, actor: &BodyRecord) -> &mut ActorState {
        let (id, at, substep) = (actor.id(), actor.pose.at, self.substep);
        let fresh =
            ActorState { id, origin: at, crushed: false, substep, start: at, carrier: None, moves: 0, busy: false };
        let state = self.table.entry(id.to_bits()).or_insert(fresh);
        if state.substep != substep {
            *state = ActorState { origin: state.origin, crushed: state.crushed, ..fresh };
        }
        state
    }

    /// Forgets how often each actor has moved.
    pub(super) fn rest(&mut self) {
        self.table.values_mut().for_each(|state| state.moves = 0);
    }

    /// In no promised order.
    pub(super) fn iter(&self) -> impl Iterator<Item = &ActorState> {
        self.table.values()
    }
}
