//! From edges round the eye to the polygon that it sees.

use std::f64::consts::TAU;

use glam::DVec2;

use super::edges::Edge;
use super::envelope::{Piece, Span, envelope};
use crate::geometry::tolerance::{AT_EYE, CLEARLY, LEAST_DIVISOR, SAME_CORNER, SLIT};
use crate::geometry::{Pose, Track, clamp, magnitude, max, min};

/// The directions (1, slope) for `slopes` within -1 to 1, turned by a multiple of a quarter turn.
#[derive(Clone, Copy)]
pub struct Sector {
    frame: Pose,
    slopes: [f64; 2],
}

impl Sector {
    fn quarter(index: usize) -> Self {
        let rotation = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][index % 4];
        Self { frame: Pose { at: DVec2::ZERO, rotation }, slopes: [-1.0, 1.0] }
    }

    pub fn all_round() -> Vec<Self> {
        (0..4).map(Self::quarter).collect()
    }

    /// The sectors of a cone that is narrower than a whole turn.
    pub fn of_cone(facing: f64, width: f64) -> Vec<Self> {
        let facing = Pose::new(DVec2::ZERO, facing);
        let [(first, start), (last, end)] = [-0.5, 0.5].map(|share| {
            let side = facing.turn(Pose::new(DVec2::ZERO, share * width).rotation);
            let index = if side.x.abs() >= side.y.abs() {
                2 * usize::from(side.x < 0.0)
            } else {
                1 + 2 * usize::from(side.y < 0.0)
            };
            let side = Self::quarter(index).frame.unturn(side);
            (index, side.y / side.x)
        });
        let steps = if first == last && width > TAU / 2.0 { 4 } else { (last + 4 - first) % 4 };
        let mut sectors: Vec<Self> = (first..=first + steps).map(Self::quarter).collect();
        sectors[0].slopes[0] = start;
        sectors[steps].slopes[1] = end;
        sectors
    }

    /// A track that covers its directions from one depth to another. Depth is measured along its frame's axis.
    pub fn track(&self, eye: DVec2, [near, far]: [f64; 2]) -> Track {
        // Following the direction nearest to the axis keeps it out of level ground and upright walls.
        let ([first, last], margin) = (self.slopes, CLEARLY + SLIT * far);
        let way = DVec2::new(1.0, clamp(0.0, first, last));
        let from = way * near + DVec2::new(0.0, (0.5 * (first + last) - way.y) * far);
        let half = DVec2::new(0.0, 0.5 * (last - first) * far) + margin;
        Track {
            from: eye + self.frame.turn(from),
            by: self.frame.turn(way * (far - near)),
            half: self.frame.spread(half),
        }
    }

    /// Adds the parts of it in which the nearest edge lies beyond `depth`.
    fn add_open_parts(&self, pieces: &[Piece<'_>], depth: f64, open: &mut Vec<Self>) {
        let count = open.len();
        for piece in pieces {
            let [start, end] = [piece.from, piece.to].map(|slope| piece.span.nearness_at(slope) * depth - 1.0);
            if start >= 0.0 && end >= 0.0 {
                continue;
            }
            let crossing = piece.from + (piece.to - piece.from) * (start / (start - end));
            let slopes = [if start < 0.0 { piece.from } else { crossing }, if end < 0.0 { piece.to } else { crossing }];
            match open[count..].last_mut() {
                Some(last) if slopes[0] - last.slopes[1] <= SLIT => last.slopes[1] = slopes[1],
                _ => open.push(Self { slopes, ..*self }),
            }
        }
        open.retain(|part| part.slopes[1] - part.slopes[0] > SLIT);
    }

    /// The slope of a point, which is infinite if it lies behind.
    fn slope(point: DVec2, behind: f64) -> f64 {
        if point.x > 0.0 { point.y / point.x } else { behind }
    }

    fn span(&self, edge: &Edge, index: usize) -> Option<Span> {
        let [from, to] = edge.ends.map(|end| self.frame.unturn(end));
        let ends = [Self::slope(from, f64::NEG_INFINITY), Self::slope(to, f64::INFINITY)];
        let slopes = [max(ends[0], self.slopes[0]), min(ends[1], self.slopes[1])];
        let nearness = |side: usize| match [from, to][side] {
            _ if edge.at_eye => AT_EYE,
            end if slopes[side] == ends[side] => 1.0 / end.x,
            _ => clamp(DVec2::new(1.0, slopes[side]).perp_dot(to - from) / from.perp_dot(to), LEAST_DIVISOR, AT_EYE),
        };
        (max(from.x, to.x) > 0.0 && slopes[0] < slopes[1]).then(|| Span {
            slopes,
            nearness: [0, 1].map(nearness),
            edge: index,
        })
    }

    /// Where a direction meets the edge of a piece. Corners, and the lines of upright faces, keep their bits.
    fn point(&self, piece: &Piece<'_>, edge: &Edge, slope: f64) -> DVec2 {
        let [from, to] = edge.ends.map(|end| self.frame.unturn(end));
        if edge.at_eye {
            DVec2::ZERO
        } else if let Some(corner) = [from, to].into_iter().find(|&end| Self::slope(end, f64::NAN) == slope) {
            self.frame.turn(corner)
        } else {
            let x = if from.x == to.x { from.x } else { 1.0 / piece.span.nearness_at(slope) };
            self.frame.turn(DVec2::new(x, if from.y == to.y { from.y } else { x * slope }))
        }
    }
}

/// What is seen among some edges.
pub struct View {
    /// In order, from the eye, and not yet tidied.
    corners: Vec<DVec2>,
    /// The edges that are not hidden.
    pub edges: Vec<Edge>,
    /// Where it goes beyond the depth to which all edges are known.
    pub open: Vec<Sector>,
}

impl View {
    /// The edges must surround the eye.
    pub fn new(edges: &[Edge], sectors: &[Sector], depth: f64, is_cone: bool) -> Self {
        let mut corners = if is_cone { vec![DVec2::ZERO] } else { Vec::new() };
        let (mut last_edge, mut open, mut shown) = (None, Vec::new(), vec![false; edges.len()]);
        for sector in sectors {
            let spans = Vec::from_iter(edges.iter().enumerate().filter_map(|(index, edge)| sector.span(edge, index)));
            let pieces = envelope(&spans);
            sector.add_open_parts(&pieces, depth, &mut open);
            pieces.iter().for_each(|piece| shown[piece.span.edge] = true);
            for piece in pieces.iter().filter(|piece| piece.to - piece.from > SLIT) {
                let [from, to] =
                    [piece.from, piece.to].map(|slope| sector.point(piece, &edges[piece.span.edge], slope));
                match corners.last_mut() {
                    Some(last) if last_edge == Some(piece.span.edge) => *last = to,
                    _ => corners.extend([from, to]),
                }
                last_edge = Some(piece.span.edge);
            }
        }
        Self {
            corners,
            open,
            edges: edges.iter().zip(shown).filter_map(|(&edge, shown)| shown.then_some(edge)).collect(),
        }
    }

    /// Its corners, less those that repeat or lie in a straight line.
    pub fn corners(self, is_cone: bool) -> Vec<DVec2> {
        let mut corners = self.corners;
        corners.dedup_by(|next, last| is_same(*last, *next));
        if corners.len() > 1 && is_same(corners[0], corners[corners.len() - 1]) {
            corners.pop();
        }
        let count = corners.len();
        let turns = |index: usize| {
            let [before, after] = [count - 1, 1].map(|step| corners[(index + step) % count] - corners[index]);
            before.perp_dot(after) != 0.0 || before.dot(after) >= 0.0 || is_cone && index == 0
        };
        (0..count).filter(|&index| turns(index)).map(|index| corners[index]).collect()
    }
}

fn is_same(a: DVec2, b: DVec2) -> bool {
    magnitude(a - b) <= SAME_CORNER * magnitude(a)
}
