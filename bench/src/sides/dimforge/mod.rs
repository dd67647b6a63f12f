//! Rapier, and Parry, the collision library under it, in metres.

mod bvh;
mod movers;
pub mod pair;
mod rays;
mod world;

pub use bvh::{OptimisedTree, RebuiltTree};
pub use movers::RapierMovers;
pub use rays::ParryLevel;
pub use world::{Cells, RapierWorld};

use parry2d::math::Vector;
use snug2d::DVec2;

fn widen(vector: Vector) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}
