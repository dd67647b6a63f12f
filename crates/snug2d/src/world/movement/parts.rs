//! A move or a walk with all its options. A long turn is taken in parts, each a short turn and then a plain move.

use glam::DVec2;

use crate::error::Result;
use crate::geometry::tolerance::TURN_STEP;
use crate::geometry::{Cell, check, length};
use crate::motion::{GroundRule, Walk, Walked, bounced, slide, turn_then, walk};
use crate::neighbourhood::{Neighbourhood, Workspace};
use crate::pool::Pooled;
use crate::report::{BodyId, Dropped, Response};
use crate::world::caches::Caches;
use crate::world::obstacles::{Respond, WorldObstacles};
use crate::world::push::{Plan, PushWorkspace, Shover};
use crate::world::store::{Bodies, BodyRecord};
use crate::world::workspace::WorldWorkspace;

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    /// With none it is a move, and only the `moved` of its answer counts.
    pub walk: Option<&'a Walk>,
    pub turn: f64,
    pub shove: u32,
    pub carry: u32,
    pub restitution: f64,
    pub respond: Option<Respond<'a>>,
}

impl Rules<'_> {
    pub const PLAIN: Self = Self { walk: None, turn: 0.0, shove: 0, carry: 0, restitution: 1.0, respond: None };

    fn check(&self, mover: &BodyRecord) -> Result<()> {
        self.walk.map(Walk::check).transpose()?;
        check::angle(mover.angle + check::turn(self.turn)?)?;
        if (0.0..=1.0).contains(&self.restitution) {
            Ok(())
        } else {
            Err(check::refusal(self.restitution.is_finite(), "the restitution", "between 0 and 1"))
        }
    }

    fn moves_others(&self) -> bool {
        self.shove | self.carry != 0
    }
}

/// Makes one part, whose wish and turn are given, from a pose of the mover's.
type Part<'p> = &'p mut dyn FnMut(&BodyRecord, DVec2, f64, &mut Walked);

/// Takes a move that has not left its start to its end.
fn in_parts(start: &BodyRecord, turn: f64, whole: &mut Walked, part: Part<'_>) {
    let (count, mut wish) = ((turn.abs() / TURN_STEP).ceil(), whole.moved.velocity);
    if count <= 1.0 {
        return part(start, wish, turn, whole);
    }
    let (mut mover, mut next, mut turned, mut is_jammed) = (start.clone(), Walked::unstarted(wish), 0.0, false);
    for number in 1..=count as u32 {
        let goal = if number == count as u32 { turn } else { turn * (f64::from(number) / count) };
        let step = if is_jammed { 0.0 } else { goal - turned };
        part(&mover, wish / count, step, &mut next);
        is_jammed |= next.moved.turned() != step;
        turned = if is_jammed { turned + next.moved.turned() } else { goal };
        wish = bounced(wish, &next.moved.log.effects.bounces);
        mover.set_pose(next.moved.at, next.moved.log.effects.turn.map_or(mover.angle, |(angle, _)| angle));
        whole.append(&next);
    }
    whole.moved.velocity = next.moved.velocity * count;
    whole.moved.effects_mut().turn = Some((start.angle + turned, turned));
}

impl Bodies {
    /// Works out a move, and leaves every body where it was.
    pub(super) fn go(
        &mut self,
        id: BodyId,
        by: DVec2,
        rules: &Rules<'_>,
        caches: &mut Caches,
        work: &mut WorldWorkspace,
    ) -> Result<Walked> {
        let (mover, mut walked) = self.start_in_parts(id, by, rules)?;
        if rules.moves_others() && self.has_actors_near(mover, reach(mover, by, rules)) {
            self.go_shoving(&mover.clone(), &mut walked, rules, &mut work.motion, &mut work.push);
        } else {
            self.go_in_parts(mover, &mut walked, rules, Some(caches), &mut work.motion);
        }
        Ok(walked)
    }

    pub(super) fn preview_in_parts(&self, id: BodyId, by: DVec2, rules: &Rules<'_>) -> Result<Walked> {
        let ((mover, mut walked), mut work) = (self.start_in_parts(id, by, rules)?, Pooled::take());
        if rules.moves_others() && self.has_actors_near(mover, reach(mover, by, rules)) {
            self.clone().go_shoving(mover, &mut walked, rules, &mut work, &mut PushWorkspace::default());
        } else {
            self.go_in_parts(mover, &mut walked, rules, None, &mut work);
        }
        Ok(walked)
    }

    fn start_in_parts(&self, id: BodyId, by: DVec2, rules: &Rules<'_>) -> Result<(&BodyRecord, Walked)> {
        let mut walked = Walked::unstarted(by);
        let (mover, _) = self.start(id, &mut walked.moved)?;
        rules.check(mover)?;
        Ok((mover, walked))
    }

    /// Takes a move that has not left its start, and moves no other body, to its end.
    pub(super) fn go_in_parts(
        &self,
        start: &BodyRecord,
        walked: &mut Walked,
        rules: &Rules<'_>,
        caches: Option<&mut Caches>,
        work: &mut Workspace,
    ) {
        let (by, mut caches) = (walked.moved.velocity, caches.filter(|_| rules.turn == 0.0));
        in_parts(start, rules.turn, walked, &mut |mover, by, turn, walked| {
            self.plan(mover, (by, turn), (rules, &[]), caches.as_deref_mut(), work, walked);
        });
        self.note_drops(start, by, rules, walked);
    }

    fn go_shoving(
        &mut self,
        start: &BodyRecord,
        walked: &mut Walked,
        rules: &Rules<'_>,
        work: &mut Workspace,
        push: &mut PushWorkspace,
    ) {
        let by = walked.moved.velocity;
        let mut shover = Shover::new((self, push), start.id(), [rules.shove, rules.carry], rules.walk, rules.respond);
        in_parts(start, rules.turn, walked, &mut |mover, by, turn, walked| {
            let plan: Plan<'_> =
                &mut |bodies, passed, walked| bodies.plan(mover, (by, turn), (rules, passed), None, work, walked);
            shover.go((by, turn), reach(mover, by, &Rules { turn, ..*rules }), plan, walked);
        });
        shover.finish(&mut walked.moved.effects_mut().others);
        self.note_drops(start, by, rules, walked);
    }

    /// One part, as if the `passed` actors were not there.
    fn plan(
        &self,
        mover: &BodyRecord,
        (by, turn): (DVec2, f64),
        (rules, passed): (&Rules<'_>, &[BodyId]),
        caches: Option<&mut Caches>,
        work: &mut Workspace,
        walked: &mut Walked,
    ) {
        let falling: Respond<'_> = &|other, cell| match self.is_falling_through(mover, other, cell) {
            true => Response::Ignore,
            false => rules.respond.map_or(Response::Slide, |respond| respond(other, cell)),
        };
        let respond = if rules.walk.is_some() && !mover.dropped().is_empty() { Some(falling) } else { rules.respond };
        let mut obstacles = WorldObstacles::mover(self, mover, respond).ignoring(passed);
        obstacles.restitution = rules.restitution;
        walked.restart(mover.pose.at, by);
        match (caches.map(|caches| caches.lend(self, mover.id(), mover)), rules.walk) {
            (Some(cache), Some(settings)) => {
                return self.walk_with_cache(mover, walked, settings, &obstacles, cache, work);
            }
            (Some(cache), None) => return self.slide_with_cache(mover, &mut walked.moved, &obstacles, cache, work),
            (None, Some(settings)) => walked.set_up(mover.up(self.up), settings),
            (None, None) => {}
        }
        let mut go = |near: &mut Neighbourhood<'_>, walked: &mut Walked| match rules.walk {
            Some(settings) => walk(near, walked, settings),
            None => slide(near, &mut walked.moved),
        };
        if turn != 0.0 {
            turn_then((&obstacles, work), mover.as_mover(self.up), turn, walked, &mut go);
            if !walked.moved.stuck {
                return;
            }
            // A turn could take it deeper.
            walked.restart(mover.pose.at, by);
        }
        go(&mut Neighbourhood::new(&obstacles, mover.as_mover(self.up), work), walked);
    }

    /// Whether a walker has dropped through a body or a cell that has moved since, and might catch it again.
    pub(super) fn is_falling_through(&self, walker: &BodyRecord, other: &BodyRecord, cell: Option<Cell>) -> bool {
        let up = other.pose.unturn(walker.up(self.up)).abs();
        let row = |cell: Option<Cell>| cell.map(|cell| cell[usize::from(up.y >= up.x)]);
        let is_it = |dropped: &Dropped| {
            dropped.body == other.id()
                && (dropped.at, dropped.angle) != (other.pose.at, other.angle)
                && row(dropped.cell) == row(cell)
        };
        other.is_one_way_at(cell) && walker.dropped().iter().any(is_it)
    }

    /// A walker remembers what it has dropped through, until it lands or rises.
    fn note_drops(&self, start: &BodyRecord, by: DVec2, rules: &Rules<'_>, walked: &mut Walked) {
        let Some(settings) = rules.walk.filter(|_| !walked.grounded && start.up(self.up).dot(by) <= 0.0) else {
            return;
        };
        if !start.dropped().is_empty() {
            walked.moved.effects_mut().dropped.extend_from_slice(start.dropped());
        } else if settings.drop_through {
            let obstacles = WorldObstacles::mover(self, start, rules.respond);
            for ground in obstacles.near(start, |near| GroundRule(settings).contacts(near, start.pose.at)) {
                let body = self.at_index(ground.body.index);
                let dropped = Dropped { body: ground.body, cell: ground.cell, at: body.pose.at, angle: body.angle };
                if body.is_one_way_at(ground.cell) {
                    walked.moved.effects_mut().dropped.push(dropped);
                }
            }
        }
    }

    fn has_actors_near(&self, mover: &BodyRecord, reach: f64) -> bool {
        let (bounds, mut is_found) = (mover.index_box().grown(reach as f32), false);
        self.actors_near(bounds, &mut |other| is_found |= other.id() != mover.id() && other.index_box().meets(bounds));
        is_found
    }
}

/// How far beyond its box a mover can get, unless it climbs a slope of over 60°.
fn reach(mover: &BodyRecord, by: DVec2, rules: &Rules<'_>) -> f64 {
    let shifts = rules.walk.map_or(0.0, |walk| walk.step + walk.snap + walk.nudge);
    2.0 * (length(by) + mover.shape.arm() * rules.turn.abs() + mover.give()) + shifts
}
