//! A pusher that moves by itself, and is stopped by what has no room.
//!
//! Its move is planned as if those that it can shove were not there, and then followed as a push. If an actor cannot give
//! way, all is taken back, and the move is planned anew with that actor as a wall, at the place which it had reached.

use glam::DVec2;

use super::pair::is_movable;
use super::solver::{PushRule, PushSolver, PushWorkspace};
use crate::geometry::tolerance::{MOST_PLANS, ROUNDED_PART};
use crate::geometry::{check, magnitude};
use crate::motion::{Displaced, GroundRule, Walk, Walked};
use crate::pool::List;
use crate::report::{BodyId, Contact};
use crate::world::obstacles::{Respond, WorldObstacles};
use crate::world::store::{Bodies, BodyRecord};

/// Works out a move from where the mover is, as if these actors were not there.
pub(crate) type Plan<'p> = &'p mut dyn FnMut(&Bodies, &[BodyId], &mut Walked);

pub(crate) struct Shover<'a> {
    solver: PushSolver<'a>,
    shove: u32,
    walk: Option<&'a Walk>,
    respond: Option<Respond<'a>>,
    start: (DVec2, f64),
}

impl<'a> Shover<'a> {
    /// For a mover with these masks, which is a character if it has a `walk`.
    pub fn new(
        (bodies, work): (&'a mut Bodies, &'a mut PushWorkspace),
        id: BodyId,
        [shove, carry]: [u32; 2],
        walk: Option<&'a Walk>,
        respond: Option<Respond<'a>>,
    ) -> Self {
        let rule = PushRule::mover(shove, carry, walk.is_some_and(|walk| !walk.top_down));
        let solver = PushSolver::new(bodies, work, id, rule);
        let start = (solver.at(id), solver.record(id).angle);
        Self { solver, shove, walk, respond, start }
    }

    /// Makes one part of the move, which goes no further than `reach`, and leaves all where they end.
    pub fn go(&mut self, (by, turn): (DVec2, f64), reach: f64, plan: Plan<'_>, walked: &mut Walked) {
        let (id, legs) = (self.solver.pusher, self.solver.work.legs.len());
        let (from, angle) = (self.solver.at(id), self.solver.record(id).angle);
        let up = self.solver.record(id).up(self.solver.bodies.up);
        let (rises, drops) = (up.dot(by) > 0.0, self.walk.is_some_and(|walk| walk.drop_through));
        let (mut movable, mut passed, mut stuck) =
            (self.movable(by, reach), List::new(), List::<(BodyId, DVec2)>::new());
        if let Some(walk) = self.walk.filter(|_| !movable.is_empty()) {
            // A walker at rest moves nobody, not even one side of a wedge that holds it up.
            let ground = self.ground(walk);
            let only_falls = !rises && !drops && turn == 0.0 && up.perp_dot(by).abs() <= ROUNDED_PART * magnitude(by);
            movable.items.retain(|&id| ground.iter().all(|ground| !only_falls && ground.body != id));
        }
        for attempt in 1.. {
            if attempt == MOST_PLANS {
                movable.items.clear();
                stuck.items.clear();
            }
            stuck.iter().for_each(|&(id, at)| self.solver.place(id, at));
            passed.items.clear();
            passed.items.extend(movable.iter().filter(|&&id| stuck.iter().all(|stuck| stuck.0 != id)));
            plan(self.solver.bodies, &passed, walked);
            self.solver.undo(legs);
            if check::in_range(walked.moved.at, "").is_err() {
                return;
            }
            let end_angle = walked.moved.log.effects.turn.map_or(angle, |(angle, _)| angle);
            let caught = if movable.is_empty() { List::new() } else { self.follow(walked.path(), end_angle, &movable) };
            if caught.is_empty() {
                let _ = self.solver.bodies.place_turned(id, walked.moved.at, end_angle);
                break;
            }
            // One that only others had reached must now be heeded, since the plan will count on its having moved.
            movable.items.extend_from_slice(&caught);
            stuck.items.retain(|stuck| !caught.contains(&stuck.0));
            stuck.items.extend(caught.iter().map(|&id| (id, self.solver.at(id))));
            self.solver.undo(legs);
            let _ = self.solver.bodies.place_turned(id, from, angle);
            stuck.iter_mut().for_each(|(other, at)| *at = self.clear_of_start(*other, *at));
        }
        if let Some(walk) = self.walk.filter(|_| !movable.is_empty()) {
            let may_pass = rises || drops || !self.solver.record(id).dropped().is_empty();
            walked.end_on(self.real_ground(walk, walked.ground, may_pass));
        }
    }

    /// Lists what it has done to the others, and puts everyone back.
    pub fn finish(mut self, others: &mut Displaced) {
        self.solver.list_moved(others);
        self.solver.cross_legs(&mut others.crossed);
        self.solver.undo(0);
        let _ = self.solver.bodies.place_turned(self.solver.pusher, self.start.0, self.start.1);
    }

    /// A place that an actor has reached; or where it is, if the mover would start inside it there.
    fn clear_of_start(&mut self, id: BodyId, reached: DVec2) -> DVec2 {
        let (at, legs) = (self.solver.at(id), self.solver.work.legs.len());
        self.solver.place(id, reached);
        let is_inside = self.solver.pair(self.solver.pusher, id).is_inside();
        self.solver.undo(legs);
        if is_inside { at } else { reached }
    }

    fn ground(&self, walk: &Walk) -> List<Contact> {
        let mover = self.solver.record(self.solver.pusher);
        WorldObstacles::mover(self.solver.bodies, mover, self.respond)
            .near(mover, |near| GroundRule(walk).contacts(near, mover.pose.at))
    }

    /// The plan left out some actors, or had them elsewhere. It alone knows which one-way surfaces the walker `may_pass`.
    fn real_ground(&self, walk: &Walk, planned: Option<Contact>, may_pass: bool) -> Option<Contact> {
        let found = self.ground(walk);
        if let Some(planned) = planned
            && let Some(&same) = found.iter().find(|ground| ground.body == planned.body)
        {
            let has_moved = self.solver.work.legs.iter().any(|leg| leg.id == planned.body);
            return Some(if has_moved { same } else { planned });
        }
        found.iter().copied().find(|ground| !(may_pass && self.solver.record(ground.body).is_one_way_at(ground.cell)))
    }

    /// Its riders, and the actors within reach that it may shove: not one that it is inside, nor a one-way one that
    /// lets it pass.
    fn movable(&self, by: DVec2, reach: f64) -> List<BodyId> {
        let (solver, id) = (&self.solver, self.solver.pusher);
        let (mover, bounds) = (solver.record(id), solver.bounds(id));
        let mut actors = solver.bodies.actors_within(bounds.grown(reach), id);
        let is_shoved = |actor: &BodyRecord| {
            let is_met =
                mover.mask & actor.layer != 0 && self.respond.is_none_or(|respond| respond(actor, None).blocks());
            let is_near = solver.bounds(actor.id()).intersects(bounds);
            is_movable(actor)
                && actor.layer & self.shove != 0
                && is_met
                && !(is_near && solver.pair(id, actor.id()).is_inside())
                && (actor.one_way().is_none()
                    || solver.pair(id, actor.id()).sweep(mover.pose.at, by, mover.give()).is_some())
        };
        actors.items.retain(|&id| is_shoved(solver.record(id)));
        if solver.rule.carry != 0 {
            actors.items.extend(solver.riders().iter().map(|rider| rider.id));
        }
        actors
    }

    /// Takes the mover along a path, whose first leg turns it to `angle`. Returns the first actors that cannot give way.
    fn follow(&mut self, path: &[DVec2], angle: f64, movable: &[BodyId]) -> List<BodyId> {
        let solver = &mut self.solver;
        for &to in &path[usize::from(path.len() > 1)..] {
            let (from, start) = (solver.at(solver.pusher), solver.record(solver.pusher).angle);
            let substeps = solver.substeps(to - from, angle - start);
            for substep in 1..=substeps {
                let share = f64::from(substep) / f64::from(substeps);
                let (at, angle) = if substep == substeps {
                    (to, angle)
                } else {
                    (from.lerp(to, share), start + (angle - start) * share)
                };
                let (motion, mut riders, swept) = solver.place_pusher(at, angle);
                riders.items.retain(|rider| movable.contains(&rider.id));
                let mut caught = solver.make_room(&motion, &riders, swept, &|id| movable.contains(&id), &[]);
                caught.items.retain(|&id| solver.has_overrun(id, &motion, 0.0));
                if !caught.is_empty() {
                    return caught;
                }
            }
        }
        List::new()
    }
}
