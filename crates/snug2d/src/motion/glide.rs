//! The fast path for a circle or a capsule that meets nothing new: it goes free, slides on along what it already
//! touches, or stays in the crease that it is in.
//!
//! A convex obstacle lies wholly behind the plane at its nearest point, so one plane for each says all of that.

use std::hint::select_unpredictable;

use glam::DVec2;

use super::Moved;
use crate::geometry::tolerance::{NOISE, SAME_DIRECTION, TOUCH};
use crate::geometry::{along_surface, length, magnitude, max, min, nearest_share, outward, unit};
use crate::kernel::Role;
use crate::report::{Contact, Response};
use crate::shape::Piece;

/// A mover among more is left to the general slide.
const MOST_PLANES: usize = 6;

#[derive(Clone, Copy)]
struct Plane {
    contact: Contact,
    gap: f64,
    /// Of the rounded outline of the places at which the two meet.
    radius: f64,
}

pub(crate) struct Glide {
    from: DVec2,
    by: DVec2,
    /// Turned, and relative to its position.
    ends: [DVec2; 2],
    radius: f64,
    graze: f64,
    planes: [Option<Plane>; MOST_PLANES],
    /// More than there are planes, once the answer is not plain.
    count: usize,
}

impl Glide {
    /// For a move that is `Moved::starting`, within the range where tolerances are constant.
    #[inline(always)]
    pub fn new(moved: &Moved, ends: [DVec2; 2], radius: f64, give: f64) -> Self {
        let graze: f64 = give + 2.0 * TOUCH * NOISE;
        Self { from: moved.at, by: moved.velocity, ends, radius, graze, planes: [None; MOST_PLANES], count: 0 }
    }

    #[inline(never)]
    pub fn meet(&mut self, piece: &Piece<'_>, role: &Role) {
        if self.count > MOST_PLANES {
            return;
        }
        let ends: [DVec2; 2] =
            [piece.pose.to_local(self.from + self.ends[0]), piece.pose.to_local(self.from + self.ends[1])];
        let (local, theirs, mine): (DVec2, DVec2, usize) = nearest(piece.points, ends);
        let (normal, radius): (DVec2, f64) = (piece.pose.turn(local) + 0.0, self.radius + piece.radius);
        // Measured afresh, so that the gap is true even if the mover is inside, where `nearest` means nothing.
        let mut furthest: f64 = 0.0;
        for &point in piece.points {
            furthest = max(furthest, local.dot(point - theirs));
        }
        let heights: DVec2 = DVec2::new(local.dot(ends[0] - theirs), local.dot(ends[1] - theirs));
        let gap: f64 = heights.min_element() - furthest - radius;
        // Every slide lies on the circle that has `by` as a diameter.
        if gap + (normal.dot(self.by) - length(self.by)) / 2.0 > self.graze {
            return;
        }
        let theirs: DVec2 = piece.pose.to_world(theirs);
        let is_flush: bool =
            normal.x * normal.y != 0.0 || normal.dot((theirs - self.ends[mine]) + normal * radius - self.from) == 0.0;
        let is_plain: bool = role.response == Response::Slide
            && role.one_way.is_none()
            && furthest + heights[mine] - heights.min_element() <= NOISE;
        if is_plain && (gap > self.graze || (gap.abs() <= NOISE && is_flush)) && self.count < MOST_PLANES {
            let contact: Contact =
                Contact { body: role.body, cell: piece.cell(), point: theirs + normal * piece.radius + 0.0, normal };
            self.planes[self.count] = Some(Plane { contact, gap, radius });
            self.count += 1;
        } else {
            self.count = usize::MAX;
        }
    }

    /// Takes the move to its end, or gives up having changed nothing.
    #[inline]
    pub fn finish(&self, moved: &mut Moved) -> Option<()> {
        let planes = || Some(self.planes.get(..self.count)?.iter().flatten());
        let mut touching = planes()?.filter(|plane| plane.gap <= NOISE);
        let touched: [Option<&Plane>; 2] = match (touching.next(), touching.next(), touching.next()) {
            (_, _, Some(_)) => return None,
            (Some(a), Some(b), _) if (b.contact.body, b.contact.cell) < (a.contact.body, a.contact.cell) => {
                [Some(b), Some(a)]
            }
            (a, b, _) => [a, b],
        };
        let (mut velocity, mut stoppers): (DVec2, [Option<&Plane>; 2]) = (self.by, [None; 2]);
        for (own, other) in [(touched[0], touched[1]), (touched[1], touched[0])] {
            let Some(own) = own else { continue };
            if !self.blocks(own, self.by)? {
                continue;
            }
            let slide: DVec2 = along_surface(self.by, own.contact.normal);
            let is_free: bool = !other.map_or(Some(false), |other| self.blocks(other, slide))?;
            (velocity, stoppers) = match (is_free, stoppers) {
                _ if magnitude(slide) <= SAME_DIRECTION * magnitude(self.by) && slide != DVec2::ZERO => return None,
                (true, [Some(_), None]) => return None,
                (true, _) => (slide, [Some(own), None]),
                (false, [None, _]) => (DVec2::ZERO, [Some(own), other]),
                (false, _) => (velocity, stoppers),
            };
        }
        if planes()?.any(|plane| plane.gap > NOISE && plane.gap + plane.contact.normal.dot(velocity) <= self.graze) {
            return None;
        }
        moved.log.contacts.extend(stoppers.into_iter().flatten().map(|plane| plane.contact));
        moved.go_to(self.from + velocity);
        moved.velocity = velocity + 0.0;
        Some(())
    }

    /// Whether a plane that is touched stops a velocity. `None` if that may only graze what is behind it.
    #[inline(always)]
    fn blocks(&self, plane: &Plane, velocity: DVec2) -> Option<bool> {
        let (speed, normal): (f64, DVec2) = (length(velocity), plane.contact.normal);
        if normal.dot(velocity) > SAME_DIRECTION * speed {
            return Some(false);
        }
        (plane.radius * normal.perp_dot(velocity).abs() < (plane.radius - self.graze) * speed).then_some(true)
    }
}

/// The normal from a convex ring towards a segment that is outside it, the ring's nearest point, and the nearer end.
#[inline(always)]
fn nearest(ring: &[DVec2], ends @ [p, q]: [DVec2; 2]) -> (DVec2, DVec2, usize) {
    let before = |index: usize| -> DVec2 { ring[if index == 0 { ring.len() } else { index } - 1] };
    let mut end: usize = 0;
    if p != q {
        // The corner nearest to the segment's line, and an edge that crosses that line if any does.
        let side = |point: DVec2| -> f64 { (q - p).perp_dot(point - p) };
        let (mut least, mut corner, mut crossing, mut last): (f64, usize, usize, f64) =
            (f64::INFINITY, 0, usize::MAX, side(before(0)));
        for (index, &point) in ring.iter().enumerate() {
            let next: f64 = side(point);
            (least, corner) = (min(next.abs(), least), select_unpredictable(next.abs() < least, index, corner));
            (crossing, last) = (select_unpredictable(next * last < 0.0, index, crossing), next);
        }
        let on_line = |&b: &DVec2| -> DVec2 { b.lerp(before(crossing), side(b) / (side(b) - side(before(crossing)))) };
        let share: f64 = nearest_share(ring.get(crossing).map_or(ring[corner], on_line), p, q);
        end = usize::from(share > 0.5);
        if share > 0.0 && share < 1.0 {
            return (outward(q - p) * 1_f64.copysign(side(ring[corner])), ring[corner], end);
        }
    }
    let (point, mut least, mut edge, mut a): (DVec2, f64, usize, DVec2) = (ends[end], f64::INFINITY, 0, before(0));
    for (index, &b) in ring.iter().enumerate() {
        let squared: f64 = (point - (a + (b - a) * nearest_share(point, a, b))).length_squared();
        (least, edge, a) = (min(squared, least), select_unpredictable(squared < least, index, edge), b);
    }
    let (a, b): (DVec2, DVec2) = (before(edge), ring[edge]);
    let share: f64 = nearest_share(point, a, b);
    let foot: DVec2 = if share < 1.0 { a + (b - a) * share } else { b };
    // A face's own normal is exact where the face is upright.
    let face: DVec2 = DVec2::new(b.y - a.y, a.x - b.x) * 1_f64.copysign((point - a).perp_dot(b - a));
    (unit(select_unpredictable((share > 0.0) & (share < 1.0), face, point - foot)), foot, end)
}
