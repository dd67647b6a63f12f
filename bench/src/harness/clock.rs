//! Times the frames of one round.

use std::hint::black_box;
use std::time::Instant;

use super::heap;

pub struct Clock {
    warm_up_left: usize,
    pub(super) nanoseconds: Vec<f64>,
    pub(super) allocations: u64,
}

impl Clock {
    pub(super) fn new(warm_up_frames: usize) -> Self {
        Self { warm_up_left: warm_up_frames, nanoseconds: Vec::new(), allocations: 0 }
    }

    /// Does one frame's work, and counts it once the warm-up is over.
    pub fn frame<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let allocations_before = heap::allocations();
        let start = Instant::now();
        let result = black_box(work());
        let elapsed = start.elapsed();
        if self.warm_up_left > 0 {
            self.warm_up_left -= 1;
        } else {
            self.allocations += heap::allocations() - allocations_before;
            self.nanoseconds.push(elapsed.as_nanos() as f64);
        }
        result
    }
}
