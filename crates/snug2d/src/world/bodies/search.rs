//! Finding bodies through the trees of the two sets.

use std::ops::ControlFlow;

use glam::DVec2;

use super::{Bodies, MOBILE};
use crate::geometry::{Bounds, Track};
use crate::index::{Box32, LazyTree, Leaf, Tree};
use crate::world::entry::Entry;

/// The room round each leaf of the mobile tree: more makes moves cheaper, and searches dearer.
const MOBILE_SLACK: f32 = 0.125;

impl Bodies {
    /// Two fixed sets of the same edition have the same tree.
    pub fn fixed_edition(&self) -> u64 {
        self.shared.edition
    }

    /// The tree over the fixed or the mobile set, unless that has nothing for `mask`.
    #[inline]
    pub fn tree(&self, is_mobile: bool, mask: u32) -> Option<&Tree> {
        let lazy: &LazyTree = if is_mobile { &self.mobile_tree } else { &self.shared.fixed_tree };
        (self.shared.layers[usize::from(is_mobile)].present & mask != 0)
            .then(|| lazy.get(|| self.build_tree(is_mobile)))
    }

    #[cold]
    fn build_tree(&self, is_mobile: bool) -> Tree {
        let (count, base): (usize, u32) =
            if is_mobile { (self.mobile.len(), MOBILE) } else { (self.shared.fixed.len(), 0) };
        let entries = (0..count as u32).map(|place| self.at_home(base + place));
        Tree::with_labels(
            entries.map(|entry| (entry.index_box(), entry.label())),
            if is_mobile { MOBILE_SLACK } else { 0.0 },
        )
    }

    /// Visits the bodies of one set that are on a layer of `mask` and whose boxes meet `bounds`, as its tree has them.
    #[inline(always)]
    pub fn leaves_within(&self, is_mobile: bool, bounds: Box32, mask: u32, mut visit: impl FnMut(Leaf<'_>)) {
        let Some(tree) = self.tree(is_mobile, mask) else { return };
        let _ = tree.leaves_within(bounds, mask, &mut |leaf| {
            if leaf.label().layers & mask != 0 {
                visit(leaf);
            }
            ControlFlow::Continue(())
        });
    }

    /// Visits the bodies that are on a layer of `mask` and whose boxes meet `bounds`.
    #[inline(always)]
    pub fn within<'a>(&'a self, bounds: Bounds, mask: u32, mut visit: impl FnMut(&'a Entry)) {
        let bounds: Box32 = Box32::around(bounds);
        for is_mobile in [false, true] {
            self.leaves_within(is_mobile, bounds, mask, |leaf| visit(self.in_set(is_mobile, leaf.item())));
        }
    }

    /// The body, if a fixed one is all that has a layer of `mask`.
    #[inline]
    pub fn lone_for(&self, mask: u32) -> Option<&Entry> {
        let [fixed, mobile]: [bool; 2] =
            [self.shared.layers[0].present & mask != 0, self.shared.layers[1].present & mask != 0];
        (fixed & !mobile & (self.shared.fixed.len() == 1)).then(|| &self.shared.fixed[0])
    }

    /// As `Tree::along`.
    #[inline]
    pub fn along<'a>(&'a self, track: &Track, mut until: f64, mask: u32, mut visit: impl FnMut(&'a Entry, f64) -> f64) {
        for base in [0, MOBILE] {
            if let Some(tree) = self.tree(base != 0, mask) {
                tree.along(track, until, mask, &mut |place| {
                    let entry: &Entry = self.at_home(base + place as u32);
                    until = if entry.layer & mask != 0 { visit(entry, until) } else { until };
                    until
                });
            }
        }
    }

    /// As `Tree::outwards`.
    pub fn outwards(&self, point: DVec2, mut reach: f64, mask: u32, visit: &mut dyn FnMut(&Entry, f64) -> f64) {
        for base in [0, MOBILE] {
            if let Some(tree) = self.tree(base != 0, mask) {
                tree.outwards(point, reach, mask, &mut |place| {
                    let entry: &Entry = self.at_home(base + place as u32);
                    reach = if entry.layer & mask != 0 { visit(entry, reach) } else { reach };
                    reach
                });
            }
        }
    }
}
