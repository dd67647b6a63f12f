use glam::DVec2;

use super::Bounds;
use super::tolerance::UNIT_ROUNDING;

/// Where a shape's own coordinates lie in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub at: DVec2,
    /// The cosine and the sine of the angle.
    pub rotation: DVec2,
}

impl Pose {
    pub const IDENTITY: Self = Self { at: DVec2::ZERO, rotation: DVec2::X };

    #[inline]
    pub fn new(at: DVec2, angle: f64) -> Self {
        Self { at, rotation: if angle == 0.0 { DVec2::X } else { rotation(angle) } }
    }

    #[inline]
    pub fn is_upright(&self) -> bool {
        self.rotation == DVec2::X
    }

    #[inline]
    pub fn turn(&self, vector: DVec2) -> DVec2 {
        self.rotation.rotate(vector)
    }

    #[inline]
    pub fn unturn(&self, vector: DVec2) -> DVec2 {
        DVec2::new(self.rotation.dot(vector), self.rotation.perp_dot(vector))
    }

    #[inline]
    pub fn to_world(self, point: DVec2) -> DVec2 {
        self.at + self.turn(point)
    }

    #[inline]
    pub fn to_local(self, point: DVec2) -> DVec2 {
        self.unturn(point - self.at)
    }

    /// Where `other` stands in this one's coordinates.
    #[inline]
    pub fn relative(&self, other: &Self) -> Self {
        Self { at: self.to_local(other.at), rotation: self.unturn(other.rotation) }
    }

    #[inline]
    pub fn moved_to(self, at: DVec2) -> Self {
        Self { at, ..self }
    }

    /// The half size of the upright box round a turned one.
    #[inline]
    pub fn spread(&self, half: DVec2) -> DVec2 {
        let spread = self.rotation.abs();
        DVec2::new(spread.x * half.x + spread.y * half.y, spread.y * half.x + spread.x * half.y)
    }

    #[inline]
    pub fn bounds_to_local(&self, bounds: Bounds) -> Bounds {
        if self.is_upright() {
            return bounds.shifted(-self.at);
        }
        let (center, half) = (self.to_local(bounds.center()), self.spread(bounds.size() * 0.5));
        Bounds { min: center - half, max: center + half }
    }
}

/// Quarter turns are exact, so that a box turned by one still stops flush.
fn rotation(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    let cleaned = |value: f64| {
        if value.abs() < UNIT_ROUNDING { 0.0 } else { value }
    };
    DVec2::new(cleaned(cos), cleaned(sin))
}
