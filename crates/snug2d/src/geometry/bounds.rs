use glam::DVec2;

use super::{IntoVec2, length, magnitude, max};

/// An upright box, given by its least and greatest corners.
#[doc(alias = "aabb")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The corner with the least x and y.
    pub min: DVec2,
    /// The corner with the greatest x and y.
    pub max: DVec2,
}

impl Bounds {
    /// Holds nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    /// Holds everything that the limits allow, with room to calculate.
    pub(crate) const ALL: Self = Self { min: DVec2::splat(-1e11), max: DVec2::splat(1e11) };

    /// The box with these two opposite corners, in either order.
    #[inline]
    pub fn new(a: impl IntoVec2, b: impl IntoVec2) -> Self {
        let (a, b) = (a.into_vec2(), b.into_vec2());
        // Opposite operand orders keep a NaN from either corner, for the checks to find.
        Self { min: a.min(b), max: b.max(a) }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box with `margin` added on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two share a point, edges included.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether the point is inside or on an edge.
    #[inline]
    pub fn contains(self, point: impl IntoVec2) -> bool {
        self.intersects(Self::at(point.into_vec2()))
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self::at(point)))
    }

    #[inline]
    pub(crate) fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// All that `shape` covers while its origin stays within this box.
    #[inline]
    pub(crate) fn plus(self, shape: Self) -> Self {
        Self { min: self.min + shape.min, max: self.max + shape.max }
    }

    /// The places of `shape`'s origin at which it meets this box.
    #[inline]
    pub(crate) fn minus(self, shape: Self) -> Self {
        Self { min: self.min - shape.max, max: self.max - shape.min }
    }

    #[inline]
    pub(crate) fn encloses(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// The gap on each axis, negative where they overlap.
    #[inline]
    pub(crate) fn gaps(self, other: Self) -> DVec2 {
        (self.min - other.max).max(other.min - self.max)
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> f64 {
        length(self.gaps(other).max(DVec2::ZERO))
    }

    #[inline]
    pub(crate) fn magnitude(self) -> f64 {
        max(magnitude(self.min), magnitude(self.max))
    }

    /// From the least corner, turning from +x towards +y.
    #[inline]
    pub(crate) fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }
}
