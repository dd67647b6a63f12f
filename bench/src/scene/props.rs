//! What a level has besides its solids.

use snug2d::DVec2;

use super::{CELL, Figure, Posed};

pub const COIN: Figure = Figure::Circle { radius: 4.0 };

/// A platform that blocks from above only. Its top is on a line between rows of cells.
///
/// The peers have no such thing. They get its top edge, with a filter bit for its row, and each query's mask picks the
/// planks that can block it. That needs no callback.
#[derive(Clone, Copy)]
pub struct Plank {
    pub left: f64,
    pub width: f64,
    pub row: usize,
}

impl Plank {
    pub const THICKNESS: f64 = 4.0;
    /// The filter bit of all that is not a plank.
    pub const SOLID_BIT: u32 = 1;

    pub fn top_edge(self) -> Posed {
        let end = DVec2::X * self.width / 2.0;
        Figure::Segment { end }.at(DVec2::new(self.left, self.row as f64 * CELL) + end)
    }

    /// Rows that share a bit are too far apart for one move to meet both.
    pub fn bit(row: usize) -> u32 {
        2 << (row % 16)
    }

    /// The solids, and the first row of planks under the feet of a character whose centre is at `y`.
    #[inline]
    pub fn mask_for_character(y: f64) -> u32 {
        // A peer's character rests a little way into its floor.
        let feet = y + Figure::HERO_HALF.y - 1.0;
        Self::SOLID_BIT | Self::bit((feet / CELL) as usize + 1)
    }

    #[inline]
    pub fn mask_for_ray(by: DVec2) -> u32 {
        if by.y > 0.0 { u32::MAX } else { Self::SOLID_BIT }
    }
}

/// A solid that goes up and down, a pixel a frame.
#[derive(Clone, Copy)]
pub struct Lift {
    /// Of its travel.
    pub middle: DVec2,
}

impl Lift {
    pub const HALF: DVec2 = DVec2::new(24.0, 4.0);
    const TRAVEL: usize = 40;
    /// Half the size of all that it passes through.
    pub const SHAFT: DVec2 = DVec2::new(Self::HALF.x, Self::HALF.y + Self::TRAVEL as f64 / 2.0);

    /// Where it is after so many frames.
    pub fn after(self, frames: usize) -> Posed {
        let depth = (frames % (2 * Self::TRAVEL)).abs_diff(Self::TRAVEL) as f64 - Self::TRAVEL as f64 / 2.0;
        Figure::Box { half: Self::HALF }.at(self.middle + DVec2::Y * depth)
    }
}
