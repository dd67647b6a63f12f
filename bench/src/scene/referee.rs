//! Says, outside the timed work, whether a figure is in a wall.

use fastrand::Rng;
use parry2d::math::Pose;
use parry2d::query;
use parry2d::shape::Compound;
use snug2d::DVec2;

use super::{Figure, Level, METRES_PER_PIXEL, Posed, in_square};

pub struct Referee {
    side: f64,
    solids: Compound,
}

impl Referee {
    pub fn new(level: &Level) -> Self {
        Self { side: level.side, solids: Compound::new(level.solids.iter().map(Posed::to_parry).collect()) }
    }

    /// How deep the figure is in any one solid: 0 if it is clear of them all.
    pub fn depth(&self, posed: &Posed) -> f64 {
        let (pose, shape) = posed.to_parry();
        let bounds = shape.compute_aabb(&pose);
        let depths = self.solids.bvh().intersect_aabb(&bounds).filter_map(|index| {
            let (solid_pose, solid) = &self.solids.shapes()[index as usize];
            let contact = query::contact(&Pose::IDENTITY, &*shape, &pose.inv_mul(solid_pose), &**solid, 0.0);
            Some(-contact.expect("Parry supports convex pairs")?.dist)
        });
        f64::from(depths.fold(0.0, f32::max)) / METRES_PER_PIXEL
    }

    /// Random places where a box of this size is clear of every solid.
    pub fn free_places(&self, count: usize, half: DVec2) -> Vec<DVec2> {
        let mut rng = Rng::with_seed(5);
        let places = std::iter::repeat_with(|| in_square(&mut rng, self.side));
        places.filter(|&at| self.depth(&Figure::Box { half }.at(at)) == 0.0).take(count).collect()
    }
}
