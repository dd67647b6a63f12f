//! Puts the cells of every orientation on a square grid, so that all tile layers are tile maps.

use snug2d::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Square,
    /// Isometric. The grid's cells are half a tile wide and high.
    Diamond,
    /// Staggered or hexagonal. Every other line along `axis` is shifted by one grid cell, which is half a tile.
    Staggered {
        axis: usize,
        shift_even: bool,
    },
}

impl Lattice {
    pub fn to_grid(self, [x, y]: Cell) -> Cell {
        match self {
            Self::Square => [x, y],
            Self::Diamond => [x - y, x + y],
            Self::Staggered { axis, shift_even } => {
                let mut cell = [x, y];
                cell[1 - axis] = 2 * cell[1 - axis] + ((cell[axis] & 1) ^ i32::from(shift_even));
                cell
            }
        }
    }

    pub fn to_editor(self, [x, y]: Cell) -> Cell {
        match self {
            Self::Square => [x, y],
            Self::Diamond => [x.wrapping_add(y) >> 1, y.wrapping_sub(x) >> 1],
            Self::Staggered { axis, .. } => {
                let mut cell = [x, y];
                cell[1 - axis] >>= 1;
                cell
            }
        }
    }
}
