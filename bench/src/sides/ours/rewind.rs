use snug2d::{BodyId, Bounds, DVec2, Filter, Snapshot, World};

use crate::scene::Level;
use crate::sides::{Rewind, Start};

pub struct Snapshots {
    world: World,
    ids: Vec<BodyId>,
}

impl Snapshots {
    pub fn new(level: &Level, starts: &[Start]) -> Self {
        let mut world = super::world(level);
        let ids = super::add_characters(&mut world, starts);
        Self { world, ids }
    }

    fn position(&self, id: BodyId) -> DVec2 {
        self.world.body(id).unwrap().position()
    }
}

impl Rewind for Snapshots {
    type Saved = Snapshot<()>;

    fn save(&mut self, _spare: Option<Self::Saved>) -> Self::Saved {
        self.world.snapshot()
    }

    fn restore(&mut self, saved: &Self::Saved) {
        self.world.restore(saved);
    }

    fn shift_all(&mut self, by: &[DVec2]) {
        for (&id, &by) in self.ids.iter().zip(by) {
            self.world.place(id, self.position(id) + by).unwrap();
        }
    }

    fn query(&self, center: DVec2, half: f64) -> usize {
        self.world.query_box(Bounds::new(center - half, center + half), Filter::new()).unwrap().len()
    }
}

/// The floor: a game that knows that only its actors' positions change, and saves just those.
pub struct ByHand(pub Snapshots);

impl Rewind for ByHand {
    type Saved = Vec<(BodyId, DVec2)>;

    fn save(&mut self, spare: Option<Self::Saved>) -> Self::Saved {
        let mut saved = spare.unwrap_or_default();
        saved.clear();
        saved.extend(self.0.ids.iter().map(|&id| (id, self.0.position(id))));
        saved
    }

    fn restore(&mut self, saved: &Self::Saved) {
        self.0.world.place_many(saved).unwrap();
    }

    fn shift_all(&mut self, by: &[DVec2]) {
        self.0.shift_all(by);
    }

    fn query(&self, center: DVec2, half: f64) -> usize {
        self.0.query(center, half)
    }
}
