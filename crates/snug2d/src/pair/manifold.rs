//! The one or two points at which two convex pieces meet.

use glam::DVec2;

use super::closest::Closest;
use crate::geometry::tolerance::SAME_DIRECTION;
use crate::geometry::{clamp, max, min};
use crate::kernel::{Corner, MinkowskiBuffer};
use crate::shape::Piece;

/// The edge whose normal is nearest to `normal`, and how near, as a cosine.
fn facing(ring: &[Corner], normal: DVec2) -> ([DVec2; 2], f64) {
    let (mut best, mut edge) = (f64::NEG_INFINITY, 0);
    for (index, corner) in ring[..ring.len() - 1].iter().enumerate() {
        let cosine = corner.normal.dot(normal);
        (best, edge) = (max(cosine, best), if cosine > best { index } else { edge });
    }
    ([ring[edge].point, ring[(edge + 1).min(ring.len() - 1)].point], best)
}

/// `buffer` must hold the two pieces' rings. A single point is given twice.
pub(super) fn points(mine: &Piece<'_>, theirs: &Piece<'_>, buffer: &MinkowskiBuffer, closest: &Closest) -> [DVec2; 2] {
    let normal = closest.normal;
    let single = [closest.on_b + normal * (closest.gap / 2.0); 2];
    // The mover's ring is mirrored, so there too the facing edge is the one that follows the normal.
    let ((my_edge, my_cosine), (their_edge, their_cosine)) =
        (facing(&buffer.mine, normal), facing(&buffer.theirs, normal));
    if max(my_cosine, their_cosine) < 1.0 - SAME_DIRECTION || min(my_cosine, their_cosine) <= 0.0 {
        return single;
    }
    let my_edge = my_edge.map(|point| mine.pose.at - point - normal * mine.radius);
    let their_edge = their_edge.map(|point| theirs.pose.at + point + normal * theirs.radius);
    let across = |point| normal.perp_dot(point - single[0]);
    let span = |[a, b]: [DVec2; 2]| [min(across(a), across(b)), max(across(a), across(b))];
    let (my_span, their_span) = (span(my_edge), span(their_edge));
    let shared = [max(my_span[0], their_span[0]), min(my_span[1], their_span[1])];
    if shared[1] - shared[0] <= closest.touch {
        return single;
    }
    let on = |[a, b]: [DVec2; 2], place| a + (b - a) * clamp((place - across(a)) / (across(b) - across(a)), 0.0, 1.0);
    match shared.map(|place| {
        let (my_point, their_point) = (on(my_edge, place), on(their_edge, place));
        (normal.dot(my_point - their_point) <= closest.touch).then_some((my_point + their_point) / 2.0)
    }) {
        [Some(first), Some(second)] => [first, second],
        _ => single,
    }
}
