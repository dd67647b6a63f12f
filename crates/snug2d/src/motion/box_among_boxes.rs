//! The fast path for an upright box among upright boxes, where every slide runs along an axis.
//!
//! It gives up on anything subtle (a graze, an exact corner, a start inside), which the general slide then takes.

use glam::DVec2;

use super::{Block, Moved};
use crate::geometry::tolerance::{NOISE, TOUCH};
use crate::geometry::{Bounds, min};
use crate::report::Contact;

/// An upright box that moves, within the range where tolerances are constant.
#[derive(Clone, Copy)]
pub(crate) struct MovingBox {
    /// Relative to its position.
    pub bounds: Bounds,
    /// An overlap of more than this is surely no graze.
    pub firm: f64,
}

struct Bump<'a> {
    time: f64,
    axis: usize,
    block: &'a Block,
}

/// The answer is not plain.
#[derive(Clone, Copy)]
pub(crate) struct Subtle;

impl MovingBox {
    #[inline]
    pub fn new(bounds: Bounds, give: f64) -> Self {
        Self { bounds, firm: give + 2.0 * TOUCH * NOISE }
    }

    /// Takes a move that is `Moved::starting` to its end. If it gives up, the move must be started again.
    #[inline]
    pub fn slide_among(&self, blocks: &[Block], moved: &mut Moved) -> Result<(), Subtle> {
        let wish: DVec2 = moved.velocity;
        let (mut end, mut left): (DVec2, f64) = (moved.at + wish, 1.0);
        for leg in 0..4 {
            let Some(Bump { time, axis, block }) = self.first_bump(blocks, moved.at, moved.velocity * left)? else {
                moved.go_to(end);
                return Ok(());
            };
            let mut at: DVec2 = moved.at + moved.velocity * (left * time);
            let contact: Contact = self.touch(block, axis, wish[axis] > 0.0, &mut at);
            let cornered: bool = leg > 0 && at == moved.at;
            moved.go_to(at);
            let same_surface = |known: &Contact| -> bool {
                known.normal == contact.normal && (known.point[axis] - contact.point[axis]).abs() <= 2.0 * self.firm
            };
            if !moved.contacts().iter().any(same_surface) {
                moved.log.contacts.push(contact);
            }
            left *= 1.0 - time;
            moved.velocity = if cornered { DVec2::ZERO } else { wish * DVec2::AXES[1 - axis] + 0.0 };
            if moved.velocity == DVec2::ZERO {
                return Ok(());
            }
            end[axis] = at[axis];
            end[1 - axis] = if leg == 0 { end[1 - axis] } else { at[1 - axis] + wish[1 - axis] * left };
        }
        Err(Subtle)
    }

    /// Sets `at` flush against a block that it has reached along `axis`.
    #[inline]
    pub(super) fn touch(&self, block: &Block, axis: usize, forwards: bool, at: &mut DVec2) -> Contact {
        let (face, extent, sign): (DVec2, DVec2, f64) =
            if forwards { (block.bounds.min, self.bounds.max, -1.0) } else { (block.bounds.max, self.bounds.min, 1.0) };
        let along: glam::BVec2 = glam::BVec2::new(axis == 0, axis == 1);
        let middle: DVec2 = (*at + self.bounds.center()).max(block.bounds.min).min(block.bounds.max);
        *at = DVec2::select(along, face - extent, *at);
        let normal: DVec2 = DVec2::select(along, DVec2::splat(sign), DVec2::ZERO);
        Contact { body: block.body, cell: block.cell, point: DVec2::select(along, face, middle), normal }
    }

    #[inline]
    fn first_bump<'a>(&self, blocks: &'a [Block], from: DVec2, by: DVec2) -> Result<Option<Bump<'a>>, Subtle> {
        // Mirrored so that the mover goes forwards. On an axis at rest, times are huge, with the signs of the gaps.
        let (backwards, speed): (glam::BVec2, DVec2) = (by.cmplt(DVec2::ZERO), by.abs());
        let pace: DVec2 = (speed + 1e-200).recip();
        let (mut first, mut doubt): (Option<Bump<'a>>, f64) = (None, f64::INFINITY);
        for block in blocks {
            let Bounds { min: low, max: high } = block.bounds.minus(self.bounds);
            let near: DVec2 = DVec2::select(backwards, from - high, low - from);
            let far: DVec2 = DVec2::select(backwards, from - low, high - from);
            let enters: DVec2 = (near + 1e-150) * pace;
            let (time, leaves): (f64, f64) = (enters.max_element(), (far * pace).min_element());
            if (time >= min(leaves, 1.0 + 1e-9)) | (leaves <= 0.0) {
                continue;
            }
            let axis: usize = usize::from(enters.y > enters.x);
            let overlaps: DVec2 = (speed * time - near).min(far - speed * time);
            let is_deep: bool = ((near + self.firm) * pace).max_element() < ((far - self.firm) * pace).min_element();
            if time < 0.0 {
                return Err(Subtle);
            } else if !(is_deep & (overlaps[1 - axis] > self.firm) & (time < 1.0 - 1e-9)) {
                doubt = min(doubt, time);
            } else if first
                .as_ref()
                .is_none_or(|first| (time, block.body, block.cell) < (first.time, first.block.body, first.block.cell))
            {
                first = Some(Bump { time, axis, block });
            }
        }
        if doubt < first.as_ref().map_or(f64::INFINITY, |first| first.time) {
            return Err(Subtle);
        }
        Ok(first.map(|first| Bump { time: if first.time < 1e-100 { 0.0 } else { first.time }, ..first }))
    }
}
