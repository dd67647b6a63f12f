//! A map's blocks as few large rectangles, so that the way out of a solid mass costs its outline and not its area.

use std::ops::ControlFlow;

use glam::DVec2;

use super::chunk::{Chunk, Row, SHIFT, SIDE, within};
use super::{CellRange, TileMap};
use crate::geometry::tolerance::{TOUCH, noise};
use crate::geometry::{Bounds, Cell, Pose, magnitude};
use crate::index::set_bits;
use crate::shape::{Piece, Visit};

impl TileMap {
    /// Like `Shape::pieces_within`, but a chunk that is all blocks comes as one piece, and so does a run of blocks in
    /// a row of any other chunk. A piece is the same whatever `bounds` it was found by, and is named by its first cell.
    pub(crate) fn slabs_within(&self, pose: &Pose, bounds: Bounds, visit: Visit<'_>) -> ControlFlow<()> {
        let local: Bounds =
            pose.bounds_to_local(bounds).grown(2.0 * TOUCH * noise(bounds.magnitude() + magnitude(pose.at)));
        self.chunks_within(self.range(local), |chunk, share| {
            let [left, top]: Cell = share.first.map(|index| index >> SHIFT << SHIFT);
            if chunk.rows.iter().all(|row| row.blocks == u64::MAX) {
                return self.visit_slab(pose, chunk, [left, top], [SIDE as i32; 2], visit);
            }
            (share.first[1]..=share.last[1]).try_for_each(|row| self.visit_row(pose, chunk, share, [left, row], visit))
        })
    }

    fn visit_row(
        &self,
        pose: &Pose,
        chunk: &Chunk,
        share: CellRange,
        [left, row]: Cell,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let Row { blocks, others } = chunk.rows[within(row)];
        for column in set_bits(blocks & !(blocks << 1)) {
            let (first, count): (i32, i32) = (left + column as i32, (blocks >> column).trailing_ones() as i32);
            if first <= share.last[0] && first + count > share.first[0] {
                self.visit_slab(pose, chunk, [first, row], [count, 1], visit)?;
            }
        }
        set_bits(others & share.columns()).try_for_each(|column| match self.tile(chunk.get(column, within(row))) {
            Some(tile) => self.visit_cell(pose, [left + column as i32, row], tile, visit),
            None => ControlFlow::Continue(()),
        })
    }

    fn visit_slab(&self, pose: &Pose, chunk: &Chunk, first: Cell, size: [i32; 2], visit: Visit<'_>) -> ControlFlow<()> {
        let far: DVec2 = self.corner([first[0] + size[0], first[1] + size[1]]);
        let corners: [DVec2; 4] = Bounds { min: self.corner(first), max: far }.corners();
        let cell = self.tile(chunk.get(within(first[0]), within(first[1]))).map(|tile| (first, tile));
        visit(&Piece { is_rect: true, cell, ..Piece::new(&corners, 0.0, *pose) })
    }
}
