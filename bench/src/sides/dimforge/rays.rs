use parry2d::query;

use super::{RapierWorld, widen};
use crate::scene::metres;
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
