//! Moving and walking a body.

use glam::DVec2;

use super::parts::Rules;
use crate::error::Result;
use crate::geometry::{Cell, IntoVec2, check};
use crate::motion::{GroundRule, Moved, Walk, Walked, slide, slide_cached, touching, walk_cached};
use crate::neighbourhood::{Cache, Cached, Neighbourhood, Sectors, Workspace};
use crate::pool::List;
use crate::report::{BodyId, Contact, Response};
use crate::world::caches::Caches;
use crate::world::events::EventTracker;
use crate::world::obstacles::{Respond, WorldObstacles};
use crate::world::store::{Bodies, BodyRecord, Home};
use crate::world::{BodyRef, World};

impl<T> World<T> {
    /// Moves a body by `by`, sliding along what it meets. However fast it goes, it passes through nothing, and it
    /// stops flush.
    ///
    /// A body that starts inside a solid is first pushed out by the shortest way, even by a move of zero.
    ///
    /// ```
    /// use snug2d::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(Body::new(Shape::segment([50, -100], [50, 100])?))?;
    /// let ship = world.add(Body::new(Shape::circle([0, 0], 8.0)?).actor())?;
    /// let moved = world.move_by(ship, [9000, 20])?;
    /// assert_eq!(moved.at.to_array(), [42.0, 20.0]);
    /// assert_eq!(moved.contacts()[0].body, wall);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    #[doc(alias("move_and_slide", "slide"))]
    #[inline(always)]
    pub fn move_by(&mut self, id: BodyId, by: impl IntoVec2) -> Result<Moved> {
        let mut moved = Moved::unstarted(by.into_vec2());
        let home = self.bodies.move_by(id, &mut moved, None, &mut self.caches, &mut self.workspace.motion)?;
        self.finish(id, home, &moved)?;
        Ok(moved)
    }

    /// What [`move_by`](Self::move_by) would answer. Nothing moves.
    pub fn preview_move(&self, id: BodyId, by: impl IntoVec2) -> Result<Moved> {
        self.bodies.preview(id, by.into_vec2(), None)
    }

    /// Moves a body, with a [`Response`] of your choice for each obstacle.
    ///
    /// `respond` is asked in no promised order, perhaps more than once, and also about obstacles that are only near.
    /// A sensor can be ignored, but not made to block.
    ///
    /// ```
    /// use snug2d::{Body, Response, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::new(Shape::rect(-500.0, 100.0, 1000.0, 16.0)?))?;
    /// let ball = world.add(Body::new(Shape::circle([0.0, 0.0], 10.0)?).at([0.0, 50.0]).actor())?;
    /// let moved = world.move_with(ball, [80.0, 80.0], |_obstacle, _cell| Response::Bounce)?;
    /// assert_eq!((moved.at.to_array(), moved.velocity.to_array()), ([80.0, 50.0], [80.0, -80.0]));
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn move_with(
        &mut self,
        id: BodyId,
        by: impl IntoVec2,
        respond: impl Fn(BodyRef<'_, T>, Option<Cell>) -> Response,
    ) -> Result<Moved> {
        let (mut moved, data) = (Moved::unstarted(by.into_vec2()), &self.data);
        let respond: Respond<'_> = &|record, cell| respond(BodyRef { record, data }, cell);
        let home = self.bodies.move_by(id, &mut moved, Some(respond), &mut self.caches, &mut self.workspace.motion)?;
        self.finish(id, home, &moved)?;
        Ok(moved)
    }

    /// What [`move_with`](Self::move_with) would answer. Nothing moves.
    pub fn preview_move_with(
        &self,
        id: BodyId,
        by: impl IntoVec2,
        respond: impl Fn(BodyRef<'_, T>, Option<Cell>) -> Response,
    ) -> Result<Moved> {
        self.bodies.preview(id, by.into_vec2(), Some(&|record, cell| respond(self.lend(record), cell)))
    }

    /// Carries out a move that was previewed, or a [walk](Walked::as_move): places the body and those that it moved, and
    /// remembers the sensors that they crossed for [`events`](Self::events).
    pub fn arrive(&mut self, id: BodyId, moved: &Moved) -> Result<()> {
        self.bodies.arrive(self.bodies.home(id)?, moved, &mut self.tracker)?;
        if !moved.crossed().is_empty() {
            self.tracker.note_crossings(&self.bodies, id, moved.crossed());
        }
        Ok(())
    }

    /// The same for a move that has just been made with the body's cache.
    #[inline(always)]
    fn finish(&mut self, id: BodyId, home: Home, moved: &Moved) -> Result<()> {
        self.bodies.arrive(home, moved, &mut self.tracker)?;
        if !moved.crossed().is_empty()
            && let Some(recent) = self.caches.recent_crossings(id)
        {
            self.tracker.note_new_crossings(&self.bodies, id, moved.crossed(), recent);
        }
        Ok(())
    }

    /// Moves a character: like [`move_by`](Self::move_by), but it stands still on slopes, keeps its pace on them, and
    /// can mount steps and stay on ground that falls away.
    ///
    /// ```
    /// use snug2d::{Body, Shape, TileMap, Walk, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::new(TileMap::from_rows([16.0, 16.0], ["../#", "####"])?))?;
    /// let hero = world.add(Body::new(Shape::rect(-6.0, -24.0, 12.0, 24.0)?).at([10.0, 16.0]).actor())?;
    /// let walked = world.walk(hero, [24.0, 1.0], Walk::new())?;
    /// assert!(walked.grounded);
    /// assert!(walked.at.abs_diff_eq([34.0, 8.0].into(), 1e-9)); // halfway up the ramp
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    #[doc(alias = "character_controller")]
    #[inline(always)]
    pub fn walk(&mut self, id: BodyId, by: impl IntoVec2, settings: Walk) -> Result<Walked> {
        let mut walked = Walked::unstarted(by.into_vec2());
        let home = self.bodies.walk(id, &mut walked, &settings, &mut self.caches, &mut self.workspace.motion)?;
        self.finish(id, home, &walked.moved)?;
        Ok(walked)
    }

    /// What [`walk`](Self::walk) would answer. Nothing moves.
    pub fn preview_walk(&self, id: BodyId, by: impl IntoVec2, settings: Walk) -> Result<Walked> {
        self.bodies.preview_in_parts(id, by.into_vec2(), &Rules { walk: Some(&settings), ..Rules::PLAIN })
    }

    /// The ground that a body stands on, one contact for each body or cell. It is empty if the body is not grounded.
    /// It agrees with [`walk`](Self::walk), but cannot know that a body is on its way up through a one-way surface.
    pub fn ground(&self, id: BodyId, settings: Walk) -> Result<List<Contact>> {
        let record = self.bodies.record(id)?;
        record.shape.check_movable()?;
        settings.check()?;
        Ok(self.bodies.contacts_of(record, &|near| GroundRule(&settings).contacts(near, record.pose.at)))
    }

    /// Every body and cell that a body rests against, on any side, with no need to press on it: one contact for each
    /// surface, in the order of the handles and then of the cells.
    ///
    /// ```
    /// use snug2d::{Body, DVec2, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(Body::new(Shape::rect(6.0, -100.0, 10.0, 200.0)?))?;
    /// let hero = world.add(Body::new(Shape::rect(-6.0, -24.0, 12.0, 24.0)?).actor())?;
    /// let contacts = world.touching(hero)?;
    /// assert_eq!((contacts[0].body, contacts[0].normal), (wall, DVec2::NEG_X));
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn touching(&self, id: BodyId) -> Result<List<Contact>> {
        let record = self.bodies.record(id)?;
        record.shape.check_movable()?;
        Ok(self.bodies.contacts_of(record, &touching))
    }
}

impl Bodies {
    /// What `find` lists round a body, which does not meet what it is falling through.
    fn contacts_of(&self, body: &BodyRecord, find: &dyn Fn(&mut Neighbourhood<'_>) -> List<Contact>) -> List<Contact> {
        let falling: Respond<'_> =
            &|other, cell| if self.is_falling_through(body, other, cell) { Response::Ignore } else { Response::Slide };
        WorldObstacles::mover(self, body, (!body.dropped().is_empty()).then_some(falling)).near(body, find)
    }

    /// Checks a move whose `velocity` is in `moved`, and starts it. Filling that in where it stands spares slow copies.
    #[inline(always)]
    pub(crate) fn start(&self, id: BodyId, moved: &mut Moved) -> Result<(&BodyRecord, Home)> {
        let (home, by) = (self.home(id)?, check::vector(moved.velocity, "the movement")?);
        let record = self.at_home(home);
        record.shape.check_movable()?;
        moved.restart(record.pose.at, by);
        Ok((record, home))
    }

    fn move_by(
        &self,
        id: BodyId,
        moved: &mut Moved,
        respond: Option<Respond<'_>>,
        caches: &mut Caches,
        work: &mut Workspace,
    ) -> Result<Home> {
        let (record, home) = self.start(id, moved)?;
        let caches = caches.lend(self, id, record);
        self.slide_with_cache(record, moved, &WorldObstacles::mover(self, record, respond), caches, work);
        Ok(home)
    }

    /// Takes a move that is `Moved::starting` to its end, with the mover's cache.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn slide_with_cache(
        &self,
        mover: &BodyRecord,
        moved: &mut Moved,
        obstacles: &WorldObstacles<'_>,
        caches: (&mut Cache, &mut Sectors),
        work: &mut Workspace,
    ) {
        slide_cached(
            Cached::new(
                obstacles,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                || mover.as_mover(self.up),
                caches,
                work,
            ),
            moved,
        );
    }

    fn walk(
        &self,
        id: BodyId,
        walked: &mut Walked,
        settings: &Walk,
        caches: &mut Caches,
        work: &mut Workspace,
    ) -> Result<Home> {
        let (record, home) = self.start(id, &mut walked.moved)?;
        settings.check()?;
        if settings.drop_through | !record.dropped().is_empty() {
            self.walk_dropping(record, walked, settings, caches, work);
        } else {
            let caches = caches.lend(self, id, record);
            self.walk_with_cache(record, walked, settings, &WorldObstacles::mover(self, record, None), caches, work);
        }
        Ok(home)
    }

    #[cold]
    fn walk_dropping(
        &self,
        mover: &BodyRecord,
        walked: &mut Walked,
        settings: &Walk,
        caches: &mut Caches,
        work: &mut Workspace,
    ) {
        self.go_in_parts(mover, walked, &Rules { walk: Some(settings), ..Rules::PLAIN }, Some(caches), work);
    }

    /// Takes a walk that has not left its start to its end, with the mover's cache.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn walk_with_cache(
        &self,
        mover: &BodyRecord,
        walked: &mut Walked,
        settings: &Walk,
        obstacles: &WorldObstacles<'_>,
        caches: (&mut Cache, &mut Sectors),
        work: &mut Workspace,
    ) {
        let up = mover.up(self.up);
        walked.set_up(up, settings);
        walk_cached(
            Cached::new(
                obstacles,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                || mover.as_mover(up),
                caches,
                work,
            ),
            walked,
            settings,
            up,
        );
    }

    #[inline(always)]
    fn arrive(&mut self, home: Home, moved: &Moved, tracker: &mut EventTracker) -> Result<()> {
        check::in_range(moved.at, "the end of the move")?;
        if !moved.log.has_effects && self.is_plain(home) {
            self.shift(home, |record| record.pose.at = moved.at);
            return Ok(());
        }
        self.arrive_with_effects(home, moved, tracker)
    }

    #[inline(never)]
    fn arrive_with_effects(&mut self, home: Home, moved: &Moved, tracker: &mut EventTracker) -> Result<()> {
        let effects = &moved.log.effects;
        effects.others.moved.iter().try_for_each(|&(id, _)| self.home(id).map(drop))?;
        self.expect_drops(&effects.dropped);
        self.shift(home, |record| {
            record.set_pose(moved.at, effects.turn.map_or(record.angle, |(angle, _)| angle));
            if record.carrier().is_some() || record.dropped() != effects.dropped {
                let extras = record.extras_mut();
                extras.carrier = None;
                extras.dropped.clone_from(&effects.dropped);
            }
        });
        effects.others.moved.iter().try_for_each(|&(id, at)| self.place(id, at))?;
        self.note_displaced(&effects.others, tracker);
        Ok(())
    }

    fn preview(&self, id: BodyId, by: DVec2, respond: Option<Respond<'_>>) -> Result<Moved> {
        let mut moved = Moved::unstarted(by);
        let (record, _) = self.start(id, &mut moved)?;
        self.slide(record, &mut moved, respond);
        Ok(moved)
    }

    /// Takes a move that is `Moved::starting` to its end, with no cache.
    pub(crate) fn slide(&self, mover: &BodyRecord, moved: &mut Moved, respond: Option<Respond<'_>>) {
        WorldObstacles::mover(self, mover, respond).near(mover, |near| slide(near, moved));
    }
}
