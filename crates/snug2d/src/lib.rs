//! 2D collision for games.
#![allow(dead_code, unused_imports)]

mod error;
mod geometry;
mod index;
mod order;
mod pool;
mod shape;

pub use error::{Error, Result};
pub use geometry::tolerance::MAX_COORDINATE;
pub use geometry::{Bounds, Cell, IntoVec2};
pub use glam::{self, DVec2};
pub use pool::{List, ListIter};
pub use shape::tiles::{Tile, TileId, TileMap};
pub use shape::{Placed, Shape, ShapeView};
