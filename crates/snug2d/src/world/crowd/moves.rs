//! `move_crowd`: its checks, and its stages.

use glam::DVec2;

use super::members::{Crowd, Listed, radius_of};
use crate::error::Result;
use crate::geometry::tolerance::{
    CROWD_PRESS, CROWD_SWEEPS, LEAST_WEIGHT, MAX_COORDINATE, MOST_STAGES, MOST_THROW, PUSHED_REACH, REACH_OF_STEP,
    STAGE_STEP,
};
use crate::geometry::{IntoVec2, check, length, max, min};
use crate::motion::Moved;
use crate::order::sort_by;
use crate::pool::{List, listed};
use crate::report::BodyId;
use crate::world::World;
use crate::world::obstacles::WorldObstacles;
use crate::world::store::{Bodies, order_of_handles};

/// One actor's part in [`World::move_crowd`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct CrowdMove {
    body: BodyId,
    by: DVec2,
    weight: f64,
}

impl CrowdMove {
    /// A body that wants to move by `by`, with a weight of 1.
    #[inline]
    pub fn new(body: BodyId, by: impl IntoVec2) -> Self {
        Self { body, by: by.into_vec2(), weight: 1.0 }
    }

    /// The heavier of two gives way less. It must be above 0, and at most 1e9.
    #[inline]
    pub fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    #[inline(always)]
    fn check(&self, bodies: &Bodies) -> Result<()> {
        let record = bodies.record(self.body)?;
        check::in_range(self.by, "the movement")?;
        check::in_range(record.pose.at + self.by, "the end of the move")?;
        if !(self.weight > 0.0 && self.weight <= MAX_COORDINATE) {
            return Err(check::refusal(self.weight.is_finite(), "the weight", "above 0, and at most 1e9"));
        }
        record.shape.check_movable()
    }
}

/// The part of a move that is too long for the stages.
#[derive(Clone, Copy)]
struct Dash {
    id: BodyId,
    by: DVec2,
    /// How far along its way it is.
    lead: f64,
}

listed!(Dash);

impl<T> World<T> {
    /// Moves many actors together, and returns their new positions in the list's order. They jostle, flow through doors,
    /// and come to rest where they can go no further.
    ///
    /// - None enters or passes a solid, or an actor that is not listed.
    /// - None goes further than 1.5 times the longest `by`.
    /// - They are a little soft, but two circles that start apart never overlap by over a quarter of the smaller radius.
    /// - The heavier gives way less, and so does the one in front, of two that go the same way.
    /// - The order of the list makes no difference.
    ///
    /// If one item is bad, or a body is named twice, nothing moves.
    ///
    /// ```
    /// use snug2d::{Body, CrowdMove, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = Shape::circle([0, 0], 6.0)?;
    /// let ogre = world.add(Body::new(&ball).at([0, 0]).actor())?;
    /// let imp = world.add(Body::new(&ball).at([12, 0]).actor())?;
    /// let at = world.move_crowd(&[CrowdMove::new(ogre, [2, 0]).weight(3.0), CrowdMove::new(imp, [0, 0])])?;
    /// assert!((at[0].x - 1.5).abs() < 1e-9 && (at[1].x - 13.5).abs() < 1e-9);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    #[doc(alias("horde", "flock", "swarm"))]
    pub fn move_crowd(&mut self, moves: &[CrowdMove]) -> Result<List<DVec2>> {
        let (bodies, crowd) = (&mut self.bodies, &mut self.workspace.crowd);
        moves.iter().try_for_each(|item| item.check(bodies))?;
        let order = order_of_handles(moves.iter().map(|item| item.body))?;
        let (most, stages) = crowd.enlist(bodies, order.iter().map(|&key| &moves[key as u32 as usize]))?;
        let dashes = crowd.divide(bodies, stages);
        let most_reach = MOST_THROW * most / f64::from(stages);
        for _ in 0..stages {
            crowd.load(bodies, &|radius, pace| min(max(REACH_OF_STEP * pace, PUSHED_REACH * radius), most_reach));
            crowd.find_pairs();
            crowd.make_contacts(bodies, 1.0);
            crowd.find_walls(bodies, &mut self.caches, |_| true);
            crowd.solver.solve(CROWD_SWEEPS, CROWD_PRESS);
            crowd.limit_steps(bodies);
            crowd.take_steps(bodies, true);
            crowd.limit_overlaps(bodies);
            crowd.note_crossings(bodies, &mut self.tracker);
            crowd.store(bodies, &mut self.caches);
        }
        for dash in dashes {
            self.dash(dash)?;
        }
        let mut places = List::new();
        places.items.resize(moves.len(), DVec2::ZERO);
        for (listed, &key) in self.workspace.crowd.listed.iter().zip(order.iter()) {
            places[key as u32 as usize] = self.bodies.at_home(listed.home).pose.at;
        }
        Ok(places)
    }

    /// A plain move, to which the other members are solid.
    #[cold]
    fn dash(&mut self, Dash { id, by, .. }: Dash) -> Result<()> {
        let (bodies, home) = (&self.bodies, self.bodies.home(id)?);
        let record = bodies.at_home(home);
        let (mut moved, obstacles) = (Moved::starting(record.pose.at, by), WorldObstacles::mover(bodies, record, None));
        bodies.slide_with_cache(
            record,
            &mut moved,
            &obstacles,
            self.caches.lend(bodies, id, record),
            &mut self.workspace.motion,
        );
        let end = moved.place_within(REACH_OF_STEP * length(by));
        self.tracker.note_crossings(bodies, id, moved.crossed());
        self.bodies.shift(home, |record| record.pose.at = end);
        Ok(())
    }
}

impl Crowd {
    /// Takes checked moves in the order of their handles. Returns the length of the longest, and the number of stages.
    fn enlist<'a>(&mut self, bodies: &mut Bodies, moves: impl Iterator<Item = &'a CrowdMove>) -> Result<(f64, u32)> {
        let (mut most, mut stages) = (0.0, 1);
        self.listed.clear();
        for &CrowdMove { body: id, by, weight } in moves {
            let (home, step) = (bodies.set_off(bodies.home(id)?), check::flushed_vector(by));
            let (squared, longest) = (step.length_squared(), STAGE_STEP * radius_of(bodies.at_home(home)));
            while stages < MOST_STAGES && longest > 0.0 && squared > (longest * f64::from(stages)).powi(2) {
                stages *= 2;
            }
            most = max(most, squared);
            self.listed.push(Listed { id, home, weight: max(weight, LEAST_WEIGHT) as f32, step });
        }
        Ok((most.sqrt(), stages))
    }

    /// Divides each move among the stages. Returns what is left over, for those in front first.
    fn divide(&mut self, bodies: &Bodies, stages: u32) -> List<Dash> {
        let mut dashes = List::new();
        for Listed { id, home, step, .. } in &mut self.listed {
            let record = bodies.at_home(*home);
            let longest = STAGE_STEP * radius_of(record) * f64::from(stages);
            if step.length_squared() > longest * longest {
                let heading = *step / length(*step);
                dashes.push(Dash { id: *id, by: *step - heading * longest, lead: heading.dot(record.pose.at) });
                *step = heading * longest;
            }
            *step *= 1.0 / f64::from(stages);
        }
        sort_by(&mut dashes, |a, b| b.lead.total_cmp(&a.lead));
        dashes
    }
}
