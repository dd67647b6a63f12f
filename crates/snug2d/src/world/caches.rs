//! What a world keeps between calls only to save work. No answer depends on it, and no copy of the world has it.

use std::sync::Mutex;

use glam::DVec2;

use super::events::RecentCrossings;
use super::query::PairFinder;
use super::store::{Bodies, BodyRecord};
use crate::geometry::same;
use crate::neighbourhood::{Cache, Room, Sectors};
use crate::report::BodyId;
use crate::shape::Shape;

/// A mover that is like none of the last so many classes starts another.
const RECENT_CLASSES: usize = 32;

/// The mover that a cache was filled for, but for its shape, mask and give: changing those forgets it at once.
#[derive(Clone, Copy, Default)]
struct Stamp {
    /// Zero in a stamp that matches no mover.
    rotation: DVec2,
    era: u64,
    generation: u32,
}

impl Stamp {
    #[inline(always)]
    fn matches(&self, other: Self) -> bool {
        same(self.rotation, other.rotation) && self.era == other.era && self.generation == other.generation
    }
}

#[derive(Default)]
#[repr(C)]
pub(crate) struct ActorCache {
    stamp: Stamp,
    /// That of the fixed bodies, at its last move.
    edition: u64,
    pub cache: Cache,
    recent_crossings: RecentCrossings,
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
    actors: Vec<Option<Box<ActorCache>>>,
    count: usize,
    classes: Classes,
    /// How often all the actors have been forgotten.
    era: u64,
    sectors: Sectors,
    /// For the shares of a batch after the first.
    more_sectors: Vec<Sectors>,
    /// Locked, since `pairs` takes `&self`.
    pub pairs: Mutex<PairFinder>,
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Caches {
    /// A mover's own cache, and the one that it shares. With its handle given, the load of the cache need not wait for
    /// that of its record, which saves a hundredth.
    #[inline(always)]
    pub fn lend(&mut self, bodies: &Bodies, id: BodyId, mover: &BodyRecord) -> (&mut Cache, &mut Sectors) {
        self.sectors.expect(self.count);
        self.refresh(bodies, id, mover)
    }

    #[inline(always)]
    fn refresh(&mut self, bodies: &Bodies, id: BodyId, mover: &BodyRecord) -> (&mut Cache, &mut Sectors) {
        let (BodyId { index, generation }, rotation) = (id, mover.pose.rotation);
        if self.actors.len() <= index as usize {
            self.actors.resize_with(index as usize + 1, || None);
        }
        let actor = self.actors[index as usize].get_or_insert_with(|| {
            self.count += 1;
            Box::default()
        });
        let (stamp, edition) = (Stamp { rotation, era: self.era, generation }, bodies.changes().edition());
        if !actor.stamp.matches(stamp) {
            // It gets a class at its next move, so that one that keeps turning fills no sectors.
            (actor.stamp, actor.recent_crossings) = (stamp, RecentCrossings::default());
            actor.cache.clear();
        } else if actor.cache.class.is_none() {
            actor.cache.class = self.classes.of(bodies, mover);
        }
        if actor.edition != edition {
            actor.cache.catch_up(
                bodies.changes(),
                std::mem::replace(&mut actor.edition, edition),
                mover.local_bounds(),
            );
        }
        (&mut actor.cache, &mut self.sectors)
    }

    #[inline(always)]
    pub fn room(&mut self, bodies: &Bodies, mover: &BodyRecord, reach: f64) -> Room {
        self.refresh(bodies, mover.id(), mover).0.room(mover.pose.at, reach)
    }

    /// Notes that a mover with room has come to `at`.
    #[inline(always)]
    pub fn note_clear(&mut self, id: BodyId, at: DVec2) {
        if let Some(actor) = &mut self.actors[id.index as usize] {
            actor.cache.note_clear(at);
        }
    }

    /// Those of a mover whose cache has just been lent.
    #[inline]
    pub fn recent_crossings(&mut self, id: BodyId) -> Option<&mut RecentCrossings> {
        Some(&mut self.actors.get_mut(id.index as usize)?.as_mut()?.recent_crossings)
    }

    /// A mover's cache, for another thread to use.
    pub fn take(&mut self, bodies: &Bodies, mover: &BodyRecord) -> Option<Box<ActorCache>> {
        self.refresh(bodies, mover.id(), mover);
        self.actors[mover.id().index as usize].take()
    }

    pub fn put_back(&mut self, id: BodyId, actor: Option<Box<ActorCache>>) {
        self.actors[id.index as usize] = actor;
    }

    /// Sectors for each of so many shares of a batch.
    pub fn sectors(&mut self, shares: usize) -> impl Iterator<Item = &mut Sectors> {
        while self.more_sectors.len() + 1 < shares {
            self.more_sectors.push(Sectors::numbered(self.more_sectors.len() + 1));
        }
        std::iter::once(&mut self.sectors).chain(&mut self.more_sectors)
    }

    pub fn forget(&mut self, id: BodyId) {
        if let Some(Some(actor)) = self.actors.get_mut(id.index as usize) {
            actor.stamp = Stamp::default();
        }
    }

    /// The sectors stay, since they depend only on the fixed bodies, whose changes are logged.
    pub fn forget_actors(&mut self) {
        self.era += 1;
        // Each restore can use up more numbers for classes.
        if self.classes.count > u32::MAX / 2 {
            *self = Self::default();
        }
    }
}
