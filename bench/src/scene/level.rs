//! The fixed solids that moves and rays meet.

use fastrand::Rng;
use snug2d::DVec2;

use super::{CELL, Figure, Grid, Posed, between, in_square};

pub struct Level {
    /// The level is a square, from the origin to this.
    pub side: f64,
    /// The same solids as cells, for the sides that can use them.
    pub grid: Option<Grid>,
    pub solids: Vec<Posed>,
}

impl Level {
    pub fn from_grid(grid: Grid) -> Self {
        let solids = [grid.rectangles(), grid.shaped_cells()].concat();
        Self { side: grid.side as f64 * CELL, solids, grid: Some(grid) }
    }

    /// 256×256 cells, 30% solid, at `scale` times the area.
    pub fn tiles(scale: usize) -> Self {
        Self::from_grid(Grid::platforms((256.0 * (scale as f64).sqrt()).round() as usize, 0.3))
    }

    pub fn ramps() -> Self {
        Self::from_grid(Grid::platforms(256, 0.3).with_ramps())
    }

    pub fn without_grid(self) -> Self {
        Self { grid: None, ..self }
    }

    pub fn polygons(count: usize, side: f64) -> Self {
        let mut rng = Rng::with_seed(3);
        let solids = (0..count).map(|_| Figure::random_polygon(&mut rng).at(in_square(&mut rng, side))).collect();
        Self { side, grid: None, solids }
    }

    /// 10,000 polygons in 4096², at `scale` times the count and the area.
    pub fn field(scale: usize) -> Self {
        Self::polygons(10_000 * scale, 4096.0 * (scale as f64).sqrt())
    }

    /// Adds thin diagonal planks, whose bounds each cover hundreds of other solids.
    pub fn with_planks(mut self, count: usize) -> Self {
        let mut rng = Rng::with_seed(4);
        for index in 0..count {
            let plank = Figure::Box { half: DVec2::new(between(&mut rng, 500.0, 1000.0), 2.0) };
            let angle = between(&mut rng, 0.6, 1.0) * if index % 2 == 0 { 1.0 } else { -1.0 };
            self.solids.push(Posed { angle, ..plank.at(in_square(&mut rng, self.side)) });
        }
        self
    }
}
