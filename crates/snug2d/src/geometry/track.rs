use glam::DVec2;

use super::{Bounds, Pose, magnitude};

/// A box that moves in a straight line, from time 0 to time 1. Searches along it are widened a little, never narrowed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub from: DVec2,
    pub by: DVec2,
    pub half: DVec2,
}

impl Track {
    #[inline]
    pub fn of(start: Bounds, by: DVec2) -> Self {
        Self { from: start.center(), by, half: start.size() * 0.5 }
    }

    #[inline]
    pub fn to_local(self, pose: &Pose) -> Self {
        Self { from: pose.to_local(self.from), by: pose.unturn(self.by), half: pose.spread(self.half) }
    }

    /// Holds all that it covers by the time `until`.
    #[inline]
    pub fn bounds(&self, until: f64) -> Bounds {
        Bounds::new(self.from, self.from + self.by * until).plus(Bounds { min: -self.half, max: self.half })
    }

    #[inline]
    pub fn magnitude(&self) -> f64 {
        magnitude(self.from) + magnitude(self.by) + magnitude(self.half)
    }
}
