//! One line on a terminal that shows how far a long run has come.

use std::io::{self, Write};
use std::time::{Duration, Instant};

pub struct Progress {
    total: u64,
    done: u64,
    /// When the line is next drawn; `None` if nobody is watching.
    due: Option<Instant>,
    width: usize,
}

impl Progress {
    pub fn new(total: u64, watched: bool) -> Self {
        Self { total, done: 0, due: watched.then(|| Instant::now() + Duration::from_secs(1)), width: 0 }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + Duration::from_millis(200));
            let line = format!("step {} of {} ({}%)", self.done, self.total, self.done * 100 / self.total);
            self.width = line.len();
            let _ = write!(io::stderr(), "\r{line}");
        }
    }

    /// Wipes the line, so that something else can be printed.
    pub fn clear(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
            self.width = 0;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
