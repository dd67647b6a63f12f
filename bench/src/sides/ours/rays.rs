use snug2d::{Filter, World};

use crate::scene::Level;
use crate::sides::{Ray, RayTally, Rays};

pub struct OurRays(World);

impl OurRays {
    pub fn new(level: &Level) -> Self {
        Self(super::world(level))
    }
}

impl Rays for OurRays {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            if let Some(hit) = self.0.ray(from, by, Filter::new()).unwrap() {
                tally.add(by, hit.time, hit.normal);
            }
        }
    }
}

pub struct BatchedRays(World);

impl BatchedRays {
    pub fn new(level: &Level) -> Self {
        Self(super::world(level))
    }
}

impl Rays for BatchedRays {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for (hit, &(_, by)) in self.0.ray_batch(rays, Filter::new()).unwrap().iter().zip(rays) {
            if let Some(hit) = hit {
                tally.add(by, hit.time, hit.normal);
            }
        }
    }
}
