//! Solids that move: lifts, doors and crushers.

mod actors;
mod pair;
mod solver;

use glam::DVec2;

pub(super) use self::actors::ActorStates;
use self::solver::PushSolver;
use crate::error::Result;
use crate::geometry::tolerance::{MOST_SUBSTEPS, SUBSTEP_SHARE, SUBSTEP_TURN};
use crate::geometry::{IntoVec2, Pose, check, length, max, min};
use crate::pool::List;
use crate::report::BodyId;
use crate::world::World;
use crate::world::store::{Bodies, BodyRecord};

/// What a push did.
#[derive(Clone, Debug, PartialEq)]
pub struct Pushed {
    /// The solid's new position.
    pub at: DVec2,
    moved: List<(BodyId, DVec2)>,
    crushed: List<BodyId>,
}

impl Pushed {
    /// The actors that were carried or shoved, each with its new position, in the order of their handles.
    pub fn moved(&self) -> &[(BodyId, DVec2)] {
        &self.moved
    }

    /// The actors that had nowhere to go, in the order of their handles. The solid has gone into them, or past them.
    pub fn crushed(&self) -> &[BodyId] {
        &self.crushed
    }
}

impl<T> World<T> {
    /// Moves a solid the whole way. Actors that stand on it are carried, and actors in its way are shoved ahead.
    ///
    /// They still collide with everything else, and pass the push on to the actors that they carry or run into. An
    /// actor with nowhere to go is reported as crushed, and is never forced into another body. A one-way solid
    /// crushes nobody. A row of more than 256 actors is too heavy to shove, and acts as a wall.
    ///
    /// ```
    /// use snug2d::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add(Body::new(Shape::rect(0.0, 0.0, 48.0, 8.0)?))?;
    /// let rider = world.add(Body::new(Shape::rect(0.0, -24.0, 12.0, 24.0)?).at([10.0, 0.0]).actor())?;
    /// let pushed = world.push(lift, [5.0, 30.0])?;
    /// assert_eq!(pushed.moved(), [(rider, [15.0, 30.0].into())]);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn push(&mut self, id: BodyId, by: impl IntoVec2) -> Result<Pushed> {
        self.push_turning(id, by, 0.0)
    }

    /// [`push`](Self::push) for a solid that also turns about its position, by up to 100 radians. Actors keep their
    /// own angles.
    pub fn push_turning(&mut self, id: BodyId, by: impl IntoVec2, turn: f64) -> Result<Pushed> {
        self.bodies.push(id, check::vector(by, "the movement")?, check::turn(turn)?, &mut self.workspace.push)
    }

    /// How far a body's latest push took the point of it that is now at `point`. Add that to a rider's jump, to keep
    /// the platform's motion. A push of zero clears it.
    pub fn last_push(&self, id: BodyId, point: impl IntoVec2) -> Result<DVec2> {
        let record = self.bodies.record(id)?;
        let ((by, turn), arm) = (record.last_push(), check::vector(point, "the point")? - record.pose.at);
        Ok(by + (arm - Pose::new(DVec2::ZERO, turn).unturn(arm)))
    }
}

impl Bodies {
    fn push(&mut self, id: BodyId, by: DVec2, turn: f64, actors: &mut ActorStates) -> Result<Pushed> {
        let solid = self.record(id)?;
        let (from, angle) = (solid.pose.at, solid.angle);
        let at = check::vector(from + by, "the end of the push")?;
        check::angle(angle + turn)?;
        let substeps = self.substeps(solid, by, turn);
        let mut solver = PushSolver::new(self, id, actors);
        for substep in 1..=substeps {
            let share = f64::from(substep) / f64::from(substeps);
            solver.substep(if substep == substeps { at } else { from + by * share }, angle + turn * share);
        }
        let (moved, crushed) = solver.finish();
        self.shift(self.home(id)?, |record| record.extras_mut().last_push = (by, turn));
        Ok(Pushed { at, moved, crushed })
    }

    /// A power of two, so that whole numbers stay exact.
    fn substeps(&self, solid: &BodyRecord, by: DVec2, turn: f64) -> u32 {
        let start = solid.index_box().bounds();
        let arm = length((start.min - solid.pose.at).abs().max((start.max - solid.pose.at).abs()));
        let swept = start.union(start.shifted(by)).grown(arm * min(turn.abs(), 2.0));
        let actors = self.actors_within(swept, solid);
        let widths = actors.iter().filter_map(|&id| self.record(id).ok()).map(|actor| actor.shape.width());
        let narrowest = widths.filter(|&width| width > 0.0).fold(f64::INFINITY, min);
        let needed = max((length(by) + arm * turn.abs()) / (narrowest * SUBSTEP_SHARE), turn.abs() / SUBSTEP_TURN);
        if actors.is_empty() { 1 } else { (min(needed, f64::from(MOST_SUBSTEPS - 1)) as u32 + 1).next_power_of_two() }
    }
}
