//! The fast path for two sharp pieces of few corners: the separating axis test, in SIMD, with no branches.
//!
//! It works in `f32`, so it only finds the answer when that is clear. Whatever is reported is then worked out exactly.

use glam::DVec2;
use wide::f32x4;

use crate::geometry::Pose;
use crate::geometry::tolerance::{CLEARLY, CORNER_ROUNDING, LEAST_EDGE_F32};
use crate::shape::Piece;

const LANES: usize = 4;
const MOST_CORNERS: usize = 2 * LANES;

/// Four corners of a ring, each with the edge that ends at it. Past the ring's end its last corner repeats, with edges
/// of no length.
#[derive(Clone, Copy)]
struct Quad {
    x: f32x4,
    y: f32x4,
    edge_x: f32x4,
    edge_y: f32x4,
}

impl Quad {
    #[inline(always)]
    fn new(points: &[DVec2], first: usize) -> Self {
        let point = |index: usize| points[index.min(points.len() - 1)];
        let [z, a, b, c, d] =
            [point(first.wrapping_sub(1)), point(first), point(first + 1), point(first + 2), point(first + 3)];
        let across = |a: DVec2, b: DVec2, c: DVec2, d: DVec2| {
            (
                [a.x as f32, b.x as f32, c.x as f32, d.x as f32].into(),
                [a.y as f32, b.y as f32, c.y as f32, d.y as f32].into(),
            )
        };
        let ((x, y), (edge_x, edge_y)) = (across(a, b, c, d), across(a - z, b - a, c - b, d - c));
        Self { x, y, edge_x, edge_y }
    }

    /// How far `others` reach behind each edge. The edges of no length come out as NaN.
    #[inline(always)]
    fn depths(&self, others: &[Quad], pose_in_other: &Pose) -> f32x4 {
        let (rotation, offset) = (pose_in_other.rotation.as_vec2(), pose_in_other.at.as_vec2());
        let turned = |x, y| (x * rotation.x - y * rotation.y, x * rotation.y + y * rotation.x);
        let ((x, y), (edge_x, edge_y)) = (turned(self.x, self.y), turned(self.edge_x, self.edge_y));
        let mut furthest = f32x4::splat(f32::NEG_INFINITY);
        for other in others {
            let reach = |lane| edge_x * other.y.as_array()[lane] - edge_y * other.x.as_array()[lane];
            furthest = furthest.fast_max(reach(0).fast_max(reach(1)).fast_max(reach(2).fast_max(reach(3))));
        }
        (furthest - (edge_x * (y + offset.y) - edge_y * (x + offset.x))) / (edge_x * edge_x + edge_y * edge_y).sqrt()
    }
}

/// How deep two pieces overlap along the normal of each edge of the first, and of the second.
pub(crate) struct Depths {
    /// Two for each piece.
    depths: [f32x4; 4],
    least: f32,
    margin: f32,
}

impl Depths {
    #[inline(always)]
    pub fn of(a: &Piece<'_>, b: &Piece<'_>) -> Option<Self> {
        let (fewest, most) = (a.points.len().min(b.points.len()), a.points.len().max(b.points.len()));
        if (fewest < 2) | (most > MOST_CORNERS) | (a.radius + b.radius > 0.0) {
            None
        } else if most <= LANES {
            Self::in_quads::<1>(a, b)
        } else {
            Self::in_quads::<2>(a, b)
        }
    }

    #[inline(always)]
    fn in_quads<const QUADS: usize>(a: &Piece<'_>, b: &Piece<'_>) -> Option<Self> {
        let quads = |points| {
            let first = Quad::new(points, 0);
            [first, if QUADS > 1 { Quad::new(points, LANES) } else { first }]
        };
        let (rings, poses) = ([quads(a.points), quads(b.points)], [b.pose.relative(&a.pose), a.pose.relative(&b.pose)]);
        let mut depths = [f32x4::splat(f32::INFINITY); 4];
        let (mut least, mut size, mut edges) = (depths[0], f32x4::ZERO, 0);
        for side in 0..2 {
            for (index, quad) in rings[side][..QUADS].iter().enumerate() {
                let is_edge = (quad.edge_x.abs() + quad.edge_y.abs()).simd_gt(f32x4::splat(LEAST_EDGE_F32));
                depths[2 * side + index] = is_edge
                    .bitselect(quad.depths(&rings[1 - side][..QUADS], &poses[side]), f32x4::splat(f32::INFINITY));
                (least, size) = (least.fast_min(depths[2 * side + index]), size.fast_max(quad.x.abs() + quad.y.abs()));
                edges |= is_edge.to_bitmask() << (side * MOST_CORNERS + index * LANES);
            }
        }
        let lesser = |a, b| {
            if a < b { a } else { b }
        };
        let [p, q, r, s] = least.to_array();
        let margin =
            (2.0 * size.reduce_add() + poses[0].at.abs().element_sum() as f32) * CORNER_ROUNDING + CLEARLY as f32;
        // An edge whose length underflows would be overlooked.
        let has_all = edges == ((1 << a.points.len()) - 1) | (((1 << b.points.len()) - 1) << MOST_CORNERS);
        has_all.then_some(Self { depths, least: lesser(lesser(p, q), lesser(r, s)), margin })
    }

    /// Whether they overlap, if that is clear.
    #[inline(always)]
    pub fn verdict(&self) -> Option<bool> {
        (self.least.abs() > self.margin).then_some(self.least > 0.0)
    }

    /// The edge that is clearly the shallowest: which piece's it is, and the corner at which it ends.
    #[inline(always)]
    pub fn shallowest(&self) -> Option<(usize, usize)> {
        let level = f32x4::splat(self.least + 2.0 * self.margin);
        let lanes =
            (0..4).fold(0, |lanes, quad| lanes | (self.depths[quad].simd_le(level).to_bitmask() << (quad * LANES)));
        let lane = lanes.trailing_zeros() as usize;
        lanes.is_power_of_two().then_some((lane / MOST_CORNERS % 2, lane % MOST_CORNERS))
    }
}
