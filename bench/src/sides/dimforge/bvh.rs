//! Parry's tree: update the leaves, keep the tree in shape, refit.

use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};

use crate::sides::plain_body::Extent;
use crate::sides::tree_space::Tree;

/// Optimised a little in every frame, as Rapier does it.
pub type OptimisedTree = ParryTree<false>;
/// Rebuilt once in `REBUILD_PERIOD` frames, which is faster on average and has a worse worst frame.
pub type RebuiltTree = ParryTree<true>;

const REBUILD_PERIOD: usize = 16;

pub struct ParryTree<const REBUILDS: bool> {
    tree: Bvh,
    workspace: BvhWorkspace,
    margin: f32,
    frames: usize,
}

fn aabb(Extent { min, max }: Extent) -> Aabb {
    Aabb::new(Vector::new(min.x, min.y), Vector::new(max.x, max.y))
}

impl<const REBUILDS: bool> Tree for ParryTree<REBUILDS> {
    fn build(leaves: impl ExactSizeIterator<Item = Extent>, margin: f32) -> Self {
        let leaves = leaves.map(|extent| aabb(extent).loosened(margin)).enumerate();
        Self {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, leaves),
            workspace: Default::default(),
            margin,
            frames: 0,
        }
    }

    fn update(&mut self, leaf: u32, extent: Extent) -> bool {
        self.tree.insert_or_update_partially(aabb(extent), leaf, self.margin) != BvhLeafUpdateStatus::Unchanged
    }

    fn settle(&mut self) {
        self.frames += 1;
        if !REBUILDS {
            self.tree.optimize_incremental(&mut self.workspace);
        } else if self.frames.is_multiple_of(REBUILD_PERIOD) {
            self.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        }
        self.tree.refit(&mut self.workspace);
    }

    fn reinsert(&mut self, leaf: u32, extent: Extent) -> bool {
        let status = self.tree.reinsert_or_update_with_change_detection(aabb(extent), leaf, self.margin);
        status != BvhLeafUpdateStatus::Unchanged
    }

    fn replace(&mut self, leaf: u32, extent: Extent) {
        self.tree.remove(leaf);
        self.tree.insert(aabb(extent).loosened(self.margin), leaf);
    }

    fn extent(&self, leaf: u32) -> Extent {
        let node = self.tree.leaf_node(leaf).expect("the leaf is in the tree");
        Extent { min: node.mins().to_array().into(), max: node.maxs().to_array().into() }
    }

    fn query(&self, extent: Extent, visit: impl FnMut(u32)) {
        self.tree.intersect_aabb(&aabb(extent)).for_each(visit);
    }

    fn changed_pairs(&mut self, changed: &[bool], mut visit: impl FnMut(u32, u32)) {
        // Without a margin, and in the first frame, every leaf has changed but the tree has marked none.
        if self.margin == 0.0 || self.frames == 1 {
            self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut visit);
        } else {
            self.tree.traverse_bvtt_single_tree::<true>(&mut self.workspace, &mut |a, b| {
                if changed[a as usize] | changed[b as usize] {
                    visit(a, b);
                }
            });
        }
    }
}
