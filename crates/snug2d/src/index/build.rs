//! Building a tree in one go, by halving. Medians suit any spread of boxes, clusters and outliers included.

use super::tree::{Child, NONE, WIDTH};
use super::{Box32, Label, Tree};

impl Tree {
    /// A tree of `boxes` that stay where they are, named by their positions in the list.
    pub fn of(boxes: impl Iterator<Item = Box32>) -> Self {
        Self::with_labels(boxes.map(|bounds| (bounds, Label { layers: u32::MAX, name: 0 })), 0.0)
    }

    /// See the field `slack`.
    pub fn with_labels(items: impl Iterator<Item = (Box32, Label)>, slack: f32) -> Self {
        let items = items.zip(0..).map(|((bounds, label), number)| Child { bounds, number, label });
        Self::of_items(&mut items.collect::<Vec<Child>>(), slack)
    }

    fn of_items(items: &mut [Child], slack: f32) -> Self {
        let mut tree = Self { slack, seats: vec![NONE; items.len()], ..Self::default() };
        if !items.is_empty() {
            let mut per_child = 1;
            while per_child * WIDTH < items.len() {
                per_child *= WIDTH;
            }
            tree.nodes.reserve_exact(items.len() / (WIDTH - 1) + per_child.ilog2() as usize / 3 + 1);
            tree.root = tree.build_node(items, per_child) as u32;
        }
        tree
    }

    fn build_node(&mut self, items: &mut [Child], per_child: usize) -> usize {
        let node = self.new_node(per_child == 1);
        self.fill(node, items, per_child);
        node
    }

    fn fill(&mut self, node: usize, items: &mut [Child], per_child: usize) {
        if per_child == 1 {
            items.iter().for_each(|&item| self.append(node, item));
        } else if items.len() <= per_child {
            let child = self.build_node(items, per_child / WIDTH);
            self.append(node, self.as_child(child));
        } else {
            let axis = widest_axis(items);
            let middle = items.len().div_ceil(per_child) / 2 * per_child;
            items.select_nth_unstable_by(middle, |a, b| {
                a.bounds.twice_center(axis).total_cmp(&b.bounds.twice_center(axis))
            });
            let (first, second) = items.split_at_mut(middle);
            self.fill(node, first, per_child);
            self.fill(node, second, per_child);
        }
    }
}

/// The axis along which the centres are most spread.
pub(super) fn widest_axis(items: &[Child]) -> usize {
    let centers = items.iter().fold(Box32::EMPTY, |centers, Child { bounds, .. }| {
        let center = [bounds.twice_center(0), bounds.twice_center(1)];
        centers.union(Box32 { min: center, max: center })
    });
    usize::from(centers.extent(1) > centers.extent(0))
}
