//! Where one pusher sends one actor. Nothing here moves a body.
//!
//! A pusher is put at its new place first. An actor in its way is imagined to have come along with it, and to slide
//! back to where it really is: where that slide ends is where the actor must go. So this is the one slide again, and
//! nothing tunnels.

use glam::DVec2;

use crate::geometry::tolerance::{MOST_SLIDES, NARROWEST_WEDGE, RIDER_LIFT};
use crate::geometry::{Pose, along_surface, length, max};
use crate::motion::{GroundRule, Moved, Walk, escape, slide};
use crate::neighbourhood::{LoneShape, Neighbourhood, with_neighbourhood};
use crate::report::{BodyId, Response};
use crate::world::obstacles::WorldObstacles;
use crate::world::store::{Bodies, BodyRecord};

/// Whether a push passes from `pusher` to `other`.
pub(super) fn pushes(pusher: &BodyRecord, other: &BodyRecord) -> bool {
    let is_movable = other.actor() && !other.sensor() && other.shape.tiles().is_none();
    is_movable && !pusher.sensor() && other.id() != pusher.id() && (other.watches(pusher) || pusher.watches(other))
}

pub(super) struct PushPair<'a> {
    pub bodies: &'a Bodies,
    pub actor: &'a BodyRecord,
    pub pusher: &'a BodyRecord,
    /// The body that the push began with. Like the pusher, it has moved already.
    pub solid: BodyId,
}

/// Where a pusher sends an actor.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Where the actor would go if nothing else were there.
    pub at: DVec2,
    /// The face that presses it there. `None` for a ride, which it is free to miss.
    pub normal: Option<DVec2>,
}

impl PushPair<'_> {
    /// Runs `action` for an actor that has only the pusher round it.
    fn alone<R>(&self, action: impl FnOnce(&mut Neighbourhood<'_>) -> R) -> R {
        let source = LoneShape { placed: self.pusher.placed(), role: Some(self.pusher.role()) };
        with_neighbourhood(&source, self.actor.as_mover(self.bodies.up), action)
    }

    /// Whether the actor is in the pusher by more than a graze.
    pub fn is_inside(&self) -> bool {
        self.alone(|near| near.inside(self.actor.pose.at).is_some())
    }

    /// The normal under an actor that rides on the pusher.
    pub fn ground_normal(&self) -> Option<DVec2> {
        let (actor, plain) = (self.actor, Walk::new());
        let ground =
            |near: &mut Neighbourhood<'_>, walk: &Walk| GroundRule(walk).contacts(near, actor.pose.at).first().copied();
        let contact = self.alone(|near| {
            ground(near, &plain).or_else(|| {
                // With some step, a round foot stands on a corner. One that has other ground is only touched by it.
                let corner = ground(near, &plain.step(actor.shape.width() / 2.0))?;
                WorldObstacles::mover(self.bodies, actor, None)
                    .near(actor, |near| ground(near, &plain))
                    .is_none()
                    .then_some(corner)
            })
        })?;
        // Someone who is inside a solid does not stand on it, whichever face is nearest.
        (actor.watches(self.pusher) && !self.is_inside()).then_some(contact.normal)
    }

    /// Where an actor at `at` would be if its middle had moved with a pusher that has come from `from`.
    fn along(&self, at: DVec2, from: &Pose) -> DVec2 {
        let to = &self.pusher.pose;
        if from.rotation == to.rotation {
            return at + (to.at - from.at);
        }
        let middle = self.actor.shape.turned_bounds(self.actor.pose.rotation).center();
        to.to_world(from.to_local(at + middle)) - middle
    }

    /// Where a rider goes that stood at `at`, on a surface with this normal.
    pub fn carried(&self, at: DVec2, normal: DVec2, from: &Pose) -> DVec2 {
        let goal = self.along(at, from);
        if from.rotation == self.pusher.pose.rotation {
            return goal;
        }
        // The rider keeps its angle, so it must be set down anew.
        let reach = length(self.actor.index_box().bounds().size()) * RIDER_LIFT;
        let lift = self.pusher.pose.turn(from.unturn(normal)) * reach;
        let landing = self.alone(|near| near.sweep(goal + lift, lift * -2.0));
        if landing.hit.is_some() { landing.at } else { goal }
    }

    /// Where a pusher that has come from `from` sends an actor that stood at `start`, and the normal that it presses
    /// with. `None` if the actor is not in the way, or was too deep inside to have a side.
    pub fn shoved(&self, start: DVec2, from: &Pose) -> Option<(DVec2, DVec2)> {
        let (now, mut at) = (self.actor.pose.at, self.along(start, from));
        let mut normal = None;
        self.alone(|near| {
            if let Some(inside) = near.inside(at) {
                let limit = max(self.actor.shape.width() / 2.0, length(at - start)) + near.margin();
                at = escape(near, at, inside.depth, limit)?;
            }
            for _ in 0..MOST_SLIDES {
                let mut moved = Moved::starting(at, now - at);
                slide(near, &mut moved);
                let last = normal;
                (at, normal) = (moved.at, moved.contacts().last().map(|contact| contact.normal));
                if normal.is_none() || normal == last {
                    break;
                }
            }
            Some(())
        })?;
        let normal = normal.or_else(|| self.is_inside().then(|| (at - now).try_normalize())?)?;
        Some((at, normal))
    }

    /// Where the actor gets on its way to `goal`. It passes other actors, unless they `block`.
    fn slide_to(&self, goal: DVec2, actors_block: bool) -> DVec2 {
        let (actor, by) = (self.actor, goal - self.actor.pose.at);
        // The solid has yet to deal with an actor that is inside it.
        let is_caught = |solid: &BodyRecord| PushPair { pusher: solid, ..*self }.is_inside();
        let blocks = |other: &BodyRecord| {
            let is_passed =
                other.id() == self.pusher.id() || other.sensor() || (other.id() == self.solid && is_caught(other));
            !is_passed && if pushes(actor, other) { actors_block } else { actor.watches(other) }
        };
        // An actor that it does not watch may still watch it.
        let mut seer = actor.clone();
        seer.mask = u32::MAX;
        let mut moved = Moved::starting(actor.pose.at, by);
        self.bodies.slide(
            &seer,
            &mut moved,
            Some(&|other, _| if blocks(other) { Response::Slide } else { Response::Ignore }),
        );
        if moved.at == actor.pose.at + by { goal } else { moved.at }
    }

    /// Where the actor gets on its way to a goal. Caught against something, it may slip out between the two, as up a ramp.
    pub fn yield_to(&self, Goal { at: wanted, normal }: Goal, actors_block: bool) -> DVec2 {
        let at = self.slide_to(wanted, actors_block);
        let Some(normal) = normal.filter(|_| at != wanted) else { return at };
        let Some(depth) = self.alone(|near| near.sunk_into(at).map(|sunk| sunk.depth)) else {
            return at;
        };
        let respond = |other: &BodyRecord, _| {
            if !actors_block && other.id() != self.pusher.id() && other.id() != self.solid && pushes(self.actor, other)
            {
                Response::Ignore
            } else {
                Response::Slide
            }
        };
        let obstacles = WorldObstacles::mover(self.bodies, self.actor, Some(&respond));
        // Popping out at the side of a flat press, or behind it, is no slip.
        let is_slip = |way: DVec2| way.dot(normal) >= NARROWEST_WEDGE * length(way);
        let nearest = obstacles.near(self.actor, |near| escape(near, at, depth, depth / NARROWEST_WEDGE));
        nearest.filter(|&out| is_slip(out - at)).unwrap_or_else(|| {
            // The mouth of a narrow wedge can be further off than the back of a thin pusher.
            let way = along_surface(normal, (at - wanted).normalize_or_zero());
            let is_wedge = way.dot(normal) >= NARROWEST_WEDGE * NARROWEST_WEDGE;
            if is_wedge { self.slide_to(at + way * (depth / way.dot(normal)), actors_block) } else { at }
        })
    }
}
