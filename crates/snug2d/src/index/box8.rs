//! Boxes of four bytes, sixteen of which are tested at once.

use glam::DVec2;
use wide::i8x16;

use crate::geometry::{Bounds, ROUNDER, whole, wide};

/// Bounds on a coarse grid. Rounding keeps order, so two boxes that meet still do.
#[derive(Clone, Copy)]
pub(crate) struct Box8([i8; 4]);

impl Box8 {
    /// How many steps wide the grid is.
    pub const STEPS: f64 = 250.0;

    /// What lies more than 126 steps from `center` is drawn in to there.
    #[inline(always)]
    pub fn new(bounds: Bounds, center: DVec2, steps_per_unit: DVec2) -> Self {
        let steps =
            |corner: DVec2| ((corner - center) * steps_per_unit).max(DVec2::splat(-126.0)).min(DVec2::splat(126.0));
        let (min, max) = (steps(bounds.min), steps(bounds.max));
        Self([whole(min.x) as i8, whole(min.y) as i8, whole(max.x) as i8, whole(max.y) as i8])
    }

    /// For bounds that lie within a grid with this least corner.
    #[inline(always)]
    pub fn within(bounds: Bounds, least: DVec2, steps_per_unit: f64) -> Self {
        let [[left, top], [right, bottom]] = [bounds.min, bounds.max].map(|corner| {
            let steps = (wide(corner) - wide(least)) * steps_per_unit + (ROUNDER - Self::STEPS / 2.0);
            steps.to_array().map(|steps| steps.to_bits() as i8)
        });
        Self([left, top, right, bottom])
    }
}

/// Least x, least y, greatest x and greatest y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boxes8([[i8; Self::COUNT]; 4]);

impl Boxes8 {
    pub const COUNT: usize = 16;
    pub const EMPTY: Self = Self([[i8::MAX; Self::COUNT]; 4]);

    #[inline]
    pub fn set(&mut self, lane: usize, Box8(sides): Box8) {
        (0..4).for_each(|side| self.0[side][lane] = sides[side]);
    }

    /// A bit for each lane that meets the box.
    #[inline(always)]
    pub fn meeting(&self, Box8([left, top, right, bottom]): Box8) -> u32 {
        let side = |index| i8x16::from(self.0[index]);
        let apart = side(0).simd_gt(i8x16::splat(right))
            | side(1).simd_gt(i8x16::splat(bottom))
            | i8x16::splat(left).simd_gt(side(2))
            | i8x16::splat(top).simd_gt(side(3));
        !apart.to_bitmask() & 0xffff
    }
}
