//! Says, outside the timed work and without snug2d, how deep a character is in a wall.

use fastrand::Rng;
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use snug2d::DVec2;

use super::{Figure, Level, Posed, in_square, metres};

pub struct Referee {
    side: f64,
    outlines: Vec<Vec<DVec2>>,
    tree: Bvh,
}

/// The widest gap, along any axis that could separate them, between a convex outline and an upright box.
/// Parry could say, but in f32 it is wrong by tenths of a pixel beside a long plank.
fn gap(outline: &[DVec2], center: DVec2, half: DVec2) -> f64 {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| (to - from).perp());
    let corners = outline.iter().map(|&corner| corner - corner.clamp(center - half, center + half));
    let axes = edges.chain(corners).chain(DVec2::AXES).filter_map(DVec2::try_normalize);
    let gaps = axes.flat_map(|axis| [axis, -axis]).map(|axis| {
        let nearest = outline.iter().map(|&corner| axis.dot(corner - center)).fold(f64::INFINITY, f64::min);
        nearest - axis.abs().dot(half)
    });
    gaps.fold(f64::NEG_INFINITY, f64::max)
}

impl Referee {
    pub fn new(level: &Level) -> Self {
        let outlines = Vec::from_iter(level.solids.iter().map(Posed::outline));
        let leaves = outlines.iter().map(|outline| Aabb::from_points(outline.iter().copied().map(metres)));
        Self { side: level.side, tree: Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate()), outlines }
    }

    /// How deep a character is in any one solid: 0 if it is in none.
    pub fn depth(&self, character: &Posed) -> f64 {
        let (half, radius) = match character.figure {
            Figure::Box { half } => (half, 0.0),
            Figure::Capsule { reach, radius } => (DVec2::Y * reach, radius),
            _ => unreachable!("characters are boxes and capsules"),
        };
        let around = Aabb::from_half_extents(metres(character.at), metres(half + radius + 1.0));
        let near = self.tree.intersect_aabb(&around).map(|index| &self.outlines[index as usize]);
        near.map(|outline| radius - gap(outline, character.at, half)).fold(0.0, f64::max)
    }

    /// Random places where a box of this size is in no solid.
    pub fn free_places(&self, count: usize, half: DVec2) -> Vec<DVec2> {
        let mut rng = Rng::with_seed(5);
        let places = std::iter::repeat_with(|| in_square(&mut rng, self.side));
        places.filter(|&at| self.depth(&Figure::Box { half }.at(at)) == 0.0).take(count).collect()
    }
}
