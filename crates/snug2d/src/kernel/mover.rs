//! The moving shape, prepared once for all the obstacles that it will meet.

use std::ops::{ControlFlow, Range};

use glam::DVec2;

use super::ring::{self, Corner, Side};
use crate::geometry::tolerance::{MOST_GIVE_SHARE, SLIVER};
use crate::geometry::{Bounds, Pose, exact, length, max, min, unit};
use crate::shape::{Piece, Shape};

#[derive(Clone)]
pub(super) struct Part {
    pub corners: Range<usize>,
    pub radius: f64,
    pub bounds: Bounds,
    pub width: f64,
    pub give: f64,
}

impl Part {
    /// Whether it needs thickening where rounding is this large.
    #[inline]
    pub fn is_thin(&self, noise: f64) -> bool {
        self.width < SLIVER * noise / 4.0
    }
}

#[derive(Default)]
pub(super) struct Mover {
    pub corners: Vec<Corner>,
    /// Those of its shape, and then its bridges.
    pub parts: Vec<Part>,
    bridges: usize,
    /// Relative to its origin.
    pub bounds: Bounds,
    pub give: f64,
}

impl Mover {
    #[inline]
    pub fn load(&mut self, shape: &Shape, rotation: DVec2, give: f64) {
        self.corners.clear();
        self.parts.clear();
        (self.bounds, self.give, self.bridges) = (Bounds::EMPTY, give, 0);
        let pose: Pose = Pose { at: DVec2::ZERO, rotation };
        if shape.tiles().is_some() {
            // Never moved, but measured: the depth of one map in another.
            let _ = shape.pieces_within(&pose, Bounds::ALL, &mut |piece| {
                let points: Vec<DVec2> = piece.points.iter().map(|&point| pose.unturn(piece.pose.at) + point).collect();
                self.add(&Piece::new(&points, piece.radius, pose), exact::width(&points) + 2.0 * piece.radius);
                ControlFlow::Continue(())
            });
        } else {
            shape.parts().iter().for_each(|part| part.with_piece(pose, |piece| self.add(&piece, part.width())));
            if !shape.is_convex() {
                self.add_bridges(shape.bridges(), pose);
            }
        }
    }

    #[inline(never)]
    fn add_bridges(&mut self, bridges: &[Shape], pose: Pose) {
        self.bridges = bridges.len();
        bridges.iter().for_each(|bridge| bridge.with_piece(pose, |piece| self.add(&piece, bridge.width())));
    }

    /// The parts to try against a piece. Only one that is thin enough to pass along a seam needs the bridges.
    #[inline]
    pub fn parts_for(&self, piece: &Piece<'_>, noise: f64) -> &[Part] {
        let is_thin = || -> bool { exact::width(piece.points) + 2.0 * piece.radius <= 4.0 * (self.give + noise) };
        if self.bridges == 0 || is_thin() { &self.parts } else { &self.parts[..self.parts.len() - self.bridges] }
    }

    #[inline]
    fn add(&mut self, piece: &Piece<'_>, width: f64) {
        let first: usize = self.corners.len();
        ring::append(piece, Side::Mover, &mut self.corners);
        let bounds: Bounds = piece.bounds();
        self.bounds = self.bounds.union(bounds);
        let give: f64 = min(self.give, width * MOST_GIVE_SHARE);
        self.parts.push(Part { corners: first..self.corners.len(), radius: piece.radius, bounds, width, give });
    }

    #[inline]
    pub fn ring(&self, part: &Part) -> &[Corner] {
        &self.corners[part.corners.clone()]
    }

    /// Appends the ring of a slim rectangle round a thin part. Corners, unlike a radius, keep the normals that a box has.
    pub fn append_thickened(&self, part: &Part, sliver: f64, ring: &mut Vec<Corner>) {
        let corners: &[Corner] = self.ring(part);
        let furthest = |from: DVec2| -> DVec2 {
            let span = |point: DVec2| -> f64 { (point - from).length_squared() };
            corners.iter().fold(from, |best, corner| if span(corner.point) > span(best) { corner.point } else { best })
        };
        let end: DVec2 = furthest(corners[0].point);
        let span: DVec2 = furthest(end) - end;
        let axis: Pose = Pose { at: DVec2::ZERO, rotation: if length(span) > sliver { unit(span) } else { DVec2::X } };
        let slim: Bounds = Bounds::around(corners.iter().map(|corner| axis.unturn(corner.point))).grown(sliver);
        ring::append(&Piece::new(&slim.corners(), 0.0, axis), Side::Obstacle, ring);
    }

    /// How far it reaches from its origin in a direction.
    pub fn reach(&self, direction: DVec2) -> f64 {
        self.parts.iter().fold(f64::NEG_INFINITY, |most, part| {
            self.ring(part).iter().fold(most, |most, corner| max(most, part.radius - direction.dot(corner.point)))
        })
    }

    /// The longest way across it.
    pub fn diameter(&self) -> f64 {
        // Past this many corners the box's diagonal, at most 42% longer, is not worth improving on.
        const MOST_CORNERS: usize = 256;
        if self.corners.len() > MOST_CORNERS {
            return length(self.bounds.size());
        }
        let discs =
            || self.parts.iter().flat_map(|part| self.ring(part).iter().map(|corner| (corner.point, part.radius)));
        discs().fold(0.0, |most, (a, r)| discs().fold(most, |most, (b, s)| max(most, length(a - b) + r + s)))
    }
}
