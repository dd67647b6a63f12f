//! The world as a source of obstacles, as one mover or one query sees it.

use super::bodies::Bodies;
use super::entry::Entry;
use super::{BodyRef, Filter, World};
use crate::geometry::{Bounds, Cell, Track};
use crate::kernel::{Field, Role, Source};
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
}

impl<'a> Around<'a> {
    #[inline]
    pub fn query(bodies: &'a Bodies, filter: Filter<'a>) -> Self {
        Self { bodies, filter, respond: None, mover: BodyId::NONE }
    }

    /// What a body meets: the layers of its mask, less itself.
    #[inline]
    pub fn mover(bodies: &'a Bodies, mover: &'a Entry, respond: Option<Respond<'a>>) -> Self {
        Self { bodies, filter: Filter::new().mask(mover.mask), respond, mover: mover.id() }
    }

    #[inline]
    pub fn field(&self, mover: &Entry) -> Field<'_> {
        Field::new(self, &mover.placed(), mover.give(), self.bodies.up)
    }

    #[inline]
    pub fn considers(&self, entry: &Entry) -> bool {
        entry.id() != self.mover && (self.filter.ignore.is_empty() || !self.filter.ignore.contains(&entry.id()))
    }

    /// What a piece of a considered body is to this mover or query.
    #[inline]
    pub fn role(&self, entry: &Entry, piece: &Piece<'_>) -> Role {
        let mut role: Role = entry.role().of_piece(piece);
        if role.response == Response::Cross && self.filter.sensors == Some(true) {
            role.response = Response::Slide;
        }
        if self.filter.only.is_some_and(|only| !only(entry.id(), piece.cell())) {
            role.response = Response::Ignore;
        }
        match self.respond.map(|respond| respond(entry, piece.cell())) {
            Some(response) if role.blocks() || response == Response::Ignore => Role { response, ..role },
            _ => role,
        }
    }
}

impl Source for Around<'_> {
    fn within(&self, bounds: Bounds, visit: &mut dyn FnMut(&Piece<'_>, Role)) {
        self.bodies.within(bounds, self.filter.mask, |entry| {
            if self.considers(entry) {
                entry.shape.each_piece(&entry.pose, bounds, |piece| visit(piece, self.role(entry, piece)));
            }
        });
    }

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

    /// At least the bodies that meet `bounds`, in the order of their handles, but for those on no layer.
    pub(crate) fn bodies_near(&self, bounds: Bounds) -> Vec<BodyRef<'_, T>> {
        let mut near: Vec<BodyRef<'_, T>> = Vec::new();
        self.bodies.within(bounds, u32::MAX, |entry| near.push(self.lend(entry)));
        sort_by(&mut near, |a, b| a.id().cmp(&b.id()));
        near
    }
}
