//! A square of cells: a byte and two bits each, and another byte only where a tile id needs it.

use super::TileId;
use super::patch::Patches;
use crate::geometry::Cell;

pub(crate) const SHIFT: u32 = 6;
pub(crate) const SIDE: usize = 1 << SHIFT;

/// One bit for each cell of a row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    /// Whole cells that always block.
    pub blocks: u64,
    /// Every other cell that is not empty.
    pub others: u64,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Chunk {
    pub rows: [Row; SIDE],
    low: [[u8; SIDE]; SIDE],
    high: Option<Box<[[u8; SIDE]; SIDE]>>,
    pub(super) patches: Patches,
}

impl Chunk {
    pub const fn empty() -> Self {
        Self { rows: [Row { blocks: 0, others: 0 }; SIDE], low: [[0; SIDE]; SIDE], high: None, patches: Patches::new() }
    }

    #[inline]
    pub fn get(&self, column: usize, row: usize) -> TileId {
        TileId(u16::from_le_bytes([self.low[row][column], self.high.as_ref().map_or(0, |high| high[row][column])]))
    }

    #[inline]
    pub fn set(&mut self, column: usize, row: usize, id: TileId, is_block: bool) {
        let [low, high]: [u8; 2] = id.0.to_le_bytes();
        self.low[row][column] = low;
        if high != 0 || self.high.is_some() {
            self.high.get_or_insert_with(|| Box::new([[0; SIDE]; SIDE]))[row][column] = high;
        }
        let Row { blocks, others } = &mut self.rows[row];
        *blocks = (*blocks & !(1 << column)) | (u64::from(is_block) << column);
        *others = (*others & !(1 << column)) | (u64::from(!is_block && id != TileId::EMPTY) << column);
    }
}

/// A column's or a row's number within its chunk.
#[inline]
pub(crate) fn within(index: i32) -> usize {
    index as usize % SIDE
}

/// The column and the row of the chunk that holds a cell.
#[inline]
pub(crate) fn chunk_of([column, row]: Cell) -> [i32; 2] {
    [column >> SHIFT, row >> SHIFT]
}
