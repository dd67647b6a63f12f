//! The fast paths for contacts. Each gives up where rounding would decide, and leaves that to the kernel.

use std::hint::select_unpredictable;

use glam::DVec2;

use super::Overlap;
use crate::geometry::tolerance::{NEARLY_SQUARE, NOISE, TOUCH};
use crate::geometry::{Bounds, Pose, clamp, length, min, outward, where_less};
use crate::kernel::corners::Depths;
use crate::kernel::quick::{Axes, are_upright, box_axes};
use crate::shape::{Kind, Piece, Placed};

/// The fast paths, for two circles or two boxes that are not turned, and clearly overlap.
#[inline(always)]
pub(super) fn plain_contact(a: &Placed<'_>, b: &Placed<'_>) -> Option<Overlap> {
    match (&a.shape.0, &b.shape.0) {
        (&Kind::Circle { center: p, radius: r }, &Kind::Circle { center: q, radius: s }) => {
            let center = b.pose.at + q;
            let away = a.pose.at + p - center;
            let apart = length(away);
            let (depth, normal) = (r + s - apart, away / apart + 0.0);
            (apart > NOISE).then(|| Overlap { depth, normal, points: [center + normal * (s - depth / 2.0); 2] })
        }
        (Kind::Rect(p), Kind::Rect(q)) if are_upright(a, b) => {
            let (p, q) = (p.shifted(a.pose.at), q.shifted(b.pose.at));
            let (back, forth) = (p.max - q.min, q.max - p.min);
            let depths = back.min(forth);
            // Ties go to y, and backwards.
            let on_axis = |then, otherwise| on_lesser_axis(depths, then, otherwise);
            let middle = where_less(forth, back, p.min + q.max, p.max + q.min) / 2.0;
            let normal = on_axis(where_less(forth, back, DVec2::ONE, DVec2::NEG_ONE), DVec2::ZERO);
            let points = [on_axis(middle, p.min.max(q.min)), on_axis(middle, p.max.min(q.max))];
            Some(Overlap { depth: depths.min_element(), normal, points })
        }
        _ => None,
    }
}

/// `then` on the axis on which `keys` is less, y if on neither, and `otherwise` on the other.
#[inline(always)]
fn on_lesser_axis(keys: DVec2, then: DVec2, otherwise: DVec2) -> DVec2 {
    where_less(
        DVec2::splat(keys.x),
        DVec2::splat(keys.y),
        DVec2::new(then.x, otherwise.y),
        DVec2::new(otherwise.x, then.y),
    )
}

/// For two boxes, or two segments that are not turned, that clearly overlap.
#[inline(always)]
pub(super) fn boxes_or_segments(a: &Placed<'_>, b: &Placed<'_>) -> Option<Overlap> {
    let poses = [&a.pose, &b.pose];
    let (side, wall, wedge) = match (&a.shape.0, &b.shape.0) {
        (Kind::Rect(p), Kind::Rect(q)) => {
            let axes = box_axes(*p, *q, &a.pose.relative(&b.pose));
            let side = usize::from(axes[1].gaps.max_element() > axes[0].gaps.max_element());
            let (Axes { gaps, between }, frame, other) = (axes[side], [p, q][side], [q, p][side]);
            let normal = on_lesser_axis(-gaps, DVec2::ONE.copysign(between), DVec2::ZERO);
            let corner = |bounds: &Bounds, towards| where_less(DVec2::ZERO, towards, bounds.max, bounds.min);
            let (start, span) = (corner(frame, normal - normal.perp()), frame.size().dot(normal.perp().abs()));
            let wall = Wall { start: poses[side].turn(start), normal: poses[side].turn(normal), span };
            let facing = poses[1 - side].unturn(wall.normal);
            let (tip, far) = (corner(other, -facing), corner(other, facing));
            (side, wall, Wedge { tip, ends: [DVec2::new(far.x, tip.y), DVec2::new(tip.x, far.y)] })
        }
        (Kind::Capsule { ends: p, .. }, Kind::Capsule { ends: q, .. }) => {
            let ways = [crossing(p, q, b.pose.at - a.pose.at), crossing(q, p, a.pose.at - b.pose.at)];
            let side = usize::from(ways[1].0 < ways[0].0);
            (side, ways[side].1, ways[side].2)
        }
        _ => return None,
    };
    wall.meet(poses[side].at, &wedge, poses[1 - side], side)
}

/// The shorter way for one segment back across another's line, and how far that is.
#[inline(always)]
fn crossing(&[a, b]: &[DVec2; 2], other: &[DVec2; 2], offset: DVec2) -> (f64, Wall, Wedge) {
    let wall = Wall::between(a, b);
    let heights = DVec2::new(wall.normal.dot(other[0] + offset - a), wall.normal.dot(other[1] + offset - a));
    let nearer = usize::from(heights.y.abs() < heights.x.abs());
    let facing_the_far_end =
        |then, otherwise| where_less(DVec2::ZERO, DVec2::splat(heights.element_sum()), then, otherwise);
    let (start, normal) = (facing_the_far_end(a, b), facing_the_far_end(wall.normal, -wall.normal));
    (
        heights.abs().min_element(),
        Wall { start, normal, ..wall },
        Wedge { tip: other[nearer], ends: [other[1 - nearer]; 2] },
    )
}

/// For sharp pieces of few corners, if the answer is clear.
#[inline]
pub(super) fn sharp_contact(a: &Piece<'_>, b: &Piece<'_>) -> Option<Option<Overlap>> {
    let depths = Depths::of(a, b)?;
    if !depths.verdict()? {
        return Some(None);
    }
    let (side, corner) = depths.shallowest()?;
    let (frame, other) = ([a, b][side], [b, a][side]);
    let before = |index, points: &[DVec2]| points[if index == 0 { points.len() } else { index } - 1];
    let Wall { start, normal, span } = Wall::between(before(corner, frame.points), frame.points[corner]);
    let wall = Wall { start: frame.pose.turn(start), normal: frame.pose.turn(normal), span };
    let (facing, last) = (other.pose.unturn(wall.normal), other.points.len() - 1);
    // A fixed count needs no branch.
    let (mut least, mut lowest) = (f64::INFINITY, 0);
    for index in 0..8 {
        let height = facing.dot(other.points[index.min(last)]);
        (least, lowest) = (min(height, least), select_unpredictable(height < least, index, lowest));
    }
    let ends = [before(lowest, other.points), other.points[if lowest == last { 0 } else { lowest + 1 }]];
    wall.meet(frame.pose.at, &Wedge { tip: other.points[lowest], ends }, &other.pose, side).map(Some)
}

/// The edge by which one shape has gone into another: turned, but not shifted.
#[derive(Clone, Copy)]
struct Wall {
    start: DVec2,
    normal: DVec2,
    span: f64,
}

/// The corner that is deepest behind a wall, and the far ends of its two edges, in its shape's own coordinates.
#[derive(Clone, Copy)]
struct Wedge {
    tip: DVec2,
    ends: [DVec2; 2],
}

impl Wall {
    #[inline(always)]
    fn between(start: DVec2, end: DVec2) -> Self {
        Self { start, normal: outward(end - start), span: length(end - start) }
    }

    /// The wall's shape stands `at`, and is the first of the pair if `side` is 0. `None` if the edges that meet are all
    /// but parallel or square.
    #[inline(always)]
    fn meet(&self, at: DVec2, wedge: &Wedge, pose: &Pose, side: usize) -> Option<Overlap> {
        let &Self { start, normal, span } = self;
        // Places along the wall from its start, and heights above it.
        let (facing, offset) = (pose.unturn(normal), pose.at - at - start);
        let seen = |vector| DVec2::new(facing.perp_dot(vector), facing.dot(vector));
        let tip = seen(wedge.tip) + DVec2::new(normal.perp_dot(offset), normal.dot(offset));
        let edges = [seen(wedge.ends[0] - wedge.tip), seen(wedge.ends[1] - wedge.tip)];
        let flatness = |edge: usize| edges[edge].x.abs() * edges[1 - edge].y;
        let edge = where_less(DVec2::splat(flatness(0)), DVec2::splat(flatness(1)), edges[1], edges[0]);
        if min(edge.x.abs(), edge.y) <= NEARLY_SQUARE * (edge.x.abs() + edge.y) {
            return None;
        }
        let reached = clamp(tip.x + edge.x, 0.0, span);
        let second = DVec2::new(reached, tip.y + edge.y * ((reached - tip.x) / edge.x));
        let midway = |point: DVec2| at + start + normal.perp() * point.x + normal * (point.y / 2.0);
        let points =
            [midway(tip), midway(where_less(DVec2::splat(TOUCH * NOISE), DVec2::splat(second.y), tip, second))];
        Some(Overlap { depth: -tip.y, normal: normal * [-1.0, 1.0][side] + 0.0, points })
    }
}
