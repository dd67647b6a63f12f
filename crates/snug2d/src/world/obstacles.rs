//! The world as a source of obstacles, as one mover or one query sees it.

use super::store::{Bodies, BodyRecord, ProxyKey};
use super::{BodyRef, Filter, World};
use crate::geometry::{Bounds, Cell, Track};
use crate::index::{Box32, ChangeLog};
use crate::kernel::{Role, Source};
use crate::neighbourhood::{Neighbourhood, Obstacle, Obstacles, Set, with_neighbourhood};
use crate::order::sort_by;
use crate::report::{BodyId, Response};
use crate::shape::Piece;

pub(crate) type Respond<'a> = &'a dyn Fn(&BodyRecord, Option<Cell>) -> Response;

pub(crate) struct WorldObstacles<'a> {
    pub bodies: &'a Bodies,
    /// Sensors that count are obstacles like any other.
    pub filter: Filter<'a>,
    pub respond: Option<Respond<'a>>,
    pub restitution: f64,
    /// The flags of the names of bodies to leave out.
    except: u32,
    /// The places of the only mobile bodies that count, if not all do.
    mobile: Option<&'a [u32]>,
}

impl<'a> WorldObstacles<'a> {
    #[inline]
    pub fn query(bodies: &'a Bodies, filter: Filter<'a>) -> Self {
        Self { bodies, filter, respond: None, restitution: 1.0, except: 0, mobile: None }
    }

    /// What a body meets: the layers of its mask, less itself.
    #[inline]
    pub fn mover(bodies: &'a Bodies, mover: &'a BodyRecord, respond: Option<Respond<'a>>) -> Self {
        Self { bodies, filter: mover.filter(), respond, restitution: 1.0, except: 0, mobile: None }
    }

    /// The same, less every actor and sensor.
    pub fn without_actors(bodies: &'a Bodies, mover: &'a BodyRecord) -> Self {
        Self { except: ProxyKey::ACTOR | ProxyKey::SENSOR, ..Self::mover(bodies, mover, None) }
    }

    /// With only the mobile bodies at these places, which must be on the mask.
    #[inline]
    pub fn among(self, mobile: &'a [u32]) -> Self {
        Self { mobile: Some(mobile), ..self }
    }

    /// Leaves out these bodies too. With a cache, they must all be actors.
    pub fn ignoring(self, bodies: &'a [BodyId]) -> Self {
        Self { filter: self.filter.ignore(bodies), ..self }
    }

    /// Lends `action` what is round a body, with no cache.
    #[inline]
    pub fn near<R>(&self, mover: &BodyRecord, action: impl FnOnce(&mut Neighbourhood<'_>) -> R) -> R {
        with_neighbourhood(self, mover.as_mover(self.bodies.up), action)
    }

    #[inline]
    pub fn considers(&self, record: &BodyRecord) -> bool {
        !record.key.has(self.except) && !self.filter.ignores(record.id())
    }

    /// What a piece of a considered body is to this mover or query.
    #[inline]
    pub fn role(&self, record: &BodyRecord, piece: &Piece<'_>) -> Role {
        let role = record.role().of_piece(piece);
        Role { response: self.response(record, piece.cell(), role.response), ..role }
    }

    #[inline]
    fn response(&self, record: &BodyRecord, cell: Option<Cell>, mut own: Response) -> Response {
        if own == Response::Cross && self.filter.sensors == Some(true) {
            own = Response::Slide;
        }
        if self.filter.only.is_some_and(|only| !only(record.id(), cell)) {
            own = Response::Ignore;
        }
        match self.respond.map(|respond| respond(record, cell)) {
            Some(response) if own.blocks() || response == Response::Ignore => response,
            _ => own,
        }
    }
}

impl Obstacles for WorldObstacles<'_> {
    #[inline]
    fn within(&self, set: Set, bounds: Bounds, visit: &mut dyn FnMut(&Obstacle<'_>)) {
        let (bounds, mask) = (Box32::around(bounds), self.filter.mask);
        let mut offer = |record| {
            if self.considers(record) {
                visit(&record.obstacle());
            }
        };
        match (set, self.mobile) {
            (Set::Mobile, Some(places)) => {
                let records = places.iter().map(|&place| self.bodies.in_set(true, place));
                records.filter(|record| record.index_box().meets(bounds)).for_each(offer);
            }
            (Set::Mobile, None) if self.has_mobile() => self.bodies.mobile_within(bounds, mask, offer),
            (Set::Mobile, None) => {}
            (Set::Fixed, _) => {
                self.bodies.leaves_within(false, bounds, mask, |leaf| offer(self.bodies.in_set(false, leaf.item())))
            }
        }
    }

    fn along(&self, track: &Track, visit: &mut dyn FnMut(&Obstacle<'_>, f64) -> f64) {
        let mut offer =
            |record: &BodyRecord, until| if self.considers(record) { visit(&record.obstacle(), until) } else { until };
        let places = self.mobile.unwrap_or_default().iter();
        let until = places.fold(1.0, |until, &place| offer(self.bodies.in_set(true, place), until));
        self.bodies.along(track, until, self.filter.mask, self.mobile.is_none(), offer);
    }

    #[inline]
    fn changes(&self) -> Option<&ChangeLog> {
        Some(self.bodies.changes())
    }

    #[inline]
    fn get(&self, body: u32) -> Obstacle<'_> {
        self.bodies.at_index(body).obstacle()
    }

    #[inline]
    fn has_mobile(&self) -> bool {
        self.mobile.map_or_else(|| self.bodies.has_any(true, self.filter.mask), |places| !places.is_empty())
    }

    #[inline]
    fn asks(&self) -> bool {
        self.respond.is_some() | self.filter.only.is_some() | (self.filter.sensors == Some(true))
    }

    #[inline(always)]
    fn respond(&self, body: u32, cell: Option<Cell>, own: Response) -> Response {
        self.response(self.bodies.at_index(body), cell, own)
    }

    fn restitution(&self) -> f64 {
        self.restitution
    }
}

impl Source for WorldObstacles<'_> {
    fn along(&self, track: &Track, until: f64, visit: &mut dyn FnMut(&Piece<'_>, Role) -> f64) {
        self.bodies.along(track, until, self.filter.mask, true, |record, until| match self.considers(record) {
            true => record
                .shape
                .pieces_along(&record.pose, track, until, &mut |piece| visit(piece, self.role(record, piece))),
            false => until,
        });
    }
}

impl<T> World<T> {
    /// The obstacles that a ray with this filter has.
    pub(crate) fn obstacles<'a>(&'a self, filter: Filter<'a>) -> impl Source {
        WorldObstacles::query(&self.bodies, filter)
    }

    /// Every piece of those, for an oracle.
    #[cfg(test)]
    pub(crate) fn each_obstacle(&self, filter: Filter<'_>, mut visit: impl FnMut(&Piece<'_>, Role)) {
        let obstacles = WorldObstacles::query(&self.bodies, filter);
        self.bodies.within(Bounds::ALL, filter.mask, |record| {
            if obstacles.considers(record) {
                record.shape.each_piece(&record.pose, Bounds::ALL, |piece| visit(piece, obstacles.role(record, piece)));
            }
        });
    }

    /// At least the bodies that meet `bounds`, in the order of their handles, but for those on no layer.
    pub(crate) fn bodies_near(&self, bounds: Bounds) -> Vec<BodyRef<'_, T>> {
        let mut near = Vec::new();
        self.bodies.within(bounds, u32::MAX, |record| near.push(self.lend(record)));
        sort_by(&mut near, |a, b| a.id().cmp(&b.id()));
        near
    }
}
