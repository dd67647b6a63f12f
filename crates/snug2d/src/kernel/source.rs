//! Where obstacles come from.

use std::ops::ControlFlow;

use glam::DVec2;

use crate::geometry::{Bounds, Cell, Track};
use crate::report::{BodyId, Response};
use crate::shape::{Piece, Placed, Visit};

/// How a piece acts on the mover at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Role {
    pub body: BodyId,
    pub one_way: Option<DVec2>,
    pub response: Response,
}

impl Role {
    pub const SOLID: Self = Self { body: BodyId::NONE, one_way: None, response: Response::Slide };

    /// A body's role, as one of its pieces plays it.
    #[inline]
    pub fn of_piece(mut self, piece: &Piece<'_>) -> Self {
        if let Some(normal) = self.one_way.filter(|_| piece.is_rect && !piece.pose.is_upright()) {
            // A tilted plank has one solid side: its upper end faces a little upwards too, and must not block.
            let local: DVec2 = piece.pose.unturn(normal);
            let side: DVec2 = if local.x.abs() > local.y.abs() { DVec2::X } else { DVec2::Y };
            self.one_way = Some(piece.pose.turn(side * local.signum()));
        }
        if let Some((_, tile)) = piece.cell {
            self.one_way = tile.one_way.map(|normal| piece.pose.turn(normal)).or(self.one_way);
            self.response = if tile.sensor { Response::Cross } else { self.response };
        }
        self
    }

    #[inline]
    pub fn blocks(&self) -> bool {
        !matches!(self.response, Response::Cross | Response::Ignore)
    }
}

/// Names a piece. Ties go to the least tag, so no answer depends on the order in which an index offers pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tag {
    pub body: BodyId,
    pub cell: Option<Cell>,
    pub part: u32,
}

impl Tag {
    #[inline]
    pub fn new(piece: &Piece<'_>, role: &Role) -> Self {
        Self { body: role.body, cell: piece.cell(), part: piece.part }
    }

    /// The body or the cell that the piece is part of.
    #[inline]
    pub fn owner(&self) -> (BodyId, Option<Cell>) {
        (self.body, self.cell)
    }
}

/// Offers pieces in no promised order, and may offer more than was asked for.
pub(crate) trait Source {
    fn within(&self, bounds: Bounds, visit: &mut dyn FnMut(&Piece<'_>, Role));

    /// Each visit returns the time after which nothing more is wanted.
    fn along(&self, track: &Track, until: f64, visit: &mut dyn FnMut(&Piece<'_>, Role) -> f64);
}

/// One shape as the only obstacle.
pub(crate) struct LoneShape<'a> {
    pub placed: Placed<'a>,
    /// `None` makes every piece solid, whatever its tile says, and joins cells that need no telling apart.
    pub role: Option<Role>,
}

impl LoneShape<'_> {
    fn role_of(&self, piece: &Piece<'_>) -> Role {
        self.role.map_or(Role::SOLID, |role| role.of_piece(piece))
    }
}

impl Source for LoneShape<'_> {
    fn within(&self, bounds: Bounds, visit: &mut dyn FnMut(&Piece<'_>, Role)) {
        let Placed { shape, pose, .. } = &self.placed;
        let offer: Visit<'_> = &mut |piece| {
            visit(piece, self.role_of(piece));
            ControlFlow::Continue(())
        };
        let _ = match shape.tiles().filter(|_| self.role.is_none()) {
            Some(map) => map.slabs_within(pose, bounds, offer),
            None => shape.pieces_within(pose, bounds, offer),
        };
    }

    fn along(&self, track: &Track, until: f64, visit: &mut dyn FnMut(&Piece<'_>, Role) -> f64) {
        self.placed.shape.pieces_along(&self.placed.pose, track, until, &mut |piece| visit(piece, self.role_of(piece)));
    }
}
