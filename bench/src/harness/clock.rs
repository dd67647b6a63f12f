//! Times the frames of one round.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ThreadTime;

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

    /// A clock that counts no frame.
    pub fn stopped() -> Self {
        Self::new(usize::MAX)
    }

    /// Does one frame's work, and counts it once the warm-up is over.
    pub fn frame<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let allocations_before = heap::allocations();
        let thread_start = ThreadTime::now();
        let start = Instant::now();
        let result = black_box(work());
        let mut elapsed = start.elapsed();
        // The thread's own time is the lesser only if another program took the core meanwhile. It is too coarse on
        // Windows, and misses other threads' work.
        if cfg!(unix) && rayon::current_num_threads() == 1 {
            elapsed = elapsed.min(thread_start.elapsed());
        }
        if self.warm_up_left > 0 {
            self.warm_up_left -= 1;
        } else {
            self.allocations += heap::allocations() - allocations_before;
            self.nanoseconds.push(elapsed.as_nanos() as f64);
        }
        result
    }
}
