//! Says, outside the timed work, whether a figure is in a wall.

use fastrand::Rng;
use parry2d::query;
use parry2d::shape::Compound;
use snug2d::DVec2;

use super::{Figure, Level, Posed, in_square};

pub struct Referee {
    side: f64,
    solids: Compound,
}

impl Referee {
    pub fn new(level: &Level) -> Self {
        Self { side: level.side, solids: Compound::new(level.solids.iter().map(Posed::to_parry).collect()) }
    }

    /// Whether the figure meets no solid.
    pub fn is_clear(&self, posed: &Posed) -> bool {
        let (pose, shape) = posed.to_parry();
        let bounds = shape.compute_aabb(&pose);
        self.solids.bvh().intersect_aabb(&bounds).all(|index| {
            let (solid_pose, solid) = &self.solids.shapes()[index as usize];
            let test = query::intersection_test(&pose, &*shape, solid_pose, &**solid);
            !test.expect("Parry supports convex pairs").intersecting
        })
    }

    /// Random places where a box of this size is clear of every solid.
    pub fn free_places(&self, count: usize, half: DVec2) -> Vec<DVec2> {
        let mut rng = Rng::with_seed(5);
        let places = std::iter::repeat_with(|| in_square(&mut rng, self.side));
        places.filter(|&at| self.is_clear(&Figure::Box { half }.at(at))).take(count).collect()
    }
}
