//! The moves that are plain to see: through open space, along a face, and into a corner.

use glam::DVec2;

use super::{IfSure, blocker, is_one_surface, second_leg};
use crate::geometry::{along_surface, magnitude};
use crate::motion::Moved;
use crate::motion::deflect::{Course, stands_still};
use crate::neighbourhood::{Choice, Touch, View, alike};

#[inline(always)]
pub(super) fn try_slide(view: &View<'_, impl Choice>, moved: &mut Moved) -> IfSure<()> {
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

/// For a move whose slide along one face is stopped by another, and that can then slide along neither.
#[inline(never)]
pub(super) fn try_stop_in_corner(view: View<'_>, moved: &mut Moved) -> IfSure<()> {
    let (from, by) = (moved.at, moved.velocity);
    let along = |touch: &Touch, duration| Course { velocity: along_surface(by, touch.normal), duration };
    let turn = view.sweep(from, by)?;
    let (first, course) = turn.hit.map(|hit| (hit, along(&hit, 1.0 - turn.time)))?;
    let stop = view.sweep(turn.at, course.velocity * course.duration)?;
    let (second, at, time_left) = (stop.hit?, stop.at, course.duration * (1.0 - stop.time));
    // A slide that is very short is weighed against others.
    let is_plain = (stop.time == 0.0 && at == turn.at) || magnitude(at - turn.at) > 2.0 * view.margin();
    if !is_plain || second.normal.dot(by) >= 0.0 || alike(&first, &second) || view.may_graze(at) {
        return None;
    }
    view.touch_beside(at, second.normal)?.filter(|touch| touch.normal == first.normal)?;
    let contacts = [view.contact(&first, turn.at), view.contact(&second, at)];
    for (slide, other, known) in [(first, second, &contacts[1]), (second, first, &contacts[0])] {
        blocker(&view, at, along(&slide, time_left), by, other.normal)
            .filter(|hit| hit.face == other.face && is_one_surface(&view, known, hit, at))?;
    }
    // Before it gives up, a slide tries what is left of the move afresh.
    view.sweep(at, by * time_left).filter(|stop| stop.time == 0.0 && stop.at == at)?;
    moved.log.contacts.extend(contacts);
    moved.go_to(turn.at);
    moved.go_to(at);
    moved.velocity = DVec2::ZERO;
    Some(())
}
