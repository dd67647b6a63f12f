//! The top of an obstacle that has a steep side.

use glam::DVec2;

use crate::geometry::tolerance::{NARROWEST_TREAD, ONE_SURFACE, UPWARD};
use crate::kernel::Face;
use crate::neighbourhood::{Neighbourhood, Touch};
use crate::report::Hit;

/// Where the side of an obstacle ends, and its top begins.
pub(super) struct Ledge {
    /// The obstacle's own point.
    pub point: DVec2,
    /// How far the side reaches down from there.
    pub height: f64,
    /// Across `up`, from the side towards the top.
    pub inwards: DVec2,
}

/// The furthest place in a direction that the mover reaches by following a face. An arc is followed right round, since
/// where it ends depends on how the level is built.
#[inline(always)]
pub(super) fn summit(face: &Face, direction: DVec2) -> DVec2 {
    if face.is_flat() { face.support(direction) } else { face.start + direction * face.size }
}

impl Ledge {
    /// The ledge above a face that is too steep to walk on.
    pub fn above(touch: &Touch, near: &Neighbourhood<'_>) -> Self {
        let (face, up) = (near.face(touch), near.up);
        let inwards = if touch.normal.dot(up.perp()) < 0.0 { up.perp() } else { -up.perp() };
        let side = face.normal.perp() * face.their_length;
        let top = if up.dot(side) > 0.0 { face.theirs + side } else { face.theirs };
        let height = up.dot(side).abs() + face.their_radius * (1.0 - up.dot(touch.normal));
        Self { point: top + up * face.their_radius, height, inwards }
    }

    /// Where the mover is when its sole is just past the ledge.
    pub fn beyond(&self, near: &Neighbourhood<'_>) -> DVec2 {
        self.point - sole(near, self.inwards) + self.inwards * (2.0 * near.margin())
    }

    /// What stands in the way just above its top.
    pub fn above_tread(&self, near: &Neighbourhood<'_>) -> Option<Hit> {
        let from = self.point + (near.up - self.inwards) * near.margin();
        near.probe(from, self.inwards * ((1.0 + NARROWEST_TREAD) * near.margin()), true)
    }

    /// Whether a slanted side with this normal goes on more than `height` below it, as one body or as several.
    pub fn side_goes_on(&self, normal: DVec2, height: f64, near: &Neighbourhood<'_>) -> bool {
        let (down, margin) = (normal.perp() / -normal.perp_dot(near.up), near.margin());
        near.probe(self.point + down * (height + margin) + normal * margin, normal * (-2.0 * margin), true)
            .is_some_and(|hit| !hit.inside && hit.normal.dot(normal) > ONE_SURFACE)
    }

    /// The surface at its foot, at most `height` below it.
    pub fn foot(&self, height: f64, near: &Neighbourhood<'_>) -> Option<Hit> {
        near.probe(self.point - self.inwards * near.margin(), near.up * -height, true)
    }
}

/// The mover's lowest point, relative to its position. Of a flat sole, the end that is `ahead`.
pub(super) fn sole(near: &Neighbourhood<'_>, ahead: DVec2) -> DVec2 {
    let (placed, lean) = (near.mover.placed, ahead * UPWARD - near.up);
    let mut lowest = None::<DVec2>;
    for part in placed.shape.parts() {
        part.with_piece(placed.pose, |piece| {
            for point in piece.points.iter().map(|&point| placed.pose.turn(point) - near.up * piece.radius) {
                lowest = lowest.filter(|&lowest| lean.dot(lowest - point) >= 0.0).or(Some(point));
            }
        });
    }
    lowest.unwrap_or_default()
}
