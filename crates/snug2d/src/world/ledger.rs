//! What one push has done to each actor.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::entry::Entry;
use crate::pool::{Pooled, pooled};
use crate::report::BodyId;

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub id: BodyId,
    pub origin: DVec2,
    pub crushed: bool,
    /// The rest is about this stride only.
    stride: u32,
    pub start: DVec2,
    pub carrier: Option<BodyId>,
    pub moves: u8,
    /// It is passing the push on, and cannot be pushed back.
    pub busy: bool,
}

#[derive(Default)]
struct Records(FxHashMap<u64, Record>);

pooled!(Records);

pub(super) struct Ledger {
    records: Pooled<Records>,
    stride: u32,
}

impl Ledger {
    pub fn new() -> Self {
        let mut records: Pooled<Records> = Pooled::take();
        records.0.clear();
        Self { records, stride: 0 }
    }

    pub fn next_stride(&mut self) {
        self.stride += 1;
    }

    /// An actor's record. Ask for it before moving the actor.
    pub fn of(&mut self, actor: &Entry) -> &mut Record {
        let (id, at, stride) = (actor.id(), actor.pose.at, self.stride);
        let fresh = Record { id, origin: at, crushed: false, stride, start: at, carrier: None, moves: 0, busy: false };
        let record = self.records.0.entry(id.to_bits()).or_insert(fresh);
        if record.stride != stride {
            *record = Record { origin: record.origin, crushed: record.crushed, ..fresh };
        }
        record
    }

    /// Forgets how often each actor has moved.
    pub fn rest(&mut self) {
        self.records.0.values_mut().for_each(|record| record.moves = 0);
    }

    /// In no promised order.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.0.values()
    }
}
