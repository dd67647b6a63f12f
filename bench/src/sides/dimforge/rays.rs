use parry2d::query::{self, RayCast};
use parry2d::shape::Compound;

use super::{RapierWorld, widen};
use crate::scene::{Level, Posed, metres};
use crate::sides::{Ray, RayTally, Rays};

impl Rays for RapierWorld {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        let queries = self.queries();
        for &(from, by) in rays {
            let ray = query::Ray::new(metres(from), metres(by));
            if let Some((_, hit)) = queries.cast_ray_and_get_normal(&ray, 1.0, true) {
                tally.add(by, hit.time_of_impact.into(), widen(hit.normal));
            }
        }
    }
}

/// A level in bare Parry: shapes under a tree, with no handles or filters.
pub struct ParryLevel(Compound);

impl ParryLevel {
    pub fn new(level: &Level) -> Self {
        Self(Compound::new(level.solids.iter().map(Posed::to_parry).collect()))
    }
}

impl Rays for ParryLevel {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            let ray = query::Ray::new(metres(from), metres(by));
            if let Some(hit) = self.0.cast_local_ray_and_get_normal(&ray, 1.0, true) {
                tally.add(by, hit.time_of_impact.into(), widen(hit.normal));
            }
        }
    }
}
