use glam::DVec2;

use crate::pool::listed;
use crate::report::BodyId;

/// Where two shapes meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// The length of the shortest way out: 0 if they only touch.
    pub depth: f64,
    /// The unit vector along which pushing the first shape by `depth` leaves the two touching.
    pub normal: DVec2,
    pub(super) points: [DVec2; 2],
}

listed!(([BodyId; 2], Overlap));

impl Overlap {
    /// One point, or two where flat sides meet, midway between the two surfaces.
    pub fn points(&self) -> &[DVec2] {
        &self.points[..1 + usize::from(self.points[0] != self.points[1])]
    }
}
