//! Fills a polygon that crosses itself, which editors allow and shapes do not.

use snug2d::pair::{self, Crossing};
use snug2d::{DVec2, Shape};

/// The search is quadratic. A longer outline stays a wall with no inside.
const MAX_POINTS: usize = 4096;

/// Walks the outline, and cuts off a loop wherever it runs into its own trail.
pub fn loops(points: &[DVec2]) -> snug2d::Result<Vec<Shape>> {
    if points.len() > MAX_POINTS {
        return Ok(vec![wall(points)?]);
    }
    let mut shapes = Vec::new();
    let mut trail = vec![points[0]];
    for &next in points[1..].iter().chain(&points[..1]) {
        while let Some((edge, at)) = first_crossing(&trail, next)? {
            let mut ring = trail.split_off(edge + 1);
            ring.push(at);
            shapes.push(filled(&ring)?);
            if trail[edge] != at {
                trail.push(at);
            }
        }
        if trail.last() != Some(&next) {
            trail.push(next);
        }
    }
    if trail.len() > 1 {
        shapes.push(filled(&trail)?);
    }
    Ok(shapes)
}

/// The edge of the trail, other than its last, that the step to `next` meets first, and where.
fn first_crossing(trail: &[DVec2], next: DVec2) -> snug2d::Result<Option<(usize, DVec2)>> {
    let (&from, before) = trail.split_last().unwrap_or((&next, &[]));
    let mut first = None;
    for (edge, ends) in before.windows(2).enumerate() {
        if let Some(Crossing::Point(at)) = pair::crossing([from, next], [ends[0], ends[1]])?
            && first.is_none_or(|(_, best)| from.distance_squared(at) < from.distance_squared(best))
        {
            first = Some((edge, at));
        }
    }
    Ok(first)
}

/// A loop that rounding has left tangled still blocks, as a wall.
fn filled(ring: &[DVec2]) -> snug2d::Result<Shape> {
    Shape::polygon(ring.iter().copied()).or_else(|_| wall(ring))
}

fn wall(ring: &[DVec2]) -> snug2d::Result<Shape> {
    Shape::polyline(ring.iter().chain(&ring[..1]).copied())
}
