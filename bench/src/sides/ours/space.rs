use std::hint::black_box;

use snug2d::{Body, BodyId, Bounds, DVec2, Filter, World};

use crate::scene::{Crowd, Member};
use crate::sides::Space;

pub struct OurSpace {
    world: World,
    ids: Vec<BodyId>,
    movers: usize,
    places: Vec<(BodyId, DVec2)>,
}

fn body(member: &Member, moves: bool) -> Body {
    let body = Body::new(super::shape(&member.figure())).at(member.start);
    if moves { body.actor() } else { body }
}

impl OurSpace {
    pub fn new(crowd: &Crowd) -> Self {
        let mut world = World::new();
        let members = crowd.members.iter().enumerate();
        let ids = members.map(|(index, member)| world.add(body(member, index < crowd.movers)).unwrap()).collect();
        Self { world, ids, movers: crowd.movers, places: Vec::new() }
    }
}

impl Space for OurSpace {
    fn place_all(&mut self, positions: &[DVec2]) {
        self.places.clear();
        self.places.extend(self.ids.iter().copied().zip(positions.iter().copied()));
        self.world.place_many(&self.places).unwrap();
    }

    fn place(&mut self, index: usize, at: DVec2) {
        self.world.place(self.ids[index], at).unwrap();
    }

    fn replace(&mut self, index: usize, member: Member) {
        self.world.remove(self.ids[index]).unwrap();
        self.ids[index] = self.world.add(body(&member, index < self.movers)).unwrap();
    }

    fn pairs(&mut self) -> usize {
        black_box(&self.world.pairs()).len()
    }

    fn query(&mut self, center: DVec2, half: f64) -> usize {
        black_box(&self.world.query_box(Bounds::new(center - half, center + half), Filter::new()).unwrap()).len()
    }
}
