//! The walks that are plain to see: through the air, along a floor, onto one, and up to a wall.

use glam::DVec2;

use super::{IfSure, blocker, is_one_surface, second_leg};
use crate::geometry::Bounds;
use crate::motion::deflect::stands_still;
use crate::motion::wish::Wish;
use crate::motion::{GroundRule, Walked};
use crate::neighbourhood::{Ground, Stop, Touch, View};

/// Returns what it ends on, if anything.
#[inline(always)]
pub(super) fn try_walk(
    view: &View<'_>,
    places: Bounds,
    up: DVec2,
    rule: GroundRule<'_>,
    walked: &mut Walked,
) -> IfSure<Option<Ground>> {
    let (from, velocity) = (walked.moved.at, walked.moved.velocity);
    if view.is_empty() {
        walked.moved.go_to(from + velocity);
        walked.end_on(None);
        return Some(None);
    }
    let wish = &Wish::new(velocity, up, rule);
    let Some(start) = (if wish.rise <= 0.0 { support(view.first_floor(from, wish.up)?, wish)? } else { None }) else {
        let Some(end) = view.pass(from, velocity) else {
            return Some(end_on(view, try_hit_in_air(view, up, rule, walked)?, walked));
        };
        let ground = support(view.floor(end, wish.up)?, wish)?;
        if ground.is_some() & (wish.rise > 0.0) {
            return None;
        }
        walked.moved.go_to(end);
        return Some(end_on(view, ground, walked));
    };
    let face = view.face(&start);
    let course = wish.along_face(face, start.normal, from, 1.0);
    let (velocity, end) = (course.velocity, from + course.velocity);
    if !((course.duration == 1.0) & wish.keeps_to(velocity, face.tolerance()) & places.contains(end)) {
        return None;
    }
    // Most steps are along the only face that is near, and are spared every question about others.
    if view.stays_on_only(&start, velocity, end) {
        if wish.presses(start.normal) {
            walked.moved.log.contacts.push(face.contact(from, start.normal));
        }
        walked.moved.go_to(end);
        walked.end_on(Some(face.contact(end, start.normal)));
        return Some(Some(Ground { face: start.face, named: start.face }));
    }
    let Some(end) = view.pass(from, velocity) else {
        return Some(end_on(view, Some(try_stop_at_wall(view, start, velocity, up, rule, walked)?), walked));
    };
    let ground = support(view.floor(end, wish.up)?, wish)??;
    if wish.presses(start.normal) {
        walked.moved.log.contacts.push(view.first_contact(&start, from));
    }
    walked.moved.go_to(end);
    Some(end_on(view, Some(ground), walked))
}

/// For a walker in the air that lands and runs on, or slides along a wall or a ceiling. Returns the floor at its end.
#[inline(never)]
fn try_hit_in_air(view: &View<'_>, up: DVec2, rule: GroundRule<'_>, walked: &mut Walked) -> IfSure<Option<Touch>> {
    // Made again, so that the caller's can stay in registers.
    let (from, wish) = (walked.moved.at, Wish::new(walked.moved.velocity, up, rule));
    let (places, stop) = (Wish::places(from, wish.by, up), view.sweep(from, wish.by)?);
    let (hit, time_left) = (stop.hit?, 1.0 - stop.time);
    let (face, lands) = (view.face(&hit), support(Some(hit), &wish)?.is_some());
    let course = match lands {
        true => wish.along_face(face, hit.normal, stop.at, time_left),
        false => wish.along_wall(hit.normal, time_left),
    };
    let needs_care = match lands {
        true => wish.rise > 0.0 || course.duration != time_left || wish.is_at_summit(hit.normal, course),
        false => wish.rule.0.nudge > 0.0,
    };
    if needs_care || wish.is_spent(time_left) || stands_still(&course, wish.by) {
        return None;
    }
    let end = second_leg(view, &walked.moved, stop.at, course).filter(|&end| places.contains(end))?;
    let ground = support(view.floor(end, wish.up)?, &wish).filter(|ground| ground.is_some() == lands)?;
    let contact = view.contact(&hit, stop.at);
    walked.moved.log.contacts.push(contact);
    walked.moved.go_to(stop.at);
    walked.moved.go_to(end);
    if wish.rule.is_ceiling(hit.normal, wish.up) {
        walked.ceiling = Some(contact);
    } else if !lands {
        walked.wall = Some(contact);
    }
    Some(ground)
}

/// For a walker whose run along a floor ends at the foot of a wall that it cannot mount. Returns the floor there.
#[inline(never)]
fn try_stop_at_wall(
    view: &View<'_>,
    start: Touch,
    velocity: DVec2,
    up: DVec2,
    rule: GroundRule<'_>,
    walked: &mut Walked,
) -> IfSure<Touch> {
    let from = walked.moved.at;
    let Stop { at, time, hit } = view.sweep(from, velocity)?;
    let (hit, time_left, wish) = (hit?, 1.0 - time, Wish::new(walked.moved.velocity, up, rule));
    let is_tall = rule.0.step == 0.0 || view.face(&hit).reach(at, up) > rule.0.step + view.face(&hit).zone();
    let is_sheer = !GroundRule::leans_up(hit.normal, up) && !rule.is_ceiling(hit.normal, up);
    if !(is_tall && is_sheer && rule.0.nudge == 0.0 && wish.presses(start.normal)) || wish.is_spent(time_left) {
        return None;
    }
    let floor = view.floor(at, up)?.filter(|floor| floor.normal == start.normal && !view.may_graze(at))?;
    // The slide along each is stopped at once by the other.
    let (first, onwards) =
        (view.first_contact(&start, from), wish.along_face(view.face(&floor), floor.normal, at, time_left));
    blocker(view, at, wish.along_wall(hit.normal, time_left), wish.by, floor.normal)
        .filter(|below| is_one_surface(view, &first, below, at))?;
    let wall = blocker(view, at, onwards, wish.by, hit.normal).filter(|_| !wish.is_at_summit(floor.normal, onwards))?;
    let wall = view.contact(&wall, at);
    walked.moved.log.contacts.extend([first, wall]);
    walked.moved.go_to(at);
    walked.wall = Some(wall);
    Some(floor)
}

#[inline(always)]
fn end_on(view: &View<'_>, floor: Option<Touch>, walked: &mut Walked) -> Option<Ground> {
    let Some(floor) = floor else {
        walked.end_on(None);
        return None;
    };
    let (contact, ground) = view.last_contact(&floor, walked.moved.at);
    walked.end_on(Some(contact));
    Some(ground)
}

/// The ground of a mover with this one touch, if it is plain whether there is any. A steep face may be a ledge.
#[inline(always)]
fn support(touch: Option<Touch>, wish: &Wish<'_>) -> IfSure<Option<Touch>> {
    match touch {
        Some(touch) if wish.rule.is_gentle(touch.normal, wish.up) => Some(Some(touch)),
        Some(touch) if GroundRule::leans_up(touch.normal, wish.up) => None,
        _ => Some(None),
    }
}
