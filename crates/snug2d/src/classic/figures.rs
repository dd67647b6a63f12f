//! Whether two figures of a kind meet. Touching counts.

use std::cmp::Ordering;

use glam::DVec2;

use super::side_of_line::side_of_line;
use super::{Rect, unflushed};
use crate::{IntoVec2, Result, Shape, pair};

/// A line collider: the segment between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub position: DVec2,
    /// The other end.
    pub end_position: DVec2,
}

impl Line {
    /// The segment between two points.
    pub fn new(position: impl IntoVec2, end_position: impl IntoVec2) -> Self {
        Self { position: position.into_vec2(), end_position: end_position.into_vec2() }
    }
}

impl Default for Line {
    /// From (0, 0) to (1, 1).
    fn default() -> Self {
        Self::new(DVec2::ZERO, DVec2::ONE)
    }
}

/// A circle collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Circle {
    /// Its centre.
    pub position: DVec2,
    /// Its radius.
    pub radius: f64,
}

impl Circle {
    /// The circle about a point.
    pub fn new(position: impl IntoVec2, radius: f64) -> Self {
        Self { position: position.into_vec2(), radius }
    }
}

/// A rectangle at an angle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrientedRect {
    /// Its centre.
    pub position: DVec2,
    /// Its whole width and height.
    pub size: DVec2,
    /// Radians about its centre, turning +x towards +y.
    pub angle: f64,
}

impl OrientedRect {
    /// The rectangle of this width and height, turned about its centre.
    pub fn new(position: impl IntoVec2, size: impl IntoVec2, angle: f64) -> Self {
        Self { position: position.into_vec2(), size: size.into_vec2(), angle }
    }
}

/// Whether two segments meet, with no rounding at all. Touching counts, and a segment of no length meets nothing.
///
/// ```
/// use snug2d::classic::{Line, line_line};
///
/// assert!(line_line(Line::default(), Line::new([0.0, 1.0], [1.0, 0.0]))?);
/// assert!(!line_line(Line::default(), Line::new([2.0, 2.0], [3.0, 3.0]))?); // in line, but apart
/// # Ok::<(), snug2d::Error>(())
/// ```
pub fn line_line(a: Line, b: Line) -> Result<bool> {
    let (p, q) = (unflushed(a.position, "an end")?, unflushed(a.end_position, "an end")?);
    let (r, s) = (unflushed(b.position, "an end")?, unflushed(b.end_position, "an end")?);
    let straddles = |from, to, ends: [DVec2; 2]| {
        let [first, second] = ends.map(|end| side_of_line(from, to, end));
        first != second || first == Ordering::Equal
    };
    // The boxes decide for segments on one line.
    let boxes_meet = p.min(q).cmple(r.max(s)).all() && r.min(s).cmple(p.max(q)).all();
    Ok(p != q && r != s && boxes_meet && straddles(p, q, [r, s]) && straddles(r, s, [p, q]))
}

/// Whether two circles meet, as [`pair::intersects`] tells it.
pub fn circle_circle(a: Circle, b: Circle) -> Result<bool> {
    Ok(pair::intersects(&Shape::circle(a.position, a.radius)?, &Shape::circle(b.position, b.radius)?))
}

/// Whether two rectangles meet, solid or not, as [`pair::intersects`] tells it.
pub fn rect_rect(a: Rect, b: Rect) -> Result<bool> {
    let shape = |rect: Rect| Shape::rect(rect.left, rect.bottom, rect.right - rect.left, rect.top - rect.bottom);
    Ok(pair::intersects(&shape(a)?, &shape(b)?))
}

/// Whether two turned rectangles meet, as [`pair::intersects`] tells it.
pub fn oriented_rect_oriented_rect(a: OrientedRect, b: OrientedRect) -> Result<bool> {
    let shape = |size: DVec2| Shape::rect(-size.x / 2.0, -size.y / 2.0, size.x, size.y);
    let (a_shape, b_shape) = (shape(a.size)?, shape(b.size)?);
    Ok(pair::intersects(a_shape.at(a.position)?.turned(a.angle)?, b_shape.at(b.position)?.turned(b.angle)?))
}

/// Whether two polygons, convex or concave, meet, as [`pair::intersects`] tells it.
pub fn polygon_polygon(
    a: impl IntoIterator<Item = impl IntoVec2>,
    b: impl IntoIterator<Item = impl IntoVec2>,
) -> Result<bool> {
    Ok(pair::intersects(&Shape::polygon(a)?, &Shape::polygon(b)?))
}
