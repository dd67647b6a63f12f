//! Walking: the slide, with another rule for where to go from ground.

use glam::DVec2;

use super::ledge::Brink;
use super::sidestep::{mount, nudge};
use super::trip::Trip;
use super::walked::slide_in_air;
use super::{Footing, Walk, Walked};
use crate::geometry::tolerance::{MOST_LEGS, NOISE};
use crate::geometry::{length, magnitude, max, min};
use crate::kernel::{Choice, Course, Face, Field, Lean, Stop};
use crate::report::Contact;

/// Each piece of a slope takes a turn or two, and a fast walker crosses many.
const MOST_TURNS: usize = 16 * MOST_LEGS;

/// A part of a movement that is smaller than this share of it comes from rounding a slanted `up`.
const ROUNDED_PART: f64 = 1e-12;

/// A walker that loses no more than this to a face has only just arrived at it, and was not stopped.
const JUST_ARRIVING: f64 = 8.0 * NOISE;

/// Sinking a margin under a face whose normal has less of `up` than this would be a visible jump.
const LEAST_LEAN: f64 = 0.1;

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

/// Takes a walk that has not left its start to its end.
#[inline(never)]
pub(crate) fn walk(field: &mut Field<'_>, walked: &mut Walked, settings: &Walk) {
    let (by, up): (DVec2, DVec2) = (walked.moved.velocity, field.up);
    let ahead: DVec2 = if up.perp_dot(by) < 0.0 { -up.perp() } else { up.perp() };
    let part =
        |axis: DVec2| -> f64 { if axis.dot(by).abs() > ROUNDED_PART * magnitude(by) { axis.dot(by) } else { 0.0 } };
    let wish: Wish<'_> = Wish { by, rise: part(up), ahead, run: part(ahead), footing: Footing(settings) };
    let trip: Trip<'_, '_> = Trip::start(field, &mut walked.moved);
    let mut walker: Walker<'_, '_> = Walker { trip, wish, left: 1.0, lowest: None, wall: None, ceiling: None };
    let start: DVec2 = walker.trip.moved.at;
    let dropped: Option<DVec2> =
        settings.drop_through.then(|| wish.footing.drop_through(walker.trip.field, start)).flatten();
    let last_leg: DVec2 = walker.travel();
    if let Some(normal) = dropped {
        walker.sink_below(start, normal);
        // A round end falls away from the plane that was stood on.
        let at: DVec2 = walker.trip.moved.at;
        if let Some(normal) = walker.trip.field.grazed_drop(at).filter(|normal| normal.dot(up) > LEAST_LEAN) {
            walker.sink_below(at, normal);
        }
    }
    let ground: Option<Contact> = walker.land(last_leg);
    walker.trip.list_sensors();
    (walked.wall, walked.ceiling) = (walker.wall, walker.ceiling);
    walked.end_on(ground);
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
        let has_headroom = || -> bool {
            let beyond: DVec2 = Brink::above(face, field, self.footing).beyond(field);
            field.normals_inside(beyond).all(|normal| normal.dot(field.up) > -0.5)
        };
        self.footing.is_gentle(field, face.normal)
            || (self.footing.is_ground(field, face, at)
                && (self.run == 0.0 || face.normal.dot(self.ahead) >= 0.0 || has_headroom()))
    }

    #[inline]
    fn level(&self, up: DVec2, left: f64) -> Course {
        Course { velocity: self.ahead * self.run + up * max(self.rise, 0.0), duration: left }
    }

    /// How far a walker must go on from `top` not to fall back. The rim of a round foot only grazes the ledge.
    fn foothold(&self, field: &Field<'_>, face: &Face, top: DVec2) -> f64 {
        let brink: Brink = Brink::above(face, field, self.footing);
        if self.ahead.dot(brink.place - top) > field.margin() { field.margin() } else { 0.0 }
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
            if self.left < 1.0 && self.left * magnitude(self.wish.by) <= JUST_ARRIVING {
                return course.velocity;
            }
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
                Some(top) => (top, wish.level(field.up, max(self.left, wish.foothold(field, &hit, top) / wish.run))),
                None if allowance > 0.0 => {
                    let clear: DVec2 = nudge(field, wish.footing, at, hit, wish.by)?;
                    // One that was lifted onto a ledge would fall back on its corner.
                    let is_lifted: bool =
                        !wish.footing.0.top_down && field.up.dot(clear - at) > length(clear - at) / 2.0;
                    let free: Course = Course { velocity: wish.by, duration: self.left };
                    (clear, if is_lifted { wish.level(field.up, self.left) } else { free })
                }
                None => return None,
            };
        self.trip.moved.go_to(shifted);
        Some(course)
    }

    /// Goes clearly under the surface that it dropped through, which would else catch a slow or a downhill walker again.
    fn sink_below(&mut self, start: DVec2, normal: DVec2) {
        let (at, field): (DVec2, &mut Field<'_>) = (self.trip.moved.at, self.trip.field);
        let height: f64 = normal.dot(at - start) / normal.dot(field.up);
        let depth: f64 = height + field.margin() / max(normal.dot(field.up), LEAST_LEAN);
        if self.wish.rise < 0.0 && depth > 0.0 && height <= self.wish.footing.0.snap {
            let below: DVec2 = field.sweep(at, field.up * -depth).at;
            self.trip.moved.go_to(below);
        }
    }

    /// Ends flush, and on the ground if that is within reach.
    fn land(&mut self, last_leg: DVec2) -> Option<Contact> {
        let footing: Footing<'_> = self.wish.footing;
        let ground: f64 = if footing.0.top_down { f64::INFINITY } else { footing.0.least_upward };
        let grazing: DVec2 = self.trip.moved.at;
        if let Some(face) = self.trip.settle(last_leg, ground)
            && face.normal.dot(self.wish.by) < 0.0
            && magnitude(self.trip.moved.at - grazing) > JUST_ARRIVING
        {
            self.meet(&face);
        }
        let at: DVec2 = self.trip.moved.at;
        let (at, face): (DVec2, Face) =
            footing.support(self.trip.field, at).map(|face| (at, face)).or_else(|| self.snap())?;
        self.trip.moved.go_to(at);
        Some(self.trip.field.contact(&face, at))
    }

    /// The ground below, if it is within reach.
    fn snap(&mut self) -> Option<(DVec2, Face)> {
        let (above, lowest): (DVec2, f64) = (self.trip.moved.at, self.lowest?);
        let (at, face): (DVec2, Face) = self.ground_below(above, lowest)?;
        let shortened: Option<(DVec2, Face)> = self.even_end(at, face.normal).and_then(|end| {
            let found: (DVec2, Face) = self.ground_below(end, lowest)?;
            self.trip.amend(end);
            Some(found)
        });
        shortened.or(Some((at, face)))
    }

    fn ground_below(&mut self, above: DVec2, lowest: f64) -> Option<(DVec2, Face)> {
        let (footing, field): (Footing<'_>, &mut Field<'_>) = (self.wish.footing, self.trip.field);
        let at: DVec2 = field.sweep(above, field.up * -(max(field.up.dot(above) - lowest, 0.0) + field.margin())).at;
        // On the way down it may have grazed a corner.
        let lean: Lean = Lean { leg: DVec2::ZERO, ground: footing.0.least_upward };
        let at: DVec2 = field.settle(at, lean).map_or(at, |(clear, _)| clear);
        Some((at, footing.support(field, at)?))
    }

    /// For even speed: where the last leg, which left the ground at a crest, should have ended, given that the slope
    /// beyond has this `normal` and is met at `landing`.
    fn even_end(&self, landing: DVec2, normal: DVec2) -> Option<DVec2> {
        let ([.., from, to], true) = (self.trip.moved.path(), self.wish.footing.0.even_speed) else { return None };
        let [before, after]: [f64; 2] = [from, to].map(|&end| normal.dot(end - landing));
        if before > self.trip.field.margin() || after <= max(before, 0.0) {
            return None;
        }
        let crest: DVec2 = from.lerp(*to, max(before / (before - after), 0.0));
        let share: f64 = length(*to - crest) / length(landing - crest);
        (share < 1.0).then(|| crest.lerp(*to, share))
    }
}
