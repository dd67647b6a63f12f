//! Searching a tree: in a box, along a track, and outwards from a point.

use std::ops::ControlFlow;

use glam::DVec2;
use wide::f32x8;

use super::tree::{Node, WIDTH};
use super::{Box32, Tree};
use crate::geometry::{Bounds, Track};
use crate::pool::{List, listed};

listed!([u32; 2]);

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
        Self([bounds.min[0], bounds.min[1], bounds.max[0], bounds.max[1]].map(f32x8::splat))
    }

    #[inline]
    pub fn meets(&self, sides: [[f32; WIDTH]; 4]) -> u32 {
        let [left, top, right, bottom]: [f32x8; 4] = sides.map(f32x8::from);
        (left.simd_le(self.0[2]) & top.simd_le(self.0[3]) & self.0[0].simd_le(right) & self.0[1].simd_le(bottom))
            .to_bitmask()
    }
}

impl Tree {
    /// Visits the items whose boxes meet `bounds`.
    #[inline]
    pub fn within(&self, bounds: Box32, visit: impl FnMut(usize) -> ControlFlow<()>) -> ControlFlow<()> {
        self.within_layers(bounds, u32::MAX, visit)
    }

    /// The same, but it may skip items that have no layer of `mask`. So may the searches below.
    #[inline]
    pub fn within_layers(
        &self,
        bounds: Box32,
        mask: u32,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.nodes.get(self.root as usize) {
            // Often a level is one tile map.
            Some(root) if self.seats.len() == 1 && root.lane(0).meets(bounds) => visit(0),
            Some(_) if self.seats.len() == 1 => ControlFlow::Continue(()),
            Some(root) => self.within_node(root, &WideBox::new(bounds), mask, &mut visit),
            None => ControlFlow::Continue(()),
        }
    }

    fn within_node<'a>(
        &'a self,
        mut node: &'a Node,
        bounds: &WideBox,
        mask: u32,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        loop {
            let lanes: u32 = bounds.meets(node.sides) & node.lanes_for(mask);
            if node.is_leaf {
                return each_lane(lanes).try_for_each(|lane| visit(node.children[lane] as usize));
            }
            let mut lanes = each_lane(lanes);
            let Some(first) = lanes.next() else { return ControlFlow::Continue(()) };
            lanes.try_for_each(|lane| {
                self.within_node(&self.nodes[node.children[lane] as usize], bounds, mask, visit)
            })?;
            node = &self.nodes[node.children[first] as usize];
        }
    }

    /// Appends `[probe, item]` for each of many probes, each a box and a mask, and the items that it meets.
    ///
    /// It goes one level at a time, so that no test waits for the one before, and the waits for memory overlap.
    pub fn within_each(&self, probes: &[(Box32, u32)], found: &mut Vec<[u32; 2]>) {
        let (mut level, mut below): (List<[u32; 2]>, List<[u32; 2]>) = (List::new(), List::new());
        level
            .items
            .extend((0..if self.nodes.is_empty() { 0 } else { probes.len() as u32 }).map(|probe| [probe, self.root]));
        while let Some(&[_, first]) = level.first() {
            let mut count: usize = 0;
            for &[probe, node] in level.iter() {
                let ((bounds, mask), node): ((Box32, u32), &Node) =
                    (probes[probe as usize], &self.nodes[node as usize]);
                let mut lanes: u32 = WideBox::new(bounds).meets(node.sides) & node.lanes_for(mask);
                if below.len() < count + WIDTH + 2 {
                    below.items.resize(count + 128, [0; 2]);
                }
                // Two at a time, whether or not there are two, seldom needs a second round.
                loop {
                    for _ in 0..2 {
                        below[count] = [probe, node.children[(lanes | 256).trailing_zeros() as usize % WIDTH]];
                        (count, lanes) = (count + usize::from(lanes != 0), lanes & lanes.wrapping_sub(1));
                    }
                    if lanes == 0 {
                        break;
                    }
                }
            }
            below.items.truncate(count);
            if self.nodes[first as usize].is_leaf {
                return found.extend_from_slice(&below);
            }
            std::mem::swap(&mut level, &mut below);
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
            let [left, top, right, bottom]: [f32x8; 4] = node.sides.map(f32x8::from);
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
