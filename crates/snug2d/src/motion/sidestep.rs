//! Shifting a walker past what stopped it: up onto a step, or round a corner.

use glam::DVec2;

use super::Footing;
use crate::geometry::{min, unit};
use crate::kernel::{Face, Field, Region, Stop};

/// An edge that is built of more pieces than this is a wall.
const MOST_PIECES: usize = 8;

/// Shifts along `side`, by at most `limit`, until the way `ahead` is free. `clearance` says how far one face asks for.
fn sidestep(
    field: &mut Field<'_>,
    (from, mut face): (DVec2, Face),
    [side, ahead]: [DVec2; 2],
    limit: f64,
    clearance: &dyn Fn(&Field<'_>, &Face, DVec2) -> f64,
    passable: &dyn Fn(&Field<'_>, &Face) -> bool,
) -> Option<DVec2> {
    let mut at: DVec2 = from;
    for _ in 0..MOST_PIECES {
        let shift: f64 = clearance(field, &face, at);
        if shift <= 0.0 || side.dot(at - from) + shift > limit + field.obstacle(face.obstacle).graze() {
            return None;
        }
        // Arriving exactly under a ceiling is room enough.
        let shifted: Stop = field.sweep(at, side * shift);
        if shift * (1.0 - shifted.time) > field.region(face.obstacle).touch() {
            return None;
        }
        at = shifted.at;
        match field.sweep(at, ahead * (2.0 * field.margin())).face {
            Some(next) if !passable(field, &next) => face = next,
            _ => return Some(at),
        }
    }
    None
}

/// Where a walker that is stopped at `at`, on its way `ahead`, stands level with the top of the step.
pub(super) fn mount(field: &mut Field<'_>, footing: Footing<'_>, at: DVec2, hit: Face, ahead: DVec2) -> Option<DVec2> {
    // The lowest place from which the near side of the region can be walked on, or else its top.
    let ledge = |field: &Field<'_>, face: &Face, at: DVec2| -> f64 {
        let region: Region<'_> = field.region(face.obstacle);
        let treads = region
            .edges
            .windows(2)
            .filter(|ends| footing.is_gentle(field, ends[0].normal) && ends[0].normal.dot(ahead) < 0.0);
        treads
            .flatten()
            .fold(region.reach(at, field.up), |lowest, edge| min(lowest, field.up.dot(edge.start - at) + region.radius))
    };
    sidestep(field, (at, hit), [field.up, ahead], footing.0.step, &ledge, &|field, face| {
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
            &|field, face, at| reach(field, face, at, side),
            &|_, _| false,
        )
    })
}
