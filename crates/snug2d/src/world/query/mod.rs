//! Questions that change nothing.

mod batch;
mod casts;
mod nearest;
mod overlap;
mod pairs;
mod rays;

pub use nearest::Nearby;
pub(super) use pairs::PairFinder;
