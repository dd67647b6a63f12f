//! What a cell of a grid can hold.

use super::Strip;

#[derive(Clone, Copy, PartialEq)]
pub enum Terrain {
    Empty,
    Full,
    RampUp,
    RampDown,
    /// A low step on the floor of its cell.
    Slab,
    HalfSlab,
    /// The lower and the upper cell of a slope that rises one cell in two.
    FootUp,
    BrowUp,
    FootDown,
    BrowDown,
    /// A full cell, less a top corner.
    BevelLeft,
    BevelRight,
    /// Smaller than its cell.
    Crate,
    /// Two steps up: concave.
    Stair,
    /// A hollow in the ground: concave.
    Rut,
    /// Blocks from above only.
    Plank,
}

impl Terrain {
    /// The solid part of a cell that is neither empty, full nor one-way, from the cell's top left corner.
    pub fn strip(self) -> Option<Strip> {
        let tops: &[[u8; 2]] = match self {
            Self::Empty | Self::Full | Self::Plank => return None,
            Self::RampUp => &[[0, 16], [16, 0]],
            Self::RampDown => &[[0, 0], [16, 16]],
            Self::Slab => &[[0, 10], [16, 10]],
            Self::HalfSlab => &[[0, 8], [16, 8]],
            Self::FootUp => &[[0, 16], [16, 8]],
            Self::BrowUp => &[[0, 8], [16, 0]],
            Self::FootDown => &[[0, 8], [16, 16]],
            Self::BrowDown => &[[0, 0], [16, 8]],
            Self::BevelLeft => &[[0, 5], [5, 0], [16, 0]],
            Self::BevelRight => &[[0, 0], [11, 0], [16, 5]],
            Self::Crate => &[[1, 2], [15, 2]],
            Self::Stair => &[[0, 8], [8, 8], [8, 0], [16, 0]],
            Self::Rut => &[[0, 0], [5, 3], [11, 3], [16, 0]],
        };
        Some(Strip(tops.iter().map(|&[x, top]| [x.into(), top.into(), super::CELL]).collect()))
    }
}
