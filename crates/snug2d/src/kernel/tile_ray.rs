//! The fast path for a ray among whole cells: step from cell to cell, testing one bit each time.

use glam::{BVec2, DVec2};

use super::ray_piece::Line;
use crate::geometry::tolerance::MOST_CELL;
use crate::geometry::{Bounds, Cell, cell_of, magnitude, min, whole};
use crate::shape::tiles::TileMap;
use crate::shape::tiles::chunk::{Chunk, Row, SHIFT, SIDE, within};

/// A longer ray goes by the general path, which skips empty chunks.
const MOST_STEPS: i32 = 8192;
/// Within this many touching tolerances of a grid point, a ray may be skimming.
const CLOSE_CALL: f64 = 16.0;

static VOID: Chunk = Chunk::empty();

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
    let (scaled, size): (DVec2, DVec2) = (line.from * map.per_unit(), map.cell_size());
    let start: Cell = cell_of(scaled);
    let (low, close): (DVec2, f64) = (map.corner(start), CLOSE_CALL * line.touch);
    let room: Bounds = Bounds { min: line.from - low, max: low + size - line.from };
    if (room.min.min(room.max).min_element() <= close) | (magnitude(scaled) > MOST_CELL.into()) | map.overhangs() {
        return Trace::Unsure;
    }
    let (backwards, slope): (BVec2, DVec2) = (line.heading.cmplt(DVec2::ZERO), line.heading.abs());
    let steps: [i32; 2] = [1 - 2 * i32::from(backwards.x), 1 - 2 * i32::from(backwards.y)];
    let ahead: DVec2 = DVec2::select(backwards, room.min, room.max);
    let lines: Cell =
        cell_of(((slope * line.until - ahead) * map.per_unit() + 1.0).min(DVec2::splat(MOST_STEPS.into())));
    let wanted: i32 = lines[0] + lines[1];
    // How far to one side the line passes the next grid point, in fixed point: its sign says which line comes first.
    let scale: f64 = (1_u64 << 48) as f64 * map.per_unit().min_element();
    let fixed = |distance: f64| -> i64 { whole(distance * scale) };
    let (mut side, near): (i64, i64) =
        (fixed(ahead.perp_dot(slope)), fixed(min(close, size.max_element())) + i64::from(MOST_STEPS));
    let (per_column, per_row): (i64, i64) = (fixed(size.x * slope.y), fixed(size.y * slope.x));

    let ([mut column, mut row], mut left, mut across, mut skims): (Cell, i32, i32, bool) =
        (start, wanted.min(MOST_STEPS), 0, false);
    'chunks: loop {
        let base: Cell = [column >> SHIFT << SHIFT, row >> SHIFT << SHIFT];
        let chunk: &Chunk = map.chunk([column >> SHIFT, row >> SHIFT]).unwrap_or(&VOID);
        let (mut x, mut y): (i32, i32) = (column - base[0], row - base[1]);
        while ((x | y) as usize) < SIDE {
            let Row { blocks, others } = chunk.rows[within(y)];
            if ((blocks | others) >> within(x)) & 1 != 0 {
                (column, row, skims) = (base[0] + x, base[1] + y, skims | ((others >> within(x)) & 1 != 0));
                break 'chunks;
            }
            skims |= ((side + near) as u64) <= 2 * near as u64;
            if left == 0 {
                return if skims || wanted >= MOST_STEPS { Trace::Unsure } else { Trace::Miss };
            }
            // Masks, not a branch: which line comes next is as good as random.
            let mask: i64 = side >> 63;
            (side, across, left) = (side - per_row + ((per_column + per_row) & mask), mask as i32, left - 1);
            (x, y) = (x + (steps[0] & across), y + (steps[1] & !across));
        }
        (column, row) = (base[0] + x, base[1] + y);
    }
    if skims {
        return Trace::Unsure;
    }
    if (column == start[0]) & (row == start[1]) {
        return inside(start, room, line.from);
    }
    let anchor: DVec2 = map.corner([column + i32::from(backwards.x), row + i32::from(backwards.y)]);
    let normal: DVec2 = DVec2::new((-steps[0] & across).into(), (-steps[1] & !across).into());
    let distance: f64 = normal.dot(anchor - line.from) / normal.dot(line.heading);
    Trace::Block { cell: [column, row], distance, inside: false, normal, anchor }
}

fn inside(cell: Cell, room: Bounds, anchor: DVec2) -> Trace {
    let ways: [(f64, DVec2); 4] =
        [(room.min.x, DVec2::NEG_X), (room.min.y, DVec2::NEG_Y), (room.max.x, DVec2::X), (room.max.y, DVec2::Y)];
    let (_, normal): (f64, DVec2) =
        ways.into_iter().fold(ways[0], |nearest, way| if way.0 < nearest.0 { way } else { nearest });
    Trace::Block { cell, distance: 0.0, inside: true, normal, anchor }
}
