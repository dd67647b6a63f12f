//! A platformer's tile map.

use fastrand::Rng;
use snug2d::DVec2;

use super::{Figure, Plank, Posed, Terrain};

/// The side of a cell.
pub const CELL: f64 = 16.0;

pub struct Grid {
    pub side: usize,
    /// Row by row.
    pub cells: Vec<Terrain>,
}

impl Grid {
    pub(super) fn walled(side: usize) -> Self {
        let mut grid = Self { side, cells: vec![Terrain::Full; side * side] };
        grid.fill([1, 1, side - 2, side - 2], Terrain::Empty);
        grid
    }

    /// A walled square, strewn with platforms until the share `solid` of it is full.
    pub fn platforms(side: usize, solid: f64) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut grid = Self::walled(side);
        let mut filled = 4 * (side - 1);
        while (filled as f64) < solid * (side * side) as f64 {
            let (width, height) = (rng.usize(3..=12), rng.usize(1..=4));
            filled += grid.fill([rng.usize(..side - width), rng.usize(..side - height), width, height], Terrain::Full);
        }
        grid
    }

    /// Fills `[column, row, width, height]`, and counts the cells that changed.
    pub(super) fn fill(&mut self, [column, row, width, height]: [usize; 4], terrain: Terrain) -> usize {
        let rows = self.cells.chunks_mut(self.side).skip(row).take(height);
        let cells = rows.flat_map(|cells| &mut cells[column..column + width]);
        cells.map(|cell| usize::from(std::mem::replace(cell, terrain) != terrain)).sum()
    }

    /// Leans a ramp on every ledge that is one cell high, and lays slabs on a tenth of the open floor.
    pub fn with_ramps(mut self) -> Self {
        let mut rng = Rng::with_seed(2);
        for row in 1..self.side - 1 {
            for column in 1..self.side - 1 {
                if self.is_open_floor(column, row) {
                    let slab = || if rng.u32(..10) == 0 { Terrain::Slab } else { Terrain::Empty };
                    self.cells[row * self.side + column] = self.ramp_for(column, row).unwrap_or_else(slab);
                }
            }
        }
        self
    }

    fn is_open_floor(&self, column: usize, row: usize) -> bool {
        !self.is_full(column, row) && self.is_full(column, row + 1)
    }

    /// The ramp that leads from this cell's floor up a ledge one cell high, if there is just one such ledge.
    pub(super) fn ramp_for(&self, column: usize, row: usize) -> Option<Terrain> {
        let is_ledge = |column: usize| self.is_full(column, row) && !self.is_full(column, row - 1);
        match (self.is_open_floor(column, row), is_ledge(column - 1), is_ledge(column + 1)) {
            (true, false, true) => Some(Terrain::RampUp),
            (true, true, false) => Some(Terrain::RampDown),
            _ => None,
        }
    }

    #[inline]
    pub fn is_full(&self, column: usize, row: usize) -> bool {
        self.cells[row * self.side + column] == Terrain::Full
    }

    /// The full cells, merged greedily into rectangles.
    pub fn rectangles(&self) -> Vec<Posed> {
        let mut left = Self { side: self.side, cells: self.cells.clone() };
        let mut rectangles = Vec::new();
        for row in 0..self.side {
            for column in 0..self.side {
                let width = (column..self.side).take_while(|&column| left.is_full(column, row)).count();
                if width == 0 {
                    continue;
                }
                let is_spanned = |&row: &usize| (column..column + width).all(|column| left.is_full(column, row));
                let height = (row..self.side).take_while(is_spanned).count();
                left.fill([column, row, width, height], Terrain::Empty);
                let half = DVec2::new(width as f64, height as f64) * CELL / 2.0;
                rectangles.push(Figure::Box { half }.at(DVec2::new(column as f64, row as f64) * CELL + half));
            }
        }
        rectangles
    }

    /// The convex pieces of the cells that are partly solid.
    pub fn shaped_cells(&self) -> Vec<Posed> {
        let shaped = self.cells.iter().enumerate().filter_map(|(index, terrain)| {
            let corner = DVec2::new((index % self.side) as f64, (index / self.side) as f64) * CELL;
            Some(terrain.strip()?.pieces().into_iter().map(move |piece| Posed { at: corner + piece.at, ..piece }))
        });
        shaped.flatten().collect()
    }

    /// The one-way cells, merged along their rows.
    pub fn planks(&self) -> Vec<Plank> {
        let mut planks = Vec::new();
        for (row, cells) in self.cells.chunks(self.side).enumerate() {
            let mut left = 0.0;
            for run in cells.chunk_by(|a, b| a == b) {
                let width = run.len() as f64 * CELL;
                if run[0] == Terrain::Plank {
                    planks.push(Plank { left, width, row });
                }
                left += width;
            }
        }
        planks
    }
}
