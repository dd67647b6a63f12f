//! Pairs of shapes of one kind, 60% of which meet.

use std::f64::consts::TAU;

use fastrand::Rng;
use parry2d::query;
use snug2d::DVec2;

use super::{Figure, Posed, between, direction, in_square};

/// Few enough shapes to stay in the cache, in more pairs than a branch predictor can learn.
const SHAPES: usize = 512;
const PAIRS: usize = 50_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Circle,
    Box,
    Segment,
    TurnedBox,
    Polygon,
}

pub struct ShapePairs {
    pub shapes: Vec<Posed>,
    pub pairs: Vec<[u16; 2]>,
}

impl Kind {
    fn random(self, rng: &mut Rng) -> Posed {
        let figure = match self {
            Self::Circle => Figure::Circle { radius: between(rng, 6.0, 20.0) },
            Self::Box | Self::TurnedBox => Figure::Box { half: DVec2::splat(6.0) + in_square(rng, 14.0) },
            Self::Segment => Figure::Segment { end: direction(rng) * between(rng, 12.0, 40.0) },
            Self::Polygon => Figure::random_polygon(rng),
        };
        let angle = if self == Self::TurnedBox { rng.f64() * TAU } else { 0.0 };
        // Close together, so that most misses are near misses.
        Posed { figure, at: in_square(rng, 48.0), angle }
    }
}

impl ShapePairs {
    pub fn new(kind: Kind) -> Self {
        let mut rng = Rng::with_seed(8);
        let shapes = Vec::from_iter((0..SHAPES).map(|_| kind.random(&mut rng)));
        let posed = Vec::from_iter(shapes.iter().map(Posed::to_parry));
        let meet = |pair: [u16; 2]| {
            let [(pose_a, a), (pose_b, b)] = pair.map(|index| &posed[usize::from(index)]);
            query::intersection_test(pose_a, &**a, pose_b, &**b).expect("Parry supports convex pairs").intersecting
        };
        let pairs = (0..PAIRS).map(|_| {
            let should_meet = rng.f64() < 0.6;
            loop {
                let pair = [rng.u16(..SHAPES as u16), rng.u16(..SHAPES as u16)];
                if pair[0] != pair[1] && meet(pair) == should_meet {
                    return pair;
                }
            }
        });
        Self { pairs: pairs.collect(), shapes }
    }
}
