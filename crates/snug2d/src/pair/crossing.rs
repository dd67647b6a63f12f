//! What two segments have in common, decided with exact signs.

use glam::DVec2;

use crate::error::Result;
use crate::geometry::exact::{proper_crossing, reading_order, turn};
use crate::geometry::{Bounds, IntoVec2, check};

/// What two segments have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crossing {
    /// They cross or touch at one point.
    Point(DVec2),
    /// They lie along one line, and share the stretch between these points.
    Stretch(DVec2, DVec2),
}

/// The point where two segments cross, or the stretch that they share. Whether they meet is decided exactly.
pub fn crossing(a: [impl IntoVec2; 2], b: [impl IntoVec2; 2]) -> Result<Option<Crossing>> {
    let ([p, q], [r, s]) =
        (a.map(|end| check::vector(end, "a coordinate")), b.map(|end| check::vector(end, "a coordinate")));
    Ok(common([p?, q?], [r?, s?]))
}

fn common(a: [DVec2; 2], b: [DVec2; 2]) -> Option<Crossing> {
    if let Some(point) = proper_crossing(a, b) {
        return Some(Crossing::Point(point));
    }
    let lies_on = |point: &DVec2, [p, q]: [DVec2; 2]| turn(p, q, *point) == 0.0 && Bounds::new(p, q).contains(*point);
    let shared = || a.into_iter().chain(b).filter(|end| lies_on(end, a) && lies_on(end, b));
    let (first, last) = (shared().min_by(reading_order)?, shared().max_by(reading_order)?);
    Some(if first == last { Crossing::Point(first) } else { Crossing::Stretch(first, last) })
}
