//! How far apart two shapes are.

use glam::DVec2;

use super::closest::{Closest, closest};
use super::contact::contact;
use crate::shape::Placed;

/// The shortest line between two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// Its length: 0 if the shapes touch or overlap.
    pub distance: f64,
    /// Its end on the first shape.
    pub on_a: DVec2,
    /// Its end on the second shape.
    pub on_b: DVec2,
    /// The unit vector from the second towards the first. If they overlap, it is the shortest way out.
    pub normal: DVec2,
}

/// The distance between two shapes, with their closest points. `None` only if one is a tile map with no tiles.
pub fn distance<'a, 'b>(a: impl Into<Placed<'a>>, b: impl Into<Placed<'b>>) -> Option<Distance> {
    between(&a.into(), &b.into())
}

fn between(a: &Placed<'_>, b: &Placed<'_>) -> Option<Distance> {
    let Closest { gap, touch, on_b, normal, .. } = closest(a, b, f64::INFINITY, &|_| true)?;
    Some(match (gap <= touch).then(|| contact(a, b)).flatten() {
        Some(overlap) => {
            Distance { distance: 0.0, on_a: overlap.points()[0], on_b: overlap.points()[0], normal: overlap.normal }
        }
        None => Distance { distance: gap, on_a: on_b + normal * gap, on_b, normal: normal + 0.0 },
    })
}
