//! Where bodies live: handles, and two sets with an index each.
//!
//! *Fixed* bodies have never moved. Snapshots share them, and their changes are logged. Actors, and all that has moved since it was
//! added, are *mobile*: one dense list, which a snapshot copies. No answer depends on which set a body is in.

mod cow_vec;
mod key;
mod record;
mod rollback;
mod search;

use std::sync::Arc;

use glam::DVec2;

pub(crate) use self::cow_vec::CowVec;
use self::key::INDEX_BITS;
pub(crate) use self::key::{ProxyKey, order_of_handles};
pub(crate) use self::record::{BodyDef, BodyRecord, check_actor, checked_give, checked_one_way, checked_up};
pub(crate) use self::rollback::PastBodies;
use self::search::{Index, RareBodies};
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::geometry::check::flushed_vector;
use crate::index::{ChangeLog, Shortlist, Tree};
use crate::report::{BodyId, Dropped};

const MOST_BODIES: usize = 1 << INDEX_BITS;
const MOBILE: u32 = 1 << 31;
const VACANT: u32 = MOBILE - 1;

/// Where a body is stored: its place in `fixed`, or that in `mobile` plus `MOBILE`. It holds until a body comes or goes,
/// or a fixed one moves.
pub(crate) type Home = u32;

#[derive(Clone, Copy)]
struct Slot {
    generation: u32,
    /// Or `VACANT`.
    home: Home,
}

impl Default for Slot {
    fn default() -> Self {
        Self { generation: 0, home: VACANT }
    }
}

/// Which layers a set has, so that a search for others can skip it.
#[derive(Clone, Copy, Default)]
struct Layers {
    counts: [u32; 32],
    present: u32,
}

impl Layers {
    fn count(&mut self, layer: u32, change: i32) {
        for bit in crate::index::set_bits(layer.into()) {
            self.counts[bit] = self.counts[bit].wrapping_add_signed(change);
            self.present = (self.present & !(1 << bit)) | (u32::from(self.counts[bit] > 0) << bit);
        }
    }
}

/// What a copy shares with the original, chunk by chunk.
#[derive(Clone, Default)]
struct Shared {
    slots: CowVec<Slot, 1024>,
    /// Vacant slots. The last is used first.
    free: CowVec<u32>,
    fixed: CowVec<BodyRecord>,
    /// Of the fixed set, and of the mobile one.
    layers: [Layers; 2],
    /// False if no body has ever dropped through anything. Placing one then need not read its second line.
    has_drops: bool,
}

pub(crate) struct Bodies {
    pub up: DVec2,
    shared: Shared,
    mobile: Vec<BodyRecord>,
    mobile_tree: Index<RareBodies>,
    fixed_tree: Arc<Index<Shortlist>>,
    /// Where the fixed bodies have changed, by an edit or a restore. It is for this copy's caches alone.
    changes: ChangeLog,
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        Self {
            up: self.up,
            shared: self.shared.clone(),
            mobile: self.mobile.clone(),
            mobile_tree: self.mobile_tree.clone(),
            fixed_tree: Arc::clone(&self.fixed_tree),
            changes: ChangeLog::default(),
        }
    }
}

impl Bodies {
    pub fn new() -> Self {
        Self {
            up: DVec2::NEG_Y,
            shared: Shared::default(),
            mobile: Vec::new(),
            mobile_tree: Index::default(),
            fixed_tree: Arc::default(),
            changes: ChangeLog::default(),
        }
    }

    /// Bodies that keep the handles which they have. `free` is as `free_handles` gives it.
    #[cfg(feature = "serde")]
    pub fn with_handles(records: Vec<BodyRecord>, free: &[BodyId]) -> Result<Self> {
        let mut slots = vec![None; (records.len() + free.len()).min(MOST_BODIES)];
        for BodyId { index, generation } in records.iter().map(|record| record.id()).chain(free.iter().copied()) {
            match slots.get_mut(index as usize) {
                Some(slot @ None) => *slot = Some(Slot { generation, home: VACANT }),
                _ => return Err(Error::OutOfRange { what: "the handles", allowed: "distinct, with no gaps" }),
            }
        }
        let mut bodies = Self::new();
        slots.into_iter().flatten().for_each(|slot| bodies.shared.slots.push(slot));
        free.iter().for_each(|id| bodies.shared.free.push(id.index));
        for record in records {
            let is_mobile = record.actor();
            bodies.expect_drops(record.dropped());
            bodies.move_in(record, is_mobile);
        }
        Ok(bodies)
    }

    pub fn len(&self) -> usize {
        self.shared.fixed.len() + self.mobile.len()
    }

    #[inline]
    pub fn home(&self, id: BodyId) -> Result<Home> {
        match self.shared.slots.get(id.index as usize) {
            Some(&Slot { generation, home }) if generation == id.generation && home != VACANT => Ok(home),
            _ => Err(Error::StaleHandle),
        }
    }

    #[inline]
    pub fn at_home(&self, home: Home) -> &BodyRecord {
        // The place of a fixed body is past the end of any list, so one test serves for both.
        self.mobile.get((home ^ MOBILE) as usize).unwrap_or_else(|| &self.shared.fixed[home as usize])
    }

    #[inline]
    pub fn record(&self, id: BodyId) -> Result<&BodyRecord> {
        self.home(id).map(|home| self.at_home(home))
    }

    /// The handle of the living body with this index.
    #[inline]
    pub fn handle(&self, index: u32) -> BodyId {
        BodyId { index, generation: self.shared.slots[index as usize].generation }
    }

    /// The living body with this index.
    #[inline]
    pub fn at_index(&self, index: u32) -> &BodyRecord {
        self.at_home(self.shared.slots[index as usize].home)
    }

    pub fn in_order(&self) -> impl Iterator<Item = &BodyRecord> {
        self.shared.slots.iter().filter(|slot| slot.home != VACANT).map(|slot| self.at_home(slot.home))
    }

    #[inline(always)]
    pub fn changes(&self) -> &ChangeLog {
        &self.changes
    }

    /// A wrapping sum that reads only the mobile bodies and what has changed. `term` must always be the same.
    pub fn sum_of_bodies(&self, term: fn(&BodyRecord) -> u64) -> u64 {
        self.mobile.iter().map(term).fold(self.shared.fixed.sum(&|_, record| term(record)), u64::wrapping_add)
    }

    /// The same over `free_handles`, with their places. A vacant slot keeps its generation.
    pub fn sum_of_free_handles(&self, term: fn(usize, BodyId) -> u64) -> u64 {
        self.shared.free.sum(&|place, &index| term(place, self.handle(index)))
    }

    /// The handles that the next bodies will get, the last first.
    #[cfg(feature = "serde")]
    pub fn free_handles(&self) -> impl Iterator<Item = BodyId> {
        self.shared.free.iter().map(|&index| self.handle(index))
    }

    /// Enough bits for the index of any handle.
    pub fn index_bits(&self) -> u32 {
        usize::BITS - self.shared.slots.len().leading_zeros()
    }

    /// The body at a place that one of the trees has named.
    #[inline]
    pub fn in_set(&self, is_mobile: bool, place: u32) -> &BodyRecord {
        self.at_home(place | if is_mobile { MOBILE } else { 0 })
    }

    /// Whether a set has any body on a layer of `mask`.
    #[inline]
    pub fn has_any(&self, is_mobile: bool, mask: u32) -> bool {
        self.shared.layers[usize::from(is_mobile)].present & mask != 0
    }

    /// Every actor is among these.
    #[inline]
    pub fn mobile(&self) -> &[BodyRecord] {
        &self.mobile
    }

    pub fn add(&mut self, mut record: BodyRecord) -> Result<BodyId> {
        let index = match self.shared.free.pop() {
            Some(index) => index,
            None if self.shared.slots.len() < MOST_BODIES => {
                self.shared.slots.push(Slot::default());
                self.shared.slots.len() as u32 - 1
            }
            None => return Err(Error::OutOfRange { what: "the number of bodies", allowed: "at most 2^28" }),
        };
        record.set_id(self.handle(index));
        let is_mobile = record.actor();
        if !is_mobile {
            self.changes.note(record.index_box());
        }
        self.move_in(record, is_mobile);
        Ok(self.handle(index))
    }

    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        self.take(self.home(id)?);
        *self.shared.slots.get_mut(id.index as usize) =
            Slot { generation: id.generation.wrapping_add(1), home: VACANT };
        self.shared.free.push(id.index);
        Ok(())
    }

    /// Moves a body out of its set for good.
    fn take(&mut self, home: Home) -> BodyRecord {
        let record = self.move_out(home);
        if home & MOBILE == 0 {
            self.changes.note(record.index_box());
        }
        record
    }

    fn move_in(&mut self, record: BodyRecord, is_mobile: bool) -> Home {
        let home = if is_mobile { self.mobile.len() as u32 + MOBILE } else { self.shared.fixed.len() as u32 };
        self.shared.slots.get_mut(record.id().index as usize).home = home;
        self.shared.layers[usize::from(is_mobile)].count(record.layer, 1);
        if let Some(tree) = self.built_tree(home) {
            tree.push(record.index_box(), record.label());
        }
        if is_mobile {
            self.mobile.push(record)
        } else {
            self.shared.fixed.push(record)
        }
        home
    }

    fn move_out(&mut self, home: Home) -> BodyRecord {
        let (is_mobile, place) = (home & MOBILE != 0, (home & !MOBILE) as usize);
        let record = if is_mobile { self.mobile.swap_remove(place) } else { self.shared.fixed.swap_remove(place) };
        if place < if is_mobile { self.mobile.len() } else { self.shared.fixed.len() } {
            let successor = self.at_home(home).id().index as usize;
            self.shared.slots.get_mut(successor).home = home;
        }
        self.shared.layers[usize::from(is_mobile)].count(record.layer, -1);
        if let Some(tree) = self.built_tree(home) {
            tree.swap_remove(place);
        }
        record
    }

    /// The tree of a set that is about to change.
    #[inline]
    fn built_tree(&mut self, home: Home) -> Option<&mut Tree> {
        if home & MOBILE != 0 {
            self.mobile_tree.for_change()
        } else {
            Arc::make_mut(&mut self.fixed_tree).for_change()
        }
    }

    /// Changes the place of the body at `home`, and so makes it mobile.
    #[inline(always)]
    pub fn shift(&mut self, mut home: Home, change: impl FnOnce(&mut BodyRecord)) {
        if home & MOBILE == 0 {
            home = self.mobilize(home);
        }
        let record = &mut self.mobile[(home - MOBILE) as usize];
        change(record);
        if let Some(tree) = self.mobile_tree.if_built() {
            Self::reindex(tree, (home - MOBILE) as usize, record);
        }
    }

    /// Whether a body is mobile already, and has no extras.
    #[inline(always)]
    pub fn is_plain(&self, home: Home) -> bool {
        home & MOBILE != 0 && !self.mobile[(home - MOBILE) as usize].has_extras()
    }

    /// Must hear of what a body is about to remember dropping through.
    #[inline]
    pub fn expect_drops(&mut self, dropped: &[Dropped]) {
        self.shared.has_drops |= !dropped.is_empty();
    }

    /// Readies a body to move by itself: it is mobile, and no longer carried or falling through anything.
    #[inline(always)]
    pub fn set_off(&mut self, home: Home) -> Home {
        let home = if home & MOBILE == 0 { self.mobilize(home) } else { home };
        let record = &mut self.mobile[Self::place_in_set(home)];
        if record.carrier().is_some() || !record.dropped().is_empty() {
            let extras = record.extras_mut();
            extras.carrier = None;
            extras.dropped.clear();
        }
        home
    }

    #[inline(always)]
    pub fn place_in_set(home: Home) -> usize {
        (home & !MOBILE) as usize
    }

    #[inline(always)]
    pub fn mobile_home(place: u32) -> Home {
        place | MOBILE
    }

    /// Places bodies whose handles and positions have been checked, each with its `home` as it was before any moved.
    pub fn shift_all(&mut self, places: &[(BodyId, DVec2)], homes: &[Home]) {
        let all_mobile = homes.iter().fold(MOBILE, |all, home| all & home) != 0;
        if all_mobile && !self.shared.has_drops && self.mobile_tree.if_built().is_none() {
            let mobile = self.mobile.as_mut_slice();
            return places
                .iter()
                .zip(homes)
                .for_each(|(place, home)| mobile[(home - MOBILE) as usize].pose.at = flushed_vector(place.1));
        }
        for &(id, at) in places {
            self.shift(self.shared.slots[id.index as usize].home, |record| record.teleport(flushed_vector(at)));
        }
    }

    #[inline(never)]
    fn reindex(tree: &mut Tree, place: usize, record: &BodyRecord) {
        tree.update(place, record.index_box(), record.label());
    }

    #[cold]
    fn mobilize(&mut self, home: Home) -> Home {
        let record = self.take(home);
        self.move_in(record, true)
    }

    /// Changes anything about a body. If `change` fails, it must have changed nothing. It may return a box, in the
    /// shape's own coordinates, that holds all that it changed.
    pub fn edit(
        &mut self,
        id: BodyId,
        change: &mut dyn FnMut(&mut BodyRecord) -> Result<Option<Bounds>>,
    ) -> Result<()> {
        let home = self.home(id)?;
        let record = if home & MOBILE != 0 {
            &mut self.mobile[(home - MOBILE) as usize]
        } else {
            self.shared.fixed.get_mut(home as usize)
        };
        let (bounds, label) = (record.index_box(), record.label());
        match change(record)? {
            _ if home & MOBILE != 0 => {}
            Some(part) => self.changes.note(record.box_round(part)),
            None => self.changes.note(bounds.union(record.index_box())),
        }
        if (bounds, label) != (record.index_box(), record.label()) {
            // It leaves as it came, and comes back as it is now.
            let new_layer = std::mem::replace(&mut record.layer, label.layers);
            let mut record = self.move_out(home);
            record.layer = new_layer;
            self.move_in(record, home & MOBILE != 0);
        }
        Ok(())
    }
}
