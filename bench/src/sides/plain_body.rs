//! The cheapest exact test for a crowd's shapes. The peers' trees get it in place of their own, slower, general ones.

use snug2d::DVec2;
use snug2d::glam::Vec2;

use crate::scene::{METRES_PER_PIXEL, Member};

/// A square with rounded corners, in metres: a circle is all corner, and a square has none.
#[derive(Clone, Copy, Default)]
pub struct PlainBody {
    pub center: Vec2,
    core: f32,
    radius: f32,
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub min: Vec2,
    pub max: Vec2,
}

pub fn metres(pixels: DVec2) -> Vec2 {
    (pixels * METRES_PER_PIXEL).as_vec2()
}

impl PlainBody {
    pub fn new(member: &Member) -> Self {
        let square = Self::square(member.start, member.half);
        if member.is_round { Self { core: 0.0, radius: square.core, ..square } } else { square }
    }

    pub fn square(center: DVec2, half: f64) -> Self {
        Self { center: metres(center), core: (half * METRES_PER_PIXEL) as f32, radius: 0.0 }
    }

    pub fn extent(&self) -> Extent {
        let half = self.core + self.radius;
        Extent { min: self.center - half, max: self.center + half }
    }

    pub fn intersects(&self, other: &Self) -> bool {
        let gap = ((self.center - other.center).abs() - (self.core + other.core)).max(Vec2::ZERO);
        gap.length_squared() <= (self.radius + other.radius).powi(2)
    }
}
