//! Searching a tree nearest first: along a track, or outwards from a point. Items with no layer of the mask may be
//! skipped.

use glam::DVec2;
use wide::{f32x4, f32x8};

use super::search::WideBox;
use super::tree::{Node, WIDTH};
use super::{Box32, Tree};
use crate::geometry::{Bounds, Track, min};

/// Covers the rounding of a search in `f32`, as a share of the coordinates' size.
const SEARCH_ROUNDING: f64 = 1e-6;
/// The low bits of a key, which carry its lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;

trait Measure {
    /// How far off each lane of a node is, and a mask of those that will never be reached.
    fn keys(&self, node: &Node) -> (f32x8, f32x8);
}

/// A track on one axis.
struct Course {
    /// The side of a box that it comes to first.
    front: usize,
    head: f32x8,
    tail: f32x8,
    pace: f32x8,
}

struct Heading([Course; 2]);

impl Heading {
    #[inline(always)]
    fn new(track: &Track) -> Self {
        let signs: DVec2 = DVec2::ONE.copysign(track.by);
        let lead: DVec2 = signs * (track.half + (track.magnitude() + 1.0) * SEARCH_ROUNDING);
        let (head, tail, pace): (DVec2, DVec2, DVec2) =
            (track.from + lead, track.from - lead, signs / (track.by.abs() + 1e-25));
        let course = |axis: usize| -> Course {
            let wide = |vector: DVec2| -> f32x8 { f32x8::splat(vector[axis] as f32) };
            Course {
                front: axis + 2 * usize::from(signs[axis] < 0.0),
                head: wide(head),
                tail: wide(tail),
                pace: wide(pace),
            }
        };
        Self([course(0), course(1)])
    }
}

impl Measure for Heading {
    #[inline(always)]
    fn keys(&self, node: &Node) -> (f32x8, f32x8) {
        let times = |&Course { front, head, tail, pace }: &Course| -> (f32x8, f32x8) {
            (
                (f32x8::from(node.sides[front % 4]) - head) * pace,
                (f32x8::from(node.sides[(front % 4) ^ 2]) - tail) * pace,
            )
        };
        let (across, down): ((f32x8, f32x8), (f32x8, f32x8)) = (times(&self.0[0]), times(&self.0[1]));
        let enters: f32x8 = across.0.fast_max(down.0).fast_max(f32x8::ZERO);
        (enters, across.1.fast_min(down.1).simd_lt(enters))
    }
}

impl Measure for WideBox {
    #[inline(always)]
    fn keys(&self, node: &Node) -> (f32x8, f32x8) {
        let [left, top, right, bottom]: [f32x8; 4] = node.wide_sides();
        let across: f32x8 = (left - self.0[2]).fast_max(self.0[0] - right).fast_max(f32x8::ZERO);
        let down: f32x8 = (top - self.0[3]).fast_max(self.0[1] - bottom).fast_max(f32x8::ZERO);
        ((across * across + down * down).sqrt() * (1.0 - SEARCH_ROUNDING as f32), right.simd_lt(left))
    }
}

struct Search<'a, M> {
    measure: M,
    nodes: &'a [Node],
    mask: u32,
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
    f32::from_bits((min(limit, 1e30) as f32 + AT_ONCE).to_bits() | LANE_BITS)
}

impl<M: Measure> Search<'_, M> {
    /// Choosing the next lane takes no branch: which one it is, is as good as random.
    fn below(&mut self, node: &Node) {
        if node.layers & self.mask == 0 {
            return;
        }
        let bits = |bits: u32| -> f32x8 { f32x8::splat(f32::from_bits(bits)) };
        let lane = f32::from_bits;
        let lanes: f32x8 = [lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)].into();
        let (keys, missed): (f32x8, f32x8) = self.measure.keys(node);
        let keys: f32x8 = keys.fast_min(bits(NEVER)).fast_max((missed & bits(NEVER)) | f32x8::splat(AT_ONCE));
        let mut keys: f32x8 = (keys & bits(!LANE_BITS)) | lanes;
        loop {
            let least: f32 = least_of(keys);
            if least > self.bound {
                return;
            }
            keys = keys.fast_max(keys.simd_eq(f32x8::splat(least)) & bits(NEVER));
            let child: usize = node.children[(least.to_bits() & LANE_BITS) as usize] as usize;
            if node.is_leaf {
                self.limit = (self.visit)(child);
                self.bound = bound_for(self.limit);
            } else {
                self.below(&self.nodes[child]);
            }
        }
    }
}

#[inline(always)]
fn least_of(keys: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h]: [f32; WIDTH] = keys.to_array();
    let four: f32x4 = f32x4::from([a, b, c, d]).fast_min([e, f, g, h].into());
    let [a, b, c, d]: [f32; 4] = four.to_array();
    let [first, second, ..]: [f32; 4] = four.fast_min([c, d, a, b].into()).to_array();
    if first < second { first } else { second }
}

impl Tree {
    #[inline(always)]
    fn in_order(&self, measure: impl Measure, limit: f64, mask: u32, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        let Some(root) = self.nodes.get(self.root as usize) else { return limit };
        let mut search: Search<'_, _> =
            Search { measure, nodes: &self.nodes, mask, limit, bound: bound_for(limit), visit };
        search.below(root);
        search.limit
    }

    /// Visits the items that `track` meets by the time `until`, roughly in order. Each visit returns the new `until`;
    /// a negative one ends the search.
    #[inline(always)]
    pub fn along(&self, track: &Track, until: f64, mask: u32, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        if self.seats.len() == 1 {
            return if until < 0.0 { until } else { visit(0) };
        }
        self.in_order(Heading::new(track), until, mask, visit)
    }

    /// Visits the items within `reach` of `point`, roughly nearest first. Each visit returns the new `reach`.
    pub fn outwards(&self, point: DVec2, reach: f64, mask: u32, visit: &mut dyn FnMut(usize) -> f64) -> f64 {
        let start: Bounds = Bounds::at(point);
        self.in_order(WideBox::new(Box32::around(start.grown(start.magnitude() * SEARCH_ROUNDING))), reach, mask, visit)
    }
}
