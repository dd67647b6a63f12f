//! Sliding and walking. They take a field of obstacles, and know no world.

mod block;
mod box_among_boxes;
mod box_on_tiles;
mod footing;
mod glide;
mod ledge;
mod moved;
mod settings;
mod sidestep;
mod slide;
mod stroll;
mod trip;
mod walk;
mod walked;

pub(crate) use block::Block;
pub(crate) use box_among_boxes::{MovingBox, Subtle};
pub(crate) use footing::Footing;
pub(crate) use glide::Glide;
pub use moved::Moved;
pub use settings::Walk;
pub(crate) use slide::slide;
pub(crate) use stroll::Sole;
pub(crate) use walk::walk;
pub use walked::Walked;
