use crate::geometry::{Bounds, Cell};
use crate::report::BodyId;

/// An upright solid body or cell, in world coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub bounds: Bounds,
    pub body: BodyId,
    pub cell: Option<Cell>,
}
