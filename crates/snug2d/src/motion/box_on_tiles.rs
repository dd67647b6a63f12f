//! The fast path for an upright box that moves less than a cell among whole cells: a few masks on one word of bits.
//!
//! A block stops an axis for certain if the box is firmly alongside it all the way. If nothing else lies in the space
//! that remains, the order of events does not matter.

use glam::{BVec2, DVec2};

use super::box_among_boxes::{MovingBox, Subtle};
use super::{Block, Moved};
use crate::geometry::tolerance::NOISE;
use crate::geometry::{Bounds, Cell, cell_of, max};
use crate::report::{BodyId, Contact};
use crate::shape::tiles::TileMap;
use crate::shape::tiles::window::{cell_at, fits, stripes};

impl MovingBox {
    /// Takes a move that is `Moved::starting` to its end, in an upright map whose origin is at `origin`.
    /// If it gives up, it has changed nothing.
    #[inline(always)]
    pub fn slide_on_tiles(&self, map: &TileMap, origin: DVec2, body: BodyId, moved: &mut Moved) -> Result<(), Subtle> {
        let (from, by, scale): (DVec2, DVec2, DVec2) = (moved.at, moved.velocity, map.per_unit());
        let Bounds { min: low, max: high } = self.bounds.shifted(from - origin);
        let (back, forth, forwards): (DVec2, DVec2, BVec2) =
            (by.min(DVec2::ZERO), by.max(DVec2::ZERO), by.cmpgt(DVec2::ZERO));
        // A side that rests on a line is not across it, but a leading side that reaches one may be.
        let margin = |leads: BVec2| -> DVec2 { DVec2::select(leads, DVec2::splat(-NOISE), DVec2::splat(NOISE)) };
        let first: Cell = cell_of((low + back + margin(by.cmplt(DVec2::ZERO))) * scale);
        let last: Cell = cell_of((high + forth - margin(forwards)) * scale);
        let room: DVec2 = map.cell_size().min(self.bounds.size()) - by.abs();
        if (room.min_element() <= 2.0 * self.firm) | !fits(first, last) | map.overhangs() {
            return Err(Subtle);
        }
        let (swept, [blocks, others]): ([u64; 2], [u64; 2]) = (stripes(first, first, last), map.window(first, last));
        if blocks | others == 0 {
            moved.go_to(from + by);
            return Ok(());
        }
        let now: [u64; 2] = stripes(first, cell_of((low + NOISE) * scale), cell_of((high - NOISE) * scale));
        let firm: [u64; 2] =
            stripes(first, cell_of((low + forth + self.firm) * scale), cell_of((high + back - self.firm) * scale));
        let stoppers: [u64; 2] = [blocks & !now[0] & firm[1], blocks & !now[1] & firm[0]];
        let reached = |axis: usize| -> u64 { if stoppers[axis] != 0 { now[axis] } else { swept[axis] } };
        if (blocks & reached(0) & reached(1)) | others != 0 {
            return Err(Subtle);
        }
        let stop: Stopping<'_> = Stopping { mover: self, map, origin, body, first, from, by };
        match stoppers {
            [0, below] => stop.on::<1>(below)?.slide::<1>(moved),
            [beside, 0] => stop.on::<0>(beside)?.slide::<0>(moved),
            [beside, below] => stop.in_corner(beside, below, moved)?,
        }
        Ok(())
    }
}

/// A move that blocks of the window at `first` are known to stop.
struct Stopping<'a> {
    mover: &'a MovingBox,
    map: &'a TileMap,
    origin: DVec2,
    body: BodyId,
    first: Cell,
    from: DVec2,
    by: DVec2,
}

struct Bump {
    time: f64,
    at: DVec2,
    contact: Contact,
}

impl Stopping<'_> {
    #[inline(always)]
    fn on<const AXIS: usize>(&self, stoppers: u64) -> Result<Bump, Subtle> {
        let cell: Cell = cell_at(self.first, stoppers.trailing_zeros() as usize);
        let (bounds, forwards): (Bounds, bool) = (self.map.cell_bounds(cell).shifted(self.origin), self.by[AXIS] > 0.0);
        let limits: Bounds = bounds.minus(self.mover.bounds);
        let gap: f64 = if forwards { limits.min[AXIS] } else { limits.max[AXIS] } - self.from[AXIS];
        let time: f64 = if gap.abs() <= NOISE { 0.0 } else { max(gap / self.by[AXIS], 0.0) };
        let mut at: DVec2 = self.from + self.by * time;
        let contact: Contact =
            self.mover.touch(&Block { bounds, body: self.body, cell: Some(cell) }, AXIS, forwards, &mut at);
        if time < 1.0 { Ok(Bump { time, at, contact }) } else { Err(Subtle) }
    }

    #[inline(always)]
    fn in_corner(&self, beside: u64, below: u64, moved: &mut Moved) -> Result<(), Subtle> {
        let (across, down): (Bump, Bump) = (self.on::<0>(beside)?, self.on::<1>(below)?);
        let end: DVec2 = DVec2::new(across.at.x, down.at.y);
        let (first, Bump { time, contact: mut second, .. }) =
            if across.time < down.time { (across, down) } else { (down, across) };
        second.point = second.point.max(end + self.mover.bounds.min).min(end + self.mover.bounds.max);
        moved.go_to(if time > 0.0 { first.at } else { end });
        moved.go_to(end);
        moved.log.contacts.extend([first.contact, second]);
        moved.velocity = DVec2::ZERO;
        Ok(())
    }
}

impl Bump {
    #[inline(always)]
    fn slide<const AXIS: usize>(&self, moved: &mut Moved) {
        let (stopped, goal): (BVec2, DVec2) = (BVec2::new(AXIS == 0, AXIS == 1), moved.at + moved.velocity);
        moved.velocity = DVec2::select(stopped, DVec2::ZERO, moved.velocity);
        moved.log.contacts.push(self.contact);
        moved.go_to(self.at);
        moved.go_to(DVec2::select(stopped, self.at, goal));
    }
}
