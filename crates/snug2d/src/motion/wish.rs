//! What a character asks for, and the courses that it can take.

use glam::DVec2;

use super::GroundRule;
use super::deflect::Course;
use super::ledge::summit;
use super::walked::slide_in_air;
use crate::geometry::tolerance::{JUST_ARRIVING, ROUNDED_PART, ROUNDED_SLIDE, SAME_DIRECTION, USUAL_CLIMB};
use crate::geometry::{Bounds, magnitude, max, min};
use crate::kernel::{Face, flag};
use crate::neighbourhood::Touch;

/// A movement, split along `up` and across it.
#[derive(Clone, Copy)]
pub(super) struct Wish<'a> {
    pub by: DVec2,
    pub up: DVec2,
    pub rise: f64,
    /// A unit vector across `up`, the way that it runs.
    pub ahead: DVec2,
    pub run: f64,
    pub rule: GroundRule<'a>,
}

impl<'a> Wish<'a> {
    #[inline(always)]
    pub fn new(by: DVec2, up: DVec2, rule: GroundRule<'a>) -> Self {
        let ahead = up.perp() * 1_f64.copysign(up.perp_dot(by) + 0.0);
        let part = |axis: DVec2| if axis.dot(by).abs() > ROUNDED_PART * magnitude(by) { axis.dot(by) } else { 0.0 };
        Self { by, up, rise: part(up), ahead, run: part(ahead), rule }
    }

    /// Where a walk can get to, with no step or snap, on ground no steeper than is walked by default.
    #[inline(always)]
    pub fn places(from: DVec2, by: DVec2, up: DVec2) -> Bounds {
        let across = up.perp_dot(by);
        let (level, climb) = (from + up.perp() * across, (up * (USUAL_CLIMB * across)).abs());
        Bounds::new(from, from + by).union(Bounds { min: level - climb, max: level + climb })
    }

    #[inline]
    pub fn level(&self, time_left: f64) -> Course {
        Course { velocity: self.ahead * self.run + self.up * max(self.rise, 0.0), duration: time_left }
    }

    /// Along a face that is ground, from `at`.
    #[inline(always)]
    pub fn along_face(&self, face: &Face, normal: DVec2, at: DVec2, time_left: f64) -> Course {
        self.along_ground(
            normal,
            #[inline(always)]
            || (summit(face, self.up) - at, face.tolerance()),
            time_left,
        )
    }

    /// Uphill, the course ends level with the summit, so that a crest launches nobody. The way to the summit is given
    /// with its rounding.
    #[inline(always)]
    pub fn along_ground(&self, normal: DVec2, to_summit: impl FnOnce() -> (DVec2, f64), time_left: f64) -> Course {
        let forwards = normal.perp_dot(self.ahead);
        let speed = if self.rule.0.even_speed { self.run.copysign(forwards) } else { self.run / forwards };
        let velocity = normal.perp() * speed;
        let climb = self.up.dot(velocity);
        if climb <= ROUNDED_SLIDE * self.run {
            return Course { velocity, duration: time_left };
        }
        let (way, touch) = to_summit();
        let height = self.up.dot(way);
        if height <= touch {
            self.level(time_left)
        } else {
            Course { velocity, duration: min(time_left, height / climb) }
        }
    }

    /// Whether a course that should climb this slope has come out level.
    #[inline(always)]
    pub fn is_at_summit(&self, normal: DVec2, course: Course) -> bool {
        normal.dot(self.ahead) * self.run < 0.0 && course.velocity == self.level(course.duration).velocity
    }

    /// Along any surface that is not ground.
    #[inline]
    pub fn along_wall(&self, normal: DVec2, time_left: f64) -> Course {
        let up = if self.rule.0.top_down { DVec2::ZERO } else { self.up };
        Course { velocity: slide_in_air(self.by, normal, up), duration: time_left }
    }

    /// Whether a surface that is met now is only arrived at.
    #[inline(always)]
    pub fn is_spent(&self, time_left: f64) -> bool {
        time_left < 1.0 && time_left * magnitude(self.by) <= JUST_ARRIVING
    }

    /// Whether it stays on ground that takes it this way, and does not fall away too fast.
    #[inline(always)]
    pub fn keeps_to(&self, velocity: DVec2, touch: f64) -> bool {
        -self.up.dot(velocity) <= max(self.rule.0.snap, -self.rise) + touch
    }

    /// Whether a walker that has `gone` so far, and touches this face, is on its way up through it.
    #[inline(always)]
    pub fn rises_through(&self, face: &Face, touch: &Touch, gone: DVec2) -> bool {
        self.rise > 0.0
            && face.has(flag::ONE_WAY)
            && touch.normal.dot(self.by) > 0.0
            && touch.normal.dot(gone) > face.tolerance()
    }

    /// Whether it leans on a surface by more than rounding.
    #[inline(always)]
    pub fn presses(&self, normal: DVec2) -> bool {
        normal.dot(self.by) < -SAME_DIRECTION * magnitude(self.by)
    }
}
