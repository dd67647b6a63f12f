//! Convex pieces that lie across the seams between a shape's parts.
//!
//! A thin wall that comes along a seam only grazes the part on either side, and would cut the shape in two. It cannot
//! graze a bridge. Bridges lie within the shape, so they stop nothing that misses it.

use glam::DVec2;

use super::Shape;
use crate::geometry::exact::hull;
use crate::geometry::tolerance::{MOST_BRIDGED_CORNERS, noise};
use crate::geometry::{Bounds, Pose, max, min, outward, ring_edges};

type Side = (DVec2, DVec2);

/// One for each two polygons among `parts` that share a stretch of an edge.
pub(super) fn bridges(parts: &[Shape]) -> Vec<Shape> {
    let corners = |part: &Shape| -> Vec<DVec2> { part.with_piece(Pose::IDENTITY, |piece| piece.points.to_vec()) };
    let polygons: Vec<Vec<DVec2>> = parts.iter().map(corners).filter(|corners| corners.len() > 2).collect();
    if polygons.iter().map(Vec::len).sum::<usize>() > MOST_BRIDGED_CORNERS {
        return Vec::new();
    }
    let rounding: f64 = noise(Bounds::around(polygons.iter().flatten().copied()).magnitude());
    let pairs = polygons.iter().enumerate().flat_map(|(index, a)| polygons[..index].iter().map(move |b| (a, b)));
    // Only parts that repeat one another have more seams than this.
    pairs.filter_map(|(a, b)| bridge(a, b, rounding)).take(3 * polygons.len()).collect()
}

/// What lies inside every side of both, their seam apart.
fn bridge(a: &[DVec2], b: &[DVec2], rounding: f64) -> Option<Shape> {
    let seam: Side = ring_edges(a).find(|&side| ring_edges(b).any(|other| are_joined(side, other, rounding)))?;
    let sides = ring_edges(a).chain(ring_edges(b)).filter(|&side| !is_in_line(seam, side, rounding));
    let corners: Vec<DVec2> = sides.fold(hull([a, b].concat()), |corners, side| clip(&corners, side, rounding));
    (corners.len() > 2).then(|| Shape::convex(corners)).filter(|bridge| bridge.width() > rounding)
}

fn is_in_line((a, b): Side, (c, d): Side, rounding: f64) -> bool {
    [c, d].iter().all(|&end| outward(b - a).dot(end - a).abs() <= rounding)
}

/// Whether two sides face each other, and touch over some length.
fn are_joined((a, b): Side, (c, d): Side, rounding: f64) -> bool {
    let along = |point: DVec2| -> f64 { (point - a).dot(b - a) };
    min(along(c), along(b)) > max(along(d), 0.0) && is_in_line((a, b), (c, d), rounding)
}

fn clip(corners: &[DVec2], (from, to): Side, rounding: f64) -> Vec<DVec2> {
    let (normal, mut kept): (DVec2, Vec<DVec2>) = (outward(to - from), Vec::new());
    for (a, b) in ring_edges(corners) {
        let [before, after]: [f64; 2] = [a, b].map(|end| normal.dot(end - from));
        if min(before, after) < -rounding && max(before, after) > rounding {
            // An upright side gives its own coordinate, so that stops stay flush.
            kept.push(DVec2::select(from.cmpeq(to), from, a + (b - a) * (before / (before - after))));
        }
        kept.extend((after <= rounding).then_some(b));
    }
    kept
}
