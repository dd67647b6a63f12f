//! What moves and rays meet.

use fastrand::Rng;
use snug2d::DVec2;

use super::{CELL, Figure, Grid, Lift, Object, Plank, Posed, Referee, between, cave, in_square, objects, platformer};

#[derive(Default)]
pub struct Level {
    /// The level is a square, from the origin to this.
    pub side: f64,
    /// The same solids as cells, for the sides that can use them.
    pub grid: Option<Grid>,
    /// The same solids as they were drawn, for the sides that take concave shapes.
    pub objects: Option<Vec<Object>>,
    pub solids: Vec<Posed>,
    pub planks: Vec<Plank>,
    /// Sensors, which only snug2d has.
    pub coins: Vec<DVec2>,
    pub lift: Option<Lift>,
}

impl Level {
    pub fn from_grid(grid: Grid) -> Self {
        let solids = [grid.rectangles(), grid.shaped_cells()].concat();
        Self { side: grid.side as f64 * CELL, solids, planks: grid.planks(), grid: Some(grid), ..Self::default() }
    }

    pub fn platformer() -> Self {
        Self::from_grid(platformer::grid())
    }

    pub fn cave() -> Self {
        Self::from_grid(cave::grid())
    }

    pub fn objects() -> Self {
        let (objects, planks) = objects::draw();
        let solids = objects.iter().flat_map(Object::pieces).collect();
        Self { side: objects::SIDE, objects: Some(objects), solids, planks, ..Self::default() }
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
        Self { side, solids, ..Self::default() }
    }

    /// 10,000 polygons in 4096², at `scale` times the count and the area.
    pub fn field(scale: usize) -> Self {
        Self::polygons(10_000 * scale, 4096.0 * (scale as f64).sqrt())
    }

    /// Adds coins and a lift, all within a jump of some floor.
    pub fn with_coins_and_lift(self, coins: usize) -> Self {
        let referee = Referee::new(&self);
        let low_places = |seed, half: DVec2| {
            let referee = &referee;
            let under = move |at| Figure::Box { half: DVec2::splat(CELL / 2.0) }.at(at + DVec2::Y * (half.y + CELL));
            referee.open_places(seed, half).filter(move |&at| referee.depth(&under(at)) > 0.0)
        };
        // With room for a character all round, so that the lift crushes nobody.
        let room = Lift::SHAFT + 2.0 * Figure::HERO_HALF + 2.0;
        let lift = low_places(6, room).next().map(|middle| Lift { middle: middle.round() });
        Self { coins: low_places(7, DVec2::splat(6.0)).take(coins).collect(), lift, ..self }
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
