//! The one or two points at which two convex pieces meet.

use glam::DVec2;

use super::distance::Closest;
use crate::geometry::tolerance::{NOISE, SAME_DIRECTION, TOUCH};
use crate::geometry::{clamp, length, max, min, outward};
use crate::kernel::{Corner, Meeting};
use crate::shape::Piece;

/// The edge whose normal is nearest to `normal`, and how near, as a cosine.
fn facing(ring: &[Corner], normal: DVec2) -> ([DVec2; 2], f64) {
    let (mut best, mut edge): (f64, usize) = (f64::NEG_INFINITY, 0);
    for (index, corner) in ring[..ring.len() - 1].iter().enumerate() {
        let cosine: f64 = corner.normal.dot(normal);
        (best, edge) = (max(cosine, best), if cosine > best { index } else { edge });
    }
    ([ring[edge].point, ring[(edge + 1).min(ring.len() - 1)].point], best)
}

/// `meeting` must hold the two pieces' rings. A single point is given twice.
pub(super) fn points(mine: &Piece<'_>, theirs: &Piece<'_>, meeting: &Meeting, closest: &Closest) -> [DVec2; 2] {
    let normal: DVec2 = closest.normal;
    let single: [DVec2; 2] = [closest.on_b + normal * (closest.gap / 2.0); 2];
    // The mover's ring is mirrored, so there too the facing edge is the one that follows the normal.
    let ((my_edge, my_cosine), (their_edge, their_cosine)) =
        (facing(&meeting.mine, normal), facing(&meeting.theirs, normal));
    if max(my_cosine, their_cosine) < 1.0 - SAME_DIRECTION || min(my_cosine, their_cosine) <= 0.0 {
        return single;
    }
    let my_edge: [DVec2; 2] = my_edge.map(|point| mine.pose.at - point - normal * mine.radius);
    let their_edge: [DVec2; 2] = their_edge.map(|point| theirs.pose.at + point + normal * theirs.radius);
    let across = |point: DVec2| -> f64 { normal.perp_dot(point - single[0]) };
    let span = |[a, b]: [DVec2; 2]| -> [f64; 2] { [min(across(a), across(b)), max(across(a), across(b))] };
    let (my_span, their_span): ([f64; 2], [f64; 2]) = (span(my_edge), span(their_edge));
    let shared: [f64; 2] = [max(my_span[0], their_span[0]), min(my_span[1], their_span[1])];
    if shared[1] - shared[0] <= closest.touch {
        return single;
    }
    let on = |[a, b]: [DVec2; 2], place: f64| -> DVec2 {
        a + (b - a) * clamp((place - across(a)) / (across(b) - across(a)), 0.0, 1.0)
    };
    match shared.map(|place| {
        let (my_point, their_point): (DVec2, DVec2) = (on(my_edge, place), on(their_edge, place));
        (normal.dot(my_point - their_point) <= closest.touch).then_some((my_point + their_point) / 2.0)
    }) {
        [Some(first), Some(second)] => [first, second],
        _ => single,
    }
}

/// The depth, outward normal and points for a sharp piece of at most eight corners that has gone in by the edge of
/// `frame` that ends at `corner`. `None` if the edges that meet are all but parallel or square, where rounding decides.
#[inline]
pub(super) fn on_edge(frame: &Piece<'_>, corner: usize, other: &Piece<'_>) -> Option<(f64, DVec2, [DVec2; 2])> {
    let before =
        |index: usize, points: &[DVec2]| -> DVec2 { points[if index == 0 { points.len() } else { index } - 1] };
    let (start, end): (DVec2, DVec2) = (before(corner, frame.points), frame.points[corner]);
    let normal: DVec2 = frame.pose.turn(outward(end - start));
    // Heights above the edge and places along it, from its start.
    let (start, span): (DVec2, f64) = (frame.pose.turn(start), length(end - start));
    let (local, offset): (DVec2, DVec2) = (other.pose.unturn(normal), other.pose.at - frame.pose.at - start);
    let seen = |point: DVec2| -> DVec2 {
        DVec2::new(local.perp_dot(point) + normal.perp_dot(offset), local.dot(point) + normal.dot(offset))
    };
    let last: usize = other.points.len() - 1;
    let (_, lowest): (f64, usize) = (0..8).map(|index| index.min(last)).fold((f64::INFINITY, 0), |least, index| {
        let height: f64 = local.dot(other.points[index]);
        (min(height, least.0), std::hint::select_unpredictable(height < least.0, index, least.1))
    });
    let tip: DVec2 = seen(other.points[lowest]);
    let sides: [DVec2; 2] = [
        seen(before(lowest, other.points)) - tip,
        seen(other.points[if lowest == last { 0 } else { lowest + 1 }]) - tip,
    ];
    let flatness = |side: usize| -> f64 { sides[side].x.abs() * sides[1 - side].y };
    let side: DVec2 = sides[usize::from(flatness(1) > flatness(0))];
    if min(side.x.abs(), side.y) <= 1e-4 * (side.x.abs() + side.y) {
        return None;
    }
    let reached: f64 = clamp(tip.x + side.x, 0.0, span);
    let second: DVec2 = DVec2::new(reached, tip.y + side.y * ((reached - tip.x) / side.x));
    let midway = |point: DVec2| -> DVec2 { frame.pose.at + start + normal.perp() * point.x + normal * (point.y / 2.0) };
    Some((-tip.y, normal, [midway(tip), midway([tip, second][usize::from(second.y <= TOUCH * NOISE)])]))
}
