//! Who goes along with whom.

use glam::DVec2;

use super::pair::{Motion, is_movable};
use super::solver::PushSolver;
use crate::geometry::tolerance::{CLEARLY, NOISE};
use crate::geometry::{length, max};
use crate::motion::touching;
use crate::pair::intersects;
use crate::pool::{List, listed};
use crate::report::{BodyId, Carrier};
use crate::shape::{Kind, Shape};
use crate::world::store::BodyRecord;

#[derive(Clone, Copy)]
pub(super) struct Rider {
    pub id: BodyId,
    /// That of the surface which it stands on or clings to. Zero if there is none.
    pub normal: DVec2,
}

listed!(Rider);

impl PushSolver<'_> {
    /// The actors that the pusher carries itself.
    pub fn riders(&self) -> List<Rider> {
        let (pusher, mut riders) = (self.record(self.pusher), List::new());
        for id in self.bodies.actors_within(self.bounds(self.pusher).grown(CLEARLY), self.pusher) {
            let actor = self.record(id);
            if self.rule.carry == u32::MAX || actor.layer & self.rule.carry != 0 {
                let normal = self.rides(actor, pusher).filter(|_| !self.is_underfoot(id));
                riders.items.extend(normal.map(|normal| Rider { id, normal }));
            }
        }
        riders
    }

    /// How far a rider goes with the pusher's `motion`.
    pub fn way_of(&mut self, Rider { id, normal }: Rider, motion: &Motion) -> DVec2 {
        let is_unmoved = self.at(id) == self.state(id).origin;
        let (actor, by) = (self.record(id), self.pair(id, self.pusher).carried(normal, motion));
        let sinks = -normal.dot(by);
        // One that the pusher has kept from sinking with its first carrier has gone along for one substep already.
        let is_below = |first: Carrier| {
            let reach = max(length(self.bodies.record(first.pusher).ok()?.last_push().0), sinks) + CLEARLY;
            let underfoot = self.bodies.record(first.underfoot).ok().filter(|body| body.id() != self.pusher)?;
            self.pair(id, underfoot.id()).sweep(actor.pose.at, normal * -reach, actor.give())
        };
        let first = actor.carrier().filter(|first| is_unmoved && sinks > NOISE && first.pusher != self.pusher);
        if first.and_then(is_below).is_some() { normal * -sinks } else { by }
    }

    /// Whether the pusher is a character that stands on this actor.
    fn is_underfoot(&self, id: BodyId) -> bool {
        self.rule.walks && self.pair(self.pusher, id).ground_normal().is_some()
    }

    /// The normal between an actor and a body that carries it.
    pub fn rides(&self, actor: &BodyRecord, carrier: &BodyRecord) -> Option<DVec2> {
        if !is_movable(actor) {
            return None;
        }
        let held = actor.clings_to().and_then(|id| self.bodies.record(id).ok());
        if let Some(held) = held.filter(|held| intersects(actor.placed(), held.placed())) {
            let normal = || self.pair(actor.id(), held.id()).alone(touching).first().map(|contact| contact.normal);
            return (held.id() == carrier.id()).then(|| normal().unwrap_or_default());
        }
        let normal = self.support(actor, carrier, self.rule.aboard)?;
        (!self.is_taken(actor, carrier)).then_some(normal)
    }

    fn support(&self, actor: &BodyRecord, carrier: &BodyRecord, aboard: bool) -> Option<DVec2> {
        if !aboard {
            return self.pair(actor.id(), carrier.id()).ground_normal();
        }
        let centre = Shape(Kind::Circle { center: actor.placed().bounds().center(), radius: 0.0 });
        let is_aboard = (carrier.id() == self.pusher || !carrier.actor())
            && carrier.mask & actor.layer != 0
            && intersects(&centre, carrier.placed());
        is_aboard.then_some(DVec2::ZERO)
    }

    /// Whether another body's push has carried the actor, and it is still on what carried it then. Two platforms would
    /// else take it twice as far.
    fn is_taken(&self, actor: &BodyRecord, carrier: &BodyRecord) -> bool {
        let Some(first) =
            actor.carrier().filter(|first| first.pusher != self.pusher && first.underfoot != carrier.id())
        else {
            return false;
        };
        let (Ok(pusher), Ok(underfoot)) = (self.bodies.record(first.pusher), self.bodies.record(first.underfoot))
        else {
            return false;
        };
        let has_stopped = !pusher.actor() && pusher.last_push() == (DVec2::ZERO, 0.0);
        !has_stopped && self.support(actor, underfoot, self.rule.aboard).is_some()
    }
}
