//! Searching a tree nearest first: along a track, or outwards from a point. Items with no layer of the mask are
//! skipped.

use glam::DVec2;
use wide::f32x4;

use super::tree::{Node, WIDTH};
use super::{Box32, Label, Tree};
use crate::geometry::tolerance::{LEAST_SPEED_F32, MOST_LIMIT_F32, SEARCH_ROUNDING};
use crate::geometry::{Bounds, Track, min};

/// The low bits of a key, which carry its lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;

trait Measure {
    /// How far off four boxes are, given by their sides, and a mask of those that will never be reached.
    fn keys(&self, sides: impl Fn(usize) -> f32x4) -> (f32x4, f32x4);
}

/// A track, ready for the slab test against four boxes at once. Each field has a value for each axis.
pub(super) struct Heading {
    /// The side of a box that it comes to first.
    front: [usize; 2],
    head: [f32x4; 2],
    tail: [f32x4; 2],
    pace: [f32x4; 2],
}

impl Heading {
    #[inline(always)]
    pub fn new(track: &Track) -> Self {
        let narrow = |vector: DVec2| {
            let [x, y] = vector.as_vec2().to_array();
            f32x4::from([x, y, x, y])
        };
        let (from, by, margin) = (narrow(track.from), narrow(track.by), narrow(track.half));
        let signs = by & f32x4::splat(-0.0);
        let [width, height, ..] = (from.abs() + by.abs() + margin).to_array();
        let lead = (margin + (width + height + 1.0) * SEARCH_ROUNDING as f32) ^ signs;
        let apart = |both: f32x4| [f32x4::splat(both.to_array()[0]), f32x4::splat(both.to_array()[1])];
        let backwards = signs.to_bitmask() as usize;
        Self {
            front: [backwards << 1 & 2, backwards & 2 | 1],
            head: apart(from + lead),
            tail: apart(from - lead),
            pace: apart(f32x4::ONE / ((by.abs() + LEAST_SPEED_F32) ^ signs)),
        }
    }

    /// When it enters each box, which is never before it starts, and when it leaves.
    #[inline(always)]
    pub fn times(&self, sides: impl Fn(usize) -> f32x4) -> (f32x4, f32x4) {
        let enters = |axis| (sides(self.front[axis] % 4) - self.head[axis]) * self.pace[axis];
        let leaves = |axis| (sides((self.front[axis] % 4) ^ 2) - self.tail[axis]) * self.pace[axis];
        (enters(0).fast_max(enters(1)).fast_max(f32x4::ZERO), leaves(0).fast_min(leaves(1)))
    }
}

impl Measure for Heading {
    #[inline(always)]
    fn keys(&self, sides: impl Fn(usize) -> f32x4) -> (f32x4, f32x4) {
        let (enters, leaves) = self.times(sides);
        (enters, leaves.simd_lt(enters))
    }
}

impl Measure for Box32 {
    #[inline(always)]
    fn keys(&self, sides: impl Fn(usize) -> f32x4) -> (f32x4, f32x4) {
        let gap = |axis| (sides(axis) - self.max[axis]).fast_max(self.min[axis] - sides(axis + 2));
        let (across, down) = (gap(0).fast_max(f32x4::ZERO), gap(1).fast_max(f32x4::ZERO));
        ((across * across + down * down).sqrt() * (1.0 - SEARCH_ROUNDING as f32), sides(2).simd_lt(sides(0)))
    }
}

struct Search<'a, M> {
    measure: M,
    nodes: &'a [Node],
    /// An item is wanted if it has one of these layers, and none of these bits in its name.
    wanted: Label,
    limit: f64,
    /// The greatest tagged key that is within `limit`.
    bound: f32,
    visit: &'a mut dyn FnMut(usize) -> f64,
}

/// Keys are not negative, so with their lanes in their low bits they order as before. This one stands for none.
const NEVER: u32 = 0x7eff_ffff;
/// The least key. Smaller numbers are all zero to a thread that has been told to flush them.
const AT_ONCE: f32 = f32::MIN_POSITIVE;

#[inline(always)]
fn bound_for(limit: f64) -> f32 {
    // Rounding to nearest keeps order, so no key that is within the true limit is lost.
    f32::from_bits((min(limit, MOST_LIMIT_F32) as f32 + AT_ONCE).to_bits() | LANE_BITS)
}

impl<M: Measure> Search<'_, M> {
    /// Choosing the next lane takes no branch: which one it is, is as good as random.
    fn below(&mut self, node: &Node) {
        if node.layers & self.wanted.layers == 0 {
            return;
        }
        let bits = |bits| f32x4::splat(f32::from_bits(bits));
        let tagged = |half: usize| {
            let (keys, missed) = self.measure.keys(|side| node.sides[side].as_chunks::<4>().0[half].into());
            let keys = keys.fast_min(bits(NEVER)).fast_max((missed & bits(NEVER)) | f32x4::splat(AT_ONCE));
            let lane = |lane| f32::from_bits(4 * half as u32 + lane);
            (keys & bits(!LANE_BITS)) | f32x4::from([lane(0), lane(1), lane(2), lane(3)])
        };
        let (mut low, mut high) = (tagged(0), tagged(1));
        loop {
            let least = fold_lanes(low.fast_min(high), f32x4::fast_min);
            if least > self.bound {
                return;
            }
            let without_it = |keys: f32x4| keys.fast_max(keys.simd_eq(f32x4::splat(least)) & bits(NEVER));
            (low, high) = (without_it(low), without_it(high));
            let lane = (least.to_bits() & LANE_BITS) as usize;
            let child = node.children[lane] as usize;
            if !node.is_leaf {
                self.below(&self.nodes[child]);
            } else if self.wants(node.labels[lane]) {
                self.limit = (self.visit)(child);
                self.bound = bound_for(self.limit);
            }
        }
    }

    #[inline(always)]
    fn wants(&self, item: Label) -> bool {
        (item.layers & self.wanted.layers != 0) & (item.name & self.wanted.name == 0)
    }
}

#[inline(always)]
pub(super) fn fold_lanes(keys: f32x4, fold: impl Fn(f32x4, f32x4) -> f32x4) -> f32 {
    let [a, b, c, d] = keys.to_array();
    let [first, second, ..] = fold(keys, [c, d, a, b].into()).to_array();
    fold(f32x4::splat(first), f32x4::splat(second)).to_array()[0]
}

impl Tree {
    #[inline(always)]
    fn in_order(&self, measure: impl Measure, limit: f64, wanted: Label, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        let Some(root) = self.nodes.get(self.root as usize) else { return limit };
        let mut search = Search { measure, nodes: &self.nodes, wanted, limit, bound: bound_for(limit), visit };
        search.below(root);
        search.limit
    }

    /// Visits the items that `track` meets by the time `until`, roughly in order. Each visit returns the new `until`;
    /// a negative one ends the search.
    #[inline(always)]
    pub fn along(&self, track: &Track, until: f64, mask: u32, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        self.along_except(track, until, mask, 0, visit)
    }

    /// The same, but for the items whose names have any of the bits of `flags`.
    #[inline(never)]
    pub fn along_except(
        &self,
        track: &Track,
        until: f64,
        mask: u32,
        flags: u32,
        visit: &mut dyn FnMut(usize) -> f64,
    ) -> f64 {
        self.in_order(Heading::new(track), until, Label { layers: mask, name: flags }, visit)
    }

    /// Visits the items within `reach` of `point`, roughly nearest first. Each visit returns the new `reach`.
    pub fn outwards(&self, point: DVec2, reach: f64, mask: u32, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        let start = Bounds::at(point);
        let measure = Box32::around(start.grown(start.magnitude() * SEARCH_ROUNDING));
        self.in_order(measure, reach, Label { layers: mask, name: 0 }, visit)
    }
}
