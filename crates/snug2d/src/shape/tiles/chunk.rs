//! A square of cells: two bits each for searches, and a tile id.

use super::TileId;
use super::ids::PackedIds;
use super::links::Patches;
use crate::geometry::Cell;

pub(crate) const SHIFT: u32 = 6;
pub(crate) const SIDE: usize = 1 << SHIFT;
/// The rows in a band.
pub(super) const BAND: usize = 8;

/// One bit for each cell of a row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    /// Whole cells that always block.
    pub blocks: u64,
    /// Every other cell that is not empty.
    pub others: u64,
}

impl Row {
    #[inline]
    pub fn filled(self) -> u64 {
        self.blocks | self.others
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Chunk {
    pub rows: [Row; SIDE],
    /// For each band of rows, the columns in which it has a cell, so that long rays skip open space.
    pub(super) bands: [u64; SIDE / BAND],
    /// The same for tiles that sprawl far out of their cells. A column may stay marked until its band has no cell there.
    pub(super) sprawling: [u64; SIDE / BAND],
    ids: PackedIds,
    pub(super) patches: Patches,
}

impl Chunk {
    pub fn empty() -> Self {
        Self {
            rows: [Row { blocks: 0, others: 0 }; SIDE],
            bands: [0; SIDE / BAND],
            sprawling: [0; SIDE / BAND],
            ids: PackedIds::new(SIDE * SIDE),
            patches: Patches::new(),
        }
    }

    #[inline]
    pub fn get(&self, column: usize, row: usize) -> TileId {
        self.ids.get(row * SIDE + column)
    }

    #[inline]
    pub fn set(&mut self, column: usize, row: usize, id: TileId, is_block: bool) {
        self.ids.set(row * SIDE + column, id);
        let Row { blocks, others } = &mut self.rows[row];
        *blocks = (*blocks & !(1 << column)) | (u64::from(is_block) << column);
        *others = (*others & !(1 << column)) | (u64::from(!is_block && id != TileId::EMPTY) << column);
        let band = &mut self.bands[row / BAND];
        if id != TileId::EMPTY {
            *band |= 1 << column;
        } else if *band >> column & 1 != 0 {
            *band = self.rows[row / BAND * BAND..][..BAND].iter().fold(0, |band, row| band | row.filled());
            self.sprawling[row / BAND] &= *band;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bands == [0; SIDE / BAND]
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::chunk_of;
    use crate::{TileId, TileMap};

    #[test]
    fn a_map_keeps_only_the_chunks_that_hold_a_cell() {
        let (mut rng, mut map) = (fastrand::Rng::with_seed(1), TileMap::new([1, 1]).unwrap());
        for _ in 0..2000 {
            let (cell, before) = ([(); 2].map(|()| [-70, -1, 3, 4, 200][rng.usize(..5)]), map.bounds());
            let tile = if rng.u8(..5) == 0 { TileId(rng.u16(1..4)) } else { TileId::EMPTY };
            map.set(cell, tile).unwrap();
            let chunks = BTreeSet::from_iter(map.cells().map(|(cell, _)| chunk_of(cell)));
            assert_eq!(map.chunks.len(), chunks.len());
            for axis in 0..2 {
                assert!(
                    BTreeSet::from_iter(chunks.iter().map(|place| &place[axis])).into_iter().eq(&map.occupied[axis])
                );
            }
            assert!(tile != TileId::EMPTY || map.bounds() == before);
        }
    }
}
