//! Shortcuts for yes or no. Each answers only when the shapes are clearly apart or clearly overlap, and leaves every
//! close call to the kernel.

use glam::DVec2;

use crate::geometry::tolerance::CLEARLY;
use crate::geometry::{Bounds, Pose, max, min, nearest_share, ring_edges};
use crate::shape::{Kind, Piece, Placed};

/// Testing every corner against every edge beats the kernel up to about this many corners in all.
const MOST_CORNERS: usize = 24;

/// Whether two shapes overlap, if that is clear.
#[inline(always)]
pub(super) fn shapes(a: &Placed<'_>, b: &Placed<'_>) -> Option<bool> {
    match (&a.shape.0, &b.shape.0) {
        (&Kind::Circle { center: p, radius: r }, &Kind::Circle { center: q, radius: s }) => {
            within((a.pose.to_world(p) - b.pose.to_world(q)).length_squared(), r + s)
        }
        (Kind::Rect(p), Kind::Rect(q)) if a.pose.is_upright() & b.pose.is_upright() => {
            verdict(p.shifted(a.pose.at).gaps(q.shifted(b.pose.at)).max_element())
        }
        _ => other_shapes(a, b),
    }
}

fn other_shapes(a: &Placed<'_>, b: &Placed<'_>) -> Option<bool> {
    match (&a.shape.0, &b.shape.0) {
        (Kind::Rect(p), Kind::Rect(q)) => verdict(box_gap(*p, *q, &relative(&a.pose, &b.pose))),
        (&Kind::Circle { center, radius }, Kind::Rect(bounds)) => {
            disc_and_box(b.pose.to_local(a.pose.to_world(center)), radius, *bounds)
        }
        (Kind::Rect(bounds), &Kind::Circle { center, radius }) => {
            disc_and_box(a.pose.to_local(b.pose.to_world(center)), radius, *bounds)
        }
        (Kind::Capsule { ends: p, radius: 0.0 }, Kind::Capsule { ends: q, radius: 0.0 }) => {
            segments(p.map(|end| a.pose.to_world(end)), q.map(|end| b.pose.to_world(end)))
        }
        (Kind::Convex { reach: r, .. }, Kind::Convex { reach: s, .. })
            if within((a.pose.at - b.pose.at).length_squared(), r + s) == Some(false) =>
        {
            Some(false)
        }
        _ if a.shape.is_convex() && b.shape.is_convex() => {
            a.shape.with_piece(a.pose, |mine| b.shape.with_piece(b.pose, |theirs| pieces(&mine, &theirs)))
        }
        _ => None,
    }
}

/// Whether two pieces overlap, if that is clear.
#[inline]
pub(super) fn pieces(a: &Piece<'_>, b: &Piece<'_>) -> Option<bool> {
    let (few, many): (&Piece<'_>, &Piece<'_>) = if a.points.len() < b.points.len() { (a, b) } else { (b, a) };
    if let [center] = few.points {
        return disc_and_ring(many.pose.to_local(few.pose.to_world(*center)), a.radius + b.radius, many.points);
    }
    if a.points.len() + b.points.len() > MOST_CORNERS {
        return None;
    }
    let sign: f64 = separation(few, many, a.radius + b.radius);
    let sign: f64 = if sign > 0.0 { sign } else { max(sign, separation(many, few, a.radius + b.radius)) };
    (sign != 0.0).then_some(sign < 0.0)
}

#[inline(always)]
fn verdict(gap: f64) -> Option<bool> {
    (gap.abs() > CLEARLY).then_some(gap < 0.0)
}

/// Whether a distance, given by its square, is less than `reach`.
#[inline(always)]
fn within(squared: f64, reach: f64) -> Option<bool> {
    let excess: f64 = squared - reach * reach;
    (excess.abs() > CLEARLY * (2.0 * reach + CLEARLY)).then_some(excess < 0.0)
}

/// Where `other` stands in `frame`'s coordinates.
#[inline]
pub(super) fn relative(frame: &Pose, other: &Pose) -> Pose {
    Pose { at: frame.to_local(other.at), rotation: frame.unturn(other.rotation) }
}

/// The greatest gap along the four sides' normals.
#[inline]
fn box_gap(a: Bounds, b: Bounds, pose_of_b: &Pose) -> f64 {
    let (half_a, half_b): (DVec2, DVec2) = (a.size() * 0.5, b.size() * 0.5);
    let between: DVec2 = pose_of_b.to_world(b.center()) - a.center();
    let gaps_a: DVec2 = between.abs() - half_a - pose_of_b.spread(half_b);
    let gaps_b: DVec2 = pose_of_b.unturn(between).abs() - half_b - pose_of_b.spread(half_a);
    gaps_a.max(gaps_b).max_element()
}

#[inline]
fn disc_and_box(center: DVec2, radius: f64, bounds: Bounds) -> Option<bool> {
    let gaps: DVec2 = bounds.gaps(Bounds::at(center));
    within(gaps.max(DVec2::ZERO).length_squared(), radius).or_else(|| (gaps.max_element() < -CLEARLY).then_some(true))
}

fn disc_and_ring(center: DVec2, radius: f64, ring: &[DVec2]) -> Option<bool> {
    let (mut inside, mut squared): (bool, f64) = (ring.len() > 2, f64::INFINITY);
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

#[inline]
fn segments([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<bool> {
    // How far the nearer end is from the other's line: negative if the ends are on opposite sides.
    let gap = |from: DVec2, edge: DVec2, p: DVec2, q: DVec2| -> (f64, f64) {
        let (s, t): (f64, f64) = (edge.perp_dot(p - from), edge.perp_dot(q - from));
        (max(min(s, t), -max(s, t)), CLEARLY * edge.abs().element_sum())
    };
    let ((first, first_margin), (second, second_margin)) = (gap(a, b - a, c, d), gap(c, d - c, a, b));
    let crosses: bool = (first < -first_margin) & (second < -second_margin);
    (crosses | (first > first_margin) | (second > second_margin)).then_some(crosses)
}

/// Positive if an edge of `frame` clearly separates the two, negative if `other`'s core is clearly behind every edge.
#[inline]
fn separation(frame: &Piece<'_>, other: &Piece<'_>, radius: f64) -> f64 {
    let pose: Pose = relative(&other.pose, &frame.pose);
    let mut all_behind: bool = true;
    for (a, b) in ring_edges(frame.points) {
        let (start, edge): (DVec2, DVec2) = (pose.to_world(a), pose.turn(b - a));
        let depth: f64 =
            other.points.iter().fold(f64::NEG_INFINITY, |most, &point| max(most, edge.perp_dot(point - start)));
        let span: f64 = edge.abs().element_sum();
        if depth < -(CLEARLY + radius) * span {
            return 1.0;
        }
        all_behind &= depth > CLEARLY * span;
    }
    if all_behind { -1.0 } else { 0.0 }
}
