//! The fast path for two sharp pieces of few corners: every edge against every corner, in SIMD, with no branches.
//!
//! It works in `f32`, so it only finds the answer when that is clear. Whatever is reported is then worked out exactly.

use glam::{DVec2, Vec2};
use wide::f32x8;

use super::quick::relative;
use crate::geometry::Pose;
use crate::geometry::tolerance::CLEARLY;
use crate::shape::Piece;

const LANES: usize = 8;
/// Covers the rounding of the test, as a share of the size of the coordinates.
const ROUNDING: f32 = 4e-6;

/// A ring in lanes. Past its end the last corner repeats, with edges of no length.
struct Lanes {
    x: [f32; LANES],
    y: [f32; LANES],
    /// Each edge comes from the corner before, and ends at the corner in its lane.
    edge_x: f32x8,
    edge_y: f32x8,
}

impl Lanes {
    #[inline(always)]
    fn new(points: &[DVec2]) -> Self {
        let last: usize = points.len() - 1;
        let (mut corners, mut edges): ([Vec2; LANES], [Vec2; LANES]) = ([Vec2::ZERO; LANES], [Vec2::ZERO; LANES]);
        let mut before: DVec2 = points[last];
        for lane in 0..LANES {
            let point: DVec2 = points[lane.min(last)];
            (corners[lane], edges[lane], before) = (point.as_vec2(), (point - before).as_vec2(), point);
        }
        let (edge_x, edge_y): (f32x8, f32x8) = (edges.map(|edge| edge.x).into(), edges.map(|edge| edge.y).into());
        Self { x: corners.map(|corner| corner.x), y: corners.map(|corner| corner.y), edge_x, edge_y }
    }

    /// How far `other` reaches behind each edge. The edges of no length come out as NaN.
    #[inline(always)]
    fn depths(&self, other: &Self, pose_in_other: &Pose) -> f32x8 {
        let (rotation, offset): (Vec2, Vec2) = (pose_in_other.rotation.as_vec2(), pose_in_other.at.as_vec2());
        let turned = |x: f32x8, y: f32x8| -> (f32x8, f32x8) {
            (x * rotation.x - y * rotation.y, x * rotation.y + y * rotation.x)
        };
        let ((x, y), (edge_x, edge_y)) = (turned(self.x.into(), self.y.into()), turned(self.edge_x, self.edge_y));
        let reach = |lane: usize| -> f32x8 { edge_x * other.y[lane] - edge_y * other.x[lane] };
        let furthest: f32x8 = (1..LANES).fold(reach(0), |furthest, lane| furthest.fast_max(reach(lane)));
        (furthest - (edge_x * (y + offset.y) - edge_y * (x + offset.x))) / (edge_x * edge_x + edge_y * edge_y).sqrt()
    }

    #[inline(always)]
    fn extent(&self) -> f32x8 {
        f32x8::from(self.x).abs() + f32x8::from(self.y).abs()
    }
}

/// How deep two pieces overlap along the normal of each edge of the first, and of the second.
pub(super) struct Depths {
    depths: [f32x8; 2],
    margin: f32x8,
}

impl Depths {
    #[inline(always)]
    pub fn of(a: &Piece<'_>, b: &Piece<'_>) -> Option<Self> {
        let fits = |piece: &Piece<'_>| -> bool { (2..=LANES).contains(&piece.points.len()) };
        if !(fits(a) & fits(b) & (a.radius + b.radius == 0.0)) {
            return None;
        }
        let (mine, theirs, pose): (Lanes, Lanes, Pose) =
            (Lanes::new(a.points), Lanes::new(b.points), relative(&b.pose, &a.pose));
        let size: f32 = (mine.extent() + theirs.extent()).reduce_add() + pose.at.abs().element_sum() as f32;
        let depths: [f32x8; 2] = [mine.depths(&theirs, &pose), theirs.depths(&mine, &relative(&a.pose, &b.pose))];
        // An edge whose length underflows would be overlooked.
        let is_sound = |lanes: &Lanes, piece: &Piece<'_>| -> bool {
            (lanes.edge_x.abs() + lanes.edge_y.abs()).simd_gt(f32x8::splat(1e-15)).to_bitmask()
                == (1 << piece.points.len()) - 1
        };
        (is_sound(&mine, a) & is_sound(&theirs, b))
            .then(|| Self { depths, margin: f32x8::splat(size * ROUNDING + CLEARLY as f32) })
    }

    #[inline(always)]
    fn lanes_below(&self, level: f32x8) -> u32 {
        self.depths[0].simd_le(level).to_bitmask() | (self.depths[1].simd_le(level).to_bitmask() << LANES)
    }

    /// Whether they overlap, if that is clear.
    #[inline(always)]
    pub fn verdict(&self) -> Option<bool> {
        let (apart, overlap): (bool, bool) = (self.lanes_below(-self.margin) != 0, self.lanes_below(self.margin) == 0);
        (apart | overlap).then_some(overlap)
    }

    /// The edge that is clearly the shallowest: whether it is the second piece's, and the corner at which it ends.
    #[inline(always)]
    pub fn shallowest(&self) -> Option<(bool, usize)> {
        let lesser = |least: f32, depth: &f32| -> f32 { if *depth < least { *depth } else { least } };
        let least: f32 = self.depths.map(f32x8::to_array).as_flattened().iter().fold(f32::INFINITY, lesser);
        let lanes: u32 = self.lanes_below(self.margin * 2.0 + least);
        let lane: usize = lanes.trailing_zeros() as usize;
        lanes.is_power_of_two().then_some((lane >= LANES, lane % LANES))
    }
}
