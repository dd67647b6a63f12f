//! What stops light, as straight edges measured from the eye.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::geometry::tolerance::{CIRCLE_SIDES, FACING, TOUCH, noise};
use crate::geometry::{Pose, length, magnitude, max, min, nearest_share, outward, ring_edges, unit};
use crate::order::sort_by;
use crate::shape::Piece;

/// From the eye, `ends` turn from +x towards +y, by less than half a turn.
#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [DVec2; 2],
    /// It stands for a solid that touches the eye: its directions are dark from the start.
    pub at_eye: bool,
}

#[derive(Default)]
pub struct Edges {
    pub list: Vec<Edge>,
}

impl Edges {
    /// Adds the edge if its ends turn the right way.
    fn add(&mut self, from: DVec2, to: DVec2, at_eye: bool) {
        if from.perp_dot(to) > 0.0 {
            self.list.push(Edge { ends: [from, to], at_eye });
        }
    }

    /// The circle round the eye.
    pub fn add_horizon(&mut self, range: f64) {
        let on = |side| Pose::new(DVec2::ZERO, TAU * (f64::from(side) % CIRCLE_SIDES) / CIRCLE_SIDES).rotation * range;
        (0..CIRCLE_SIDES as u8).for_each(|side| self.add(on(side), on(side + 1), false));
    }

    /// Adds the side of a piece that faces the eye.
    pub fn add_piece(&mut self, piece: &Piece<'_>, eye: DVec2, one_way: Option<DVec2>) {
        let (offset, radius) = (piece.pose.at - eye, piece.radius);
        let touch = TOUCH * noise(max(magnitude(eye), magnitude(piece.pose.at)) + magnitude(piece.points[0]) + radius);
        let seen = |point| offset + piece.pose.turn(point);
        let sides = || ring_edges(piece.points).map(|(from, to)| (seen(from), seen(to)));
        let nearest_on = |(from, to)| from + (to - from) * nearest_share(DVec2::ZERO, from, to);
        let nearer = |a: DVec2, b: DVec2| if b.length_squared() < a.length_squared() { b } else { a };
        let nearest = sides().map(nearest_on).fold(DVec2::INFINITY, nearer);
        let has_core = piece.points.len() > 2;
        let is_in_core = has_core && sides().all(|(from, to)| from.perp_dot(to - from) > 0.0);
        let gap = if is_in_core { -length(nearest) } else { length(nearest) - radius };
        let blocks =
            |normal| one_way.is_none_or(|solid_side| solid_side.dot(normal) > FACING && !piece.is_seam(normal));

        if gap > touch {
            for (from, to) in sides() {
                if from != to {
                    let normal = outward(to - from);
                    if blocks(normal) {
                        self.add(to + normal * radius, from + normal * radius, false);
                    }
                }
                if radius > 0.0 {
                    self.add_arc(to, radius, [(from != to).then_some(to - from), one_way]);
                }
            }
        } else if gap >= -touch {
            let normals = if radius > 2.0 * touch {
                vec![-unit(nearest)]
            } else {
                let touched = sides().filter(|&side| has_core && length(nearest_on(side)) <= touch);
                touched.map(|(from, to)| outward(to - from)).collect()
            };
            if normals.iter().any(|&normal| blocks(normal)) {
                self.add_dark(&normals);
            }
        } else if one_way.is_none() {
            self.add_dark(&[]);
        }
    }

    /// The near side of a circle, where its normal leans towards each of `facings`. Its ends are the true tangent
    /// points, so its shadow is exact.
    fn add_arc(&mut self, center: DVec2, radius: f64, facings: [Option<DVec2>; 2]) {
        let distance = length(center);
        let towards_eye = center * (-radius / distance);
        let half = libm::atan2(max((distance - radius) * (distance + radius), 0.0).sqrt(), radius);
        let (mut low, mut high) = (-half, half);
        for facing in facings.into_iter().flatten() {
            let middle = libm::atan2(towards_eye.perp_dot(facing), towards_eye.dot(facing));
            (low, high) = (max(low, middle - TAU / 4.0), min(high, middle + TAU / 4.0));
        }
        let count = libm::ceil((high - low) * CIRCLE_SIDES / TAU) as u8;
        let on = |side| {
            let angle = high - (high - low) * f64::from(side) / f64::from(count);
            center + Pose::new(DVec2::ZERO, angle).turn(towards_eye)
        };
        (0..count).for_each(|side| self.add(on(side), on(side + 1), false));
    }

    /// Darkens the directions that go behind all the faces with these normals.
    fn add_dark(&mut self, normals: &[DVec2]) {
        let mut corners = vec![DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        corners.extend(normals.iter().flat_map(|normal| [normal.perp(), -normal.perp()]));
        sort_by(&mut corners, |a, b| libm::atan2(a.y, a.x).total_cmp(&libm::atan2(b.y, b.x)));
        for (from, to) in ring_edges(&corners) {
            if normals.iter().all(|normal| normal.dot(from + to) < 0.0) {
                self.add(from, to, true);
            }
        }
    }
}
