//! A level in Parry's tree and shapes alone, with no handles, poses or filters.

use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{self, RayCast};
use parry2d::shape::{ConvexPolygon, Segment};
use snug2d::DVec2;

use super::widen;
use crate::scene::{Figure, Level, Lift, Posed, metres};
use crate::sides::{Ray, RayTally, Rays};

/// In the world's frame.
enum Solid {
    Upright(Aabb),
    Polygon(ConvexPolygon),
    Edge(Segment),
    Plank(Segment),
}

fn segment(solid: &Posed) -> Segment {
    let ends = solid.outline();
    Segment::new(metres(ends[0]), metres(ends[1]))
}

impl Solid {
    fn new(solid: &Posed) -> Self {
        match solid.figure {
            Figure::Box { half } if solid.angle == 0.0 => {
                Self::Upright(Aabb::from_half_extents(metres(solid.at), metres(half)))
            }
            Figure::Segment { .. } => Self::Edge(segment(solid)),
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
            Self::Edge(segment) | Self::Plank(segment) => segment.local_aabb(),
        }
    }
}

pub struct BareParry {
    tree: Bvh,
    /// With the lift last.
    solids: Vec<Solid>,
}

impl BareParry {
    pub fn new(level: &Level) -> Self {
        let planks = level.planks.iter().map(|plank| Solid::Plank(segment(&plank.top_edge())));
        let lift = level.lift.map(|lift| Solid::new(&lift.after(0)));
        let solids = Vec::from_iter(level.solids.iter().map(Solid::new).chain(planks).chain(lift));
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
                Solid::Plank(_) if by.y <= 0.0 => None,
                Solid::Edge(segment) | Solid::Plank(segment) => {
                    segment.cast_local_ray_and_get_normal(&ray, until, true)
                }
            };
            if let Some((_, hit)) = self.tree.find_best(1.0, |node, until| node.cast_ray(&ray, until), cast) {
                tally.add(by, hit.time_of_impact.into(), widen(hit.normal));
            }
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        let leaf = self.solids.len() - 1;
        self.solids[leaf] = Solid::new(&Figure::Box { half: Lift::HALF }.at(to));
        self.tree.insert(self.solids[leaf].bounds(), leaf as u32);
    }
}
