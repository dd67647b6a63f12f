//! Seeds, and short ways to say common things.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use fastrand::Rng;
use snug2d::{Body, BodyId, DVec2, Shape, TileMap, World};

/// What the promises call exact.
pub const EXACT: f64 = 1e-6;

/// Runs `case` once for each seed, and names the seed that fails.
pub fn cases(count: u64, mut case: impl FnMut(&mut Rng)) {
    let effort = std::env::var("SNUG2D_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for seed in 0..count * effort {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| case(&mut Rng::with_seed(seed)))) {
            eprintln!("the seed was {seed}");
            resume_unwind(panic);
        }
    }
}

pub trait Draw {
    fn between(&mut self, low: f64, high: f64) -> f64;
    fn pick<T: Copy>(&mut self, items: &[T]) -> T;

    fn vector(&mut self, size: f64) -> DVec2 {
        v(self.between(-size, size), self.between(-size, size))
    }

    fn heading(&mut self) -> DVec2 {
        DVec2::from_angle(self.between(0.0, std::f64::consts::TAU))
    }

    /// Spread evenly over the orders of magnitude.
    fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Upright half of the time, since upright shapes have paths of their own.
    fn angle(&mut self) -> f64 {
        self.between(-3.2, 3.2) * self.pick(&[0.0, 1.0])
    }
}

impl Draw for Rng {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.f64()
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.usize(..items.len())]
    }
}

pub fn v(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Shape {
    Shape::rect(x, y, width, height).unwrap()
}

pub fn ball(radius: f64) -> Shape {
    Shape::circle([0, 0], radius).unwrap()
}

pub fn tiles(rows: &[&str]) -> Shape {
    TileMap::from_rows([16, 16], rows).unwrap().into()
}

pub fn world_of(solids: impl IntoIterator<Item = Shape>) -> World {
    let mut world = World::new();
    for shape in solids {
        world.add(Body::new(shape)).unwrap();
    }
    world
}

pub fn actor(world: &mut World, shape: Shape, at: DVec2) -> BodyId {
    world.add(Body::new(shape).at(at).actor()).unwrap()
}

#[track_caller]
pub fn assert_near(found: DVec2, expected: DVec2) {
    assert!(found.distance(expected) <= EXACT, "{found} is not {expected}");
}
