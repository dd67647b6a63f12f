//! What a world keeps between calls only to save work. No answer depends on it, and no copy of the world has it.

use glam::DVec2;

use super::bodies::Bodies;
use super::entry::Entry;
use crate::neighbourhood::{Cache, Workspace};
use crate::report::BodyId;

/// All that a cache was filled for, but the mover's shape, mask and give: changing those forgets it at once.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    rotation: DVec2,
    fixed_edition: u64,
    restores: u32,
    generation: u32,
}

#[derive(Default)]
#[repr(C)]
pub(super) struct Kept {
    stamp: Option<Stamp>,
    pub cache: Cache,
    crossing_hint: u32,
}

#[derive(Default)]
pub(super) struct Caches {
    /// By the index of the handle, for the bodies that have moved or walked.
    kept: Vec<Option<Box<Kept>>>,
    restores: u32,
    work: Workspace,
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Caches {
    /// A mover's cache, and room to work in.
    #[inline(always)]
    pub fn lend(&mut self, bodies: &Bodies, mover: &Entry) -> (&mut Cache, &mut Workspace) {
        let (BodyId { index, generation }, rotation) = (mover.id(), mover.pose.rotation);
        if self.kept.len() <= index as usize {
            self.kept.resize_with(index as usize + 1, || None);
        }
        let kept = self.kept[index as usize].get_or_insert_default();
        let stamp =
            Some(Stamp { rotation, fixed_edition: bodies.fixed_edition(), restores: self.restores, generation });
        if kept.stamp != stamp {
            kept.stamp = stamp;
            kept.cache.clear();
        }
        (&mut kept.cache, &mut self.work)
    }

    /// A mover's cache, for another thread to use.
    pub fn take(&mut self, bodies: &Bodies, mover: &Entry) -> Box<Kept> {
        self.lend(bodies, mover);
        self.kept[mover.id().index as usize].take().unwrap_or_default()
    }

    pub fn put_back(&mut self, id: BodyId, kept: Option<Box<Kept>>) {
        self.kept[id.index as usize] = kept;
    }

    /// See `Watch::note_crossings`.
    pub fn crossing_hint(&mut self, id: BodyId) -> Option<&mut u32> {
        Some(&mut self.kept.get_mut(id.index as usize)?.as_mut()?.crossing_hint)
    }

    pub fn forget(&mut self, id: BodyId) {
        if let Some(Some(kept)) = self.kept.get_mut(id.index as usize) {
            kept.stamp = None;
        }
    }

    pub fn forget_all(&mut self) {
        self.restores = self.restores.wrapping_add(1);
        if self.restores == 0 {
            self.kept.clear();
        }
    }
}
