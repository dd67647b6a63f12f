//! The corners of a shape and the flat faces that leave them.

use snug2d::{DVec2, Shape, ShapeView};

/// A vertex, with its neighbours in the order that has the solid on the side of `perp`.
pub struct Corner {
    pub before: DVec2,
    pub at: DVec2,
    pub after: DVec2,
}

impl Corner {
    /// The outward normals of the faces before and after it.
    pub fn normals(&self) -> [DVec2; 2] {
        [self.before - self.at, self.at - self.after].map(|backwards| backwards.normalize_or_zero().perp())
    }

    /// Both ways to see it as a step, if it is convex.
    pub fn steps(&self) -> Option<[Step; 2]> {
        let (back, on) = (self.before - self.at, self.after - self.at);
        let [back_normal, on_normal] = self.normals();
        (on.perp_dot(back) > 0.0).then_some([
            Step { tread: on_normal, riser: back, outward: back_normal },
            Step { tread: back_normal, riser: on, outward: on_normal },
        ])
    }
}

/// A corner seen as the edge of a step.
pub struct Step {
    /// The normal of the face on top.
    pub tread: DVec2,
    /// The other face, from the corner down.
    pub riser: DVec2,
    /// The normal of the riser.
    pub outward: DVec2,
}

/// Curves have no corners. A polyline is walked there and back, so that it has both its sides.
pub fn corners(shape: &Shape, offset: DVec2) -> Vec<Corner> {
    let mut ring = match shape.view() {
        ShapeView::Rect(rect) => vec![rect.min, rect.max.with_y(rect.min.y), rect.max, rect.min.with_y(rect.max.y)],
        ShapeView::Polygon(points) => points.to_vec(),
        ShapeView::Segment(a, b) => vec![a, b],
        ShapeView::Polyline(points) => points.iter().chain(points.iter().skip(1).rev().skip(1)).copied().collect(),
        ShapeView::Compound(parts) => return parts.iter().flat_map(|part| corners(part, offset)).collect(),
        _ => return Vec::new(),
    };
    let count = ring.len();
    if (0..count).map(|index| ring[index].perp_dot(ring[(index + 1) % count])).sum::<f64>() < 0.0 {
        ring.reverse();
    }
    let vertex = |index| ring[index % count] + offset;
    (0..count).map(|index| Corner { before: vertex(index), at: vertex(index + 1), after: vertex(index + 2) }).collect()
}
