use snug2d::{BodyId, Contact, DVec2, Filter, Walk, World};

use crate::scene::{Figure, Level, Posed};
use crate::sides::{Movers, STEP, Start, Touch};

#[derive(Clone, Copy)]
pub enum Call {
    Move,
    /// With a query for characters in each frame, which makes the world keep an index of them.
    MoveAndQuery,
    Walk,
    Batch,
}

pub struct OurMovers {
    world: World,
    ids: Vec<BodyId>,
    figures: Vec<Figure>,
    call: Call,
    batch: Vec<(BodyId, DVec2)>,
}

impl OurMovers {
    pub fn new(level: &Level, starts: &[Start], call: Call) -> Self {
        let mut world = super::world(level);
        let ids = super::add_characters(&mut world, starts);
        Self { world, ids, figures: starts.iter().map(|start| start.0.clone()).collect(), call, batch: Vec::new() }
    }
}

fn touch(contacts: &[Contact]) -> Touch {
    contacts.iter().fold(Touch::default(), |touch, contact| touch.with(contact.normal.y))
}

impl Movers for OurMovers {
    fn move_all(&mut self, by: &[DVec2], touches: &mut [Touch]) {
        let moves = self.ids.iter().copied().zip(by.iter().copied());
        match self.call {
            Call::Move | Call::MoveAndQuery => {
                for ((id, by), result) in moves.zip(touches) {
                    *result = touch(self.world.move_by(id, by).unwrap().contacts());
                }
            }
            Call::Walk => {
                let walk = Walk::new().step(STEP).snap(STEP);
                for ((id, by), result) in moves.zip(touches) {
                    let walked = self.world.walk(id, by, walk).unwrap();
                    let (ground, wall, ceiling) = (walked.grounded, walked.wall.is_some(), walked.ceiling.is_some());
                    *result = Touch { any: ground | wall | ceiling, ground, wall, ceiling };
                }
            }
            Call::Batch => {
                self.batch.clear();
                self.batch.extend(moves);
                for (moved, result) in self.world.move_batch(&self.batch).unwrap().iter().zip(touches) {
                    *result = touch(moved.contacts());
                }
            }
        }
        if let Call::MoveAndQuery = self.call {
            let first = self.world.body(self.ids[0]).unwrap();
            assert!(self.world.query(first.placed(), Filter::new().mask(super::CHARACTERS)).contains(&first.id()));
        }
    }

    fn mover(&self, index: usize) -> Posed {
        self.figures[index].clone().at(self.world.body(self.ids[index]).unwrap().position())
    }
}
