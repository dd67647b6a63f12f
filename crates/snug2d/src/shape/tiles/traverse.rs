//! Finding the cells in a box or along a track, straight from the grid.

use std::ops::ControlFlow;

use super::chunk::{Chunk, Row, SHIFT, SIDE, chunk_of, within};
use super::{Tile, TileMap, place};
use crate::geometry::{Bounds, Cell, Pose, Track, clamp, floor, max, min};
use crate::index::set_bits;
use crate::shape::{Piece, Visit};

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellRange {
    pub first: Cell,
    pub last: Cell,
}

impl CellRange {
    pub const EMPTY: Self = Self { first: [i32::MAX; 2], last: [i32::MIN; 2] };

    #[inline]
    pub fn is_empty(&self) -> bool {
        (self.first[0] > self.last[0]) | (self.first[1] > self.last[1])
    }

    pub fn include(&mut self, cell: Cell) {
        self.first = [0, 1].map(|axis| self.first[axis].min(cell[axis]));
        self.last = [0, 1].map(|axis| self.last[axis].max(cell[axis]));
    }

    #[inline]
    fn common(self, other: Self) -> Self {
        Self {
            first: [self.first[0].max(other.first[0]), self.first[1].max(other.first[1])],
            last: [self.last[0].min(other.last[0]), self.last[1].min(other.last[1])],
        }
    }

    #[inline]
    fn of_chunk(place: [i32; 2]) -> Self {
        let [left, top] = [place[0] << SHIFT, place[1] << SHIFT];
        Self { first: [left, top], last: [left + (SIDE as i32 - 1), top + (SIDE as i32 - 1)] }
    }

    /// The bits of a chunk's row that lie in this range, which must lie in one chunk.
    #[inline]
    pub(super) fn columns(&self) -> u64 {
        (u64::MAX << within(self.first[0])) & (u64::MAX >> (SIDE - 1 - within(self.last[0])))
    }
}

impl TileMap {
    /// The cells whose tiles may reach into `bounds`.
    #[inline]
    pub(crate) fn range(&self, bounds: Bounds) -> CellRange {
        let first = (bounds.min - (self.footprint.max - self.size)) * self.per_unit;
        let last = (bounds.max - self.footprint.min) * self.per_unit;
        CellRange { first: [floor(first.x), floor(first.y)], last: [floor(last.x), floor(last.y)] }.common(self.filled)
    }

    /// Visits each chunk that `range` meets, with the share of the range that lies in it.
    #[inline]
    pub(super) fn chunks_within<'a>(
        &'a self,
        range: CellRange,
        mut visit: impl FnMut(&'a Chunk, CellRange) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if range.is_empty() {
            return ControlFlow::Continue(());
        }
        let (first, last) = (chunk_of(range.first), chunk_of(range.last));
        let count = i64::from(last[0] - first[0] + 1) * i64::from(last[1] - first[1] + 1);
        let mut stored = (count > self.chunks.len() as i64).then(|| self.chunks.keys());
        let mut next = first;
        loop {
            let at = match stored.as_mut().map(Iterator::next) {
                Some(Some(&key)) => place(key),
                None if next[1] <= last[1] => {
                    let following = if next[0] < last[0] { [next[0] + 1, next[1]] } else { [first[0], next[1] + 1] };
                    std::mem::replace(&mut next, following)
                }
                _ => return ControlFlow::Continue(()),
            };
            let share = range.common(CellRange::of_chunk(at));
            if let Some(chunk) = self.chunk(at).filter(|_| !share.is_empty()) {
                visit(chunk, share)?;
            }
        }
    }

    /// Visits the cells in `range` that are not empty, in no promised order.
    pub(crate) fn cells_within<'a>(
        &'a self,
        range: CellRange,
        visit: &mut dyn FnMut(Cell, &'a Tile) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.chunks_within(range, |chunk, share| {
            let left = share.first[0] >> SHIFT << SHIFT;
            for row in share.first[1]..share.last[1] + 1 {
                let Row { blocks, others } = chunk.rows[within(row)];
                for column in set_bits((blocks | others) & share.columns()) {
                    if let Some(tile) = self.tile(chunk.get(column, within(row))) {
                        visit([left + column as i32, row], tile)?;
                    }
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// Visits at least the cells that `track` touches by the time `until`, one column or row after another. Each visit
    /// returns the new `until`.
    pub(crate) fn cells_along<'a>(
        &'a self,
        track: &Track,
        mut until: f64,
        visit: &mut dyn FnMut(Cell, &'a Tile) -> f64,
    ) -> f64 {
        let start = Bounds { min: track.from - track.half, max: track.from + track.half };
        let all = self.range(start.union(start.shifted(track.by * max(until, 0.0))));
        let pace = (track.by * self.per_unit).abs();
        let axis = usize::from(pace.y > pace.x);
        let backwards = track.by[axis] < 0.0;
        // When the track comes to the lines of cells from `first` to `last`, and which of their cells it passes.
        let strip = |first, last| {
            let low = f64::from(first) * self.size[axis] + self.footprint.min[axis] - start.max[axis];
            let high = f64::from(last) * self.size[axis] + self.footprint.max[axis] - start.min[axis];
            let [a, b] = if track.by[axis] == 0.0 {
                [0.0; 2]
            } else {
                [low, high].map(|gap| clamp(gap / track.by[axis], 0.0, 1.0))
            };
            let mut range = self.range(start.shifted(track.by * a).union(start.shifted(track.by * b)));
            (range.first[axis], range.last[axis]) = (first, last);
            (min(a, b), range)
        };
        let occupied = &self.occupied[axis];
        let before = |end| occupied.partition_point(|&index| index < end);
        let skipped = before(all.first[axis] >> SHIFT);
        let count = if all.is_empty() { 0 } else { before((all.last[axis] >> SHIFT) + 1) - skipped };
        for step in 0..count {
            let index = occupied[skipped + if backwards { count - 1 - step } else { step }];
            let CellRange { first, last } = all.common(CellRange::of_chunk([index; 2]));
            let (first, last) = (first[axis], last[axis]);
            if self.chunks_within(strip(first, last).1, |_, _| ControlFlow::Break(())).is_continue() {
                continue;
            }
            for line in (first..last + 1).map(|line| if backwards { first + (last - line) } else { line }) {
                let (time, range) = strip(line, line);
                if time > until {
                    return until;
                }
                let _ = self.cells_within(range, &mut |cell, tile| {
                    until = visit(cell, tile);
                    ControlFlow::Continue(())
                });
            }
        }
        until
    }

    /// Visits the pieces of one cell.
    pub(crate) fn visit_cell(&self, pose: &Pose, cell: Cell, tile: &Tile, visit: Visit<'_>) -> ControlFlow<()> {
        let Some(shape) = tile.shape() else {
            let corners = self.cell_bounds(cell).corners();
            return visit(&Piece { is_rect: true, cell: Some((cell, tile)), ..Piece::new(&corners, 0.0, *pose) });
        };
        let pose = pose.moved_to(pose.to_world(self.corner(cell)));
        shape.parts().iter().zip(0..).try_for_each(|(convex, part)| {
            convex
                .with_piece(pose, |piece| visit(&Piece { part, whole: Some(shape), cell: Some((cell, tile)), ..piece }))
        })
    }
}
