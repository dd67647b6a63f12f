//! Shortcuts for yes or no. Each answers only when the shapes are clearly apart or clearly overlap, and leaves every
//! close call to the kernel.

use glam::DVec2;

use super::corners::Depths;
use crate::geometry::tolerance::CLEARLY;
use crate::geometry::{Bounds, Pose, length, max, min, nearest_share, ring_edges};
use crate::shape::{Kind, Piece, Placed, Shape};

/// Whether two boxes overlap, or two circles or segments that are not turned, if that is clear. Small enough for
/// every call site.
#[inline(always)]
pub(crate) fn plain_shapes(a: &Placed<'_>, b: &Placed<'_>) -> Option<bool> {
    let (upright, offset) = (are_upright(a, b), b.pose.at - a.pose.at);
    match (&a.shape.0, &b.shape.0) {
        (&Kind::Circle { center: p, radius: r }, &Kind::Circle { center: q, radius: s }) if upright => {
            within((q + offset - p).length_squared(), r + s)
        }
        (Kind::Rect(p), Kind::Rect(q)) if upright => verdict(p.gaps(q.shifted(offset)).max_element()),
        (Kind::Rect(p), Kind::Rect(q)) => {
            let [mine, theirs] = box_axes(*p, *q, &a.pose.relative(&b.pose));
            verdict(mine.gaps.max(theirs.gaps).max_element())
        }
        (Kind::Capsule { ends: p, radius: r }, Kind::Capsule { ends: q, radius: s }) if upright & (r + s == 0.0) => {
            segments(*p, [q[0] + offset, q[1] + offset])
        }
        _ => None,
    }
}

#[inline(always)]
pub(crate) fn are_upright(a: &Placed<'_>, b: &Placed<'_>) -> bool {
    a.angle.to_bits() | b.angle.to_bits() == 0
}

/// The same for the other convex shapes.
#[inline]
pub(crate) fn other_shapes(a: &Placed<'_>, b: &Placed<'_>) -> Option<bool> {
    let (round, other) = if matches!(a.shape.0, Kind::Circle { .. }) { (a, b) } else { (b, a) };
    if let (&Kind::Circle { center, radius }, Kind::Rect(bounds)) = (&round.shape.0, &other.shape.0) {
        return disc_and_box(other.pose.to_local(round.pose.to_world(center)), radius, *bounds);
    }
    if let Some(overlap) = by_discs(a, b) {
        return Some(overlap);
    }
    let both_convex = a.shape.is_convex() && b.shape.is_convex();
    both_convex
        .then(|| a.shape.with_piece(a.pose, |mine| b.shape.with_piece(b.pose, |theirs| pieces(&mine, &theirs))))?
}

/// How a shape that goes along a path meets another.
pub(crate) enum Passing {
    Apart,
    StartsIn,
    Enters,
}

/// How a convex shape that starts as `mover` meets a convex one on its `path`, if that is clear.
#[inline(always)]
pub(crate) fn passing(mover: &Placed<'_>, path: &[DVec2], other: &Placed<'_>) -> Option<Passing> {
    let (from, to) = (path[0], path[path.len() - 1]);
    let (&Kind::Circle { center, radius }, true) = (&other.shape.0, mover.shape.is_convex()) else {
        let overlaps = |at| convex_shapes(&Placed { pose: mover.pose.moved_to(at), ..*mover }, &{ *other });
        return if overlaps(from)? { Some(Passing::StartsIn) } else { overlaps(to)?.then_some(Passing::Enters) };
    };
    let center = other.pose.to_world(center);
    let (away, own) = from_core(mover.shape, mover.pose.to_local(center));
    if within(away.length_squared(), radius + own)? {
        return Some(Passing::StartsIn);
    }
    // The mover lies wholly behind the plane at its nearest point to a disc, wherever it goes.
    let away = mover.pose.turn(away);
    let (least, nearest) = (away.length_squared(), path.iter().fold(0.0, |most, &at| max(most, away.dot(at - from))));
    if least - nearest > (radius + own + CLEARLY) * least.sqrt() {
        return Some(Passing::Apart);
    }
    reaches(mover.shape, mover.pose.moved_to(to).to_local(center), radius)?.then_some(Passing::Enters)
}

/// The way to a point from a convex shape that has lost its radius, and that radius.
#[inline(always)]
fn from_core(shape: &Shape, point: DVec2) -> (DVec2, f64) {
    match shape.0 {
        Kind::Rect(bounds) => (point - point.max(bounds.min).min(bounds.max), 0.0),
        Kind::Capsule { ends: [a, b], radius } => (point - a.lerp(b, nearest_share(point, a, b)), radius),
        _ => shape.with_piece(Pose::IDENTITY, |piece| (from_ring(point, piece.points), piece.radius)),
    }
}

/// Whether a convex shape overlaps a disc, if that is clear.
#[inline(never)]
fn reaches(shape: &Shape, center: DVec2, radius: f64) -> Option<bool> {
    let (away, own) = from_core(shape, center);
    within(away.length_squared(), radius + own)
}

#[inline(never)]
fn convex_shapes(a: &Placed<'_>, b: &Placed<'_>) -> Option<bool> {
    plain_shapes(a, b).or_else(|| other_shapes(a, b))
}

/// The way to a point from the nearest one of a convex ring: zero if it is inside.
#[inline]
fn from_ring(point: DVec2, ring: &[DVec2]) -> DVec2 {
    // Only an edge that has the point in front of it can be the nearest.
    let facing = ring_edges(ring).filter(|&(a, b)| (b - a).perp_dot(point - a) <= 0.0);
    let ways = facing.map(|(a, b)| point - (a + (b - a) * nearest_share(point, a, b)));
    ways.reduce(|best, next| if next.length_squared() < best.length_squared() { next } else { best })
        .unwrap_or_default()
}

/// Whether two polygons overlap, if their discs make that clear.
#[inline(always)]
pub(crate) fn by_discs(a: &Placed<'_>, b: &Placed<'_>) -> Option<bool> {
    let (Kind::Convex { discs: p, .. }, Kind::Convex { discs: q, .. }) = (&a.shape.0, &b.shape.0) else { return None };
    let apart = length(a.pose.to_world(p.center.as_dvec2()) - b.pose.to_world(q.center.as_dvec2()));
    let overlap = apart + CLEARLY < f64::from(p.inner) + f64::from(q.inner);
    (overlap | (apart - CLEARLY > f64::from(p.outer) + f64::from(q.outer))).then_some(overlap)
}

/// Whether two pieces overlap, if that is clear.
pub(crate) fn pieces(a: &Piece<'_>, b: &Piece<'_>) -> Option<bool> {
    if let Some(depths) = Depths::of(a, b) {
        return depths.verdict();
    }
    let (few, many) = if a.points.len() < b.points.len() { (a, b) } else { (b, a) };
    let [center] = few.points else { return None };
    disc_and_ring(many.pose.to_local(few.pose.to_world(*center)), a.radius + b.radius, many.points)
}

#[inline(always)]
fn verdict(gap: f64) -> Option<bool> {
    (gap.abs() > CLEARLY).then_some(gap < 0.0)
}

/// Whether a distance, given by its square, is less than `reach`.
#[inline(always)]
fn within(squared: f64, reach: f64) -> Option<bool> {
    let excess = squared - reach * reach;
    (excess.abs() > CLEARLY * (2.0 * reach + CLEARLY)).then_some(excess < 0.0)
}

/// Another box, seen along the two axes of one.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub gaps: DVec2,
    /// From this one's centre to the other's.
    pub between: DVec2,
}

#[inline(always)]
pub(crate) fn box_axes(a: Bounds, b: Bounds, pose_of_b: &Pose) -> [Axes; 2] {
    let (half_a, half_b) = (a.size() * 0.5, b.size() * 0.5);
    let between = pose_of_b.to_world(b.center()) - a.center();
    let back = -pose_of_b.unturn(between);
    [
        Axes { gaps: between.abs() - half_a - pose_of_b.spread(half_b), between },
        Axes { gaps: back.abs() - half_b - pose_of_b.spread(half_a), between: back },
    ]
}

#[inline]
fn disc_and_box(center: DVec2, radius: f64, bounds: Bounds) -> Option<bool> {
    let gaps = bounds.gaps(Bounds::at(center));
    within(gaps.max(DVec2::ZERO).length_squared(), radius).or_else(|| (gaps.max_element() < -CLEARLY).then_some(true))
}

fn disc_and_ring(center: DVec2, radius: f64, ring: &[DVec2]) -> Option<bool> {
    let (mut inside, mut squared) = (ring.len() > 2, f64::INFINITY);
    for (a, b) in ring_edges(ring) {
        inside &= (b - a).perp_dot(center - a) > CLEARLY * (b - a).abs().element_sum();
        squared = min(squared, (a + (b - a) * nearest_share(center, a, b) - center).length_squared());
    }
    if inside {
        return Some(true);
    }
    // A centre that is not clearly inside may still be twice `CLEARLY` in.
    within(squared, radius).filter(|&overlap| overlap || squared > 4.0 * CLEARLY * CLEARLY)
}

#[inline(always)]
fn segments([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<bool> {
    // How far the nearer end is from the other's line: negative if the ends are on opposite sides.
    let gap = |from, edge: DVec2, p, q| {
        let (s, t) = (edge.perp_dot(p - from), edge.perp_dot(q - from));
        max(min(s, t), -max(s, t))
    };
    // Each gap carries its own segment's length, so both are scaled by the other's.
    let (first, second) = ((b - a).abs().element_sum(), (d - c).abs().element_sum());
    let widest = max(gap(a, b - a, c, d) * second, gap(c, d - c, a, b) * first);
    (widest.abs() > CLEARLY * first * second).then_some(widest < 0.0)
}
