//! Shifting a walker past what stopped it: up onto a step, or round a corner.

use glam::DVec2;

use super::Footing;
use super::ledge::Brink;
use crate::geometry::{max, unit};
use crate::kernel::{Face, Field, Stop};

/// An edge that is built of more pieces than this is a wall.
const MOST_PIECES: usize = 64;

/// How far to shift to clear one face, and how far the way ahead must then be free, besides a margin.
type Clearance<'a> = &'a dyn Fn(&Field<'_>, &Face, DVec2) -> [f64; 2];

/// Shifts along `side`, by at most `limit`, until the way `ahead` is free.
fn sidestep(
    field: &mut Field<'_>,
    (from, mut face): (DVec2, Face),
    [side, ahead]: [DVec2; 2],
    limit: f64,
    clearance: Clearance<'_>,
    passable: &dyn Fn(&Field<'_>, &Face) -> bool,
) -> Option<DVec2> {
    let mut at: DVec2 = from;
    for _ in 0..MOST_PIECES {
        let [shift, room]: [f64; 2] = clearance(field, &face, at);
        if shift <= 0.0 || side.dot(at - from) + shift > limit + field.obstacle(face.obstacle).graze() {
            return None;
        }
        // Arriving exactly under a ceiling is room enough.
        let shifted: Stop = field.sweep(at, side * shift);
        if shift * (1.0 - shifted.time) > field.region(face.obstacle).touch() {
            return None;
        }
        at = shifted.at;
        match field.sweep(at, ahead * (room + 2.0 * field.margin())).face {
            Some(next) if !passable(field, &next) => face = next,
            _ => return Some(at),
        }
    }
    None
}

/// Where a walker that is stopped at `at`, on its way `ahead`, is level with the top of the step.
pub(super) fn mount(field: &mut Field<'_>, footing: Footing<'_>, at: DVec2, hit: Face, ahead: DVec2) -> Option<DVec2> {
    // A slanted side is either ground, and followed, or a steep slope.
    if Footing::leans_up(field, &hit) && !field.region(hit.obstacle).is_their_corner(hit.edge, hit.flat) {
        return None;
    }
    let clearance = |field: &Field<'_>, face: &Face, at: DVec2| -> [f64; 2] {
        let brink: Brink = Brink::above(face, field, footing);
        // Where the wall goes on, look far enough to meet the rest of it.
        let room: f64 = if brink.has_tread(field, footing) { 0.0 } else { max(ahead.dot(brink.place - at), 0.0) };
        [field.up.dot(brink.place - at), room]
    };
    sidestep(field, (at, hit), [field.up, ahead], footing.0.step, &clearance, &|field, face| {
        footing.is_gentle(field, face.normal)
    })
}

/// Where a walker that wants to go `by`, and clips a corner at `at`, is clear of it.
pub(super) fn nudge(field: &mut Field<'_>, footing: Footing<'_>, at: DVec2, hit: Face, by: DVec2) -> Option<DVec2> {
    let (up, top_down): (DVec2, bool) = (field.up, footing.0.top_down);
    let (upright, sideways): (DVec2, DVec2) = (up * up.dot(by), up.perp() * up.perp_dot(by));
    let blocked: DVec2 = if hit.normal.dot(upright) < hit.normal.dot(sideways) { upright } else { sideways };
    let is_landing: bool = !top_down && blocked == upright && up.dot(by) < 0.0;
    if is_landing || hit.normal.dot(blocked) >= 0.0 {
        return None;
    }
    let ahead: DVec2 = unit(blocked);
    let reach =
        |field: &Field<'_>, face: &Face, at: DVec2, side: DVec2| -> f64 { field.region(face.obstacle).reach(at, side) };
    let nearer: DVec2 = ahead.perp()
        * if reach(field, &hit, at, ahead.perp()) <= reach(field, &hit, at, -ahead.perp()) { 1.0 } else { -1.0 };
    // A shift against most of the movement would be taken straight back, unless it ends on top of a ledge.
    let lasts = |side: &DVec2| -> bool { -side.dot(by) <= ahead.dot(by) || (!top_down && side.dot(up) > 0.5) };
    [nearer, -nearer].into_iter().filter(lasts).find_map(|side| {
        sidestep(
            field,
            (at, hit),
            [side, ahead],
            footing.0.nudge,
            &|field, face, at| [reach(field, face, at, side), 0.0],
            &|_, _| false,
        )
    })
}
