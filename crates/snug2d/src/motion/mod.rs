//! Sliding, walking and getting out of solids. They take a neighbourhood, and know no world.

mod cast;
mod deflect;
mod depenetrate;
mod fast_path;
mod ground;
mod ledge;
mod moved;
mod settings;
mod settle;
mod sidestep;
mod slide;
mod state;
mod walk;
mod walked;
mod way_out;
mod wish;

pub(crate) use cast::{cast, cast_all};
pub(crate) use depenetrate::escape;
pub(crate) use fast_path::{slide_cached, walk_cached};
pub(crate) use ground::GroundRule;
pub use moved::Moved;
pub use settings::Walk;
pub(crate) use slide::slide;
pub(crate) use walk::walk;
pub use walked::Walked;
pub(crate) use way_out::{ExitRule, way_out};
