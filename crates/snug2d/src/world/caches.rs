//! What a world keeps between calls only to save work. No answer depends on it, and no copy of the world has it.

use glam::DVec2;

use super::events::LastCrossing;
use super::store::{Bodies, BodyRecord};
use crate::neighbourhood::{Cache, Workspace};
use crate::report::BodyId;
use crate::shape::Shape;

/// A mover that is like none of the last so many classes starts another.
const RECENT_CLASSES: usize = 32;

/// All that a cache was filled for, but the mover's shape, mask and give: changing those forgets it at once.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    rotation: DVec2,
    era: u64,
    generation: u32,
}

#[derive(Default)]
#[repr(C)]
pub(crate) struct ActorCache {
    stamp: Option<Stamp>,
    pub cache: Cache,
    last_crossing: LastCrossing,
}

/// All of a mover that its faces depend on.
struct Class {
    shape: Shape,
    settings: (DVec2, f64, u32),
    number: u32,
}

#[derive(Default)]
struct Classes {
    recent: Vec<Class>,
    count: u32,
}

impl Classes {
    /// `None` for a mover that is still among the fixed bodies, where others would meet it.
    #[inline(never)]
    fn of(&mut self, bodies: &Bodies, mover: &BodyRecord) -> Option<u32> {
        let (shape, settings) = (&mover.shape, (mover.pose.rotation, mover.give(), mover.mask));
        if !bodies.is_mobile(mover.id()) {
            return None;
        }
        let is_like = |class: &&Class| {
            class.settings == settings && (class.shape.is_same(shape) || (shape.is_convex() && class.shape == *shape))
        };
        if let Some(class) = self.recent.iter().find(is_like) {
            return Some(class.number);
        }
        let class = Class { shape: shape.clone(), settings, number: self.count };
        self.count = self.count.checked_add(1)?;
        match self.recent.get_mut(class.number as usize % RECENT_CLASSES) {
            Some(oldest) => *oldest = class,
            None => self.recent.push(class),
        }
        Some(self.count - 1)
    }
}

#[derive(Default)]
pub(crate) struct Caches {
    /// By the index of the handle, for the bodies that have moved or walked.
    kept: Vec<Option<Box<ActorCache>>>,
    actors: usize,
    classes: Classes,
    /// The edition of the fixed bodies that all this is about, and how often it has been forgotten.
    edition: u64,
    era: u64,
    work: Workspace,
    /// For the shares of a batch after the first.
    spare: Vec<Workspace>,
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Caches {
    /// A mover's cache, and room to work in.
    #[inline(always)]
    pub fn lend(&mut self, bodies: &Bodies, mover: &BodyRecord) -> (&mut Cache, &mut Workspace) {
        self.work.sectors.expect(self.actors);
        self.refresh(bodies, mover)
    }

    #[inline(always)]
    fn refresh(&mut self, bodies: &Bodies, mover: &BodyRecord) -> (&mut Cache, &mut Workspace) {
        let (BodyId { index, generation }, rotation) = (mover.id(), mover.pose.rotation);
        if self.edition != bodies.fixed_edition() {
            self.edition = bodies.fixed_edition();
            self.forget_all();
        }
        if self.kept.len() <= index as usize {
            self.kept.resize_with(index as usize + 1, || None);
        }
        let kept = self.kept[index as usize].get_or_insert_with(|| {
            self.actors += 1;
            Box::default()
        });
        let stamp = Some(Stamp { rotation, era: self.era, generation });
        if kept.stamp != stamp {
            // It gets a class at its next move, so that one that keeps turning fills no sectors.
            (kept.stamp, kept.last_crossing) = (stamp, None);
            kept.cache.clear();
        } else if kept.cache.class.is_none() {
            kept.cache.class = self.classes.of(bodies, mover);
        }
        (&mut kept.cache, &mut self.work)
    }

    /// That of a mover whose cache has just been lent.
    #[inline]
    pub fn last_crossing(&mut self, id: BodyId) -> Option<&mut LastCrossing> {
        Some(&mut self.kept.get_mut(id.index as usize)?.as_mut()?.last_crossing)
    }

    /// A mover's cache, for another thread to use.
    pub fn take(&mut self, bodies: &Bodies, mover: &BodyRecord) -> Option<Box<ActorCache>> {
        self.refresh(bodies, mover);
        self.kept[mover.id().index as usize].take()
    }

    pub fn put_back(&mut self, id: BodyId, kept: Option<Box<ActorCache>>) {
        self.kept[id.index as usize] = kept;
    }

    /// Room to work in for each of so many shares of a batch.
    pub fn workspaces(&mut self, shares: usize) -> impl Iterator<Item = &mut Workspace> {
        while self.spare.len() + 1 < shares {
            self.spare.push(Workspace::numbered(self.spare.len() + 1));
        }
        std::iter::once(&mut self.work).chain(&mut self.spare)
    }

    pub fn forget(&mut self, id: BodyId) {
        if let Some(Some(kept)) = self.kept.get_mut(id.index as usize) {
            kept.stamp = None;
        }
    }

    #[inline(never)]
    pub fn forget_all(&mut self) {
        (self.era, self.classes.count) = (self.era + 1, 0);
        self.classes.recent.clear();
        self.workspaces(0).for_each(|work| work.sectors.clear());
    }
}
