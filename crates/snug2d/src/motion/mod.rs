//! Sliding, walking and getting out of solids. They take a neighbourhood, and know no world.

mod cast;
mod deflect;
mod depenetrate;
mod footing;
mod ledge;
mod moved;
mod plain;
mod settings;
mod settle;
mod sidestep;
mod slide;
mod trip;
mod walk;
mod walked;
mod way_out;
mod wish;

pub(crate) use cast::{cast, cast_all};
pub(crate) use depenetrate::escape;
pub(crate) use footing::Footing;
pub use moved::Moved;
pub(crate) use plain::{slide_cached, walk_cached};
pub use settings::Walk;
pub(crate) use slide::slide;
pub(crate) use walk::walk;
pub use walked::Walked;
pub(crate) use way_out::{Way, way_out};
