use std::hint::black_box;

use snug2d::{BodyId, DVec2, Filter, Moved, Response, Walk, World};

use crate::scene::{Figure, Level, Posed};
use crate::sides::{Movers, Ray, STEP, Start, Touch};

#[derive(Clone, Copy)]
pub enum Call {
    Move,
    /// With a query for characters in each frame, which makes the world keep an index of them.
    MoveAndQuery,
    /// With a callback that always slides.
    MoveWith,
    Walk,
    Batch,
}

pub struct OurMovers {
    world: World,
    lift: Option<BodyId>,
    ids: Vec<BodyId>,
    figures: Vec<Figure>,
    call: Call,
    batch: Vec<(BodyId, DVec2)>,
}

impl OurMovers {
    pub fn new(level: &Level, starts: &[Start], call: Call) -> Self {
        let mut world = super::world(level);
        let lift = super::add_lift(&mut world, level);
        let ids = super::add_characters(&mut world, starts);
        Self {
            world,
            lift,
            ids,
            figures: starts.iter().map(|start| start.0.clone()).collect(),
            call,
            batch: Vec::new(),
        }
    }

    pub fn tour(&mut self, trips: &[Ray]) {
        super::tour(&mut self.world, trips);
    }
}

fn touch(moved: &Moved) -> Touch {
    black_box(moved.crossed().len());
    moved.contacts().iter().fold(Touch::default(), |touch, contact| touch.with(contact.normal.y))
}

impl Movers for OurMovers {
    fn move_all(&mut self, by: &[DVec2], touches: &mut [Touch]) {
        let moves = self.ids.iter().copied().zip(by.iter().copied());
        match self.call {
            Call::Move | Call::MoveAndQuery => {
                for ((id, by), result) in moves.zip(touches) {
                    *result = touch(&self.world.move_by(id, by).unwrap());
                }
            }
            Call::MoveWith => {
                for ((id, by), result) in moves.zip(touches) {
                    // Hidden from the compiler, which cannot know a game's answer either.
                    *result = touch(&self.world.move_with(id, by, |_, _| black_box(Response::Slide)).unwrap());
                }
            }
            Call::Walk => {
                let walk = Walk::new().step(STEP).snap(STEP);
                for ((id, by), result) in moves.zip(touches) {
                    let walked = self.world.walk(id, by, walk).unwrap();
                    black_box(walked.crossed().len());
                    let (ground, wall, ceiling) = (walked.grounded, walked.wall.is_some(), walked.ceiling.is_some());
                    *result = Touch { any: ground | wall | ceiling, ground, wall, ceiling };
                }
            }
            Call::Batch => {
                self.batch.clear();
                self.batch.extend(moves);
                for (moved, result) in self.world.move_batch(&self.batch).unwrap().iter().zip(touches) {
                    *result = touch(moved);
                }
            }
        }
        if let Call::MoveAndQuery = self.call {
            let first = self.world.body(self.ids[0]).unwrap();
            assert!(self.world.query(first.placed(), Filter::new().mask(super::CHARACTERS)).contains(&first.id()));
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        super::push_lift(&mut self.world, self.lift, to);
    }

    fn mover(&self, index: usize) -> Posed {
        self.figures[index].clone().at(self.world.body(self.ids[index]).unwrap().position())
    }
}
