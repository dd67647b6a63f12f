//! Questions that a sign decides, answered with exact signs: Shewchuk's adaptive predicates (1997), from `robust`.

use glam::DVec2;

use super::{clamp, max, min, outward, ring_edges};
use crate::order::sort_by;

/// Positive if `a`, `b`, `c` turn from +x towards +y, and zero only if they are exactly in line.
#[inline]
pub(crate) fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let coordinate = |point: DVec2| robust::Coord { x: point.x, y: point.y };
    robust::orient2d(coordinate(a), coordinate(b), coordinate(c))
}

pub(crate) fn opposite(a: f64, b: f64) -> bool {
    (a < 0.0 && b > 0.0) || (a > 0.0 && b < 0.0)
}

/// Where two segments cross, if each has the other's ends strictly on opposite sides.
pub(crate) fn proper_crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<DVec2> {
    let (side_a, side_b) = (turn(c, d, a), turn(c, d, b));
    (opposite(side_a, side_b) && opposite(turn(a, b, c), turn(a, b, d)))
        .then(|| a + (b - a) * clamp(side_a / (side_a - side_b), 0.0, 1.0))
}

pub(crate) fn reading_order(a: &DVec2, b: &DVec2) -> std::cmp::Ordering {
    a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x))
}

/// The corners of the convex hull, from the first in reading order, turning from +x towards +y, by Andrew's
/// monotone chain.
pub(crate) fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    sort_by(&mut points, reading_order);
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut corners = Vec::with_capacity(points.len() + 1);
    for _ in 0..2 {
        let kept = corners.len();
        for &point in &points {
            while matches!(corners[kept..], [.., a, b] if turn(a, b, point) <= 0.0) {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    corners
}

/// The narrowest width of a hull, by rotating calipers.
pub(crate) fn width(hull: &[DVec2]) -> f64 {
    if hull.len() < 3 {
        return 0.0;
    }
    let mut far = 0;
    ring_edges(hull).fold(f64::INFINITY, |narrowest, (a, b)| {
        let normal = outward(b - a);
        let depth = |index| normal.dot(a - hull[index % hull.len()]);
        // Only the first search can start among vertices that rounding shows level with the edge.
        if narrowest.is_infinite() {
            far = (0..hull.len()).fold(0, |best, index| if depth(index) > depth(best) { index } else { best });
        }
        let last = far + hull.len();
        while far < last && normal.dot(hull[(far + 1) % hull.len()] - hull[far % hull.len()]) < 0.0 {
            far += 1;
        }
        min(narrowest, max(depth(far), 0.0))
    })
}

/// The centre of area of a hull, or the middle of one that has none. It is at least a third of the width inside.
pub(crate) fn centroid(hull: &[DVec2]) -> DVec2 {
    let fan = ring_edges(hull).map(|(a, b)| (turn(hull[0], a, b), (a - hull[0]) + (b - hull[0])));
    let (area, sum) = fan.fold((0.0, DVec2::ZERO), |(area, sum), (own, middle)| (area + own, sum + middle * own));
    if area > 0.0 { hull[0] + sum / (3.0 * area) } else { (hull[0] + hull[hull.len() / 2]) / 2.0 }
}
