//! The cells along a ray, by conservative scan conversion: in each row the ray covers a span of columns, which one mask
//! tests at once. Spans are widened by what tiles overhang, and for rounding, so there are no close calls here.
//! A few tiles that sprawl over many cells would widen every span, so those get a second scan, with masks of their own.
//!
//! The grid is mirrored so that the ray runs towards greater columns and rows. A mirrored index is the complement of the
//! true one, which keeps the borders of chunks and of bands where they are.

use std::hint::select_unpredictable;

use glam::DVec2;
use wide::f64x2;

use super::chunk::{BAND, Chunk, SHIFT, SIDE, within};
use super::{Tile, TileMap};
use crate::geometry::tolerance::{CLEARLY, LEAST_SPEED, MOST_CELL, SCAN_DRIFT};
use crate::geometry::{Bounds, Cell, ROUNDER, clamp, nearest_whole, whole, wide};

/// A ray that crosses more rows than this tests a band before its rows. A shorter one would not win the test back.
const MANY_ROWS: i32 = 2 * BAND as i32;
/// Chunks may lie millions apart, but over this many it is cheaper to look for each than to ask where the next is.
const NEAR_CHUNKS: i32 = 16;

/// The bits after the point in a span. With `FAR`, that is as many as `whole` can take.
const FRACTION: u32 = 19;
const ONE: f64 = (1 << FRACTION) as f64;
/// A span that starts this far out reaches no cell within the rows of one chunk, even by steps of `MOST_STEP`.
const FAR: f64 = 2.0 * MOST_CELL as f64;
const MOST_STEP: f64 = (MOST_CELL >> SHIFT) as f64;

/// The bits of the first so many cells of a chunk's row, from the left and from the right.
static FIRST_CELLS: [[u64; SIDE + 1]; 2] = {
    let (mut masks, mut count) = ([[0; SIDE + 1]; 2], 1);
    while count <= SIDE {
        masks[0][count] = u64::MAX >> (SIDE - count);
        masks[1][count] = u64::MAX << (SIDE - count);
        count += 1;
    }
    masks
};

/// Whether a tile overhangs by so much that a second scan is cheaper than wider spans.
pub(super) fn sprawls(tile: &Tile, cell_size: DVec2) -> bool {
    tile.shape().is_some_and(|shape| !Bounds::new(cell_size * -0.5, cell_size * 1.5).encloses(shape.bounds()))
}

/// A box that holds a cell and any tile in it, in cells, and measured from the middle of the cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overhang {
    middle: DVec2,
    reach: DVec2,
}

impl Overhang {
    pub fn new(footprint: Bounds, cell_size: DVec2) -> Self {
        Self { middle: footprint.center() / cell_size - 0.5, reach: (footprint.size() * 0.5 + CLEARLY) / cell_size }
    }
}

/// A ray in the mirrored grid, measured in cells, and how far it has been followed.
struct Scan {
    /// On each axis, all ones if it is mirrored.
    flips: [i32; 2],
    /// Rounded, these are the first cell that may hold the ray's start, and the one past the last.
    low: f64x2,
    high: f64x2,
    by: f64x2,
    /// The first filled cell, and the one past the last.
    filled: [f64x2; 2],
    /// The first column and row that matter in the chunk at hand.
    first: Cell,
    /// The column and the row past the last that matter at all.
    end: Cell,
    /// That of the row `first[1]`.
    span: Span,
}

/// The columns that a ray covers in one row, in fixed point: the first, and the one past the last.
#[derive(Clone, Copy, Default)]
struct Span {
    from: i64,
    to: i64,
    /// How far both move with each row.
    step: i64,
}

impl Span {
    #[cold]
    fn limited(from: f64, to: f64, step: f64) -> Self {
        let fixed = |place| whole(clamp(place, -FAR * ONE, FAR * ONE));
        // A ray that is too flat for its step to keep up is taken to cover the rest of each row.
        let (to, step) = if step < MOST_STEP * ONE { (to, step) } else { (f64::INFINITY, MOST_STEP * ONE) };
        Self { from: fixed(from), to: fixed(to), step: whole(step) }
    }

    #[inline(always)]
    fn shifted(self, by: i64) -> Self {
        Self { from: self.from + by, to: self.to + by, ..self }
    }

    #[inline(always)]
    fn after(self, rows: i32) -> Self {
        self.shifted(self.step * i64::from(rows))
    }
}

#[inline(always)]
fn rounded(value: f64x2, [least, most]: [f64x2; 2]) -> Cell {
    let [column, row] = (value.fast_max(least).fast_min(most) + ROUNDER).to_array();
    [column.to_bits() as i32, row.to_bits() as i32]
}

/// The first index of the next run of `size`, which is a power of two.
#[inline(always)]
fn next_run(index: i32, size: usize) -> i32 {
    (index | (size as i32 - 1)) + 1
}

impl Scan {
    #[inline(always)]
    fn new(map: &TileMap, Overhang { middle, reach }: &Overhang, from: DVec2, by: DVec2, until: f64) -> Self {
        let (signs, per_unit) = (wide(by) & f64x2::splat(-0.0), wide(map.per_unit));
        let (middle, reach) = ((wide(from) * per_unit - wide(*middle)) ^ signs, wide(*reach));
        let (first, end) = (wide(map.filled_corners.min) ^ signs, wide(map.filled_corners.max) ^ signs);
        let (low, filled) = (middle - reach, [first.fast_min(end), first.fast_max(end)]);
        let backwards = signs.to_bitmask() as i32;
        let mut scan = Self {
            flips: [-(backwards & 1), -(backwards >> 1)],
            low,
            high: middle + reach,
            by: (wide(by) ^ signs) * per_unit,
            filled,
            first: rounded(low, filled),
            end: [0; 2],
            span: Span::default(),
        };
        scan.end_at(until);
        scan.find_span(nearest_whole(low.fast_max(filled[0]).fast_min(filled[1]).to_array()[1]));
        scan
    }

    #[inline(always)]
    fn end_at(&mut self, until: f64) {
        self.end = rounded(self.high + self.by * until, self.filled);
    }

    #[inline(always)]
    fn find_span(&mut self, row: f64) {
        let ([left, top], [right, bottom]) = (self.low.to_array(), self.high.to_array());
        let [across, down] = self.by.to_array();
        let slope = across * ONE / (down + LEAST_SPEED);
        let start = (f64x2::from([left, right]) + f64x2::from([0.5 - SCAN_DRIFT, 0.5 + SCAN_DRIFT])) * ONE;
        let [from, to] = (start + (f64x2::from([0.5 - bottom, 0.5 - top]) + row) * slope).to_array();
        self.span = match (slope < MOST_STEP * ONE) & (from.abs() + to.abs() < FAR * ONE) {
            true => Span { from: whole(from), to: whole(to), step: whole(slope) },
            false => Span::limited(from, to, slope),
        };
    }

    /// Goes on to the next chunk in this row of chunks, or else to the next such row. Returns false at the end.
    #[inline(never)]
    fn advance(&mut self, map: &TileMap) -> bool {
        let [left, top] = [0, 1].map(|axis| self.next_chunk(map, axis));
        let last_span = self.span.after(next_run(self.first[1], SIDE) - 1 - self.first[1]);
        if left < self.end[0] && i64::from(left) < last_span.to >> FRACTION {
            self.first[0] = left;
            return true;
        }
        self.first[1] = top;
        self.find_span(top.into());
        self.first[0] = rounded(self.low, self.filled)[0]
            .max((self.span.from >> FRACTION).clamp((-MOST_CELL).into(), MOST_CELL.into()) as i32);
        self.first[0] < self.end[0] && top < self.end[1]
    }

    /// The first column or row past the chunk at hand that may lie in another.
    #[inline(always)]
    fn next_chunk(&self, map: &TileMap, axis: usize) -> i32 {
        let (next, flip) = (next_run(self.first[axis], SIDE), self.flips[axis]);
        if self.end[axis] <= next + NEAR_CHUNKS * SIDE as i32 {
            return next;
        }
        let occupied = &map.occupied[axis];
        let Err(after) = occupied.binary_search(&((next ^ flip) >> SHIFT)) else { return next };
        occupied.get(after.wrapping_add_signed(flip as isize)).map_or(self.end[axis], |next| (next ^ flip) << SHIFT)
    }

    /// Visits the cells of the chunk at hand. Returns false if the search has ended.
    #[inline(always)]
    fn cross(
        &mut self,
        chunk: &Chunk,
        sprawling: bool,
        until: &mut f64,
        visit: &mut impl FnMut(Cell, &Chunk) -> f64,
    ) -> bool {
        let ([left, mut row], [flip_x, flip_y]) = (self.first, self.flips);
        let (base, first_cells) = (left >> SHIFT << SHIFT, &FIRST_CELLS[(flip_x & 1) as usize]);
        let before = |column: i64| first_cells[column.clamp(0, SIDE as i64) as usize];
        let covered = |from, to| before(to >> FRACTION) & !before(from >> FRACTION);
        let mut span = self.span.shifted(-i64::from(base) << FRACTION);
        let mut wanted = before(i64::from(self.end[0]) - i64::from(base)) & !first_cells[within(left)];
        let (bottom, is_long) = (next_run(row, SIDE), sprawling | (self.end[1] > row + MANY_ROWS));
        // The ray may come in from the side, some rows down.
        while span.to < 0 && row < bottom {
            (row, span) = (row + 1, span.after(1));
        }
        loop {
            let (mut stop, mut columns) = (bottom.min(self.end[1]), wanted);
            // Skips bands that are open, and stops at the end of the first that is not.
            if is_long {
                while row < stop {
                    let rows = next_run(row, BAND) - row;
                    columns =
                        wanted & if sprawling { &chunk.sprawling } else { &chunk.bands }[within(row ^ flip_y) / BAND];
                    if columns & covered(span.from, span.after(rows - 1).to) != 0 {
                        stop = stop.min(row + rows);
                        break;
                    }
                    (row, span) = (row + rows, span.after(rows));
                }
            }
            if row >= stop {
                return true;
            }
            let mut cells = 0;
            while cells == 0 && row < stop {
                let from = (span.from >> FRACTION).max(0) as u64;
                if from > SIDE as u64 {
                    return true;
                }
                let to = ((span.to >> FRACTION) as u64).min(SIDE as u64);
                cells = chunk.rows[within(row ^ flip_y)].filled()
                    & columns
                    & (first_cells[from as usize] ^ first_cells[to as usize]);
                (row, span) = (row + 1, span.after(1));
            }
            while cells != 0 {
                let bit = select_unpredictable(flip_x == 0, cells.trailing_zeros(), cells.ilog2());
                let column = ((base ^ flip_x) >> SHIFT << SHIFT) + bit as i32;
                let sooner = visit([column, (row - 1) ^ flip_y], chunk);
                cells &= !(1 << bit);
                if sooner < *until {
                    *until = sooner;
                    self.end_at(sooner);
                    // Mostly the hit lies in this very cell.
                    if (sooner < 0.0) | (self.end[0] <= (column ^ flip_x) + 1) & (self.end[1] <= row) {
                        return false;
                    }
                    wanted &= before(i64::from(self.end[0]) - i64::from(base));
                    cells &= wanted;
                }
            }
        }
    }
}

impl TileMap {
    /// Whether any kind of tile sprawls.
    #[inline]
    pub(crate) fn has_sprawl(&self) -> bool {
        self.has_sprawl
    }

    /// Visits at least the filled cells whose tiles the ray touches by the time `until`, roughly in order, each with
    /// its chunk: either those that are `sprawling`, or the rest. Each visit returns the new `until`; a negative one
    /// ends the search.
    #[inline(always)]
    pub(crate) fn cells_on_ray(
        &self,
        [from, by]: [DVec2; 2],
        mut until: f64,
        sprawling: bool,
        mut visit: impl FnMut(Cell, &Chunk) -> f64,
    ) {
        if self.chunks.is_empty() {
            return;
        }
        let mut scan = Scan::new(self, &self.overhangs[usize::from(sprawling)], from, by, until);
        loop {
            let place = |axis| (scan.first[axis] ^ scan.flips[axis]) >> SHIFT;
            let chunk = self.chunk([place(0), place(1)]);
            if chunk.is_some_and(|chunk| !scan.cross(chunk, sprawling, &mut until, &mut visit)) {
                return;
            }
            let goes_on = |axis| scan.end[axis] > next_run(scan.first[axis], SIDE);
            if !((goes_on(0) | goes_on(1)) && scan.advance(self)) {
                return;
            }
        }
    }
}
