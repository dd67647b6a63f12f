//! A player with no plan.

use fastrand::Rng;
use snug2d::{DVec2, Walked};

use crate::referee::Act;

const GRAVITY: f64 = 0.3;

pub struct Runner {
    pub name: String,
    /// The settings, which change now and then.
    act: Act,
    pace: f64,
    velocity: DVec2,
    grounded: bool,
}

impl Runner {
    pub fn new(name: String) -> Self {
        let act = Act { walk: Some(name.clone()), ..Act::default() };
        Self { name, act, pace: 0.0, velocity: DVec2::ZERO, grounded: false }
    }

    pub fn decide(&mut self, random: &mut Rng) -> Act {
        if random.u32(..40) == 0 {
            let speed = random.choice([0.0, 0.02, 0.5, 1.0, 2.0, 2.0, 3.0, 3.0, 8.0]).unwrap();
            self.pace =
                speed * if random.bool() { random.f64() + 0.5 } else { 1.0 } * if random.bool() { 1.0 } else { -1.0 };
        }
        if random.u32(..300) == 0 {
            let mut length = || random.choice([None, Some(4.0), Some(4.0), Some(8.0)]).unwrap();
            (self.act.step, self.act.snap, self.act.nudge) = (length(), length(), length());
            self.act.even_speed = (random.u8(..4) == 0).then_some(true);
        }
        self.velocity = DVec2::new(self.pace, (self.velocity.y + GRAVITY).min(12.0));
        if self.grounded && random.u32(..40) == 0 {
            self.velocity.y = -1.0 - 7.0 * random.f64();
        }
        let dash = (random.u32(..500) == 0).then(|| DVec2::new(random.f64() - 0.5, random.f64() - 0.5) * 1000.0);
        let drop = (random.u32(..100) == 0).then_some(true);
        Act { by: dash.unwrap_or(self.velocity).into(), drop, ..self.act.clone() }
    }

    pub fn learn(&mut self, walked: &Walked) {
        (self.velocity, self.grounded) = (walked.clip(self.velocity), walked.grounded);
    }
}
