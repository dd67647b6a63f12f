//! Rapier's character controller.

use parry2d::math::{Pose, Vector};
use parry2d::shape::SharedShape;
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use snug2d::DVec2;

use super::{RapierWorld, widen};
use crate::scene::{Figure, METRES_PER_PIXEL, Plank, Posed, metres};
use crate::sides::{Movers, STEP, Start, Touch};

pub struct RapierMovers {
    world: RapierWorld,
    controller: KinematicCharacterController,
    figures: Vec<Figure>,
    movers: Vec<(Pose, SharedShape)>,
}

impl RapierMovers {
    /// Plain sliding: no step, no snap and no slope too steep.
    pub fn sliding(world: RapierWorld, starts: &[Start]) -> Self {
        let controller = KinematicCharacterController {
            snap_to_ground: None,
            max_slope_climb_angle: std::f32::consts::PI,
            min_slope_slide_angle: -std::f32::consts::PI,
            ..Default::default()
        };
        Self::new(world, starts, controller)
    }

    pub fn walking(world: RapierWorld, starts: &[Start]) -> Self {
        let pixels = |pixels: f64| CharacterLength::Absolute((pixels * METRES_PER_PIXEL) as f32);
        let step =
            CharacterAutostep { max_height: pixels(STEP), min_width: pixels(1.0), include_dynamic_bodies: false };
        let controller = KinematicCharacterController {
            autostep: Some(step),
            snap_to_ground: Some(pixels(STEP)),
            max_slope_climb_angle: 50_f32.to_radians(),
            min_slope_slide_angle: 50_f32.to_radians(),
            ..Default::default()
        };
        Self::new(world, starts, controller)
    }

    fn new(world: RapierWorld, starts: &[Start], controller: KinematicCharacterController) -> Self {
        Self {
            world,
            controller: KinematicCharacterController { up: Vector::NEG_Y, ..controller },
            figures: starts.iter().map(|start| start.0.clone()).collect(),
            movers: starts.iter().map(|(figure, at)| figure.clone().at(*at).to_parry()).collect(),
        }
    }
}

impl Movers for RapierMovers {
    fn move_all(&mut self, by: &[DVec2], touches: &mut [Touch]) {
        for (((pose, shape), &by), touch) in self.movers.iter_mut().zip(by).zip(touches) {
            let queries =
                self.world.queries(Plank::mask_for_character(f64::from(pose.translation.y) / METRES_PER_PIXEL));
            *touch = Touch::default();
            let moved = self.controller.move_shape(1.0 / 60.0, &queries, &**shape, pose, metres(by), |collision| {
                *touch = touch.with(collision.hit.normal1.y.into());
            });
            pose.translation += moved.translation;
            if self.controller.snap_to_ground.is_some() && moved.grounded {
                *touch = touch.with(-1.0);
            }
        }
    }

    fn move_lift(&mut self, to: DVec2) {
        self.world.place_lift(to);
    }

    fn mover(&self, index: usize) -> Posed {
        self.figures[index].clone().at(widen(self.movers[index].0.translation) / METRES_PER_PIXEL)
    }
}
