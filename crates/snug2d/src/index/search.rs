//! Searching a tree for what lies in a box.

use std::ops::ControlFlow;

use wide::f32x8;

use super::tree::{Node, WIDTH};
use super::{Box32, Leaf, Tree};

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as usize % 64;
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
pub(super) struct WideBox(pub [f32x8; 4]);

impl WideBox {
    #[inline]
    pub fn new(bounds: Box32) -> Self {
        let Box32 { min: [left, top], max: [right, bottom] } = bounds;
        Self([f32x8::splat(left), f32x8::splat(top), f32x8::splat(right), f32x8::splat(bottom)])
    }

    #[inline(always)]
    pub fn meets(&self, node: &Node) -> u32 {
        let [left, top, right, bottom] = node.wide_sides();
        (left.simd_le(self.0[2]) & top.simd_le(self.0[3]) & self.0[0].simd_le(right) & self.0[1].simd_le(bottom))
            .to_bitmask()
    }
}

struct Search<'a, 'v> {
    nodes: &'a [Node],
    bounds: WideBox,
    mask: Option<u32>,
    visit: &'v mut dyn FnMut(Leaf<'a>) -> ControlFlow<()>,
}

impl<'a> Search<'a, '_> {
    fn below(&mut self, mut node: &'a Node) -> ControlFlow<()> {
        while self.mask.is_none_or(|mask| node.layers & mask != 0) {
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
        self.leaves_within(bounds, None, &mut |leaf| visit(leaf.item() as usize))
    }

    /// The same, but it may skip items that have no layer of a `mask`.
    #[inline(always)]
    pub fn leaves_within<'a>(
        &'a self,
        bounds: Box32,
        mask: Option<u32>,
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
}
