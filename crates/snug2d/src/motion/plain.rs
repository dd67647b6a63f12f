//! The first look at a move or a walk, in the actor's cache. Most calls go through open space, or along the middle of
//! one face, and end here. They give the bits of the slide and the walk, whose first steps these are.

use glam::DVec2;

use super::deflect::{Course, stands_still};
use super::ledge::summit;
use super::wish::Wish;
use super::{Footing, Moved, Walk, Walked};
use crate::geometry::{Bounds, along_surface};
use crate::neighbourhood::{Cache, Obstacles, Traveller};

/// Takes a move that is `Moved::starting` to its end. If it gives up, it has changed nothing.
#[inline(always)]
pub(crate) fn plain_slide<'a>(
    cache: &mut Cache,
    obstacles: &impl Obstacles,
    mover: impl Fn() -> Traveller<'a>,
    moved: &mut Moved,
) -> Option<()> {
    let (from, by) = (moved.at, moved.velocity);
    let view = cache.view(from, Bounds::at(from + by / 2.0).grown(by.abs().element_sum() / 2.0), obstacles, &mover)?;
    let stop = view.sweep(from, by)?;
    let Some(hit) = stop.hit else {
        view.end(stop.at, &mut moved.log.crossed)?;
        moved.go_to(stop.at);
        moved.velocity = by + 0.0;
        cache.note_clear(stop.at);
        return Some(());
    };
    let mut course = Course { velocity: along_surface(by, hit.normal), duration: 1.0 - stop.time };
    if stands_still(&course, by) {
        course.velocity = DVec2::ZERO;
    }
    let mut end = view.sweep(stop.at, course.velocity * course.duration).filter(|end| end.hit.is_none())?.at;
    if stop.at != from && end != stop.at {
        end = super::trip::rounded_off(end, from + by, course.velocity);
    }
    view.end(end, &mut moved.log.crossed)?;
    moved.log.contacts.push(view.face(&hit).contact(stop.at, hit.normal));
    moved.go_to(stop.at);
    moved.go_to(end);
    moved.velocity = course.velocity + 0.0;
    cache.note_clear(end);
    Some(())
}

/// Takes a walk that has not left its start to its end. If it gives up, it has changed nothing.
#[inline(always)]
pub(crate) fn plain_walk<'a>(
    cache: &mut Cache,
    obstacles: &impl Obstacles,
    mover: impl Fn() -> Traveller<'a>,
    walked: &mut Walked,
    (settings, up): (&Walk, DVec2),
) -> Option<()> {
    let (from, by, footing) = (walked.moved.at, walked.moved.velocity, Footing(settings));
    let wish = Wish::new(by, up, footing);
    // Ground takes it further up or down than it asked to go.
    let places = Bounds::new(from, from + by).grown(1.25 * wish.run);
    let view = cache.view(from, places, obstacles, &mover).filter(|_| !settings.drop_through)?;
    // A steep face may be a ledge.
    let support = |at: DVec2| match view.touch(at)? {
        Some(touch) if footing.is_gentle(touch.normal, up) => Some(Some(touch)),
        Some(touch) if Footing::leans_up(touch.normal, up) => None,
        _ => Some(None),
    };
    let start = if wish.rise <= 0.0 { support(from)? } else { None };
    let mut velocity = by;
    if let Some(touch) = &start {
        let face = view.face(touch);
        let course = wish.along_ground(touch.normal, (summit(face, up) - from, face.touch()), 1.0);
        velocity = Some(course.velocity).filter(|&velocity| {
            course.duration == 1.0 && wish.keeps_to(velocity, face.touch()) && places.contains(from + velocity)
        })?;
    }
    let end = view.sweep(from, velocity).filter(|end| end.hit.is_none())?.at;
    let ground = support(end).filter(|ground| ground.is_some() || start.is_none())?;
    view.end(end, &mut walked.moved.log.crossed)?;
    if let Some(touch) = start.filter(|touch| wish.presses(touch.normal)) {
        walked.moved.log.contacts.push(view.face(&touch).contact(from, touch.normal));
    }
    walked.moved.go_to(end);
    walked.end_on(ground.map(|touch| view.face(&touch).contact(end, touch.normal)));
    cache.note_clear(end);
    Some(())
}
