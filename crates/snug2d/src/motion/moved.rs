use glam::DVec2;

use crate::geometry::tolerance::MAX_COORDINATE;
use crate::geometry::{length, magnitude, min, same};
use crate::pool::{Pooled, pooled};
use crate::report::{BodyId, Carrier, Contact, Crossed, Dropped};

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
    /// False if `effects` is empty, as it is for most moves.
    pub has_effects: bool,
    pub effects: Effects,
}

/// What a move did besides taking its body along a path.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Effects {
    /// The body's new angle, and how far it turned to get there.
    pub turn: Option<(f64, f64)>,
    /// The normal of each surface that it bounced off, and the restitution.
    pub bounces: Vec<(DVec2, f64)>,
    pub dropped: Vec<Dropped>,
    pub others: Displaced,
}

/// What a push or a move did to the actors round it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Displaced {
    /// In the order of their handles.
    pub moved: Vec<(BodyId, DVec2)>,
    pub carried: Vec<(BodyId, Carrier)>,
    pub crossed: Vec<(BodyId, Crossed)>,
}

impl Displaced {
    pub fn clear(&mut self) {
        self.moved.clear();
        self.carried.clear();
        self.crossed.clear();
    }
}

/// A velocity after bounces.
pub(crate) fn bounced(velocity: DVec2, bounces: &[(DVec2, f64)]) -> DVec2 {
    bounces.iter().fold(velocity, |velocity, &(normal, restitution)| {
        velocity - normal * ((1.0 + restitution) * min(normal.dot(velocity), 0.0))
    })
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
        if self.log.has_effects {
            self.clear_effects();
        }
        let MoveRecord { path, contacts, crossed, .. } = &mut *self.log;
        path.clear();
        contacts.clear();
        crossed.clear();
        path.push(at);
        (self.at, self.velocity, self.stuck) = (at, by, false);
    }

    #[cold]
    fn clear_effects(&mut self) {
        let Effects { turn, bounces, dropped, others } = &mut self.log.effects;
        *turn = None;
        bounces.clear();
        dropped.clear();
        others.clear();
        self.log.has_effects = false;
    }

    pub(crate) fn effects_mut(&mut self) -> &mut Effects {
        self.log.has_effects = true;
        &mut self.log.effects
    }

    /// Adds the next part of the same move.
    pub(crate) fn append(&mut self, next: &Self) {
        next.path().iter().for_each(|&at| self.go_to(at));
        let log = &mut *self.log;
        for contact in next.contacts() {
            if !log.contacts.iter().any(|known| (known.body, known.normal) == (contact.body, contact.normal)) {
                log.contacts.push(*contact);
            }
        }
        next.crossed().iter().for_each(|&sensor| self.note_crossed(sensor));
        self.effects_mut().bounces.extend_from_slice(&next.log.effects.bounces);
        self.stuck = next.stuck;
    }

    pub(crate) fn note_crossed(&mut self, sensor: Crossed) {
        if !self.log.crossed.contains(&sensor) {
            self.log.crossed.push(sensor);
        }
    }

    #[inline(always)]
    pub(crate) fn go_to(&mut self, at: DVec2) {
        if !same(at, self.at) {
            self.at = at;
            self.log.path.push(at);
        }
    }

    /// Its end, or else the place on its path up to which it stays within `reach` of its start. It is always in range.
    #[inline]
    pub(crate) fn place_within(&self, reach: f64) -> DVec2 {
        let (from, mut left) = (self.path()[0], reach);
        let mut place = self.at;
        if from.distance_squared(place) > reach * reach {
            for leg in self.path().windows(2) {
                let leg_length = length(leg[1] - leg[0]);
                if leg_length > left {
                    place = leg[0].lerp(leg[1], left / leg_length);
                    break;
                }
                left -= leg_length;
            }
        }
        if magnitude(place) <= MAX_COORDINATE { place } else { from }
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

    /// How far the body turned. It is all of [`Move::turn`](crate::Move::turn), unless there was no room.
    pub fn turned(&self) -> f64 {
        self.log.effects.turn.map_or(0.0, |(_, turned)| turned)
    }

    /// The actors that it shoved or carried, each with its new position, in the order of their handles.
    pub fn moved(&self) -> &[(BodyId, DVec2)] {
        &self.log.effects.others.moved
    }

    /// The normal of each surface that it bounced off, in order.
    pub fn bounces(&self) -> impl Iterator<Item = DVec2> {
        self.log.effects.bounces.iter().map(|&(normal, _)| normal)
    }
}
