//! The fast path for a ray among whole cells: step from cell to cell, testing one bit each time.

use glam::DVec2;

use super::ray_piece::Line;
use crate::geometry::tolerance::MOST_CELL;
use crate::geometry::{Bounds, Cell, floor, magnitude};
use crate::shape::tiles::TileMap;
use crate::shape::tiles::chunk::{Chunk, Row, SHIFT, within};

/// A longer ray goes by the general path, which skips empty chunks.
const MOST_STEPS: usize = 8192;
/// Within this many touching tolerances of a grid point, a ray may be skimming.
const CLOSE_CALL: f64 = 16.0;

static VOID: Chunk = Chunk::EMPTY;

pub(super) enum Trace {
    Miss,
    Block {
        cell: Cell,
        distance: f64,
        inside: bool,
        normal: DVec2,
        anchor: DVec2,
    },
    /// It comes to a shaped tile, or close to a corner.
    Unsure,
}

#[inline]
pub(super) fn trace(map: &TileMap, line: &Line) -> Trace {
    let scaled: DVec2 = line.from * map.per_unit();
    let start: Cell = scaled.to_array().map(floor);
    let (low, size): (DVec2, DVec2) = (map.corner(start), map.cell_size());
    let close: f64 = CLOSE_CALL * line.touch;
    let room: Bounds = Bounds { min: line.from - low, max: low + size - line.from };
    if room.min.min(room.max).min_element() <= close || magnitude(scaled) > MOST_CELL.into() || map.overhangs() {
        return Trace::Unsure;
    }
    let forwards: glam::BVec2 = line.heading.cmpge(DVec2::ZERO);
    let steps: [i32; 2] = [forwards.x, forwards.y].map(|forwards| if forwards { 1 } else { -1 });
    let pace: DVec2 = (line.heading.abs() + 1e-200).recip();
    let (mut next, stride): (DVec2, DVec2) = (DVec2::select(forwards, room.max, room.min) * pace, size * pace);
    let corner_gap: f64 = close * pace.x * pace.y;

    let ([mut column, mut row], mut across, mut skims): (Cell, bool, bool) = (start, false, false);
    let (mut place, mut chunk): ([i32; 2], &Chunk) = ([i32::MAX; 2], &VOID);
    for _ in 0..MOST_STEPS {
        if ((column >> SHIFT) ^ place[0]) | ((row >> SHIFT) ^ place[1]) != 0 {
            place = [column >> SHIFT, row >> SHIFT];
            chunk = map.chunk(place).unwrap_or(&VOID);
        }
        let Row { blocks, others } = chunk.rows[within(row)];
        if ((blocks | others) >> within(column)) & 1 != 0 {
            if skims || (others >> within(column)) & 1 != 0 {
                return Trace::Unsure;
            }
            let cell: Cell = [column, row];
            if cell == start {
                return inside(cell, room, line.from);
            }
            let axis: usize = usize::from(!across);
            let anchor: DVec2 = map.corner([0, 1].map(|axis| cell[axis] + i32::from(steps[axis] < 0)));
            let normal: DVec2 = DVec2::AXES[axis] * -f64::from(steps[axis]);
            let distance: f64 = (anchor[axis] - line.from[axis]) / line.heading[axis];
            return Trace::Block { cell, distance, inside: false, normal, anchor };
        }
        across = next.x < next.y;
        skims |= (next.x - next.y).abs() <= corner_gap;
        if next.min_element() > line.until {
            return if skims { Trace::Unsure } else { Trace::Miss };
        }
        // Masks, not a branch: which line comes next is as good as random.
        let mask: i64 = -i64::from(across);
        next.x += f64::from_bits(stride.x.to_bits() & mask as u64);
        next.y += f64::from_bits(stride.y.to_bits() & !mask as u64);
        column += steps[0] & mask as i32;
        row += steps[1] & !mask as i32;
    }
    Trace::Unsure
}

fn inside(cell: Cell, room: Bounds, anchor: DVec2) -> Trace {
    let ways: [(f64, DVec2); 4] =
        [(room.min.x, DVec2::NEG_X), (room.min.y, DVec2::NEG_Y), (room.max.x, DVec2::X), (room.max.y, DVec2::Y)];
    let (_, normal): (f64, DVec2) =
        ways.into_iter().fold(ways[0], |nearest, way| if way.0 < nearest.0 { way } else { nearest });
    Trace::Block { cell, distance: 0.0, inside: true, normal, anchor }
}
