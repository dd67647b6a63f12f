//! A platformer's tile map.

use fastrand::Rng;
use snug2d::DVec2;

use super::{Figure, Posed};

/// The side of a cell.
pub const CELL: f64 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Terrain {
    Empty,
    Full,
    RampUp,
    RampDown,
    /// A low step on the floor of its cell.
    Slab,
}

impl Terrain {
    pub const SLAB_HEIGHT: f64 = 6.0;
}

pub struct Grid {
    pub side: usize,
    /// Row by row.
    pub cells: Vec<Terrain>,
}

impl Grid {
    /// A walled square, strewn with platforms until the share `solid` of it is full.
    pub fn platforms(side: usize, solid: f64) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut grid = Self { side, cells: vec![Terrain::Empty; side * side] };
        let walls = [[0, 0, side, 1], [0, side - 1, side, 1], [0, 0, 1, side], [side - 1, 0, 1, side]];
        let mut filled: usize = walls.into_iter().map(|wall| grid.fill(wall, Terrain::Full)).sum();
        while (filled as f64) < solid * (side * side) as f64 {
            let (width, height) = (rng.usize(3..=12), rng.usize(1..=4));
            filled += grid.fill([rng.usize(..side - width), rng.usize(..side - height), width, height], Terrain::Full);
        }
        grid
    }

    /// Fills `[column, row, width, height]`, and counts the cells that changed.
    fn fill(&mut self, [column, row, width, height]: [usize; 4], terrain: Terrain) -> usize {
        let rows = self.cells.chunks_mut(self.side).skip(row).take(height);
        let cells = rows.flat_map(|cells| &mut cells[column..column + width]);
        cells.map(|cell| usize::from(std::mem::replace(cell, terrain) != terrain)).sum()
    }

    /// Leans a ramp on every ledge that is one cell high, and lays slabs on a tenth of the open floor.
    pub fn with_ramps(mut self) -> Self {
        let mut rng = Rng::with_seed(2);
        for row in 1..self.side - 1 {
            for column in 1..self.side - 1 {
                if self.is_full(column, row) || !self.is_full(column, row + 1) {
                    continue;
                }
                let is_ledge = |column: usize| self.is_full(column, row) && !self.is_full(column, row - 1);
                self.cells[row * self.side + column] = match (is_ledge(column - 1), is_ledge(column + 1)) {
                    (false, true) => Terrain::RampUp,
                    (true, false) => Terrain::RampDown,
                    _ if rng.u32(..10) == 0 => Terrain::Slab,
                    _ => Terrain::Empty,
                };
            }
        }
        self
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

    /// The ramps and slabs.
    pub fn shaped_cells(&self) -> Vec<Posed> {
        let ramp = |top: f64| Figure::Polygon(vec![DVec2::new(top, 0.0), DVec2::splat(CELL), DVec2::new(0.0, CELL)]);
        let half = DVec2::new(CELL, Terrain::SLAB_HEIGHT) / 2.0;
        let shaped = self.cells.iter().enumerate().filter_map(|(index, terrain)| {
            let corner = DVec2::new((index % self.side) as f64, (index / self.side) as f64) * CELL;
            match terrain {
                Terrain::Empty | Terrain::Full => None,
                Terrain::RampUp => Some(ramp(CELL).at(corner)),
                Terrain::RampDown => Some(ramp(0.0).at(corner)),
                Terrain::Slab => Some(Figure::Box { half }.at(corner + CELL - half)),
            }
        });
        shaped.collect()
    }
}
