//! How one actor and one other body lie to each other. Nothing here moves a body.

use glam::DVec2;

use crate::geometry::tolerance::{EXACT, MOST_SLIDES, RIDER_LIFT, UPWARD};
use crate::geometry::{Pose, length, max};
use crate::motion::{GroundRule, Moved, Obstruction, Walk, escape, slide, touching};
use crate::neighbourhood::{LoneShape, Mover, Neighbourhood, with_neighbourhood};
use crate::world::obstacles::WorldObstacles;
use crate::world::store::{Bodies, BodyRecord};

/// Whether one of two bodies is an obstacle to the other.
pub(super) fn collide(a: &BodyRecord, b: &BodyRecord) -> bool {
    !a.sensor() && !b.sensor() && (a.watches(b) || b.watches(a))
}

/// Whether a push can move this body.
pub(super) fn is_movable(body: &BodyRecord) -> bool {
    body.actor() && !body.sensor() && body.shape.tiles().is_none()
}

pub(super) fn has_thin_part(body: &BodyRecord) -> bool {
    body.shape.thinnest() < EXACT
}

/// Where a body has come from, and where it has gone.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub from: Pose,
    pub to: Pose,
}

impl Motion {
    /// How far an actor at `at` goes if its middle moves along.
    pub fn of(&self, actor: &BodyRecord, at: DVec2) -> DVec2 {
        if self.from.rotation == self.to.rotation {
            return self.to.at - self.from.at;
        }
        let middle = at + actor.shape.turned_bounds(actor.pose.rotation).center();
        self.to.to_world(self.from.to_local(middle)) - middle
    }
}

#[derive(Clone, Copy)]
pub(super) struct PushPair<'a> {
    pub bodies: &'a Bodies,
    pub actor: &'a BodyRecord,
    pub other: &'a BodyRecord,
}

impl PushPair<'_> {
    /// Runs `action` for an actor that has only the other body round it.
    pub fn alone<R>(&self, action: impl FnOnce(&mut Neighbourhood<'_>) -> R) -> R {
        self.alone_with(self.actor.give(), action)
    }

    fn alone_with<R>(&self, give: f64, action: impl FnOnce(&mut Neighbourhood<'_>) -> R) -> R {
        let source = LoneShape { placed: self.other.placed(), role: Some(self.other.role()) };
        with_neighbourhood(&source, Mover { give, ..self.actor.as_mover(self.bodies.up) }, action)
    }

    /// Whether the actor is in the other by more than a graze.
    pub fn is_inside(&self) -> bool {
        self.alone(|near| near.inside(self.actor.pose.at).is_some())
    }

    /// Where a straight line of the actor's meets the other, with this give.
    pub fn sweep(&self, from: DVec2, by: DVec2, give: f64) -> Option<Obstruction> {
        let stop = self.alone_with(give, |near| near.sweep(from, by));
        stop.hit.map(|hit| Obstruction { at: stop.at, normal: hit.normal })
    }

    /// Where the actor, going `by`, meets another actor, so that neither would go into the other by more than its give.
    pub fn meeting(&self, by: DVec2) -> Option<Obstruction> {
        let (actor, other) = (self.actor, self.other);
        let (at, mut first) = (actor.pose.at, None::<Obstruction>);
        let gives = [actor.give(), other.give()];
        // Only a sweep against a one-way body knows which side that is solid on. And a thin part has no give, so to it
        // a graze by the other is an overlap, which no longer blocks.
        let forwards = actor.one_way().is_none() || !is_movable(other);
        let backwards = !forwards || (is_movable(other) && other.one_way().is_none() && has_thin_part(actor));
        for give in gives.into_iter().take(1 + usize::from(gives[0] != gives[1])) {
            let ahead = forwards.then(|| self.sweep(at, by, give)).flatten();
            let back = backwards
                .then(|| Self { actor: other, other: actor, ..*self }.sweep(other.pose.at, -by, give))
                .flatten()
                .map(|back| Obstruction { at: at + (other.pose.at - back.at), normal: -back.normal });
            for found in [ahead, back] {
                first = found.filter(|found| first.is_none_or(|first| by.dot(found.at - first.at) < 0.0)).or(first);
            }
        }
        first
    }

    /// The normal under an actor that stands on the other.
    pub fn ground_normal(&self) -> Option<DVec2> {
        let (actor, other, plain) = (self.actor, self.other, Walk::new());
        if !actor.watches(other) || other.sensor() || actor.has_dropped_through(other.id()) {
            return None;
        }
        let (at, up) = (actor.pose.at, actor.up(self.bodies.up));
        self.alone(|near| {
            let normal = GroundRule(&plain).support(near, at).map(|touch| touch.normal).or_else(|| {
                let steep =
                    touching(near).iter().map(|contact| contact.normal).find(|normal| normal.dot(up) > UPWARD)?;
                // It may be held between this body and another. One that has other ground is only touched by this.
                let ground = WorldObstacles::mover(self.bodies, actor, None)
                    .near(actor, |near| GroundRule(&plain).contacts(near, at));
                if !ground.is_empty() {
                    return ground.iter().any(|contact| contact.body == other.id()).then_some(steep);
                }
                // With some step, a round foot stands on a corner.
                GroundRule(&plain.step(actor.shape.width() / 2.0)).support(near, at).map(|touch| touch.normal)
            })?;
            // Someone who is inside a solid does not stand on it, whichever face is nearest.
            let is_simple = actor.shape.is_convex() && other.shape.is_convex();
            (is_simple || near.inside(at).is_none()).then_some(normal)
        })
    }

    /// How far a rider goes that stood on a surface with this normal. The other body has made its `motion`.
    pub fn carried(&self, normal: DVec2, motion: &Motion) -> DVec2 {
        let (at, by) = (self.actor.pose.at, motion.of(self.actor, self.actor.pose.at));
        if motion.from.rotation == self.other.pose.rotation || normal == DVec2::ZERO {
            return by;
        }
        // The rider keeps its angle, so it must be set down anew.
        let reach = length(self.actor.index_box().bounds().size()) * RIDER_LIFT;
        let lift = motion.to.turn(motion.from.unturn(normal)) * reach;
        self.sweep(at + by + lift, lift * -2.0, self.actor.give()).map_or(by, |landing| landing.at - at)
    }

    /// Where the other body, which has made its `motion`, sends an actor that stood at `start`, and the normal that it
    /// presses with. `None` if the actor is not in the way, or was too deep inside to have a side.
    ///
    /// The actor is imagined to have come along, and to slide back to where it really is: where that slide ends is where
    /// it must go. So this is the one slide again, and nothing tunnels.
    pub fn shoved(&self, start: DVec2, motion: &Motion) -> Option<Obstruction> {
        let (now, mut at) = (self.actor.pose.at, start + motion.of(self.actor, start));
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
            let normal = normal.or_else(|| near.inside(now).and((at - now).try_normalize()))?;
            Some(Obstruction { at, normal })
        })
    }
}
