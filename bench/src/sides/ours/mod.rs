//! snug2d, through its public API.

mod movers;
mod rays;
mod rewind;
mod space;

pub use movers::{Call, OurMovers};
pub use rays::{BatchedRays, OurRays};
pub use rewind::{ByHand, Snapshots};
pub use space::OurSpace;

use snug2d::{Body, BodyId, DVec2, Placed, Shape, Tile, TileId, TileMap, World};

use super::Start;
use crate::scene::{CELL, Figure, Grid, Level, Posed, Terrain};

const SOLIDS: u32 = 1;
const CHARACTERS: u32 = 2;

pub fn shape(figure: &Figure) -> Shape {
    match *figure {
        Figure::Circle { radius } => Shape::circle(DVec2::ZERO, radius),
        Figure::Box { half } => Shape::rect(-half.x, -half.y, 2.0 * half.x, 2.0 * half.y),
        Figure::Capsule { reach, radius } => Shape::capsule([0.0, -reach], [0.0, reach], radius),
        Figure::Segment { end } => Shape::segment(-end, end),
        Figure::Polygon(ref points) => Shape::polygon(points.iter().copied()),
    }
    .unwrap()
}

pub fn placed<'a>(shape: &'a Shape, posed: &Posed) -> Placed<'a> {
    shape.at(posed.at).unwrap().turned(posed.angle).unwrap()
}

fn tile_map(grid: &Grid) -> TileMap {
    let mut map = TileMap::new([CELL, CELL]).unwrap();
    let slab = Shape::rect(0.0, CELL - Terrain::SLAB_HEIGHT, CELL, Terrain::SLAB_HEIGHT).unwrap();
    let slab = map.add_tile(Tile::shaped(slab)).unwrap();
    for (row, cells) in (0..).zip(grid.cells.chunks(grid.side)) {
        let tiles = cells.iter().map(|terrain| match terrain {
            Terrain::Empty => TileId::EMPTY,
            Terrain::Full => TileId::SOLID,
            Terrain::RampUp => TileId::RAMP_UP,
            Terrain::RampDown => TileId::RAMP_DOWN,
            Terrain::Slab => slab,
        });
        map.set_row([0, row], &Vec::from_iter(tiles)).unwrap();
    }
    map
}

/// The level as one tile map if it has a grid, and otherwise as a body for each solid.
fn world(level: &Level) -> World {
    let mut world = World::new();
    if let Some(grid) = &level.grid {
        world.add(Body::new(tile_map(grid)).layer(SOLIDS)).unwrap();
    } else {
        for solid in &level.solids {
            world.add(Body::new(shape(&solid.figure)).at(solid.at).angle(solid.angle).layer(SOLIDS)).unwrap();
        }
    }
    world
}

fn add_characters(world: &mut World, starts: &[Start]) -> Vec<BodyId> {
    let bodies = starts.iter().map(|(figure, at)| Body::new(shape(figure)).at(*at).actor());
    bodies.map(|body| world.add(body.layer(CHARACTERS).mask(SOLIDS)).unwrap()).collect()
}
