//! A platformer's tile map, in storeys, drawn with a full tile set.

use fastrand::Rng;

use super::Grid;
use super::Terrain::{self, *};

const SIDE: usize = 96;
/// In rows.
const STOREY: usize = 12;
/// The most rows of ground in a storey.
const THICKEST: usize = 5;

/// Draws the ground of one storey from left to right.
struct Pen<'a> {
    grid: &'a mut Grid,
    column: usize,
    /// The row below the storey.
    base: usize,
    thickness: usize,
}

impl Pen<'_> {
    /// Draws a column of ground for each of `tops`, with that lying on it.
    fn lay(&mut self, tops: &[Terrain]) {
        for &top in tops.iter().take(SIDE - 1 - self.column) {
            let surface = self.base - self.thickness;
            self.grid.fill([self.column, surface, 1, self.thickness], Full);
            self.grid.fill([self.column, surface - 1, 1, 1], top);
            self.column += 1;
        }
    }

    fn rise(&mut self, tops: &[Terrain]) {
        self.lay(tops);
        self.thickness += 1;
    }

    fn sink(&mut self, tops: &[Terrain]) {
        self.thickness -= 1;
        self.lay(tops);
    }

    fn feature(&mut self, rng: &mut Rng) {
        let (can_rise, can_sink) = (self.thickness < THICKEST, self.thickness > 1);
        match rng.u32(..14) {
            0 | 1 if can_rise => self.rise(&[RampUp]),
            2 if can_rise => self.rise(&[FootUp, BrowUp]),
            3 if can_rise => self.rise(&[Stair]),
            4 if can_rise => self.rise(&[BevelLeft]),
            5 | 6 if can_sink => self.sink(&[RampDown]),
            7 | 8 if can_sink => self.sink(&[BrowDown, FootDown]),
            9 if can_sink => self.sink(&[BevelRight]),
            10 => self.lay(&[Crate; 2][..rng.usize(1..=2)]),
            11 => self.lay(&[HalfSlab; 3][..rng.usize(1..=3)]),
            12 if can_sink => {
                self.sink(&[Rut]);
                self.thickness += 1;
            }
            // A pit, down to the next storey.
            13 if self.base < SIDE => self.column = (self.column + 3).min(SIDE - 1),
            _ => {}
        }
    }
}

pub fn grid() -> Grid {
    let mut rng = Rng::with_seed(20);
    let mut grid = Grid::walled(SIDE);
    for base in (STOREY..=SIDE).step_by(STOREY) {
        let mut pen = Pen { grid: &mut grid, column: 1, base, thickness: 2 };
        while pen.column < SIDE - 1 {
            pen.lay(&[Empty; 6][..rng.usize(2..=6)]);
            pen.feature(&mut rng);
        }
        // Within a jump of the ground.
        for column in (3..SIDE - 8).step_by(10) {
            let (column, width) = (column + rng.usize(..3), rng.usize(3..=5));
            let ground = (base - THICKEST - 1..base)
                .find(|&row| (column..column + width).any(|column| grid.cells[row * SIDE + column] != Empty));
            let row = ground.unwrap_or(base) - 3;
            match rng.u32(..4) {
                0 => {
                    grid.fill([column, row, width, 1], BevelRight);
                    grid.fill([column, row, width - 1, 1], Full);
                    grid.fill([column, row, 1, 1], BevelLeft);
                }
                1 | 2 => _ = grid.fill([column, row, width, 1], Plank),
                _ => {}
            }
        }
    }
    grid
}
