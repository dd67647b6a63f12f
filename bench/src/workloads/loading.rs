//! From the bytes of a Tiled map to a world that has answered a ray.

use snug2d::{Filter, ShapeView, World};
use snug2d_levels::{Level, Options};

use crate::harness::{Answer, Clock, Lineup, Race, Row};
use crate::scene::{Grid, Terrain, tmx};

pub struct MapFile {
    text: String,
    full_cells: usize,
}

impl MapFile {
    /// 1,000×1,000 cells, 30% solid, at `scale` times the area.
    pub fn new(scale: usize) -> Self {
        let grid = Grid::platforms((1000.0 * (scale as f64).sqrt()).round() as usize, 0.3);
        Self { text: tmx(&grid), full_cells: grid.cells.iter().filter(|&&cell| cell == Terrain::Full).count() }
    }

    pub fn load(&self) -> World {
        let level = Level::read("map.tmx", &Options::new(), |_| Ok(self.text.clone().into_bytes())).unwrap();
        let mut world = World::new();
        level.add_to(&mut world).unwrap();
        world.ray([100.0, 100.0], [-200.0, 0.0], Filter::new()).unwrap().expect("the map has a wall round it");
        world
    }

    pub fn time_load(&self, clock: &mut Clock) -> Answer {
        let world = clock.frame(|| self.load());
        let cells = world.bodies().map(|body| match body.shape().view() {
            ShapeView::Tiles(map) => map.cells().count(),
            _ => 0,
        });
        Answer::default().at_most("cells lost or gained", cells.sum::<usize>().abs_diff(self.full_cells) as f64, 0.0)
    }
}

pub fn load_map(lineup: Lineup) -> Row {
    let file = MapFile::new(1);
    Race::new(lineup, |clock| file.time_load(clock)).run()
}
