//! Two shapes as wholes, with no seams: one of them is taken as a mover beside the other.

use glam::DVec2;

use crate::geometry::tolerance::{SLIVER, SLIVER_CLEARANCE, noise};
use crate::motion::{ExitRule, way_out};
use crate::neighbourhood::{LoneShape, Mover, Neighbourhood, with_neighbourhood};
use crate::shape::{Placed, Shape};

/// Runs `action` with the simpler shape as the mover, and turns its answer back into one for `a`.
fn with_simpler_moving(
    a: &Placed<'_>,
    b: &Placed<'_>,
    action: &dyn Fn(&mut Neighbourhood<'_>, DVec2) -> Option<DVec2>,
) -> Option<DVec2> {
    let sliver = SLIVER * noise(a.bounds().union(b.bounds()).magnitude());
    // The cost grows with the mover's parts. But only its thin ones are thickened, which keeps them out of seams.
    let rank = |shape: &Shape| match shape.is_level() {
        true => (true, usize::MAX),
        false => (shape.parts().iter().all(|part| part.width() >= sliver), shape.parts().len()),
    };
    let swapped = !a.shape.is_convex() && (b.shape.is_convex() || rank(b.shape) < rank(a.shape));
    let (mover, other) = if swapped { (b, a) } else { (a, b) };
    let source = LoneShape { placed: *other, role: None };
    let up = if swapped { DVec2::Y } else { DVec2::NEG_Y };
    with_neighbourhood(&source, Mover::new(*mover, 0.0, up), |near| action(near, mover.pose.at))
        .map(|way| if swapped { -way } else { way })
}

/// The shortest push that frees `a` from `b`, if it is within `limit`.
pub(super) fn escape(a: &Placed<'_>, b: &Placed<'_>, limit: f64) -> Option<DVec2> {
    with_simpler_moving(a, b, &|near, at| {
        Some(way_out(near, at, ExitRule { is_lawful: false, ..ExitRule::lawful(limit) })? - at)
    })
}

/// The normal of a touched face that is no seam.
pub(super) fn exposed_normal(a: &Placed<'_>, b: &Placed<'_>) -> Option<DVec2> {
    let first = |near: &mut Neighbourhood<'_>, at| {
        let mut touches = Vec::new();
        near.touches(at, &mut touches);
        touches.first().map(|touch| touch.normal)
    };
    with_simpler_moving(a, b, &first).map(|normal| normal + 0.0)
}

/// A shape with no area can lie along a seam of the other, touching two pieces and overlapping neither.
pub(super) fn is_in_a_seam(a: &Placed<'_>, b: &Placed<'_>) -> bool {
    let sliver = SLIVER * noise(a.bounds().union(b.bounds()).magnitude());
    let is_thin = |shape: &Shape| !shape.is_level() && shape.thinnest() < sliver;
    (is_thin(a.shape) || is_thin(b.shape)) && escape(a, b, 2.0 * SLIVER_CLEARANCE * sliver).is_none()
}
