//! Box2D's mover, which is always a capsule: gather planes, solve them, cast, and repeat.

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use snug2d::DVec2;

use super::{Box2dWorld, capsule, metres, widen};
use crate::scene::{Figure, Level, METRES_PER_PIXEL, Plank, Posed};
use crate::sides::{Movers, Rays, Start, Touch};

const MOST_ITERATIONS: usize = 5;
const MOST_PLANES: usize = 8;
/// In metres.
const TOLERANCE: f32 = 0.01;

/// When the loop ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// When an iteration no longer moves the capsule, as Box2D advises.
    Settled,
    /// Also as soon as a cast hits nothing, which saves an iteration.
    Early,
}

pub struct Box2dMovers {
    world: Box2dWorld,
    capsule: b2Capsule,
    positions: Vec<b2Vec2>,
    planes: Vec<b2CollisionPlane>,
    exit: Exit,
}

unsafe extern "C" fn keep_plane(_: b2ShapeId, result: *const b2PlaneResult, planes: *mut c_void) -> bool {
    let (result, planes) = unsafe { (&*result, &mut *planes.cast::<Vec<b2CollisionPlane>>()) };
    planes.push(b2CollisionPlane { plane: result.plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true });
    planes.len() < MOST_PLANES
}

impl Box2dMovers {
    pub fn new(level: &Level, starts: &[Start], exit: Exit) -> Self {
        let Figure::Capsule { reach, radius } = Figure::CAPSULE_HERO else { unreachable!() };
        Self {
            world: Box2dWorld::new(level),
            capsule: capsule(reach, radius),
            positions: starts.iter().map(|start| metres(start.1)).collect(),
            planes: Vec::with_capacity(MOST_PLANES),
            exit,
        }
    }

    fn slide(&mut self, index: usize, by: b2Vec2) -> Touch {
        let Box2dWorld { id, mut filter, has_planks, .. } = self.world;
        let at = &mut self.positions[index];
        if has_planks {
            filter.maskBits = Plank::mask_for_character(f64::from(at.y) / METRES_PER_PIXEL).into();
        }
        let goal = b2Vec2 { x: at.x + by.x, y: at.y + by.y };
        let mut touch = Touch::default();
        for _ in 0..MOST_ITERATIONS {
            self.planes.clear();
            let rest = b2Vec2 { x: goal.x - at.x, y: goal.y - at.y };
            let (solved, fraction) = unsafe {
                b2World_CollideMover(id, *at, &self.capsule, filter, Some(keep_plane), (&raw mut self.planes).cast());
                let solved = b2SolvePlanes(rest, self.planes.as_mut_ptr(), self.planes.len() as i32).translation;
                (solved, b2World_CastMover(id, *at, &self.capsule, solved, filter))
            };
            let blocking = self.planes.iter().filter(|plane| plane.push > 0.0);
            touch = blocking.fold(touch, |touch, plane| touch.with(plane.plane.normal.y.into()));
            let (x, y) = (fraction * solved.x, fraction * solved.y);
            *at = b2Vec2 { x: at.x + x, y: at.y + y };
            if x * x + y * y < TOLERANCE * TOLERANCE || (self.exit == Exit::Early && fraction == 1.0) {
                break;
            }
        }
        touch
    }
}

impl Movers for Box2dMovers {
    fn move_all(&mut self, by: &[DVec2], touches: &mut [Touch]) {
        for (index, (&by, touch)) in by.iter().zip(touches).enumerate() {
            *touch = self.slide(index, metres(by));
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        self.world.move_lift(to);
    }

    fn mover(&self, index: usize) -> Posed {
        Figure::CAPSULE_HERO.at(widen(self.positions[index]) / METRES_PER_PIXEL)
    }
}
