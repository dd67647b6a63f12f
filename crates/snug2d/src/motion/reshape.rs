//! Where a body goes to make room for a new shape.

use glam::DVec2;

use super::depenetrate::escape_by;
use super::way_out::{ExitRule, centre};
use crate::geometry::tolerance::GROWTH_SQUEEZE;
use crate::geometry::{length, max, noise_at};
use crate::neighbourhood::Neighbourhood;
use crate::report::Contact;
use crate::shape::Placed;

/// The nearest clear place, at most `within` away, for a mover that was `old`, and rested on these one-way `floors`.
pub(crate) fn make_room(
    near: &mut Neighbourhood<'_>,
    old: &Placed<'_>,
    floors: &[Contact],
    within: f64,
) -> Option<DVec2> {
    let (from, new) = (old.pose.at, near.mover.placed);
    // No way out heeds a one-way face, so a body that grew downwards would fall through its plank.
    let at = floors.iter().fold(from, |at, floor| {
        let growth = reach(&new, -floor.normal) - reach(old, -floor.normal);
        at + floor.normal * max(growth - floor.normal.dot(at - from), 0.0)
    });
    let limit = within - length(at - from) + near.margin();
    let anchor = Some(old.pose.to_world(centre(old.shape))).filter(|&anchor| !near.is_solid_at(anchor));
    let out = match near.sunk_into(at) {
        Some(sunk) => {
            let rule = ExitRule { anchor, squeeze: GROWTH_SQUEEZE, ..ExitRule::lawful(limit) };
            escape_by(near, at, sunk.depth, rule).or_else(|| near.inside(at).is_none().then_some(at))?
        }
        None => at,
    };
    (length(out - from) <= within + noise_at(out)).then_some(out)
}

/// How far a shape reaches from its position in a direction.
fn reach(placed: &Placed<'_>, direction: DVec2) -> f64 {
    placed.shape.turned_bounds(DVec2::new(direction.x, -direction.y).rotate(placed.pose.rotation)).max.x
}
