//! The fast path for an upright box that moves less than a cell among whole cells: a few masks on one word of bits.
//!
//! A block stops an axis for certain if the box is firmly alongside it all the way. If nothing else lies in the space
//! that remains, the order of events does not matter.

use glam::DVec2;

use super::box_among_boxes::{MovingBox, Subtle};
use super::{Block, Moved};
use crate::geometry::tolerance::NOISE;
use crate::geometry::{Bounds, Cell, cell_of, max};
use crate::report::{BodyId, Contact};
use crate::shape::tiles::{TileMap, WINDOW};

/// The bits of a window's first column.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The columns and the rows from `first` to `last` of a window, each as a mask.
#[inline(always)]
fn stripes(origin: Cell, first: Cell, last: Cell) -> [u64; 2] {
    let (column, row) =
        (|cell: Cell| -> u32 { (cell[0] - origin[0]) as u32 }, |cell: Cell| -> u32 { (cell[1] - origin[1]) as u32 });
    let columns: u64 = 2_u64.wrapping_shl(column(last)).wrapping_sub(1_u64.wrapping_shl(column(first)));
    [
        columns.wrapping_mul(FIRST_COLUMN),
        256_u64.wrapping_shl(8 * row(last)).wrapping_sub(1_u64.wrapping_shl(8 * row(first))),
    ]
}

impl MovingBox {
    /// Takes a move that is `Moved::starting` to its end, in an upright map whose origin is at `origin`.
    /// If it gives up, it has changed nothing.
    #[inline(always)]
    pub fn slide_on_tiles(&self, map: &TileMap, origin: DVec2, body: BodyId, moved: &mut Moved) -> Result<(), Subtle> {
        let (from, by, scale): (DVec2, DVec2, DVec2) = (moved.at, moved.velocity, map.per_unit());
        let Bounds { min: low, max: high } = self.bounds.shifted(from - origin);
        let (back, forth): (DVec2, DVec2) = (by.min(DVec2::ZERO), by.max(DVec2::ZERO));
        // A side that rests on a line is not across it, but a leading side that reaches one may be.
        let margin = |leads: glam::BVec2| -> DVec2 { DVec2::select(leads, DVec2::splat(-NOISE), DVec2::splat(NOISE)) };
        let first: Cell = cell_of((low + back + margin(by.cmplt(DVec2::ZERO))) * scale);
        let last: Cell = cell_of((high + forth - margin(by.cmpgt(DVec2::ZERO))) * scale);
        let room: DVec2 = map.cell_size().min(self.bounds.size()) - by.abs();
        if (room.min_element() <= 2.0 * self.firm)
            | ((last[0] - first[0]).max(last[1] - first[1]) >= WINDOW)
            | map.overhangs()
        {
            return Err(Subtle);
        }
        let swept: [u64; 2] = stripes(first, first, last);
        let [blocks, others]: [u64; 2] = map.window(first, last).map(|bits| bits & swept[0] & swept[1]);
        if blocks | others == 0 {
            moved.go_to(from + by);
            return Ok(());
        }
        let now: [u64; 2] = stripes(first, cell_of((low + NOISE) * scale), cell_of((high - NOISE) * scale));
        let firm: [u64; 2] =
            stripes(first, cell_of((low + forth + self.firm) * scale), cell_of((high + back - self.firm) * scale));
        let stoppers: [u64; 2] = [blocks & !now[0] & firm[1], blocks & !now[1] & firm[0]];
        let reached: [u64; 2] = [0, 1].map(|axis| if stoppers[axis] != 0 { now[axis] } else { swept[axis] });
        if (blocks & reached[0] & reached[1]) | others != 0 {
            return Err(Subtle);
        }

        let bump = |axis: usize| -> (f64, DVec2, Contact) {
            let bit: i32 = stoppers[axis].trailing_zeros() as i32;
            let cell: Cell = [first[0] + bit % WINDOW, first[1] + bit / WINDOW];
            let bounds: Bounds = map.cell_bounds(cell).shifted(origin);
            let gap: f64 = if by[axis] > 0.0 {
                bounds.min[axis] - self.bounds.max[axis]
            } else {
                bounds.max[axis] - self.bounds.min[axis]
            } - from[axis];
            let time: f64 = if gap.abs() <= NOISE { 0.0 } else { max(gap / by[axis], 0.0) };
            let mut at: DVec2 = from + by * time;
            let contact: Contact = self.touch(&Block { bounds, body, cell: Some(cell) }, axis, by[axis] > 0.0, &mut at);
            (time, at, contact)
        };
        if stoppers[0] != 0 && stoppers[1] != 0 {
            let (across, down): ((f64, DVec2, Contact), (f64, DVec2, Contact)) = (bump(0), bump(1));
            let end: DVec2 = DVec2::new(across.1.x, down.1.y);
            let ((_, turn, first), (time, _, mut second)) =
                if across.0 < down.0 { (across, down) } else { (down, across) };
            if time >= 1.0 {
                return Err(Subtle);
            }
            second.point = second.point.max(end + self.bounds.min).min(end + self.bounds.max);
            moved.go_to(if time > 0.0 { turn } else { end });
            moved.go_to(end);
            moved.log.contacts.extend([first, second]);
            moved.velocity = DVec2::ZERO;
            return Ok(());
        }
        let stops_x: bool = stoppers[0] != 0;
        let (time, turn, contact): (f64, DVec2, Contact) = if stops_x { bump(0) } else { bump(1) };
        if time >= 1.0 {
            return Err(Subtle);
        }
        let stopped: glam::BVec2 = glam::BVec2::new(stops_x, !stops_x);
        moved.go_to(turn);
        moved.go_to(DVec2::select(stopped, turn, from + by));
        moved.log.contacts.push(contact);
        moved.velocity = DVec2::select(stopped, DVec2::ZERO, by);
        Ok(())
    }
}
