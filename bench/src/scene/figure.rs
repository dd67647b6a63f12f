//! Convex shapes that every side can build.

use std::f64::consts::TAU;

use fastrand::Rng;
use parry2d::math::{Pose, Vector};
use parry2d::shape::SharedShape;
use snug2d::DVec2;

use super::between;

/// The peers are tuned for metres.
pub const METRES_PER_PIXEL: f64 = 1.0 / 16.0;

/// A shape about the origin.
#[derive(Clone)]
pub enum Figure {
    Circle {
        radius: f64,
    },
    Box {
        half: DVec2,
    },
    /// Upright, with the centres of its ends `reach` from the origin.
    Capsule {
        reach: f64,
        radius: f64,
    },
    /// From `-end` to `end`.
    Segment {
        end: DVec2,
    },
    Polygon(Vec<DVec2>),
}

#[derive(Clone)]
pub struct Posed {
    pub figure: Figure,
    pub at: DVec2,
    pub angle: f64,
}

/// As Parry's vector.
pub fn metres(pixels: DVec2) -> Vector {
    Vector::from_array((pixels * METRES_PER_PIXEL).as_vec2().to_array())
}

impl Figure {
    /// Half the size of every character.
    pub const HERO_HALF: DVec2 = DVec2::new(6.0, 12.0);
    pub const BOX_HERO: Figure = Figure::Box { half: Self::HERO_HALF };
    pub const CAPSULE_HERO: Figure = Figure::Capsule { reach: 6.0, radius: 6.0 };

    /// With a point at the top and at the bottom.
    pub fn hexagon_hero() -> Self {
        let right = [[0.0, -12.0], [6.0, -8.0], [6.0, 8.0]].map(DVec2::from);
        Self::Polygon([right, right.map(|corner| -corner)].concat())
    }

    /// 4 to 8 vertices on a circle of radius 6 to 20.
    pub fn random_polygon(rng: &mut Rng) -> Self {
        let (count, radius, start) = (rng.u32(4..=8), between(rng, 6.0, 20.0), rng.f64() * TAU);
        let angle = |vertex: u32| start + (f64::from(vertex) + 0.6 * rng.f64()) * TAU / f64::from(count);
        Self::Polygon((0..count).map(angle).map(|angle| DVec2::from_angle(angle) * radius).collect())
    }

    pub fn at(self, at: DVec2) -> Posed {
        Posed { figure: self, at, angle: 0.0 }
    }

    /// In metres. The scenes use Parry too, so that their making owes snug2d nothing.
    pub fn to_parry(&self) -> SharedShape {
        let length = |pixels: f64| (pixels * METRES_PER_PIXEL) as f32;
        match *self {
            Self::Circle { radius } => SharedShape::ball(length(radius)),
            Self::Box { half } => SharedShape::cuboid(length(half.x), length(half.y)),
            Self::Capsule { reach, radius } => SharedShape::capsule_y(length(reach), length(radius)),
            Self::Segment { end } => SharedShape::segment(metres(-end), metres(end)),
            Self::Polygon(ref points) => {
                let points = points.iter().copied().map(metres).collect();
                SharedShape::convex_polyline(points).expect("the scenes' polygons are convex")
            }
        }
    }
}

impl Posed {
    /// The corners of a solid, in the world's frame.
    pub fn outline(&self) -> Vec<DVec2> {
        let corners = match self.figure {
            Figure::Box { half } => vec![half, half.with_x(-half.x), -half, half.with_y(-half.y)],
            Figure::Polygon(ref corners) => corners.clone(),
            Figure::Segment { end } => vec![-end, end],
            _ => unreachable!("solids are not round"),
        };
        corners.into_iter().map(|corner| self.at + DVec2::from_angle(self.angle).rotate(corner)).collect()
    }

    pub fn to_parry(&self) -> (Pose, SharedShape) {
        (Pose::new(metres(self.at), self.angle as f32), self.figure.to_parry())
    }
}
