use glam::DVec2;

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
    pub(crate) log: Pooled<MoveRecord>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MoveRecord {
    pub path: Vec<DVec2>,
    pub contacts: Vec<Contact>,
    pub crossed: Vec<Crossed>,
}

pooled!(MoveRecord);

impl Moved {
    /// Room for a move, which needs a `restart`.
    #[inline(always)]
    pub(crate) fn unstarted(by: DVec2) -> Self {
        Self { at: DVec2::ZERO, velocity: by, stuck: false, log: Pooled::take() }
    }

    /// A move that has not left `at` yet.
    #[inline(always)]
    pub(crate) fn starting(at: DVec2, by: DVec2) -> Self {
        let mut moved = Self::unstarted(by);
        moved.restart(at, by);
        moved
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, at: DVec2, by: DVec2) {
        let MoveRecord { path, contacts, crossed } = &mut *self.log;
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
