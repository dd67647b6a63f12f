//! Walking: the slide, with another rule for where to go from ground. `docs/motion.md` has the invariants.

use glam::DVec2;

use super::deflect::{Course, Deflection, deflect, surface_hit};
use super::ledge::Ledge;
use super::settle::{UndoBias, grazed, undo};
use super::sidestep::{mount, nudge};
use super::state::MoveState;
use super::wish::Wish;
use super::{GroundRule, Walk, Walked};
use crate::geometry::tolerance::{JUST_ARRIVING, LEAST_LEAN, MAX_COORDINATE, MOST_SLIDES, MOST_TURNS, MOSTLY_UP};
use crate::geometry::{Bounds, along_surface, length, magnitude, max, min};
use crate::kernel::{Crossing, flag};
use crate::neighbourhood::{Depths, Neighbourhood, Stop, Touch, alike};
use crate::report::{Contact, Response};

struct Walker<'t, 'n> {
    state: MoveState<'t, 'n>,
    wish: Wish<'t>,
    time_left: f64,
    /// Once it has been on ground: the height down to which it stays on ground at the end.
    snap_floor: Option<f64>,
    wall: Option<Contact>,
    ceiling: Option<Contact>,
}

/// Takes a walk that has not left its start to its end.
#[inline(never)]
pub(crate) fn walk(near: &mut Neighbourhood<'_>, walked: &mut Walked, settings: &Walk) {
    let (by, up) = (walked.moved.velocity, near.up);
    let wish = Wish::new(by, up, GroundRule(settings));
    let places = Wish::places(walked.moved.at, by, up);
    let state = MoveState::start(near, &mut walked.moved, places);
    let mut walker = Walker { state, wish, time_left: 1.0, snap_floor: None, wall: None, ceiling: None };
    let start = walker.state.moved.at;
    let dropped = settings.drop_through.then(|| wish.rule.drop_through(walker.state.near, start)).flatten();
    let last_leg = walker.travel();
    if let Some(normal) = dropped {
        walker.sink_below(start, normal);
        // A round end falls away from the plane that was stood on.
        let at = walker.state.moved.at;
        if let Some(normal) = walker.state.near.grazed_drop(at).filter(|normal| normal.dot(up) > LEAST_LEAN) {
            walker.sink_below(at, normal);
        }
    }
    let ground = walker.land(start, last_leg);
    walker.state.list_sensors();
    (walked.wall, walked.ceiling) = (walker.wall, walker.ceiling);
    walked.end_on(ground);
}

/// Whether no ceiling keeps the mover off the top of the ledge whose corner it touches at `at`.
///
/// It goes by faces, since the normals of pieces would depend on how the level is cut up.
#[inline(never)]
fn has_headroom(near: &mut Neighbourhood<'_>, touch: &Touch, at: DVec2) -> bool {
    let (beyond, up) = (Ledge::above(touch, near).beyond(near), near.up);
    // From below any ceiling that its head could pass under, and with no part yet under the ledge.
    let rise = up * max(up.dot(beyond - at), 0.5 * near.mover.placed.shape.thinnest());
    let from = beyond - rise;
    near.cover(Bounds::new(from, beyond));
    !near.faces().filter(|(_, face)| !face.has(flag::ONE_WAY)).any(|(_, face)| {
        face.crossing(from, rise, 1.0).is_some_and(|Crossing { time, normal, blocks, .. }| {
            let is_met = blocks && -normal.dot(rise) * (1.0 - time) > face.zone();
            let below = || face.contact(from + rise * time, normal).point + normal * near.margin();
            is_met && normal.dot(up) <= -MOSTLY_UP && !near.is_solid_at(below())
        })
    })
}

/// Slides a mover that is on one side of a wedge, and within its give of the other, down until both hold it.
#[cold]
fn settle_in_wedge(near: &mut Neighbourhood<'_>, rule: GroundRule<'_>, mut at: DVec2) -> Option<(DVec2, Touch)> {
    let (down, reach) = (-near.up, near.margin());
    // A slide along a curve leaves it, but by far less each time.
    for _ in 0..MOST_SLIDES {
        let side = near.sweep(at, down * reach);
        let end = near.sweep(side.at, along_surface(down, side.hit?.normal).try_normalize()? * reach);
        at = end.hit.map(|_| end.at)?;
        if let Some(ground) = rule.support(near, at) {
            return Some((at, ground));
        }
    }
    None
}

impl Wish<'_> {
    fn steer(&self, near: &mut Neighbourhood<'_>, touch: &Touch, at: DVec2, time_left: f64) -> Course {
        if self.can_follow(near, touch, at) {
            let course = self.follow(near, touch, at, time_left);
            let is_at_summit = self.is_at_summit(touch.normal, course);
            return is_at_summit.then(|| self.past_false_summit(near, touch, at, course)).flatten().unwrap_or(course);
        }
        self.along_wall(touch.normal, time_left)
    }

    /// A face that goes on from a joint at nearly the same slope passes for the one that ends there, and blocks the
    /// `level` course in its name. The walker then keeps climbing until it is clear of the joint.
    #[cold]
    fn past_false_summit(
        &self,
        near: &mut Neighbourhood<'_>,
        touch: &Touch,
        at: DVec2,
        level: Course,
    ) -> Option<Course> {
        let moment = near.margin() / self.run;
        // Over a round crest, a short course may only graze where the whole one is blocked from its start.
        let stop = near.sweep(at, level.velocity * max(moment, level.duration));
        stop.hit.filter(|hit| alike(hit, touch) && magnitude(stop.at - at) <= near.margin())?;
        Some(self.along_ground(touch.normal, || (self.up * MAX_COORDINATE, 0.0), min(level.duration, 2.0 * moment)))
    }

    /// Ground, unless it is a ledge's corner that leads up under a ceiling.
    #[inline]
    fn can_follow(&self, near: &mut Neighbourhood<'_>, touch: &Touch, at: DVec2) -> bool {
        self.rule.is_ground(near, touch, at) && self.has_room_on(near, touch, at)
    }

    #[inline]
    fn has_room_on(&self, near: &mut Neighbourhood<'_>, ground: &Touch, at: DVec2) -> bool {
        self.rule.is_gentle(ground.normal, near.up)
            || self.run == 0.0
            || ground.normal.dot(self.ahead) >= 0.0
            || has_headroom(near, ground, at)
    }

    fn follow(&self, near: &Neighbourhood<'_>, touch: &Touch, at: DVec2, time_left: f64) -> Course {
        self.along_face(near.face(touch), touch.normal, at, time_left)
    }
}

impl Walker<'_, '_> {
    /// Goes as far as it can, and returns the velocity of the last leg.
    fn travel(&mut self) -> DVec2 {
        let mut course = self.first_course();
        let mut stop = self.sweep(&course);
        let mut shifted_at = None;
        for _ in 0..MOST_TURNS {
            self.state.moved.go_to(stop.at);
            self.time_left -= course.duration * stop.time;
            let Some(hit) = stop.hit else {
                if self.time_left <= 0.0 {
                    return course.velocity;
                }
                course = self.wish.level(self.time_left);
                stop = self.sweep(&course);
                continue;
            };
            if self.wish.is_spent(self.time_left) {
                return course.velocity;
            }
            if self.state.near.face(&hit).owner.response != Response::Slide {
                let Some(next) = self.rebound(hit, course.velocity) else { break };
                (course, stop) = (next, self.sweep(&next));
                continue;
            }
            if let Some(next) = (shifted_at != Some(stop.at)).then(|| self.shift_past(hit)).flatten() {
                (shifted_at, course, stop) = (Some(self.state.moved.at), next, self.sweep(&next));
                continue;
            }
            let (wish, at, time_left) = (self.wish, stop.at, self.time_left);
            let Some(Deflection { touch, course: next, stop: end }) =
                deflect(self.state.near, at, hit, wish.by, |near, touch| wish.steer(near, touch, at, time_left))
            else {
                (0..self.state.near.work.blockers.len())
                    .for_each(|index| self.meet(&{ self.state.near.work.blockers[index] }));
                if wish.run != 0.0 && self.wall.or(self.ceiling).is_none() {
                    self.meet_hidden_wall();
                }
                break;
            };
            self.meet(&touch);
            (course, stop) = (next, end);
        }
        DVec2::ZERO
    }

    fn sweep(&mut self, course: &Course) -> Stop {
        self.state.near.sweep(self.state.moved.at, course.velocity * course.duration)
    }

    /// Along the ground, if it stands on some that does not fall away too fast; else as it wishes.
    fn first_course(&mut self) -> Course {
        let free = Course { velocity: self.wish.by, duration: 1.0 };
        let Some(touch) = (self.wish.rise <= 0.0).then(|| self.first_ground()).flatten() else { return free };
        let (wish, at, near) = (self.wish, self.state.moved.at, &mut *self.state.near);
        let course = wish.follow(near, &touch, at, 1.0);
        let follows = wish.keeps_to(course.velocity, near.face(&touch).tolerance())
            // A wedge cannot be run along, but it can be stood in.
            && (wish.run == 0.0 || wish.can_follow(near, &touch, at))
            && near.face(&touch).owner.response == Response::Slide;
        self.hold_ground();
        if follows && wish.presses(touch.normal) {
            self.state.report(&touch);
        }
        if follows { course } else { free }
    }

    /// The ground at the start. With a snap, a walker that rounding has left within its give of it is set down first.
    #[inline]
    fn first_ground(&mut self) -> Option<Touch> {
        let (rule, at, near) = (self.wish.rule, self.state.moved.at, &mut *self.state.near);
        rule.support(near, at).or_else(|| {
            let (near, up) = (&*self.state.near, self.wish.up);
            let normals = || near.faces().filter_map(|(_, face)| Some(face.offset(at, face.zone())?.normal));
            let is_below = |normal: DVec2| {
                let is_opposed = |other: DVec2| other.perp_dot(up) * normal.perp_dot(up) < 0.0;
                rule.is_gentle(normal, up) || (GroundRule::leans_up(normal, up) && normals().any(is_opposed))
            };
            (rule.0.snap > 0.0 && normals().any(is_below)).then_some(())?;
            let (below, touch) = self.ground_below(at, self.wish.up.dot(at))?;
            self.state.moved.go_to(below);
            Some(touch)
        })
    }

    /// Meets a surface that stops it or bounces it, and returns the course from there.
    #[cold]
    fn rebound(&mut self, hit: Touch, velocity: DVec2) -> Option<Course> {
        let touch = surface_hit(self.state.near, self.state.moved.at, hit, velocity);
        self.meet(&touch);
        (self.state.near.face(&hit).owner.response == Response::Bounce).then(|| {
            // A slope can lead it into what its wish does not.
            let by = if self.wish.presses(touch.normal) { self.wish.by } else { velocity };
            self.wish = Wish::new(self.state.bounce(by, touch.normal), self.wish.up, self.wish.rule);
            self.snap_floor = self.snap_floor.filter(|_| self.wish.rise <= 0.0);
            Course { velocity: self.wish.by, duration: self.time_left }
        })
    }

    /// From here, it may sink by its snap, or by the fall that the ground is holding back.
    #[inline]
    fn hold_ground(&mut self) {
        if self.wish.rise <= 0.0 {
            let reach = max(self.wish.rule.0.snap, -self.wish.rise * self.time_left);
            self.snap_floor = Some(self.state.near.up.dot(self.state.moved.at) - reach);
        }
    }

    fn meet(&mut self, touch: &Touch) {
        let contact = self.state.report(touch);
        if self.wish.can_follow(self.state.near, touch, self.state.moved.at) {
            self.hold_ground();
        } else if self.wish.rule.is_ceiling(touch.normal, self.state.near.up) {
            self.ceiling = Some(contact);
        } else {
            self.wall = Some(contact);
        }
    }

    /// Ground stops no run by itself. In a squeeze, it can pass for hiding the face that does.
    #[cold]
    fn meet_hidden_wall(&mut self) {
        let (wish, at, near) = (self.wish, self.state.moved.at, &mut *self.state.near);
        let mut touches = std::mem::take(&mut near.work.candidates);
        near.all_touches(at, &mut touches);
        let is_wall = |touch: &Touch| touch.normal.dot(wish.ahead) < 0.0 && !wish.rule.is_ground(near, touch, at);
        let wall = touches.iter().copied().find(is_wall);
        near.work.candidates = touches;
        wall.inspect(|wall| self.meet(wall));
    }

    /// Mounts a step or slips round a corner, which takes no time, and returns the course from there.
    fn shift_past(&mut self, hit: Touch) -> Option<Course> {
        let (wish, at, near) = (self.wish, self.state.moved.at, &mut *self.state.near);
        let Walk { step, nudge: allowance, .. } = *wish.rule.0;
        if (step == 0.0 && allowance == 0.0) || wish.rule.is_ground(near, &hit, at) {
            return None;
        }
        let has_been_grounded = self.snap_floor.is_some();
        let may_mount = step > 0.0 && has_been_grounded && wish.run * hit.normal.dot(wish.ahead) < 0.0;
        let (shifted, course) = match may_mount.then(|| mount(near, wish.rule, at, hit, wish.ahead)).flatten() {
            // The rim of a round foot only grazes the ledge, so it must go on a little not to fall back.
            Some((top, room)) if room > near.margin() => {
                (top, wish.level(max(self.time_left, near.margin() / wish.run)))
            }
            Some((top, _)) => (top, wish.level(self.time_left)),
            None if allowance > 0.0 => {
                let clear = nudge(near, wish.rule, at, hit, wish.by)?;
                // One that was lifted onto a ledge would fall back on its corner.
                let is_lifted = !wish.rule.0.top_down && near.up.dot(clear - at) > length(clear - at) * MOSTLY_UP;
                let free = Course { velocity: wish.by, duration: self.time_left };
                (clear, if is_lifted { wish.level(self.time_left) } else { free })
            }
            None => return None,
        };
        self.state.moved.go_to(shifted);
        Some(course)
    }

    /// Goes clearly under the surface that it dropped through, which would else catch a slow or a downhill walker again.
    fn sink_below(&mut self, start: DVec2, normal: DVec2) {
        let (at, near) = (self.state.moved.at, &mut *self.state.near);
        let height = normal.dot(at - start) / normal.dot(near.up);
        let depth = height + near.margin() / max(normal.dot(near.up), LEAST_LEAN);
        if self.wish.rise < 0.0 && depth > 0.0 && height <= self.wish.rule.0.snap {
            let below = near.sweep(at, near.up * -depth).at;
            self.state.moved.go_to(below);
        }
    }

    /// Ends flush, and on the ground if that is within reach.
    fn land(&mut self, start: DVec2, last_leg: DVec2) -> Option<Contact> {
        let rule = self.wish.rule;
        let grazing = self.state.moved.at;
        if self.state.end(last_leg)
            && let Some(touch) = self.state.settle(last_leg, Some(rule))
            && touch.normal.dot(self.wish.by) < 0.0
            && magnitude(self.state.moved.at - grazing) > JUST_ARRIVING
        {
            self.meet(&touch);
        }
        let at = self.state.moved.at;
        let (wish, near) = (self.wish, &mut *self.state.near);
        let counts = |near: &Neighbourhood<'_>, touch: &Touch| !wish.rises_through(near.face(touch), touch, at - start);
        let ground = match rule.support(near, at) {
            Some(touch) if !counts(near, &touch) => rule.first_support(near, at, &counts),
            ground => ground,
        };
        let (at, touch) = ground.map(|touch| (at, touch)).or_else(|| self.snap())?;
        self.state.moved.go_to(at);
        Some(self.state.near.contact(&touch, at))
    }

    /// The ground below, if it is within reach.
    fn snap(&mut self) -> Option<(DVec2, Touch)> {
        let (above, snap_floor) = (self.state.moved.at, self.snap_floor?);
        let (at, touch) = self.ground_below(above, snap_floor)?;
        let shortened = self.even_end(at, touch.normal).and_then(|end| {
            let found = self.ground_below(end, snap_floor)?;
            self.state.amend(end);
            Some(found)
        });
        shortened.or(Some((at, touch)))
    }

    fn ground_below(&mut self, above: DVec2, snap_floor: f64) -> Option<(DVec2, Touch)> {
        let (rule, near) = (self.wish.rule, &mut *self.state.near);
        let at = near.sweep(above, near.up * -(max(near.up.dot(above) - snap_floor, 0.0) + near.margin())).at;
        // On the way down it may have grazed a corner.
        let bias = UndoBias { leg: DVec2::ZERO, least_upward: rule.least_upward(), ground: None };
        let graze = grazed(near, at, bias.leg, Depths::Exact);
        let at = graze.and_then(|graze| undo(near, at, graze, bias)).map_or(at, |(clear, _)| clear);
        let Some(ground) = rule.support(near, at) else { return settle_in_wedge(near, rule, at) };
        // With no ground it stays above, and the cache must go on knowing that place.
        if graze.is_none() {
            near.note_clear(at);
        }
        Some((at, ground))
    }

    /// For even speed: where the last leg, which left the ground at a crest, should have ended, given that the slope
    /// beyond has this `normal` and is met at `landing`.
    fn even_end(&self, landing: DVec2, normal: DVec2) -> Option<DVec2> {
        let ([.., from, to], true) = (self.state.moved.path(), self.wish.rule.0.even_speed) else { return None };
        let [before, after] = [from, to].map(|&end| normal.dot(end - landing));
        if before > self.state.near.margin() || after <= max(before, 0.0) {
            return None;
        }
        let crest = from.lerp(*to, max(before / (before - after), 0.0));
        let share = length(*to - crest) / length(landing - crest);
        (share < 1.0).then(|| crest.lerp(*to, share))
    }
}
