//! Box2D's own pair finder: a world that is stepped by no time, so it collides and does not solve.

use boxdd_sys::ffi::*;
use snug2d::DVec2;

use super::{Box2dWorld, UPRIGHT, metres};
use crate::scene::{Crowd, Member};
use crate::sides::Space;

pub struct Box2dSpace {
    world: Box2dWorld,
    bodies: Vec<b2BodyId>,
    movers: usize,
    touching: i32,
}

fn add(world: &Box2dWorld, member: &Member, moves: bool) -> b2BodyId {
    world.add(if moves { b2BodyType_b2_dynamicBody } else { b2BodyType_b2_staticBody }, &member.figure(), member.start)
}

impl Box2dSpace {
    pub fn new(crowd: &Crowd) -> Self {
        let world = Box2dWorld::empty();
        let members = crowd.members.iter().enumerate();
        let bodies = members.map(|(index, member)| add(&world, member, index < crowd.movers)).collect();
        unsafe { b2World_RebuildStaticTree(world.id) };
        Self { world, bodies, movers: crowd.movers, touching: 0 }
    }
}

impl Space for Box2dSpace {
    fn place_all(&mut self, positions: &[DVec2]) {
        positions.iter().enumerate().for_each(|(index, &at)| self.place(index, at));
    }

    fn place(&mut self, index: usize, at: DVec2) {
        unsafe { b2Body_SetTransform(self.bodies[index], metres(at), UPRIGHT) }
    }

    fn replace(&mut self, index: usize, member: Member) {
        unsafe { b2DestroyBody(self.bodies[index]) };
        self.bodies[index] = add(&self.world, &member, index < self.movers);
    }

    /// Counts by events, which is cheaper than listing. Box2D takes shapes within 0.32 px of each other as touching.
    fn pairs(&mut self) -> usize {
        let events = unsafe {
            b2World_Step(self.world.id, 0.0, 1);
            b2World_GetContactEvents(self.world.id)
        };
        self.touching += events.beginCount - events.endCount;
        self.touching as usize
    }

    fn query(&mut self, center: DVec2, half: f64) -> usize {
        self.world.query(center, half)
    }
}
