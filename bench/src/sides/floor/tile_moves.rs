//! Boxes on full cells, one axis at a time, by less than a cell a frame, with no contacts, coins or lift.

use snug2d::DVec2;

use crate::scene::{CELL, Figure, Grid, Posed};
use crate::sides::{Movers, Start, Touch};

/// Keeps a box that is flush with a cell out of it.
const INSET: f64 = 1e-6;

pub struct AxisMovers<'a> {
    grid: &'a Grid,
    half: DVec2,
    positions: Vec<DVec2>,
}

fn cell(coordinate: f64) -> usize {
    (coordinate / CELL) as i32 as usize
}

impl<'a> AxisMovers<'a> {
    pub fn new(grid: &'a Grid, starts: &[Start]) -> Self {
        let Figure::Box { half } = Figure::BOX_HERO else { unreachable!() };
        Self { grid, half, positions: starts.iter().map(|start| start.1).collect() }
    }

    /// Returns whether a cell was in the way.
    fn advance<const AXIS: usize>(&self, at: &mut DVec2, by: f64) -> bool {
        let (across, reach) = (1 - AXIS, self.half[AXIS].copysign(by));
        let front = cell(at[AXIS] + by + reach);
        let mut span = cell(at[across] - self.half[across] + INSET)..cell(at[across] + self.half[across] - INSET) + 1;
        let blocked =
            span.any(|side| if AXIS == 0 { self.grid.is_full(front, side) } else { self.grid.is_full(side, front) });
        at[AXIS] = if blocked { (front as i32 + i32::from(by < 0.0)) as f64 * CELL - reach } else { at[AXIS] + by };
        blocked
    }
}

impl Movers for AxisMovers<'_> {
    fn move_all(&mut self, by: &[DVec2], touches: &mut [Touch]) {
        for (index, (by, touch)) in by.iter().zip(touches).enumerate() {
            let mut at = self.positions[index];
            let wall = self.advance::<0>(&mut at, by.x);
            let level = self.advance::<1>(&mut at, by.y);
            self.positions[index] = at;
            *touch = Touch { any: wall | level, wall, ground: level & (by.y >= 0.0), ceiling: level & (by.y < 0.0) };
        }
    }

    fn move_lift(&mut self, _: DVec2) {}

    fn mover(&self, index: usize) -> Posed {
        Figure::BOX_HERO.at(self.positions[index])
    }
}
