//! The insides of the `snug2d` command, open to its tests and fuzzers. None of this is a stable API:
//! games use the crates `snug2d` and `snug2d-levels`.
#![doc(hidden)]
#![allow(missing_docs)]

pub mod files;
pub mod inspect;
pub mod limits;
pub mod picture;
pub mod play;
mod progress;
pub mod run;
pub mod scene;
pub mod text;
