//! Rays that step from cell to cell of a walled grid, from a start in the open.

use snug2d::DVec2;

use crate::scene::{CELL, Grid, Terrain};
use crate::sides::{Ray, RayTally, Rays};

pub struct GridRays<'a>(pub &'a Grid);

impl GridRays<'_> {
    /// The time and normal of the first hit.
    fn cast(&self, from: DVec2, by: DVec2) -> Option<(f64, DVec2)> {
        let (start, sign, side) = (from / CELL, by.signum(), self.0.side as isize);
        let (column, row) = (start.x as isize, start.y as isize);
        let per_cell = CELL / by.abs();
        let mut next = (DVec2::new(column as f64, row as f64) + sign.max(DVec2::ZERO) - start).abs() * per_cell;
        let (mut index, strides) = (row * side + column, [sign.x as isize, sign.y as isize * side]);
        loop {
            let sideways = next.x < next.y;
            let time = if sideways { next.x } else { next.y };
            if time > 1.0 {
                return None;
            }
            index += if sideways { strides[0] } else { strides[1] };
            let axis = if sideways { DVec2::X } else { DVec2::Y };
            if self.0.cells[index as usize] == Terrain::Full {
                return Some((time, -sign * axis));
            }
            next += per_cell * axis;
        }
    }
}

impl Rays for GridRays<'_> {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            if let Some((time, normal)) = self.cast(from, by) {
                tally.add(by, time, normal);
            }
        }
    }
}
