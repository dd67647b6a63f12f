//! The reduced convolution of a mover's outline with an obstacle's (Behar and Lien, "Fast and robust 2D Minkowski sum
//! using reduced convolution", 2011): each edge of one, shifted by each convex corner of the other that faces its way.
//! Against the faces that this gives, the mover is a point.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::face::{Face, Owner, flag};
use crate::geometry::tolerance::{FACING, MOST_GIVE_SHARE, NOISE, SINGLE, SLIVER, noise};
use crate::geometry::{Bounds, Normal, Pose, exact, is_convex, length, magnitude, max, min, unit};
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
pub(crate) struct Mover {
    edges: Vec<Edge>,
    rings: Vec<Ring>,
    magnitude: f64,
}

/// Whether a part this wide needs thickening, where rounding is this large.
#[inline]
pub(crate) fn is_thin(width: f64, noise: f64) -> bool {
    width < SLIVER * noise / 4.0
}

impl Mover {
    pub fn load(&mut self, shape: &Shape, rotation: DVec2, give: f64) {
        self.edges.clear();
        self.rings.clear();
        self.magnitude = 0.0;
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
    pub fn convolve(&self, theirs: &Edge, mut owner: Owner, places: Bounds, faces: &mut Vec<Face>) {
        let bounds = theirs.bounds();
        let noise = noise(bounds.magnitude() + self.magnitude);
        if owner.flags & flag::ONE_WAY != 0 && !theirs.is_dot() {
            for (normal, flag) in [theirs.before, theirs.normal].into_iter().zip(flag::BESIDE_SOLID) {
                owner.flags |= if normal.unit.dot(owner.one_way.as_dvec2()) > FACING { flag } else { 0 };
            }
        }
        let places = places.grown(2.0 * SLIVER * noise);
        for ring in self.rings.iter().filter(|ring| bounds.plus(ring.bounds).intersects(places)) {
            let mine = &self.edges[ring.edges.clone()];
            let mut sum = Sum { faces, places, owner, give: ring.give, noise: noise as f32 };
            if is_thin(ring.width, noise) { sum.add_thickened(theirs, mine) } else { sum.add(theirs, mine) }
        }
    }
}

struct Sum<'a> {
    faces: &'a mut Vec<Face>,
    places: Bounds,
    owner: Owner,
    give: f32,
    noise: f32,
}

/// The normals before and after a face that one of the two outlines would have it meet.
type Neighbours = [Normal; 2];

impl Sum<'_> {
    fn add(&mut self, theirs: &Edge, ring: &[Edge]) {
        let (their_cone, radius) = (theirs.cone(), theirs.radius + ring[0].radius);
        let is_within = |turn: u64, cone: u64| (turn != 0) & (turn < cone);
        let ([corner, end], is_dot) = (theirs.ends, theirs.is_dot());
        for mine in ring {
            let (my_cone, start) = (mine.cone(), corner + mine.ends[0]);
            let (their_side, my_side) = ([theirs.before, theirs.after], [mine.before, mine.after]);
            if theirs.normal.angle == mine.normal.angle {
                self.segment([start, end + mine.ends[1]], theirs.normal, radius, theirs, end, [their_side, my_side]);
            } else {
                if is_within(mine.before.turn_to(theirs.normal), my_cone) && !is_dot {
                    let neighbours = [their_side, [mine.before, mine.normal]];
                    self.segment([start, end + mine.ends[0]], theirs.normal, radius, theirs, end, neighbours);
                }
                if is_within(theirs.before.turn_to(mine.normal), their_cone) {
                    let neighbours = [if is_dot { my_side } else { [theirs.before, theirs.normal] }, my_side];
                    self.segment([start, corner + mine.ends[1]], mine.normal, radius, theirs, corner, neighbours);
                }
            }
            if radius > 0.0 && (their_cone != 0) & (my_cone != 0) {
                let first = match (theirs.before.turn_to(mine.before), mine.before.turn_to(theirs.before)) {
                    (turn, _) if turn < their_cone => mine.before,
                    (_, turn) if turn < my_cone => theirs.before,
                    _ => continue,
                };
                let last =
                    if first.turn_to(mine.normal) < first.turn_to(theirs.normal) { mine.normal } else { theirs.normal };
                if Bounds::at(start).grown(radius).intersects(self.places) {
                    let face = self.face(start, first, radius, theirs);
                    let owner = Owner { flags: (face.owner.flags | flag::ARC) & !flag::RUN, ..face.owner };
                    let arc = Face { mitres: last.unit.as_vec2(), owner, ..face };
                    self.faces.extend(arc.bounds().intersects(self.places).then_some(arc));
                }
            }
        }
    }

    #[inline(always)]
    fn face(&self, start: DVec2, normal: Normal, size: f64, theirs: &Edge) -> Face {
        let Self { give, noise, owner, .. } = *self;
        let (normal, their_radius, mitres) = (normal.unit, theirs.radius, Vec2::ZERO);
        Face {
            start,
            normal,
            theirs: theirs.ends[0],
            size,
            their_length: 0.0,
            their_radius,
            mitres,
            give,
            noise,
            owner,
        }
    }

    #[inline(always)]
    fn segment(
        &mut self,
        [start, end]: [DVec2; 2],
        normal: Normal,
        radius: f64,
        theirs: &Edge,
        their_end: DVec2,
        [one, other]: [Neighbours; 2],
    ) {
        // In this order, a stop is the face's coordinate less the mover's extent, rounded once.
        let (rim, tangent) = (normal.unit * radius, normal.unit.perp());
        let is_solid = self.owner.flags & flag::ONE_WAY == 0 || normal.unit.dot(self.owner.one_way.as_dvec2()) > FACING;
        if start == end || !is_solid || !Bounds::new(start + rim, end + rim).intersects(self.places) {
            return;
        }
        let mut face = self.face(start + rim, normal, tangent.dot(end - start), theirs);
        face.their_length = tangent.dot(their_end - theirs.ends[0]);
        face.owner.flags &= if face.is_their_corner() { !flag::RUN } else { !0 };
        for end in [0, 1] {
            let turn = |next: Normal| if end == 0 { next.turn_to(normal) } else { normal.turn_to(next) };
            // A notch in either outline ends the face. Otherwise the one that turns less goes on from it.
            let rank = |next: Normal| (is_convex(turn(next)), turn(next));
            let next = if rank(one[end]) < rank(other[end]) { one[end] } else { other[end] };
            let (sine, cosine) = (normal.unit.perp_dot(next.unit).abs(), normal.unit.dot(next.unit));
            // The tangent of half the turn. It errs towards a longer zone, so that cores leave no crack.
            let tangent = sine / max(1.0 + cosine, SINGLE * SINGLE);
            face.owner.flags |= if is_convex(turn(next)) { 0 } else { flag::NOTCH[end] };
            face.mitres[end] = match is_convex(turn(next)) {
                true if radius > 0.0 => -2.0 * SINGLE,
                true => tangent * (1.0 - SINGLE) - SINGLE,
                false if cosine > -SINGLE => -tangent - SINGLE,
                false => {
                    face.owner.flags |= flag::CLOSED[end];
                    0.0
                }
            } as f32;
        }
        self.faces.push(face);
    }

    /// The same for a slim rectangle round a thin ring. Corners, unlike a radius, keep the normals that a box has.
    fn add_thickened(&mut self, theirs: &Edge, ring: &[Edge]) {
        let (corners, sliver) = (|| ring.iter().map(|edge| edge.ends[0]), SLIVER * f64::from(self.noise));
        let furthest = |from: DVec2| {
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
        self.owner.flags |= flag::THIN;
        if f64::from(self.noise) == NOISE || theirs.is_dot() {
            return self.add(theirs, &mine);
        }
        // Far out, neighbouring edges get different slivers, so each must be closed by itself.
        let ([from, to], front, back) = (theirs.ends, theirs.normal, theirs.normal.opposite());
        self.add(&Edge { before: back, after: back, ..*theirs }, &mine);
        self.add(&Edge { ends: [to, from], before: front, normal: back, after: front, radius: theirs.radius }, &mine);
    }
}
