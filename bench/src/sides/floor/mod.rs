//! Loops that do one workload and nothing else. They show how much room is left, and are not rivals.

mod grid_pairs;
pub mod pair;
mod tile_moves;
mod tile_rays;

pub use grid_pairs::GridPairs;
pub use tile_moves::AxisMovers;
pub use tile_rays::GridRays;
