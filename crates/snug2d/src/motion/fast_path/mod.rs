//! The first look at a move or a walk, in the actor's cache. Most calls go through open space, or meet only the middles
//! of faces, and end here. They give the bits of the slide and the walk, whose first steps these are.

mod walk;

use glam::DVec2;

use self::walk::try_walk;
use super::deflect::{Course, stands_still};
use super::slide::reach_of_slide;
use super::state::rounded_off;
use super::wish::Wish;
use super::{GroundRule, Moved, Walk, Walked, slide};
use crate::geometry::along_surface;
use crate::neighbourhood::{Cached, Faces, Ground, Mover, Obstacles, View};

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
            None => try_slide(&view, moved).is_some(),
        }
    {
        let sensors = view.sensors;
        return finish(&mut mover, moved, sensors, None);
    }
    mover.near(&mut |near| slide(near, moved));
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

#[inline(always)]
fn try_slide<'a>(view: &View<'a, impl Faces<'a>>, moved: &mut Moved) -> IfSure<()> {
    let (from, by) = (moved.at, moved.velocity);
    let stop = view.sweep(from, by)?;
    let Some(hit) = stop.hit else {
        return (!view.may_graze(stop.at)).then(|| moved.go_to(stop.at));
    };
    let mut course = Course { velocity: along_surface(by, hit.normal), duration: 1.0 - stop.time };
    if stands_still(&course, by) {
        course.velocity = DVec2::ZERO;
    }
    let end = second_leg(view, moved, stop.at, course)?;
    moved.log.contacts.push(view.contact(&hit, stop.at));
    moved.go_to(stop.at);
    moved.go_to(end);
    moved.velocity = course.velocity + 0.0;
    Some(())
}

/// Where a move from `from` by `by` ends, if it is free to take this course from `turn`.
#[inline(always)]
fn second_leg<'a>(view: &View<'a, impl Faces<'a>>, moved: &Moved, turn: DVec2, course: Course) -> IfSure<DVec2> {
    let end = view.pass(turn, course.velocity * course.duration)?;
    if turn == moved.at || end == turn {
        return Some(end);
    }
    Some(rounded_off(end, moved.at + moved.velocity, course.velocity)).filter(|&end| !view.may_graze(end))
}
