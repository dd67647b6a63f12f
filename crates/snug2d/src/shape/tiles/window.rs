//! A small square of cells as the bits of one word, a byte for each row.

use std::ops::ControlFlow;

use wide::u64x2;

use super::chunk::{Row, SHIFT, SIDE, chunk_of, within};
use super::{CellRange, TileMap};
use crate::geometry::Cell;

/// The side of the square of cells whose bits fit in one word.
const WINDOW: i32 = 8;

/// The bits of a window's first so many columns, and of its first so many rows.
static FIRST: [[u64; 2]; 16] = {
    let (mut masks, mut count): ([[u64; 2]; 16], usize) = ([[u64::MAX; 2]; 16], 0);
    while count < WINDOW as usize {
        masks[count] = [((1 << count) - 1) * 0x0101_0101_0101_0101, (1 << (8 * count)) - 1];
        count += 1;
    }
    masks
};

/// The columns and the rows from `first` to `last` of the window that starts at `origin`, each as a mask.
#[inline(always)]
pub(crate) fn stripes(origin: Cell, first: Cell, last: Cell) -> [u64; 2] {
    let before = |axis: usize, line: i32| -> u64 { FIRST[(line - origin[axis]) as usize % FIRST.len()][axis] };
    [before(0, last[0] + 1) ^ before(0, first[0]), before(1, last[1] + 1) ^ before(1, first[1])]
}

/// Whether there are cells from `first` to `last`, and a window holds them.
#[inline(always)]
pub(crate) fn fits(first: Cell, last: Cell) -> bool {
    ((last[0].wrapping_sub(first[0]) | last[1].wrapping_sub(first[1])) as u32) < WINDOW as u32
}

/// The cell of one bit of the window that starts at `first`.
#[inline(always)]
pub(crate) fn cell_at(first: Cell, bit: usize) -> Cell {
    [first[0] + (bit % WINDOW as usize) as i32, first[1] + (bit / WINDOW as usize) as i32]
}

impl TileMap {
    /// The blocks and the other tiles of the window that starts at `first`. It ends at `last`,
    /// and must fit.
    #[inline(always)]
    pub(crate) fn window(&self, first: Cell, last: Cell) -> [u64; 2] {
        // Most movers span no more, and a fixed count needs no branches.
        const FEW_ROWS: usize = 4;
        let in_one_chunk: bool = ((first[0] ^ last[0]) | (first[1] ^ last[1])) >> SHIFT == 0;
        if !in_one_chunk || last[1] - first[1] >= FEW_ROWS as i32 {
            return self.scattered_window(CellRange { first, last });
        }
        let Some(chunk) = self.chunk(chunk_of(first)) else { return [0; 2] };
        let mut window: u64x2 = u64x2::ZERO;
        for row in 0..FEW_ROWS {
            let Row { blocks, others } = chunk.rows[(within(first[1]) + row) % SIDE];
            window |=
                ((u64x2::from([blocks, others]) >> within(first[0]) as u32) & u64x2::splat(0xff)) << (8 * row as u32);
        }
        let [columns, rows]: [u64; 2] = stripes(first, first, last);
        (window & u64x2::splat(columns & rows)).to_array()
    }

    #[inline(never)]
    fn scattered_window(&self, range: CellRange) -> [u64; 2] {
        let mut window: [u64; 2] = [0; 2];
        let _ = self.chunks_within(range, |chunk, share| {
            for row in share.first[1]..share.last[1] + 1 {
                let Row { blocks, others } = chunk.rows[within(row)];
                let place: i32 = (row - range.first[1]) * WINDOW + (share.first[0] - range.first[0]);
                let placed = |bits: u64| -> u64 { (bits & share.columns()) >> within(share.first[0]) << place };
                window = [window[0] | placed(blocks), window[1] | placed(others)];
            }
            ControlFlow::Continue(())
        });
        window
    }
}
