//! The reduced convolution of a mover's outline with an obstacle's (Behar and Lien, "Fast and robust 2D Minkowski sum
//! using reduced convolution", 2011): each edge of one, shifted by each convex corner of the other that faces its way.
//! Against the faces that this gives, the mover is a point.

use std::hint::select_unpredictable;
use std::ops::Range;

use glam::{DVec2, Vec2};

use super::face::{Face, Owner, flag};
use crate::geometry::tolerance::{FACING, MOST_GIVE_SHARE, MOST_PLAIN_MITRE, NO_AREA, NOISE, SINGLE, SLIVER, noise};
use crate::geometry::{Bounds, HALF_TURN, Normal, Pose, SPIKE, exact, is_convex, length, magnitude, max, min, unit};
use crate::shape::{Edge, Piece, Shape};

/// A closed chain of the mover's edges.
struct Ring {
    edges: Range<usize>,
    bounds: Bounds,
    width: f64,
    give: f32,
}

/// The moving shape's outline, turned by its angle and mirrored through its origin.
#[derive(Default)]
pub(crate) struct MoverOutline {
    edges: Vec<Edge>,
    rings: Vec<Ring>,
    magnitude: f64,
    is_convex: bool,
}

/// Whether a part this wide needs thickening, where rounding is this large.
#[inline]
pub(crate) fn is_thin(width: f64, noise: f64) -> bool {
    width < NO_AREA * noise
}

impl MoverOutline {
    pub fn load(&mut self, shape: &Shape, rotation: DVec2, give: f64) {
        self.edges.clear();
        self.rings.clear();
        (self.magnitude, self.is_convex) = (0.0, shape.is_convex());
        let pose = Pose { at: DVec2::ZERO, rotation };
        let outline = shape.outline();
        if let Some(outline) = outline {
            for contour in outline.contours.iter().filter(|contour| contour.is_polygon) {
                self.edges.extend(contour.sides.clone().map(|side| outline.edge(side).posed(&pose).mirrored()));
                self.close_ring(contour.width, give);
            }
        }
        shape.each_piece(&pose, Bounds::ALL, |piece| {
            if outline.is_none() || piece.points.len() < 3 {
                piece.edges_within(Bounds::ALL, |edge| self.edges.push(edge.mirrored()));
                let width =
                    if shape.is_convex() { shape.width() } else { exact::width(piece.points) + 2.0 * piece.radius };
                self.close_ring(width, give);
            }
        });
    }

    fn close_ring(&mut self, width: f64, give: f64) {
        let edges = self.rings.last().map_or(0, |ring| ring.edges.end)..self.edges.len();
        let ring = &self.edges[edges.clone()];
        let bounds = Bounds::around(ring.iter().map(|edge| edge.ends[0])).grown(ring[0].radius);
        self.magnitude = max(self.magnitude, bounds.magnitude());
        // Rounded down, so that no depth passes the give itself.
        let give = (min(give, width * MOST_GIVE_SHARE) * (1.0 - SINGLE)) as f32;
        self.rings.push(Ring { edges, bounds, width, give });
    }

    /// Appends the faces that an edge gives, or at least those that meet `places`.
    #[inline(never)]
    pub fn convolve(&self, theirs: &Edge, owner: &Owner, places: &Bounds, faces: &mut Vec<Face>) {
        let bounds = theirs.bounds();
        let noise = noise(bounds.magnitude() + self.magnitude);
        let mut sum =
            Sum { faces, places, owner, flags: owner.flags, give: 0.0, noise: noise as f32, is_convex: self.is_convex };
        if owner.flags & flag::ONE_WAY != 0 && !theirs.is_dot() {
            for (normal, flag) in [theirs.before, theirs.normal].into_iter().zip(flag::BESIDE_SOLID) {
                sum.flags |= if normal.unit.dot(owner.one_way.as_dvec2()) > FACING { flag } else { 0 };
            }
        }
        for ring in &self.rings {
            let mine = &self.edges[ring.edges.clone()];
            sum.give = ring.give;
            if self.is_convex || bounds.plus(ring.bounds).grown(2.0 * SLIVER * noise).intersects(*places) {
                if is_thin(ring.width, noise) { sum.add_thickened(theirs, mine) } else { sum.add(theirs, mine) }
            }
        }
    }
}

struct Sum<'a> {
    faces: &'a mut Vec<Face>,
    places: &'a Bounds,
    owner: &'a Owner,
    flags: u16,
    give: f32,
    noise: f32,
    is_convex: bool,
}

/// The normals before and after a face that one of the two outlines would have it meet.
type Neighbours<'a> = [&'a Normal; 2];

impl Sum<'_> {
    #[inline]
    fn add(&mut self, theirs: &Edge, ring: &[Edge]) {
        let (their_cone, radius) = (theirs.cone(), theirs.radius + ring[0].radius);
        let is_within = |turn: u64, cone: u64| turn.wrapping_sub(1) < cone.saturating_sub(1);
        for mine in ring {
            let is_parallel = theirs.normal.angle == mine.normal.angle;
            if is_parallel | is_within(mine.before.turn_to(theirs.normal), mine.cone()) {
                self.add_their_edge(theirs, mine, is_parallel);
            }
            if is_within(theirs.before.turn_to(mine.normal), their_cone) {
                self.add_my_edge(theirs, mine);
            }
            if radius > 0.0 && their_cone != 0 {
                self.add_arc(theirs, mine);
            }
        }
    }

    /// Their edge, shifted by my corner, or lengthened by my edge.
    #[inline(never)]
    fn add_their_edge(&mut self, theirs: &Edge, mine: &Edge, is_parallel: bool) {
        let ([from, to], last) = (theirs.ends, if is_parallel { &mine.after } else { &mine.normal });
        let ends = [from + mine.ends[0], to + mine.ends[usize::from(is_parallel)]];
        let neighbours = [[&theirs.before, &theirs.after], [&mine.before, last]];
        self.add_segment(ends, theirs.normal, (theirs, to - from), mine.radius, neighbours);
    }

    /// My edge, shifted by their corner.
    #[inline(never)]
    fn add_my_edge(&mut self, theirs: &Edge, mine: &Edge) {
        let (corner, own) = (theirs.ends[0], [&mine.before, &mine.after]);
        let neighbours = [if theirs.is_dot() { own } else { [&theirs.before, &theirs.normal] }, own];
        self.add_segment(
            [corner + mine.ends[0], corner + mine.ends[1]],
            mine.normal,
            (theirs, DVec2::ZERO),
            mine.radius,
            neighbours,
        );
    }

    /// The directions that both corners face.
    #[inline]
    fn add_arc(&mut self, theirs: &Edge, mine: &Edge) {
        let first = match (theirs.before.turn_to(mine.before), mine.before.turn_to(theirs.before)) {
            _ if mine.cone() == 0 => return,
            (turn, _) if turn < theirs.cone() => mine.before,
            (_, turn) if turn < mine.cone() => theirs.before,
            _ => return,
        };
        let last = if first.turn_to(mine.normal) < first.turn_to(theirs.normal) { mine.normal } else { theirs.normal };
        let (centre, radius) = (theirs.ends[0] + mine.ends[0], theirs.radius + mine.radius);
        if Bounds::at(centre).grown(radius).intersects(*self.places) {
            self.push((centre, first.unit, radius), (theirs, 0.0), last.unit.as_vec2(), flag::ARC);
        }
    }

    #[inline(always)]
    fn add_segment(
        &mut self,
        [start, end]: [DVec2; 2],
        normal: Normal,
        (theirs, their_side): (&Edge, DVec2),
        my_radius: f64,
        [one, other]: [Neighbours<'_>; 2],
    ) {
        // In this order, a stop is the face's coordinate less the mover's extent, rounded once.
        let (radius, tangent, is_one_way) =
            (theirs.radius + my_radius, normal.unit.perp(), self.flags & flag::ONE_WAY != 0);
        let (rim, length, their_length) = (normal.unit * radius, tangent.dot(end - start), tangent.dot(their_side));
        if !Bounds::new(start + rim, end + rim).intersects(*self.places) | (start == end)
            || (is_one_way && normal.unit.dot(self.owner.one_way.as_dvec2()) <= FACING)
        {
            return;
        }
        // Whether a one-way corner blocks, or any one-way face a mover of many parts, depends on what else is near.
        let needs_context = (self.flags & flag::THIN != 0) | (is_one_way & ((their_length == 0.0) | !self.is_convex));
        let mut flags = if needs_context { 0 } else { flag::PLAIN };
        let mut mitre = |end| {
            // A notch in either outline ends the face. Otherwise the one that turns less goes on from it.
            let turn = |next: &Normal| if end == 0 { next.turn_to(normal) } else { normal.turn_to(*next) };
            let rank = |next| turn(next).wrapping_sub(HALF_TURN + SPIKE + 1);
            let next = select_unpredictable(rank(one[end]) < rank(other[end]), one[end], other[end]);
            let (is_notch, cosine) = (!is_convex(turn(next)), normal.unit.dot(next.unit));
            let is_closed = is_notch & (cosine <= -SINGLE);
            flags |= (u16::from(is_notch) * flag::NOTCH[end]) | (u16::from(is_closed) * flag::CLOSED[end]);
            // The tangent of half the turn. It errs towards a longer zone, so that cores leave no crack.
            let tangent = normal.unit.perp_dot(next.unit).abs() / max(1.0 + cosine, SINGLE * SINGLE);
            let weights = [[1.0 - SINGLE, 0.0], [-1.0, 0.0]][usize::from(is_notch)];
            (tangent * weights[usize::from(is_closed | (!is_notch & (radius > 0.0)))] - SINGLE) as f32
        };
        let mitres = Vec2::new(mitre(0), mitre(1));
        // The zone of a face that ends in a spike is too far from square to be judged at a glance.
        let flags = flags & if mitres.max_element() <= MOST_PLAIN_MITRE as f32 { !0 } else { !flag::PLAIN };
        self.push((start + rim, normal.unit, length), (theirs, their_length), mitres, flags);
    }

    #[inline(always)]
    fn push(
        &mut self,
        (start, normal, size): (DVec2, DVec2, f64),
        (edge, their_length): (&Edge, f64),
        mitres: Vec2,
        flags: u16,
    ) {
        let (owner, theirs, their_radius) =
            (Owner { flags: self.flags | flags, ..*self.owner }, edge.ends[0], edge.radius);
        let Self { give, noise, .. } = *self;
        self.faces.push(Face { start, normal, theirs, size, their_length, their_radius, mitres, give, noise, owner });
    }

    /// The same for a slim rectangle round a thin ring. Corners, unlike a radius, keep the normals that a box has.
    #[inline(never)]
    fn add_thickened(&mut self, theirs: &Edge, ring: &[Edge]) {
        let (corners, sliver) = (|| ring.iter().map(|edge| edge.ends[0]), SLIVER * f64::from(self.noise));
        let furthest = |from| {
            corners().fold(from, |best, next| if magnitude(next - from) > magnitude(best - from) { next } else { best })
        };
        let end = furthest(ring[0].ends[0]);
        let span = furthest(end) - end;
        let axis = Pose { at: DVec2::ZERO, rotation: if length(span) > sliver { unit(span) } else { DVec2::X } };
        let slim = Bounds::around(corners().map(|corner| axis.unturn(corner))).grown(sliver).corners();
        let (mut mine, mut count) = ([ring[0]; 4], 0);
        Piece { is_rect: true, ..Piece::new(&slim, 0.0, axis) }.edges_within(Bounds::ALL, |edge| {
            mine[count] = *edge;
            count += 1;
        });
        self.flags |= flag::THIN;
        // Far out, neighbouring edges get different slivers, so each must be closed by itself.
        let ([from, to], front, back) = (theirs.ends, theirs.normal, theirs.normal.opposite());
        let closed = [
            Edge { before: back, after: back, ..*theirs },
            Edge { ends: [to, from], before: front, normal: back, after: front, radius: theirs.radius },
        ];
        let is_near = f64::from(self.noise) == NOISE || theirs.is_dot();
        for edge in if is_near { std::slice::from_ref(theirs) } else { &closed } {
            self.add(edge, &mine);
        }
        self.flags &= !flag::THIN;
    }
}
