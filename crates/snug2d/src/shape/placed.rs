use glam::DVec2;

use super::Shape;
use crate::error::Result;
use crate::geometry::{Bounds, IntoVec2, Pose, check};

/// A borrowed shape with a place and an angle: what pair functions and queries take.
///
/// Make one with [`Shape::at`]. A plain `&Shape` converts to one that stands at the origin.
#[derive(Clone, Copy, Debug)]
// With the vectors first, a copy moves each in one piece, and the next read of it need not wait.
#[repr(C)]
pub struct Placed<'a> {
    pub(crate) pose: Pose,
    pub(crate) shape: &'a Shape,
    pub(crate) angle: f64,
}

impl Shape {
    /// This shape with its origin at `position`.
    #[inline]
    pub fn at(&self, position: impl IntoVec2) -> Result<Placed<'_>> {
        Ok(Placed { shape: self, pose: Pose::new(check::vector(position, "the position")?, 0.0), angle: 0.0 })
    }
}

impl<'a> Placed<'a> {
    /// The same, at this angle about its position. Radians, turning +x towards +y.
    #[inline]
    pub fn turned(self, angle: f64) -> Result<Self> {
        let angle = check::angle(angle)?;
        Ok(Self { pose: Pose::new(self.pose.at, angle), angle, ..self })
    }

    /// The shape, in its own coordinates.
    pub fn shape(&self) -> &'a Shape {
        self.shape
    }

    /// Where the shape's origin is.
    pub fn position(&self) -> DVec2 {
        self.pose.at
    }

    /// Its angle in radians.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// A copy to hand to a slow path, so that the fast path before it can keep this one in registers.
    #[inline(always)]
    pub(crate) fn copied(&self) -> Self {
        Self { pose: Pose { at: self.pose.at, rotation: self.pose.rotation }, shape: self.shape, angle: self.angle }
    }

    /// The box round it.
    pub fn bounds(&self) -> Bounds {
        self.shape.turned_bounds(self.pose.rotation).shifted(self.pose.at)
    }
}

impl<'a> From<&'a Shape> for Placed<'a> {
    #[inline]
    fn from(shape: &'a Shape) -> Self {
        Self { shape, pose: Pose::IDENTITY, angle: 0.0 }
    }
}

impl<'a> From<&Placed<'a>> for Placed<'a> {
    #[inline]
    fn from(placed: &Placed<'a>) -> Self {
        *placed
    }
}
