use parry2d::query;
use snug2d::DVec2;

use super::{RapierWorld, widen};
use crate::scene::{Plank, metres};
use crate::sides::{Ray, RayTally, Rays};

impl Rays for RapierWorld {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            let queries = self.queries(Plank::mask_for_ray(by));
            let ray = query::Ray::new(metres(from), metres(by));
            if let Some((_, hit)) = queries.cast_ray_and_get_normal(&ray, 1.0, true) {
                tally.add(by, hit.time_of_impact.into(), widen(hit.normal));
            }
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        self.place_lift(to);
    }
}
