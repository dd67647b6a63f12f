use glam::DVec2;

use super::block::Block;
use crate::pool::{Pooled, pooled};
use crate::report::{Contact, Crossed};

/// Where a move ended, and what it met on the way. It does not borrow the world.
#[derive(Clone, Debug, PartialEq)]
// With the vectors first, a copy moves each in one piece, and the next read of it need not wait.
#[repr(C)]
pub struct Moved {
    /// The body's new position.
    pub at: DVec2,
    /// The movement asked for, as the last hit left it: projected on a surface, mirrored by a bounce, or zero.
    pub velocity: DVec2,
    /// Whether the body started inside a solid, with no way out within its own diameter.
    pub stuck: bool,
    pub(crate) log: Pooled<Log>,
}

#[derive(Clone, Default)]
pub(crate) struct Log {
    pub path: Vec<DVec2>,
    pub contacts: Vec<Contact>,
    pub crossed: Vec<Crossed>,
    /// Room for the fast paths to work in. It is no part of the answer.
    pub blocks: Vec<Block>,
}

impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, &self.contacts, &self.crossed) == (&other.path, &other.contacts, &other.crossed)
    }
}

impl std::fmt::Debug for Log {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Log")
            .field("path", &self.path)
            .field("contacts", &self.contacts)
            .field("crossed", &self.crossed)
            .finish()
    }
}

pooled!(Log);

impl Moved {
    /// Room for a move, which needs a `restart`.
    #[inline(always)]
    pub(crate) fn unstarted(by: DVec2) -> Self {
        Self { at: DVec2::ZERO, velocity: by, stuck: false, log: Pooled::take() }
    }

    /// A move that has not left `at` yet.
    #[inline(always)]
    pub(crate) fn starting(at: DVec2, by: DVec2) -> Self {
        let mut moved: Self = Self::unstarted(by);
        moved.restart(at, by);
        moved
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, at: DVec2, by: DVec2) {
        let Log { path, contacts, crossed, blocks } = &mut *self.log;
        blocks.clear();
        path.clear();
        contacts.clear();
        crossed.clear();
        path.push(at);
        (self.at, self.velocity, self.stuck) = (at, by, false);
    }

    #[inline(always)]
    pub(crate) fn go_to(&mut self, at: DVec2) {
        if at != self.at {
            self.at = at;
            self.log.path.push(at);
        }
    }

    /// Every place where the body's position turned, from the old one to the new.
    #[inline]
    pub fn path(&self) -> &[DVec2] {
        &self.log.path
    }

    /// The surfaces that really blocked the body, in order and once each. A floor of many tiles is one surface.
    #[inline]
    pub fn contacts(&self) -> &[Contact] {
        &self.log.contacts
    }

    /// The sensors that the body overlapped at any moment, the start included, in order.
    #[inline]
    pub fn crossed(&self) -> &[Crossed] {
        &self.log.crossed
    }
}
