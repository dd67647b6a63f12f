//! The world as a whole: snapshots, its hash, and saving.

mod hash;
#[cfg(feature = "serde")]
mod saved;
mod snapshot;

pub use snapshot::Snapshot;
