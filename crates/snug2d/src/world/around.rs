//! The world as a source of obstacles, as one mover or one query sees it.

use super::bodies::Bodies;
use super::entry::Entry;
use super::name::Name;
use super::{BodyRef, Filter, World};
use crate::geometry::{Bounds, Cell, Track};
use crate::index::Box32;
use crate::kernel::{Role, Source};
use crate::neighbourhood::{Neighbourhood, Obstacle, Obstacles, Set, with_neighbourhood};
use crate::order::sort_by;
use crate::report::{BodyId, Response};
use crate::shape::Piece;

pub(super) type Respond<'a> = &'a dyn Fn(&Entry, Option<Cell>) -> Response;

pub(super) struct Around<'a> {
    pub bodies: &'a Bodies,
    /// Sensors that count are obstacles like any other.
    pub filter: Filter<'a>,
    pub respond: Option<Respond<'a>>,
    mover: BodyId,
    /// The flags of the names of bodies to leave out.
    except: u32,
}

impl<'a> Around<'a> {
    #[inline]
    pub fn query(bodies: &'a Bodies, filter: Filter<'a>) -> Self {
        Self { bodies, filter, respond: None, mover: BodyId::NONE, except: 0 }
    }

    /// What a body meets: the layers of its mask, less itself.
    #[inline]
    pub fn mover(bodies: &'a Bodies, mover: &'a Entry, respond: Option<Respond<'a>>) -> Self {
        Self { bodies, filter: Filter::new().mask(mover.mask), respond, mover: mover.id(), except: 0 }
    }

    /// The same, less every actor and sensor.
    pub fn jostled(bodies: &'a Bodies, mover: &'a Entry) -> Self {
        Self { except: Name::ACTOR | Name::SENSOR, ..Self::mover(bodies, mover, None) }
    }

    /// Lends `action` what is round a body, with no cache.
    #[inline]
    pub fn near<R>(&self, mover: &Entry, action: impl FnOnce(&mut Neighbourhood<'_>) -> R) -> R {
        with_neighbourhood(self, mover.traveller(self.bodies.up), action)
    }

    #[inline]
    pub fn considers(&self, entry: &Entry) -> bool {
        !entry.name.has(self.except)
            && entry.id() != self.mover
            && (self.filter.ignore.is_empty() || !self.filter.ignore.contains(&entry.id()))
    }

    /// What a piece of a considered body is to this mover or query.
    #[inline]
    pub fn role(&self, entry: &Entry, piece: &Piece<'_>) -> Role {
        let role = entry.role().of_piece(piece);
        Role { response: self.response(entry, piece.cell(), role.response), ..role }
    }

    #[inline]
    fn response(&self, entry: &Entry, cell: Option<Cell>, mut own: Response) -> Response {
        if own == Response::Cross && self.filter.sensors == Some(true) {
            own = Response::Slide;
        }
        if self.filter.only.is_some_and(|only| !only(entry.id(), cell)) {
            own = Response::Ignore;
        }
        match self.respond.map(|respond| respond(entry, cell)) {
            Some(response) if own.blocks() || response == Response::Ignore => response,
            _ => own,
        }
    }
}

impl Obstacles for Around<'_> {
    #[inline]
    fn within(&self, set: Set, bounds: Bounds, visit: &mut dyn FnMut(&Obstacle<'_>)) {
        let (bounds, mask) = (Box32::around(bounds), self.filter.mask);
        let mut offer = |entry| {
            if self.considers(entry) {
                visit(&entry.obstacle());
            }
        };
        match set {
            Set::Mobile if self.has_mobile() => self.bodies.mobile_within(bounds, mask, offer),
            Set::Mobile => {}
            Set::Fixed => {
                self.bodies.leaves_within(false, bounds, mask, |leaf| offer(self.bodies.in_set(false, leaf.item())))
            }
        }
    }

    fn along(&self, track: &Track, visit: &mut dyn FnMut(&Obstacle<'_>, f64) -> f64) {
        self.bodies.along(track, 1.0, self.filter.mask, |entry, until| {
            if self.considers(entry) { visit(&entry.obstacle(), until) } else { until }
        });
    }

    #[inline]
    fn get(&self, body: u32) -> Obstacle<'_> {
        self.bodies.at_index(body).obstacle()
    }

    #[inline]
    fn has_mobile(&self) -> bool {
        self.bodies.has_any(true, self.filter.mask)
    }

    #[inline]
    fn asks(&self) -> bool {
        self.respond.is_some() | self.filter.only.is_some() | (self.filter.sensors == Some(true))
    }

    #[inline]
    fn respond(&self, body: u32, cell: Option<Cell>, own: Response) -> Response {
        self.response(self.bodies.at_index(body), cell, own)
    }
}

impl Source for Around<'_> {
    fn along(&self, track: &Track, until: f64, visit: &mut dyn FnMut(&Piece<'_>, Role) -> f64) {
        self.bodies.along(track, until, self.filter.mask, |entry, until| match self.considers(entry) {
            true => {
                entry.shape.pieces_along(&entry.pose, track, until, &mut |piece| visit(piece, self.role(entry, piece)))
            }
            false => until,
        });
    }
}

impl<T> World<T> {
    /// The obstacles that a ray with this filter has.
    pub(crate) fn obstacles<'a>(&'a self, filter: Filter<'a>) -> impl Source {
        Around::query(&self.bodies, filter)
    }

    /// Every piece of those, for an oracle.
    #[cfg(test)]
    pub(crate) fn each_obstacle(&self, filter: Filter<'_>, mut visit: impl FnMut(&Piece<'_>, Role)) {
        let around = Around::query(&self.bodies, filter);
        self.bodies.within(Bounds::ALL, filter.mask, |entry| {
            if around.considers(entry) {
                entry.shape.each_piece(&entry.pose, Bounds::ALL, |piece| visit(piece, around.role(entry, piece)));
            }
        });
    }

    /// At least the bodies that meet `bounds`, in the order of their handles, but for those on no layer.
    pub(crate) fn bodies_near(&self, bounds: Bounds) -> Vec<BodyRef<'_, T>> {
        let mut near = Vec::new();
        self.bodies.within(bounds, u32::MAX, |entry| near.push(self.lend(entry)));
        sort_by(&mut near, |a, b| a.id().cmp(&b.id()));
        near
    }
}
