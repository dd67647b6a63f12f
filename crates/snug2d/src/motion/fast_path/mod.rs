//! The first look at a move or a walk, in the actor's cache. Most calls go through open space, or meet only the middles
//! of faces, and end here. They give the bits of the slide and the walk, whose first steps these are.

mod slide;
mod walk;

use glam::DVec2;

use self::slide::{try_slide, try_stop_in_corner};
use self::walk::try_walk;
use super::deflect::{Course, stands_still};
use super::slide::reach_of_slide;
use super::state::rounded_off;
use super::wish::Wish;
use super::{GroundRule, Moved, Walk, Walked};
use crate::neighbourhood::{Cached, Choice, Ground, Mover, Obstacles, Touch, View};
use crate::report::Contact;

/// `None` if the fast path cannot tell, and has changed nothing.
type IfSure<T> = Option<T>;

/// Takes a move that is `Moved::starting` to its end.
#[inline(always)]
pub(crate) fn slide_cached<'a>(mut mover: Cached<'a, impl Obstacles, impl Fn() -> Mover<'a>>, moved: &mut Moved) {
    let (from, by) = (moved.at, moved.velocity);
    // No closure may hold the first look: one with several callers is not inlined, which costs a tenth.
    if let Some(view) = mover.view(from, reach_of_slide(from, by))
        && match view.single() {
            Some(single) => try_slide(&single, moved).is_some(),
            None => try_slide(&view, moved).is_some() || try_stop_in_corner(view, moved).is_some(),
        }
    {
        let sensors = view.sensors;
        return finish(&mut mover, moved, sensors, None);
    }
    mover.near(&mut |near| super::slide(near, moved));
}

/// Takes a walk that has not left its start to its end.
#[inline(always)]
pub(crate) fn walk_cached<'a>(
    mut mover: Cached<'a, impl Obstacles, impl Fn() -> Mover<'a>>,
    walked: &mut Walked,
    settings: &Walk,
    up: DVec2,
) {
    let (from, by) = (walked.moved.at, walked.moved.velocity);
    let places = Wish::places(from, by, up);
    if let Some(view) = mover.view(from, places)
        && !settings.drop_through
        && let Some(ground) = try_walk(&view, places, up, GroundRule(settings), walked)
    {
        let sensors = view.sensors;
        return finish(&mut mover, &mut walked.moved, sensors, ground);
    }
    mover.near(&mut |near| super::walk(near, walked, settings));
}

#[inline(always)]
fn finish<'a>(
    mover: &mut Cached<'a, impl Obstacles, impl Fn() -> Mover<'a>>,
    moved: &mut Moved,
    sensors: u32,
    ground: Option<Ground>,
) {
    mover.cache.note_clear(moved.at);
    mover.cache.ground = ground;
    if sensors != 0 {
        let log = &mut *moved.log;
        mover.list_sensors(sensors, &log.path, &mut log.crossed);
    }
}

/// Where a move that has not left its start ends, if it is free to take this course from `turn`.
#[inline(always)]
fn second_leg(view: &View<'_, impl Choice>, moved: &Moved, turn: DVec2, course: Course) -> IfSure<DVec2> {
    let end = view.pass(turn, course.velocity * course.duration)?;
    if turn == moved.at || end == turn {
        return Some(end);
    }
    Some(rounded_off(end, moved.at + moved.velocity, course.velocity)).filter(|&end| !view.may_graze(end))
}

/// The face with this `normal` that stops a course from `at` at once.
#[inline(never)]
fn blocker(view: &View<'_>, at: DVec2, course: Course, wish: DVec2, normal: DVec2) -> IfSure<Touch> {
    let stop = view.sweep(at, course.velocity * course.duration)?;
    stop.hit.filter(|hit| hit.normal == normal && stop.time == 0.0 && stop.at == at && !stands_still(&course, wish))
}

/// Whether two contacts with one normal are on one surface. A concave body can touch two at once.
#[inline(always)]
fn is_one_surface(view: &View<'_>, known: &Contact, touch: &Touch, at: DVec2) -> bool {
    known.normal.dot(known.point - view.contact(touch, at).point).abs() <= view.face(touch).tolerance()
}
