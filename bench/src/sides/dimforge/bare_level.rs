//! A level in Parry's tree and shapes alone, with no handles, poses or filters.

use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{self, RayCast};
use parry2d::shape::ConvexPolygon;

use super::widen;
use crate::scene::{Figure, Level, Posed, metres};
use crate::sides::{Ray, RayTally, Rays};

/// In the world's frame.
enum Solid {
    Upright(Aabb),
    Polygon(ConvexPolygon),
}

impl Solid {
    fn new(solid: &Posed) -> Self {
        match solid.figure {
            Figure::Box { half } if solid.angle == 0.0 => {
                Self::Upright(Aabb::from_half_extents(metres(solid.at), metres(half)))
            }
            _ => {
                let points = solid.outline().iter().copied().map(metres).collect();
                Self::Polygon(ConvexPolygon::from_convex_polyline(points).expect("the scenes' polygons are convex"))
            }
        }
    }

    fn bounds(&self) -> Aabb {
        match self {
            Self::Upright(bounds) => *bounds,
            Self::Polygon(polygon) => polygon.local_aabb(),
        }
    }
}

pub struct BareParry {
    tree: Bvh,
    solids: Vec<Solid>,
}

impl BareParry {
    pub fn new(level: &Level) -> Self {
        let solids = Vec::from_iter(level.solids.iter().map(Solid::new));
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, solids.iter().map(Solid::bounds).enumerate()), solids }
    }
}

impl Rays for BareParry {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            let ray = query::Ray::new(metres(from), metres(by));
            let cast = |leaf: u32, until: f32| match &self.solids[leaf as usize] {
                Solid::Upright(bounds) => bounds.cast_local_ray_and_get_normal(&ray, until, true),
                Solid::Polygon(polygon) => polygon.cast_local_ray_and_get_normal(&ray, until, true),
            };
            if let Some((_, hit)) = self.tree.find_best(1.0, |node, until| node.cast_ray(&ray, until), cast) {
                tally.add(by, hit.time_of_impact.into(), widen(hit.normal));
            }
        }
    }
}
