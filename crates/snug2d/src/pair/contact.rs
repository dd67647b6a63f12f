//! How deep two shapes overlap, and the shortest way out.

use std::ops::ControlFlow;

use glam::DVec2;

use super::closest::{Closest, measure};
use super::penetration::{escape, exposed_normal, is_in_a_seam};
use super::pieces::near_pieces;
use super::quick_contact::{boxes_or_segments, plain_contact, sharp_contact};
use super::{Overlap, manifold};
use crate::geometry::length;
use crate::geometry::tolerance::{CLEARLY, NEAR};
use crate::kernel::quick;
use crate::pool::Pooled;
use crate::shape::Placed;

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
    if quick::by_discs(a, b) == Some(false) {
        return None;
    }
    let sharp =
        || a.shape.with_piece(a.pose, |mine| b.shape.with_piece(b.pose, |theirs| sharp_contact(&mine, &theirs)));
    (a.shape.is_convex() && b.shape.is_convex()).then(sharp).flatten().unwrap_or_else(|| general_contact(a, b))
}

#[inline(never)]
pub(super) fn general_contact(a: &Placed<'_>, b: &Placed<'_>) -> Option<Overlap> {
    let mut buffer = Pooled::take();
    if a.shape.is_convex() && b.shape.is_convex() {
        return a.shape.with_piece(a.pose, |mine| {
            b.shape.with_piece(b.pose, |theirs| {
                let closest = measure(&mine, &theirs, &mut buffer);
                (closest.gap <= closest.touch)
                    .then(|| overlap_of(&closest, manifold::points(&mine, &theirs, &buffer, &closest)))
            })
        });
    }
    let (mut deepest, mut touches) = (None::<(Closest, _)>, 0);
    let _ = near_pieces(a, b, CLEARLY, &mut |mine, theirs| {
        let next = measure(mine, theirs, &mut buffer);
        touches += usize::from(next.gap <= next.touch);
        if next.gap <= next.touch && deepest.is_none_or(|(best, _)| (next.gap, next.names) < (best.gap, best.names)) {
            deepest = Some((next, manifold::points(mine, theirs, &buffer, &next)));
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
