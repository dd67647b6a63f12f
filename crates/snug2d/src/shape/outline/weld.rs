//! Joining polygons that abut or meet at a corner, so that no wall can pass between the parts of a mover.
//!
//! No coordinate is changed, as a general union would have to: edges are only split, cancelled and linked anew.

use glam::DVec2;

use super::Chain;
use crate::geometry::tolerance::{MOST_WELDED_CORNERS, WELD, noise};
use crate::geometry::{Bounds, HALF_TURN, Normal, SPIKE, magnitude};
use crate::order::sort_by;

#[derive(Clone, Copy)]
struct HalfEdge {
    start: DVec2,
    normal: Normal,
    /// The vertices at its ends.
    ends: [usize; 2],
}

pub(super) fn weld(polygons: Vec<Chain>) -> Vec<Chain> {
    if polygons.len() < 2 || polygons.iter().map(Vec::len).sum::<usize>() > MOST_WELDED_CORNERS {
        return polygons;
    }
    let Some(mut edges) = split(&polygons) else { return polygons };
    cancel(&mut edges);
    let mut next = link(&edges);
    let mut chains = Vec::new();
    for first in 0..edges.len() {
        let (mut chain, mut index) = (Chain::new(), first);
        while let Some(following) = next[index].take() {
            chain.push((edges[index].start, edges[index].normal));
            index = following;
        }
        chains.extend((!chain.is_empty()).then_some(chain));
    }
    // Polygons too slim to have two sides cancel themselves.
    if chains.is_empty() { polygons } else { chains }
}

/// The edges, split at every vertex that lies on them. `None` if that makes too many.
fn split(polygons: &[Chain]) -> Option<Vec<HalfEdge>> {
    let corners = || polygons.iter().flatten().map(|side| side.0);
    let tolerance = WELD * noise(Bounds::around(corners()).magnitude());
    let mut vertices = Vec::new();
    let mut name = |point| {
        vertices.iter().position(|&known| magnitude(known - point) <= tolerance).unwrap_or_else(|| {
            vertices.push(point);
            vertices.len() - 1
        })
    };
    let names = Vec::from_iter(polygons.iter().map(|polygon| Vec::from_iter(polygon.iter().map(|side| name(side.0)))));
    let (mut edges, mut cuts) = (Vec::new(), Vec::new());
    for (polygon, names) in polygons.iter().zip(&names) {
        for (index, &(start, normal)) in polygon.iter().enumerate() {
            let (first, last) = (names[index], names[(index + 1) % names.len()]);
            let along = |vertex| normal.unit.perp_dot(vertices[vertex] - start);
            let is_on = |&vertex: &usize| {
                normal.unit.dot(vertices[vertex] - start).abs() <= tolerance
                    && along(first) < along(vertex)
                    && along(vertex) < along(last)
            };
            cuts.clear();
            cuts.extend((0..vertices.len()).filter(is_on));
            sort_by(&mut cuts, |&a, &b| along(a).total_cmp(&along(b)));
            let mut edge = HalfEdge { start, normal, ends: [first, last] };
            for &cut in &cuts {
                edges.push(HalfEdge { ends: [edge.ends[0], cut], ..edge });
                // An upright edge keeps its own coordinate, so that stops stay flush.
                let start = DVec2::select(normal.unit.perp().cmpeq(DVec2::ZERO), start, vertices[cut]);
                edge = HalfEdge { start, normal, ends: [cut, last] };
            }
            edges.extend((first != last).then_some(edge));
        }
        if edges.len() > 4 * MOST_WELDED_CORNERS {
            return None;
        }
    }
    Some(edges)
}

/// Removes each two edges that run opposite ways between the same vertices.
fn cancel(edges: &mut Vec<HalfEdge>) {
    let key = |&HalfEdge { ends: [a, b], .. }: &HalfEdge| (a.min(b), a.max(b));
    sort_by(edges, |a, b| key(a).cmp(&key(b)));
    for edge in std::mem::take(edges) {
        if edges.pop_if(|last| last.ends == [edge.ends[1], edge.ends[0]]).is_none() {
            edges.push(edge);
        }
    }
}

/// What follows each edge: the first to leave its end, going round that vertex through open space.
fn link(edges: &[HalfEdge]) -> Vec<Option<usize>> {
    let mut spokes = Vec::new();
    for (index, edge) in edges.iter().enumerate() {
        spokes.push((edge.ends[1], edge.normal.angle, true, index));
        spokes.push((edge.ends[0], edge.normal.angle.wrapping_add(HALF_TURN - SPIKE), false, index));
    }
    sort_by(&mut spokes, Ord::cmp);
    let mut next = vec![None; edges.len()];
    for round in spokes.chunk_by(|a, b| a.0 == b.0) {
        // They pair up like brackets, and what is left over does so across the start of the circle.
        let (mut arriving, mut leaving) = (Vec::new(), Vec::new());
        for &(_, _, arrives, index) in round {
            if arrives {
                arriving.push(index);
            } else if let Some(before) = arriving.pop() {
                next[before] = Some(index);
            } else {
                leaving.push(index);
            }
        }
        arriving.iter().rev().zip(leaving).for_each(|(&before, index)| next[before] = Some(index));
    }
    next
}
