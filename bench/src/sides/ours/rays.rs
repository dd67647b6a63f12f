use snug2d::{BodyId, DVec2, Filter, World};

use crate::scene::Level;
use crate::sides::{Ray, RayTally, Rays, Start};

pub struct OurRays {
    world: World,
    lift: Option<BodyId>,
    filter: Filter<'static>,
}

impl OurRays {
    /// The rays' mask leaves out the characters, if there are any.
    pub fn new(level: &Level, characters: &[Start]) -> Self {
        let mut world = super::world(level);
        let lift = super::add_lift(&mut world, level);
        super::add_characters(&mut world, characters);
        let filter = if characters.is_empty() { Filter::new() } else { Filter::new().mask(super::SOLIDS) };
        Self { world, lift, filter }
    }

    pub fn toured(mut self, trips: &[Ray]) -> Self {
        super::tour(&mut self.world, trips);
        self
    }
}

impl Rays for OurRays {
    fn cast_all(&self, rays: &[Ray], tally: &mut RayTally) {
        for &(from, by) in rays {
            if let Some(hit) = self.world.ray(from, by, self.filter).unwrap() {
                tally.add(by, hit.time, hit.normal);
            }
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        super::push_lift(&mut self.world, self.lift, to);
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
