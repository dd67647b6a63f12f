//! Searching a tree: in a box, along a track, and outwards from a point.

use std::ops::ControlFlow;

use glam::DVec2;
use wide::f32x8;

use super::tree::{Node, WIDTH};
use super::{Box32, Leaf, Tree};
use crate::geometry::{Bounds, Track};

/// Covers the rounding of a search in `f32`, as a share of the coordinates' size.
const SEARCH_ROUNDING: f64 = 1e-6;

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest: usize = bits.trailing_zeros() as usize % 64;
        (bits != 0).then(|| {
            bits &= bits - 1;
            lowest
        })
    })
}

#[inline]
pub(super) fn each_lane(lanes: u32) -> impl Iterator<Item = usize> {
    set_bits(lanes.into()).map(|lane| lane % WIDTH)
}

/// A box, ready to be tested against eight at once.
pub(super) struct WideBox([f32x8; 4]);

impl WideBox {
    #[inline]
    pub fn new(bounds: Box32) -> Self {
        let Box32 { min: [left, top], max: [right, bottom] } = bounds;
        Self([f32x8::splat(left), f32x8::splat(top), f32x8::splat(right), f32x8::splat(bottom)])
    }

    #[inline(always)]
    pub fn meets(&self, node: &Node) -> u32 {
        let [left, top, right, bottom]: [f32x8; 4] = node.wide_sides();
        (left.simd_le(self.0[2]) & top.simd_le(self.0[3]) & self.0[0].simd_le(right) & self.0[1].simd_le(bottom))
            .to_bitmask()
    }
}

struct Search<'a, 'v> {
    nodes: &'a [Node],
    bounds: WideBox,
    mask: u32,
    visit: &'v mut dyn FnMut(Leaf<'a>) -> ControlFlow<()>,
}

impl<'a> Search<'a, '_> {
    fn below(&mut self, mut node: &'a Node) -> ControlFlow<()> {
        while node.layers & self.mask != 0 {
            let mut lanes = each_lane(self.bounds.meets(node));
            if node.is_leaf {
                for lane in lanes {
                    (self.visit)(Leaf { node, lane })?;
                }
                break;
            }
            let Some(first) = lanes.next() else { break };
            for lane in lanes {
                self.below(&self.nodes[node.children[lane] as usize])?;
            }
            node = &self.nodes[node.children[first] as usize];
        }
        ControlFlow::Continue(())
    }
}

impl Tree {
    /// Visits the items whose boxes meet `bounds`.
    #[inline]
    pub fn within(&self, bounds: Box32, mut visit: impl FnMut(usize) -> ControlFlow<()>) -> ControlFlow<()> {
        self.leaves_within(bounds, u32::MAX, &mut |leaf| visit(leaf.item() as usize))
    }

    /// The same, but it may skip items that have no layer of `mask`. So may the searches below.
    #[inline(always)]
    pub fn leaves_within<'a>(
        &'a self,
        bounds: Box32,
        mask: u32,
        visit: &mut dyn FnMut(Leaf<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.nodes.get(self.root as usize) {
            // Often a level is one tile map.
            Some(node) if self.seats.len() == 1 && node.lane(0).meets(bounds) => visit(Leaf { node, lane: 0 }),
            Some(root) if self.seats.len() > 1 => {
                Search { nodes: &self.nodes, bounds: WideBox::new(bounds), mask, visit }.below(root)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    /// Visits the items that `track` meets by the time `until`, roughly in order. Each visit returns the new `until`;
    /// a negative one ends the search.
    #[inline]
    pub fn along(&self, track: &Track, until: f64, mask: u32, mut visit: impl FnMut(usize) -> f64) -> f64 {
        if self.seats.len() == 1 {
            return if until < 0.0 { until } else { visit(0) };
        }
        let half: DVec2 = track.half + (track.magnitude() + 1.0) * SEARCH_ROUNDING;
        let axis = |axis: usize| -> (usize, f32x8, f32x8, f32x8) {
            let (sign, front): (f64, usize) =
                (1_f64.copysign(track.by[axis]), axis + 2 * usize::from(track.by[axis].is_sign_negative()));
            let pace: f64 = sign / (track.by[axis].abs() + 1e-25);
            let splat = |value: f64| -> f32x8 { f32x8::splat(value as f32) };
            (
                front,
                splat(track.from[axis] + sign * half[axis]),
                splat(track.from[axis] - sign * half[axis]),
                splat(pace),
            )
        };
        let axes: [(usize, f32x8, f32x8, f32x8); 2] = [axis(0), axis(1)];
        let entry = |node: &Node, until: f32| -> (u32, f32x8) {
            let (mut enters, mut leaves): (f32x8, f32x8) = (f32x8::ZERO, until.into());
            for &(front, head, tail, pace) in &axes {
                enters = enters.fast_max((f32x8::from(node.sides[front % 4]) - head) * pace);
                leaves = leaves.fast_min((f32x8::from(node.sides[(front + 2) % 4]) - tail) * pace);
            }
            (enters.simd_le(leaves).to_bitmask() & node.lanes_for(mask), enters)
        };
        self.in_order(until, &entry, &mut visit)
    }

    /// Visits the items within `reach` of `point`, roughly nearest first. Each visit returns the new `reach`.
    pub fn outwards(&self, point: DVec2, reach: f64, mask: u32, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        let start: Bounds = Bounds::at(point);
        let WideBox(from) = WideBox::new(Box32::around(start.grown(start.magnitude() * SEARCH_ROUNDING)));
        let distance = |node: &Node, reach: f32| -> (u32, f32x8) {
            let [left, top, right, bottom]: [f32x8; 4] = node.wide_sides();
            let across: f32x8 = (left - from[2]).fast_max(from[0] - right).fast_max(f32x8::ZERO);
            let down: f32x8 = (top - from[3]).fast_max(from[1] - bottom).fast_max(f32x8::ZERO);
            let distances: f32x8 = (across * across + down * down).sqrt() * (1.0 - SEARCH_ROUNDING as f32);
            (distances.simd_le(f32x8::splat(reach)).to_bitmask() & node.lanes_for(mask), distances)
        };
        self.in_order(reach, &distance, &mut |item| visit(item))
    }

    #[inline]
    fn in_order(
        &self,
        mut limit: f64,
        measure: &impl Fn(&Node, f32) -> (u32, f32x8),
        visit: &mut impl FnMut(usize) -> f64,
    ) -> f64 {
        if let Some(root) = self.nodes.get(self.root as usize) {
            self.in_order_from(root, &mut limit, measure, visit);
        }
        limit
    }

    fn in_order_from(
        &self,
        node: &Node,
        limit: &mut f64,
        measure: &impl Fn(&Node, f32) -> (u32, f32x8),
        visit: &mut impl FnMut(usize) -> f64,
    ) {
        // Rounding to nearest keeps order, so no key that is within the true limit is lost.
        let (mut lanes, keys): (u32, f32x8) = measure(node, *limit as f32);
        let keys: [f32; WIDTH] = keys.to_array();
        while lanes != 0 {
            // Keys are not negative, so their bits order as they do, and the low bits can carry the lane.
            let tagged = |lane: usize| -> u32 { (keys[lane].to_bits() & 0x7fff_fff8) | lane as u32 };
            let lane: usize = each_lane(lanes).fold(u32::MAX, |least, lane| least.min(tagged(lane))) as usize % WIDTH;
            if f32::from_bits(tagged(lane) & !7) > *limit as f32 {
                return;
            }
            lanes &= !(1 << lane);
            let child: usize = node.children[lane] as usize;
            if node.is_leaf {
                *limit = visit(child);
            } else {
                self.in_order_from(&self.nodes[child], limit, measure, visit);
            }
        }
    }
}
