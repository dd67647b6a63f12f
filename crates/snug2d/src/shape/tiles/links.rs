//! How a patch of a map's outline is stored.

use std::sync::OnceLock;

use super::sides::CellSide;
use crate::geometry::Cell;
use crate::index::Boxes8;

/// The patches along each side of a chunk.
pub(super) const PER_SIDE: usize = 4;
/// What is left of a link for the number of a side.
pub(super) const SIDE_BITS: u32 = 18;

/// An edge, or the neighbour outside the patch that a chain of edges begins or ends with.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link(u32);

impl Link {
    pub fn new(CellSide { cell, side }: CellSide, first: Cell, more_cells: u8) -> Self {
        let [column, row] = [0, 1].map(|axis| (cell[axis] - first[axis] + 1) as u32);
        Self(column | (row << 5) | (u32::from(more_cells) << 10) | (side << (32 - SIDE_BITS)))
    }

    #[inline]
    pub fn side(self, first: Cell) -> CellSide {
        let cell = [first[0] + (self.0 & 31) as i32 - 1, first[1] + ((self.0 >> 5) & 31) as i32 - 1];
        CellSide { cell, side: self.0 >> (32 - SIDE_BITS) }
    }

    #[inline]
    pub fn more_cells(self) -> u8 {
        (self.0 >> 10) as u8 & 15
    }
}

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub boxes: Boxes8,
    pub links: [Link; Boxes8::COUNT],
}

/// The patches of one chunk.
#[derive(Clone, Debug)]
pub(super) struct Patches(pub [OnceLock<Box<[Block]>>; PER_SIDE * PER_SIDE]);

impl Patches {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; PER_SIDE * PER_SIDE])
    }
}
