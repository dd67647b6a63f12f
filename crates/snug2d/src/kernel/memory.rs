//! What a field has gathered, and how a piece is added to it.

use std::ops::Range;

use glam::DVec2;

use super::mover::{Mover, Part};
use super::obstacle::{Face, Obstacle};
use super::region::{Edge, append_sum};
use super::ring::{self, Corner, Side};
use super::source::{Role, Tag};
use crate::geometry::Bounds;
use crate::geometry::tolerance::{SLIVER, SLIVER_REACH, TOUCH, noise};
use crate::pool::pooled;
use crate::shape::Piece;

#[derive(Default)]
pub(super) struct Memory {
    pub mover: Mover,
    pub edges: Vec<Edge>,
    /// Only ever appended to, so that faces stay valid.
    pub obstacles: Vec<Obstacle>,
    /// Every obstacle that can be touched from one of these boxes has been gathered. Each has the ones that it added.
    pub covered: Vec<(Bounds, Range<usize>)>,
    ring: Vec<Corner>,
    pub faces: Vec<Face>,
    pub blockers: Vec<Face>,
    /// The planes, each a normal and a point, of the one-way surfaces that the mover drops through.
    pub dropped: Vec<(DVec2, DVec2)>,
}

pooled!(Memory);

impl Memory {
    /// Whether an obstacle was gathered. Its bounds alone cannot tell: a turned shape offers pieces by other boxes.
    #[inline]
    fn has(&self, name: (Tag, u32), bounds: Bounds) -> bool {
        self.covered.iter().filter(|(covered, _)| covered.intersects(bounds)).any(|(_, added)| {
            self.obstacles[added.clone()].binary_search_by_key(&name, |known| (known.tag, known.mover_part)).is_ok()
        })
    }

    /// Adds an obstacle for each part of the mover that can touch the piece from within `places`.
    #[inline]
    pub fn add(&mut self, piece: &Piece<'_>, role: &Role, places: Bounds, only_new: bool) {
        let theirs: Bounds = piece.bounds();
        let rounding: f64 = noise(theirs.magnitude() + self.mover.bounds.magnitude());
        self.ring.clear();
        let mut their_corners: usize = 0;
        // A bare point would slip along a seam between two parts of the mover, so it gets a radius, and no give.
        let is_speck: bool = (self.mover.parts.len() > 1) & (piece.points.len() == 1) & (piece.radius == 0.0);
        for (part, mover_part) in self.mover.parts_for(piece, rounding).iter().zip(0..) {
            let is_thin: bool = part.is_thin(rounding);
            let sliver: f64 = if is_thin | is_speck { SLIVER * rounding } else { 0.0 };
            let allowance: f64 = 2.0 * (sliver + TOUCH * rounding);
            let bounds: Bounds = theirs.minus(part.bounds).grown(allowance);
            let is_near: bool = bounds.intersects(places) && !piece.clears(places.plus(part.bounds).grown(allowance));
            if !is_near || (only_new && self.has((Tag::new(piece, role), mover_part), bounds)) {
                continue;
            }
            if their_corners == 0 {
                ring::append(piece, Side::Obstacle, &mut self.ring);
                their_corners = self.ring.len();
            }
            if is_thin {
                self.ring.truncate(their_corners);
                self.mover.append_thickened(part, sliver, &mut self.ring);
            }
            let (their_ring, thickened): (&[Corner], &[Corner]) = self.ring.split_at(their_corners);
            let first: usize = self.edges.len();
            append_sum(
                their_ring,
                piece.pose.at,
                if is_thin { thickened } else { self.mover.ring(part) },
                &mut self.edges,
            );
            let &Part { radius, give, .. } = part;
            self.obstacles.push(Obstacle {
                edges: first..self.edges.len(),
                radius: piece.radius + if is_thin { 0.0 } else { radius + sliver },
                their_radius: piece.radius,
                noise: rounding,
                bounds,
                give: if is_speck { 0.0 } else { give },
                sliver: sliver * SLIVER_REACH,
                tag: Tag::new(piece, role),
                mover_part,
                one_way: role.one_way,
                response: role.response,
                touched: None,
            });
        }
    }
}
