//! Measuring: clocks, the allocator, races between sides, and their results.

mod answer;
mod clock;
pub mod heap;
mod race;
mod row;

pub use answer::Answer;
pub use clock::Clock;
pub use race::{Lineup, Race};
pub use row::{Measured, Row, Score, Target, Unit};
