//! Box2D's snapshots, which copy the whole world.

use std::ptr::null_mut;

use boxdd_sys::ffi::*;
use snug2d::DVec2;

use super::{Box2dWorld, UPRIGHT, metres};
use crate::scene::Level;
use crate::sides::{Rewind, Start};

pub struct Box2dRewind {
    world: Box2dWorld,
    actors: Vec<b2BodyId>,
    /// Enough for any image of this world, so that saving takes one pass.
    capacity: i32,
}

impl Box2dRewind {
    pub fn new(level: &Level, starts: &[Start]) -> Self {
        let world = Box2dWorld::new(level);
        let actors = starts.iter().map(|(figure, at)| world.add(b2BodyType_b2_kinematicBody, figure, *at)).collect();
        let capacity = 2 * unsafe { b2World_Snapshot(world.id, null_mut(), 0) };
        Self { world, actors, capacity }
    }
}

impl Rewind for Box2dRewind {
    /// A buffer, and the size of the image in it.
    type Saved = (Vec<u8>, i32);

    fn save(&mut self, spare: Option<Self::Saved>) -> Self::Saved {
        let mut image = spare.map_or_else(|| vec![0; self.capacity as usize], |(image, _)| image);
        let size = unsafe { b2World_Snapshot(self.world.id, image.as_mut_ptr(), self.capacity) };
        assert!(size <= self.capacity, "Box2D's snapshot outgrew its buffer");
        (image, size)
    }

    fn restore(&mut self, (image, size): &Self::Saved) {
        assert!(unsafe { b2World_Restore(self.world.id, image.as_ptr(), *size) }, "Box2D refused its snapshot");
    }

    fn shift_all(&mut self, by: &[DVec2]) {
        for (&actor, &by) in self.actors.iter().zip(by) {
            let (at, by) = (unsafe { b2Body_GetPosition(actor) }, metres(by));
            unsafe { b2Body_SetTransform(actor, b2Vec2 { x: at.x + by.x, y: at.y + by.y }, UPRIGHT) };
        }
    }

    fn query(&self, center: DVec2, half: f64) -> usize {
        self.world.query(center, half)
    }
}
