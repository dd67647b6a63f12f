//! Walking: the slide, with another rule for where to go from ground.

use glam::DVec2;

use super::sidestep::{mount, nudge};
use super::trip::Trip;
use super::walked::slide_in_air;
use super::{Footing, Moved, Walk, Walked};
use crate::geometry::tolerance::MOST_LEGS;
use crate::geometry::{max, min};
use crate::kernel::{Choice, Course, Face, Field, Stop};
use crate::report::Contact;

/// Each piece of a slope takes a turn or two, and a fast walker crosses many.
const MOST_TURNS: usize = 16 * MOST_LEGS;

/// What the character asks for, split along `up` and across it.
#[derive(Clone, Copy)]
struct Wish<'a> {
    by: DVec2,
    rise: f64,
    /// A unit vector across `up`, the way that it runs.
    ahead: DVec2,
    run: f64,
    footing: Footing<'a>,
}

struct Walker<'t, 'f> {
    trip: Trip<'t, 'f>,
    wish: Wish<'t>,
    left: f64,
    /// Once it has been on ground: the height down to which it stays on ground at the end.
    lowest: Option<f64>,
    wall: Option<Contact>,
    ceiling: Option<Contact>,
}

/// Takes a move that is `Moved::starting` to its end.
pub(crate) fn walk(field: &mut Field<'_>, mut moved: Moved, settings: &Walk) -> Walked {
    let (by, up): (DVec2, DVec2) = (moved.velocity, field.up);
    let ahead: DVec2 = if up.perp_dot(by) < 0.0 { -up.perp() } else { up.perp() };
    let wish: Wish<'_> = Wish { by, rise: up.dot(by), ahead, run: ahead.dot(by), footing: Footing(settings) };
    let trip: Trip<'_, '_> = Trip::start(field, &mut moved, 0.0);
    let mut walker: Walker<'_, '_> = Walker { trip, wish, left: 1.0, lowest: None, wall: None, ceiling: None };
    let last_leg: DVec2 = walker.travel();
    let ground: Option<Contact> = walker.land(last_leg);
    walker.trip.list_sensors();
    let Walker { wall, ceiling, .. } = walker;
    let up: DVec2 = if settings.top_down { DVec2::ZERO } else { up };
    Walked { at: moved.at, stuck: moved.stuck, grounded: ground.is_some(), ground, wall, ceiling, up, moved }
}

impl Wish<'_> {
    fn steer(&self, field: &Field<'_>, face: &Face, at: DVec2, left: f64) -> Course {
        if self.can_follow(field, face, at) {
            return self.along_ground(field, face, at, left);
        }
        let up: DVec2 = if self.footing.0.top_down { DVec2::ZERO } else { field.up };
        Course { velocity: slide_in_air(self.by, face.normal, up), duration: left }
    }

    /// Ground, unless it is a ledge's corner that leads up under a ceiling.
    #[inline]
    fn can_follow(&self, field: &Field<'_>, face: &Face, at: DVec2) -> bool {
        let has_headroom =
            || -> bool { field.normals_inside(Footing::tread(field, face)).all(|normal| normal.dot(field.up) > -0.5) };
        self.footing.is_gentle(field, face.normal)
            || (self.footing.is_ground(field, face, at)
                && (self.run == 0.0 || face.normal.dot(self.ahead) >= 0.0 || has_headroom()))
    }

    #[inline]
    fn level(&self, up: DVec2, left: f64) -> Course {
        Course { velocity: self.ahead * self.run + up * max(self.rise, 0.0), duration: left }
    }

    /// Uphill, the course ends level with the summit, so that a crest launches nobody.
    #[inline]
    fn along_ground(&self, field: &Field<'_>, face: &Face, at: DVec2, left: f64) -> Course {
        let tangent: DVec2 = face.normal.perp() * if face.normal.perp_dot(self.ahead) < 0.0 { -1.0 } else { 1.0 };
        let velocity: DVec2 =
            tangent * if self.footing.0.even_speed { self.run } else { self.run / tangent.dot(self.ahead) };
        let climb: f64 = field.up.dot(velocity);
        if climb <= 1e-14 * self.run {
            return Course { velocity, duration: left };
        }
        let height: f64 = field.up.dot(Footing::summit(field, face) - at);
        if height <= field.region(face.obstacle).touch() {
            self.level(field.up, left)
        } else {
            Course { velocity, duration: min(left, height / climb) }
        }
    }
}

impl Walker<'_, '_> {
    /// Goes as far as it can, and returns the velocity of the last leg.
    fn travel(&mut self) -> DVec2 {
        let mut course: Course = self.first_course();
        let mut stop: Stop = self.sweep(&course);
        let mut shifted_at: Option<DVec2> = None;
        for _ in 0..MOST_TURNS {
            self.trip.moved.go_to(stop.at);
            self.left -= course.duration * stop.time;
            let Some(hit) = stop.face else {
                if self.left <= 0.0 {
                    return course.velocity;
                }
                course = self.wish.level(self.trip.field.up, self.left);
                stop = self.sweep(&course);
                continue;
            };
            self.wish.footing.prepare(self.trip.field, &hit, stop.at);
            if let Some(next) = (shifted_at != Some(stop.at)).then(|| self.shift_past(hit)).flatten() {
                (shifted_at, course, stop) = (Some(self.trip.moved.at), next, self.sweep(&next));
                continue;
            }
            let (wish, at, left): (Wish<'_>, DVec2, f64) = (self.wish, stop.at, self.left);
            let Some(Choice { face, course: next, stop: end }) =
                self.trip.field.choose(at, hit, wish.by, &|field, face| wish.steer(field, face, at, left))
            else {
                (0..self.trip.field.blockers().len())
                    .for_each(|index| self.meet(&{ self.trip.field.blockers()[index] }));
                break;
            };
            self.meet(&face);
            (course, stop) = (next, end);
        }
        DVec2::ZERO
    }

    #[inline]
    fn sweep(&mut self, course: &Course) -> Stop {
        self.trip.field.sweep(self.trip.moved.at, course.velocity * course.duration)
    }

    /// Along the ground, if it stands on some that does not fall away too fast; else as it wishes.
    fn first_course(&mut self) -> Course {
        let (wish, at, field): (Wish<'_>, DVec2, &mut Field<'_>) = (self.wish, self.trip.moved.at, self.trip.field);
        if wish.footing.0.drop_through {
            wish.footing.drop_through(field, at);
        }
        let free: Course = Course { velocity: wish.by, duration: 1.0 };
        let Some(face) = (wish.rise <= 0.0).then(|| wish.footing.support(field, at)).flatten() else { return free };
        let course: Course = wish.along_ground(field, &face, at, 1.0);
        let follows: bool = -field.up.dot(course.velocity)
            <= max(wish.footing.0.snap, -wish.rise) + field.region(face.obstacle).touch()
            && wish.can_follow(field, &face, at);
        self.take_footing();
        if follows && face.normal.dot(wish.by) < 0.0 {
            self.trip.report(&face);
        }
        if follows { course } else { free }
    }

    /// From here, it may sink by its snap, or by the fall that the ground is holding back.
    #[inline]
    fn take_footing(&mut self) {
        if self.wish.rise <= 0.0 {
            let reach: f64 = max(self.wish.footing.0.snap, -self.wish.rise * self.left);
            self.lowest = Some(self.trip.field.up.dot(self.trip.moved.at) - reach);
        }
    }

    fn meet(&mut self, face: &Face) {
        let contact: Contact = self.trip.report(face);
        if self.wish.can_follow(self.trip.field, face, self.trip.moved.at) {
            self.take_footing();
        } else if self.wish.footing.is_gentle(self.trip.field, -face.normal) {
            self.ceiling = Some(contact);
        } else {
            self.wall = Some(contact);
        }
    }

    /// Mounts a step or slips round a corner, which takes no time, and returns the course from there.
    fn shift_past(&mut self, hit: Face) -> Option<Course> {
        let (wish, at, field): (Wish<'_>, DVec2, &mut Field<'_>) = (self.wish, self.trip.moved.at, self.trip.field);
        let Walk { step, nudge: allowance, .. } = *wish.footing.0;
        if (step == 0.0 && allowance == 0.0) || wish.footing.is_ground(field, &hit, at) {
            return None;
        }
        let may_mount: bool = step > 0.0 && self.lowest.is_some() && wish.run * hit.normal.dot(wish.ahead) < 0.0;
        let (shifted, course): (DVec2, Course) =
            match may_mount.then(|| mount(field, wish.footing, at, hit, wish.ahead)).flatten() {
                Some(top) => (top, wish.level(field.up, self.left)),
                None if allowance > 0.0 => {
                    (nudge(field, wish.footing, at, hit, wish.by)?, Course { velocity: wish.by, duration: self.left })
                }
                None => return None,
            };
        self.trip.moved.go_to(shifted);
        Some(course)
    }

    /// Ends flush, and on the ground if that is within reach.
    fn land(&mut self, last_leg: DVec2) -> Option<Contact> {
        let footing: Footing<'_> = self.wish.footing;
        let ground: f64 = if footing.0.top_down { f64::INFINITY } else { footing.0.least_upward };
        if let Some(face) = self.trip.settle(last_leg, ground).filter(|face| face.normal.dot(self.wish.by) < 0.0) {
            self.meet(&face);
        }
        let (mut at, field): (DVec2, &mut Field<'_>) = (self.trip.moved.at, self.trip.field);
        let face: Face = footing.support(field, at).or_else(|| {
            let reach: f64 = max(field.up.dot(at) - self.lowest?, 0.0) + field.margin();
            at = field.sweep(at, field.up * -reach).at;
            // On the way down it may have grazed a corner.
            at = field.settle(at, crate::kernel::Lean { leg: DVec2::ZERO, ground }).map_or(at, |(clear, _)| clear);
            footing.support(field, at)
        })?;
        let contact: Contact = field.contact(&face, at);
        self.trip.moved.go_to(at);
        Some(contact)
    }
}
