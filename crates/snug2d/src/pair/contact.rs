//! How deep two shapes overlap, and the shortest way out.

use std::ops::ControlFlow;

use glam::DVec2;

use super::distance::{Closest, measure};
use super::meet::{is_in_a_seam, near_pieces};
use super::quick_contact::{boxes_or_segments, plain_contact, sharp_contact};
use super::{Overlap, manifold};
use crate::geometry::length;
use crate::geometry::tolerance::{CLEARLY, NEAR, SLIVER, noise};
use crate::kernel::quick;
use crate::motion::{Way, way_out};
use crate::neighbourhood::{LoneShape, Neighbourhood, Traveller, with_neighbourhood};
use crate::pool::Pooled;
use crate::shape::{Kind, Placed, Shape};

/// The depth, normal and points of contact, or `None` if the shapes are apart.
///
/// The depth is the shortest way out of the whole shape, also where that is concave or a tile map.
#[inline(always)]
pub fn contact<'a, 'b>(a: impl Into<Placed<'a>>, b: impl Into<Placed<'b>>) -> Option<Overlap> {
    let (a, b) = (a.into(), b.into());
    match quick::plain_shapes(&a, &b) {
        Some(false) => None,
        Some(true) => plain_contact(&a, &b).or_else(|| overlapping_contact(&a.copied(), &b.copied())),
        None => other_contact(&a.copied(), &b.copied()),
    }
}

fn overlapping_contact(a: &Placed<'_>, b: &Placed<'_>) -> Option<Overlap> {
    boxes_or_segments(a, b).or_else(|| general_contact(a, b))
}

fn other_contact(a: &Placed<'_>, b: &Placed<'_>) -> Option<Overlap> {
    if let (Kind::Convex { discs: p, .. }, Kind::Convex { discs: q, .. }) = (&a.shape.0, &b.shape.0)
        && quick::by_discs(p, &a.pose, q, &b.pose) == Some(false)
    {
        return None;
    }
    let sharp =
        || a.shape.with_piece(a.pose, |mine| b.shape.with_piece(b.pose, |theirs| sharp_contact(&mine, &theirs)));
    (a.shape.is_convex() && b.shape.is_convex()).then(sharp).flatten().unwrap_or_else(|| general_contact(a, b))
}

#[inline(never)]
pub(super) fn general_contact(a: &Placed<'_>, b: &Placed<'_>) -> Option<Overlap> {
    let mut meeting = Pooled::take();
    if a.shape.is_convex() && b.shape.is_convex() {
        return a.shape.with_piece(a.pose, |mine| {
            b.shape.with_piece(b.pose, |theirs| {
                let closest = measure(&mine, &theirs, &mut meeting);
                (closest.gap <= closest.touch)
                    .then(|| overlap_of(&closest, manifold::points(&mine, &theirs, &meeting, &closest)))
            })
        });
    }
    let (mut deepest, mut touches) = (None::<(Closest, _)>, 0);
    let _ = near_pieces(a, b, CLEARLY, &mut |mine, theirs| {
        let next = measure(mine, theirs, &mut meeting);
        touches += usize::from(next.gap <= next.touch);
        if next.gap <= next.touch && deepest.is_none_or(|(best, _)| (next.gap, next.names) < (best.gap, best.names)) {
            deepest = Some((next, manifold::points(mine, theirs, &meeting, &next)));
        }
        ControlFlow::Continue(())
    });
    let mut overlap = deepest.map(|(closest, points)| overlap_of(&closest, points))?;
    if overlap.depth > 0.0 || (touches > 1 && is_in_a_seam(a, b)) {
        let limit = 2.0 * length(a.bounds().union(b.bounds()).size()) + NEAR;
        if let Some(way) = escape(a, b, limit).filter(|way| length(*way) > 0.0) {
            (overlap.depth, overlap.normal) = (length(way), way / length(way) + 0.0);
        }
    } else if touches > 1 {
        overlap.normal = exposed_normal(a, b).unwrap_or(overlap.normal);
    }
    Some(overlap)
}

fn overlap_of(closest: &Closest, points: [DVec2; 2]) -> Overlap {
    Overlap {
        depth: if closest.gap < -closest.touch { -closest.gap } else { 0.0 },
        normal: closest.normal + 0.0,
        points,
    }
}

/// Runs `action` with the simpler shape as the mover, and turns its answer back into one for `a`.
fn with_simpler_moving(
    a: &Placed<'_>,
    b: &Placed<'_>,
    action: &dyn Fn(&mut Neighbourhood<'_>, DVec2) -> Option<DVec2>,
) -> Option<DVec2> {
    let sliver = SLIVER * noise(a.bounds().union(b.bounds()).magnitude());
    // The cost grows with the mover's parts. But only its thin ones are thickened, which keeps them out of seams.
    let rank = |shape: &Shape| match shape.tiles() {
        Some(_) => (true, usize::MAX),
        None => (shape.parts().iter().all(|part| part.width() >= sliver), shape.parts().len()),
    };
    let swapped = !a.shape.is_convex() && (b.shape.is_convex() || rank(b.shape) < rank(a.shape));
    let (mover, other) = if swapped { (b, a) } else { (a, b) };
    let source = LoneShape { placed: *other, role: None };
    let up = if swapped { DVec2::Y } else { DVec2::NEG_Y };
    with_neighbourhood(&source, Traveller::new(*mover, 0.0, up), |near| action(near, mover.pose.at))
        .map(|way| if swapped { -way } else { way })
}

/// The shortest push that frees `a` from `b`, if it is within `limit`.
pub(super) fn escape(a: &Placed<'_>, b: &Placed<'_>, limit: f64) -> Option<DVec2> {
    with_simpler_moving(a, b, &|near, at| Some(way_out(near, at, Way { limit, squeeze: 0.0, is_lawful: false })? - at))
}

/// The normal of a touched face that is no seam.
fn exposed_normal(a: &Placed<'_>, b: &Placed<'_>) -> Option<DVec2> {
    let first = |near: &mut Neighbourhood<'_>, at| {
        let mut touches = Vec::new();
        near.touches(at, &mut touches);
        touches.first().map(|touch| touch.normal)
    };
    with_simpler_moving(a, b, &first).map(|normal| normal + 0.0)
}
