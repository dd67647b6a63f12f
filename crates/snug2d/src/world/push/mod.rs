//! Bodies that move others: lifts, doors and crushers, and movers that shove and carry.
//!
//! `solid` and `mover` take a pusher through `substep`s. In each, `riders` follow it, and those in its way are sent out of
//! it (`pair`). Every actor moves by a `shove`, which takes a `group` of them in a straight line.

mod actors;
mod group;
mod mover;
mod pair;
mod riders;
mod sensors;
mod shove;
mod solid;
mod solver;
mod substep;

use glam::DVec2;

pub(super) use self::mover::{Plan, Shover};
pub(super) use self::solver::PushWorkspace;
use self::solver::{PushRule, PushSolver};
use crate::error::Result;
use crate::geometry::{IntoVec2, Pose, check};
use crate::motion::Displaced;
use crate::pool::{List, Pooled, pooled};
use crate::report::BodyId;
use crate::world::World;
use crate::world::events::EventTracker;
use crate::world::store::Bodies;

pooled!(Displaced);

/// How a solid is pushed, for [`World::push_as`].
///
/// ```
/// use snug2d::{Body, Push, Shape, World};
///
/// let mut world = World::new();
/// let belt = world.add(Body::new(Shape::rect(0.0, 0.0, 96.0, 8.0)?))?;
/// let parcel = world.add(Body::new(Shape::rect(0.0, -8.0, 8.0, 8.0)?).actor())?;
/// let pushed = world.push_as(belt, [2, 0], Push::new().in_place(true))?;
/// assert_eq!((pushed.at.x, pushed.moved()), (0.0, &[(parcel, [2.0, 0.0].into())][..]));
/// # Ok::<(), snug2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Push {
    turn: f64,
    in_place: bool,
    aboard: bool,
}

impl Push {
    /// A plain push.
    pub const fn new() -> Self {
        Self { turn: 0.0, in_place: false, aboard: false }
    }

    /// Turns the solid about its position as it goes, by up to 100 radians. Actors keep their own angles.
    pub const fn turn(self, radians: f64) -> Self {
        Self { turn: radians, ..self }
    }

    /// Carries the riders, and leaves the solid where it is: a conveyor.
    pub const fn in_place(self, in_place: bool) -> Self {
        Self { in_place, ..self }
    }

    /// For games seen from above: carries the actors on the solid's mask whose centres are inside it, and not those that
    /// stand on it. A raft is most often a sensor.
    pub const fn aboard(self, aboard: bool) -> Self {
        Self { aboard, ..self }
    }
}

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
    /// crushes nobody.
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
        self.push_as(id, by, Push::new().turn(turn))
    }

    /// [`push`](Self::push) for a solid that turns, a conveyor or a raft.
    pub fn push_as(&mut self, id: BodyId, by: impl IntoVec2, how: Push) -> Result<Pushed> {
        self.bodies.push(id, by.into_vec2(), how, &mut self.workspace.push, &mut self.tracker)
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
    fn push(
        &mut self,
        id: BodyId,
        by: DVec2,
        how: Push,
        work: &mut PushWorkspace,
        tracker: &mut EventTracker,
    ) -> Result<Pushed> {
        let (by, turn) = (check::vector(by, "the movement")?, check::turn(how.turn)?);
        let solid = self.record(id)?;
        check::vector(solid.pose.at + by, "the end of the push")?;
        check::angle(solid.angle + turn)?;
        let rule = PushRule::solid(solid, how.aboard);
        let mut solver = PushSolver::new(self, work, id, rule);
        let (mut others, mut crushed) = (Pooled::<Displaced>::take(), List::new());
        others.clear();
        if how.in_place {
            solver.convey(by, turn, &mut others);
        } else {
            crushed = solver.push(by, turn, &mut others);
        }
        solver.list_moved(&mut others);
        self.note_displaced(&others, tracker);
        self.shift(self.home(id)?, |record| record.extras_mut().last_push = (by, turn));
        let mut moved = List::new();
        moved.items.extend_from_slice(&others.moved);
        Ok(Pushed { at: self.record(id)?.pose.at, moved, crushed })
    }

    /// Remembers what has carried each actor, and the sensors that it has crossed.
    pub(crate) fn note_displaced(&mut self, others: &Displaced, tracker: &mut EventTracker) {
        for &(id, carrier) in &others.carried {
            if let Ok(home) = self.home(id)
                && self.at_home(home).carrier() != Some(carrier)
            {
                self.shift(home, |record| record.extras_mut().carrier = Some(carrier));
            }
        }
        others.crossed.iter().for_each(|&(id, sensor)| _ = tracker.note_crossings(self, id, &[sensor]));
    }
}
