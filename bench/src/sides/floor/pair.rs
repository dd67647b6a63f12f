//! Yes-or-no tests for shapes whose kind is known, with no care for rounding.

use snug2d::DVec2;

use crate::scene::{Figure, Posed};

/// A centre, and a radius, a half size or half a segment.
pub type Plain = (DVec2, DVec2);

pub fn plain(posed: &Posed) -> Plain {
    match posed.figure {
        Figure::Circle { radius } => (posed.at, DVec2::splat(radius)),
        Figure::Box { half: size } | Figure::Segment { end: size } => (posed.at, size),
        _ => unreachable!("only circles, boxes and segments have a floor"),
    }
}

pub fn circles(a: &Plain, b: &Plain) -> bool {
    a.0.distance_squared(b.0) <= (a.1.x + b.1.x).powi(2)
}

pub fn boxes(a: &Plain, b: &Plain) -> bool {
    let (apart, reach) = ((a.0 - b.0).abs(), a.1 + b.1);
    (apart.x <= reach.x) & (apart.y <= reach.y)
}

pub fn segments(a: &Plain, b: &Plain) -> bool {
    let (apart, reach) = (b.0 - a.0, a.1.perp_dot(b.1).abs());
    (apart.perp_dot(a.1).abs() <= reach) & (apart.perp_dot(b.1).abs() <= reach)
}
