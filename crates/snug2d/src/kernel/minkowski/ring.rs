//! A piece's corners and normals, in the order that lets two pieces be summed in one pass.

use glam::DVec2;

use crate::geometry::outward;
use crate::shape::Piece;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    /// Turned, but not shifted.
    pub point: DVec2,
    /// Of the edge that leaves it.
    pub normal: DVec2,
}

/// Which way round a ring is laid out: a mover's is mirrored through its origin.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Obstacle,
    Mover,
}

/// Appends the corners, from the edge of least angle, and then the first again. A lone point is appended once.
#[inline]
pub(super) fn append(piece: &Piece<'_>, side: Side, ring: &mut Vec<Corner>) {
    let sign = if matches!(side, Side::Mover) { -1.0 } else { 1.0 };
    let rotation = piece.pose.rotation * sign;
    let points = piece.points;
    if let [point] = points {
        return ring.push(Corner { point: rotation.rotate(*point), normal: DVec2::ZERO });
    }
    if piece.is_rect && piece.pose.is_upright() {
        const NORMALS: [DVec2; 5] = [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let first = if sign < 0.0 { 2 } else { 0 };
        return ring.extend((0..5).map(|i| Corner { point: points[(first + i) % 4] * sign, normal: NORMALS[i] }));
    }
    if points.len() > 2 && rotation == DVec2::X {
        // A hull is stored in this order already.
        let corner = |from, to| Corner { point: from, normal: outward(to - from) };
        let first = ring.len();
        ring.extend(points.windows(2).map(|ends| corner(ends[0], ends[1])));
        return ring.extend([corner(points[points.len() - 1], points[0]), ring[first]]);
    }
    if let &[a, b] = points {
        let edge = rotation.rotate(b - a);
        let forth = Corner { point: rotation.rotate(a), normal: outward(edge) };
        let back = Corner { point: rotation.rotate(b), normal: -forth.normal };
        return ring.extend(if rises(edge) { [forth, back, forth] } else { [back, forth, back] });
    }
    append_turned(points, rotation, ring);
}

#[inline]
fn rises(edge: DVec2) -> bool {
    (edge.y > 0.0) | ((edge.y == 0.0) & (edge.x > 0.0))
}

fn append_turned(points: &[DVec2], rotation: DVec2, ring: &mut Vec<Corner>) {
    let next = |index| {
        if index + 1 == points.len() { 0 } else { index + 1 }
    };
    // Turning the edge, not its ends, keeps a short edge's direction true.
    let edge = |index| rotation.rotate(points[next(index)] - points[index]);
    let (mut index, mut before) = (0, edge(points.len() - 1));
    for candidate in 0..points.len() {
        let after = edge(candidate);
        // Rounding can make two edges that both point backwards look like the start.
        let starts = rises(after) & !rises(before) & ((before.x >= 0.0) | (after.x >= 0.0));
        (index, before) = (if starts { candidate } else { index }, after);
    }
    ring.extend((0..points.len() + 1).map(|_| {
        let corner = Corner { point: rotation.rotate(points[index]), normal: outward(edge(index)) };
        index = next(index);
        corner
    }));
}
