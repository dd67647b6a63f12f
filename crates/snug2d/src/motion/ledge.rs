//! The top of an obstacle that has a steep side.

use glam::DVec2;

use super::Footing;
use crate::kernel::{Edge, Face, Field, Region};

/// A tread is at least this many margins deep: a fortieth of the walker's width.
const NARROWEST_TREAD: f64 = 6.0;

/// Where the side of an obstacle ends, and its top begins.
pub(super) struct Brink {
    /// Where the mover is when it has got up there.
    pub place: DVec2,
    /// The obstacle's own point.
    pub point: DVec2,
    /// Across `up`, from the side towards the top.
    pub inwards: DVec2,
}

impl Brink {
    /// The brink above a face that is too steep to walk on.
    pub fn above(face: &Face, field: &Field<'_>, footing: Footing<'_>) -> Self {
        let (region, up): (Region<'_>, DVec2) = (field.region(face.obstacle), field.up);
        let inwards: DVec2 = if face.normal.dot(up.perp()) < 0.0 { up.perp() } else { -up.perp() };
        let treads = region
            .edges
            .windows(2)
            .filter(|ends| footing.is_gentle(field, ends[0].normal) && ends[0].normal.dot(inwards) < 0.0);
        // Of two corners that are level but for rounding, the nearer.
        let lean: DVec2 = up - inwards * 1e-6;
        let higher = |a: &Edge, b: &Edge| -> bool { lean.dot(a.start - b.start) > 0.0 };
        let top: &Edge = region.edges.iter().fold(&region.edges[0], |a, b| if higher(b, a) { b } else { a });
        let corner: &Edge = treads.flatten().fold(top, |a, b| if inwards.dot(b.start - a.start) < 0.0 { b } else { a });
        Self { place: corner.start + up * region.radius, point: corner.theirs + up * region.their_radius, inwards }
    }

    /// Where the mover is when it is just past the brink.
    pub fn beyond(&self, field: &Field<'_>) -> DVec2 {
        self.place + self.inwards * (2.0 * field.margin())
    }

    /// Whether there is a top indeed. A wall or a steep slope of many pieces has brinks too, but goes on above them.
    pub fn has_tread(&self, field: &Field<'_>, footing: Footing<'_>) -> bool {
        let from: DVec2 = self.point + (field.up - self.inwards) * field.margin();
        field
            .probe(from, self.inwards * ((1.0 + NARROWEST_TREAD) * field.margin()))
            .is_none_or(|hit| !hit.inside && footing.is_gentle(field, hit.normal))
    }

    /// Whether there is ground at its foot, at most `height` below it.
    pub fn rises_at_most(&self, height: f64, field: &Field<'_>, footing: Footing<'_>) -> bool {
        field
            .probe(self.point - self.inwards * field.margin(), field.up * -height)
            .is_some_and(|hit| !hit.inside && footing.is_gentle(field, hit.normal))
    }
}
