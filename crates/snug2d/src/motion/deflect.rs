//! Which of the faces that a stopped mover touches it goes on along: the first whose slide is really free.

use glam::DVec2;

use crate::geometry::tolerance::{MOST_LEGS, ROUNDED_SLIDE, SAME_DIRECTION, TRIAL_SLIDE};
use crate::geometry::{Bounds, along_surface, magnitude, unit};
use crate::neighbourhood::{Neighbourhood, Stop, Touch, alike, bearing};
use crate::order::sort_by;

/// A way to go on from a face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub velocity: DVec2,
    pub duration: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Deflection {
    /// The surface that turned the mover.
    pub touch: Touch,
    pub course: Course,
    /// Where the course ends.
    pub stop: Stop,
}

type Steer<'s> = &'s dyn Fn(&mut Neighbourhood<'_>, &Touch) -> Course;

#[inline]
pub(super) fn stands_still(course: &Course, wish: DVec2) -> bool {
    magnitude(course.velocity) <= ROUNDED_SLIDE * magnitude(wish)
}

/// The best free course from `at`, where `hit` stopped the mover. If there is none, the workspace's `blockers` say
/// why, with the face that was hit first. Some may repeat.
#[inline(always)]
pub(super) fn deflect(
    near: &mut Neighbourhood<'_>,
    at: DVec2,
    hit: Touch,
    wish: DVec2,
    steer: impl Fn(&mut Neighbourhood<'_>, &Touch) -> Course,
) -> Option<Deflection> {
    let course = steer(near, &hit);
    if stands_still(&course, wish) {
        let hit = if near.faces().len() == 1 { hit } else { squarest(near, at, hit, wish) };
        near.work.blockers.clear();
        near.work.blockers.push(hit);
        return None;
    }
    // Away from the ends of a face, any other is across a crease, and both slides cannot be free.
    let stop =
        (hit.is_clean() && hit.normal.dot(wish) < 0.0).then(|| near.sweep(at, course.velocity * course.duration));
    match stop {
        Some(stop) if stop.hit.is_none() || magnitude(stop.at - at) > near.margin() => {
            Some(Deflection { touch: hit, course, stop })
        }
        _ => try_each(near, at, (hit, stop), wish, &steer),
    }
}

/// For a mover that `deflect` has stopped dead on the very end of a face: a free course down the next, if there is one.
#[inline]
pub(super) fn tip_over(
    near: &mut Neighbourhood<'_>,
    at: DVec2,
    hit: Touch,
    wish: DVec2,
    steer: Steer<'_>,
) -> Option<Deflection> {
    if hit.is_clean() || near.faces().len() == 1 || !stands_still(&steer(near, &hit), wish) {
        return None;
    }
    // Between two tips, each passes for hiding what lies past the other. The sweep tells.
    let mut touches = std::mem::take(&mut near.work.candidates);
    near.all_touches(at, &mut touches);
    let found = touches.iter().filter(|touch| touch.normal.dot(wish) < 0.0).find_map(|&touch| {
        let course = Some(steer(near, &touch)).filter(|course| !stands_still(course, wish))?;
        let stop = near.sweep(at, course.velocity * course.duration);
        (magnitude(stop.at - at) > near.margin()).then_some(Deflection { touch, course, stop })
    });
    near.work.candidates = touches;
    found
}

/// Of the faces that meet at `at`, the one that `wish` presses on most squarely.
#[inline(never)]
fn squarest(near: &mut Neighbourhood<'_>, at: DVec2, hit: Touch, wish: DVec2) -> Touch {
    let mut touches = std::mem::take(&mut near.work.candidates);
    near.touches(at, &mut touches);
    let exact = touches.iter().copied().filter(|touch| touch.is_exact() && !alike(touch, &hit));
    let squarest = exact.chain([hit]).min_by_key(|touch| bearing(touch.normal, -unit(wish)));
    near.work.candidates = touches;
    squarest.unwrap_or(hit)
}

#[inline(never)]
fn try_each(
    near: &mut Neighbourhood<'_>,
    at: DVec2,
    (hit, known): (Touch, Option<Stop>),
    wish: DVec2,
    steer: Steer<'_>,
) -> Option<Deflection> {
    let mut candidates = std::mem::take(&mut near.work.candidates);
    rank(near, at, hit, wish, &mut candidates);
    near.work.blockers.clear();
    let (mut best, mut next) = (None, 0);
    while let Some(&touch) = candidates.get(next) {
        next += 1;
        let course = steer(near, &touch);
        if stands_still(&course, wish) {
            continue;
        }
        let stop = known
            .filter(|_| touch.face == hit.face)
            .unwrap_or_else(|| near.sweep(at, course.velocity * course.duration));
        let Some(blocker) = stop.hit.filter(|_| magnitude(stop.at - at) <= near.margin()) else {
            best = Some(Deflection { touch, course, stop });
            break;
        };
        if stop.time > 0.0 {
            // So short a slide may be down the side of a lip, which is not worth reporting.
            best = best.or(Some(Deflection { touch: hit, course, stop }));
            continue;
        }
        near.work.blockers.push(blocker);
        // A face that passed for hidden, or for the same as one that ends here, has turned out to matter.
        let is_known = |touch| near.face(touch).order(near.face(&blocker)).is_eq();
        if blocker.normal.dot(wish) < 0.0 && candidates.len() < MOST_LEGS && !candidates.iter().any(is_known) {
            candidates.push(blocker);
        }
    }
    let blockers = &mut near.work.blockers;
    if let Some(place) = blockers.iter().position(|blocker| alike(blocker, &hit)) {
        blockers.swap(0, place);
    } else if candidates.len() == 1 || blockers.iter().all(|blocker| blocker.normal.dot(wish) >= 0.0) {
        // Faces that the wish leads away from do not explain a stop.
        blockers.insert(0, hit);
    }
    near.work.candidates = candidates;
    best
}

/// Lists one real face for each direction that `wish` presses on, and the one that was hit, the likeliest first.
fn rank(near: &mut Neighbourhood<'_>, at: DVec2, hit: Touch, wish: DVec2, touches: &mut Vec<Touch>) {
    near.touches(at, touches);
    let is_exact = touches.iter().any(|touch| touch.is_exact() && alike(touch, &hit));
    touches.retain(|touch| touch.normal.dot(wish) < 0.0 && !alike(touch, &hit));
    touches.push(hit.with_exact(is_exact));
    if touches.len() == 1 {
        return;
    }
    let merit =
        |touch: &Touch| (touch.is_exact(), near.face(touch).is_flat(), touch.normal.dot(near.up) > SAME_DIRECTION);
    let heading = unit(wish);
    sort_by(touches, |a, b| merit(b).cmp(&merit(a)).then(bearing(a.normal, heading).cmp(&bearing(b.normal, heading))));
    let mut kept = 0;
    for next in 0..touches.len() {
        if !touches[..kept].iter().any(|touch| alike(touch, &touches[next])) {
            touches[kept] = touches[next];
            kept += 1;
        }
    }
    touches.truncate(kept);
}

/// The real surface at a stop, for a mover that does not slide on.
#[inline]
pub(super) fn surface_hit(near: &mut Neighbourhood<'_>, at: DVec2, hit: Touch, by: DVec2) -> Touch {
    near.cover(Bounds::at(at));
    if hit.is_clean() && near.only_touch(at).is_some() {
        return hit;
    }
    let duration = TRIAL_SLIDE * near.margin() / magnitude(by);
    let found =
        try_each(near, at, (hit, None), by, &|_, touch| Course { velocity: along_surface(by, touch.normal), duration });
    let touch = found.map_or_else(|| squarest(near, at, hit, by), |found| found.touch);
    if touch.is_exact() && touch.normal.dot(by) < 0.0 { touch } else { hit }
}
