//! Box2D's dynamic tree, driven as its solver drives it: enlarge the leaves that moved, then rebuild above them.

use std::ffi::c_void;

use boxdd_sys::ffi::*;

use crate::sides::plain_body::Extent;
use crate::sides::tree_space::Tree;

pub struct DynamicTree {
    tree: b2DynamicTree,
    /// Each leaf's proxy, and its extent with the margin.
    leaves: Vec<(i32, Extent)>,
    margin: f32,
}

fn aabb(Extent { min, max }: Extent) -> b2AABB {
    b2AABB { lowerBound: b2Vec2 { x: min.x, y: min.y }, upperBound: b2Vec2 { x: max.x, y: max.y } }
}

impl DynamicTree {
    fn padded(&self, extent: Extent) -> Extent {
        Extent { min: extent.min - self.margin, max: extent.max + self.margin }
    }

    fn insert(&mut self, leaf: u32, extent: Extent) -> (i32, Extent) {
        let padded = self.padded(extent);
        (unsafe { b2DynamicTree_CreateProxy(&mut self.tree, aabb(padded), 1, leaf.into()) }, padded)
    }

    /// If the leaf has left its margin, gives it a new one and tells the tree through `apply`.
    fn renew(
        &mut self,
        leaf: u32,
        extent: Extent,
        apply: unsafe extern "C" fn(*mut b2DynamicTree, i32, b2AABB),
    ) -> bool {
        let (proxy, old) = self.leaves[leaf as usize];
        if old.min.cmple(extent.min).all() && old.max.cmpge(extent.max).all() {
            return false;
        }
        let padded = self.padded(extent);
        self.leaves[leaf as usize].1 = padded;
        unsafe { apply(&mut self.tree, proxy, aabb(padded)) };
        true
    }
}

impl Tree for DynamicTree {
    fn build(extents: impl ExactSizeIterator<Item = Extent>, margin: f32) -> Self {
        let mut tree = Self { tree: unsafe { b2DynamicTree_Create(extents.len() as i32) }, leaves: Vec::new(), margin };
        tree.leaves = (0..).zip(extents).map(|(leaf, extent)| tree.insert(leaf, extent)).collect();
        unsafe { b2DynamicTree_Rebuild(&mut tree.tree, true) };
        tree
    }

    fn update(&mut self, leaf: u32, extent: Extent) -> bool {
        self.renew(leaf, extent, b2DynamicTree_EnlargeProxy)
    }

    fn settle(&mut self) {
        unsafe { b2DynamicTree_Rebuild(&mut self.tree, false) };
    }

    fn reinsert(&mut self, leaf: u32, extent: Extent) -> bool {
        self.renew(leaf, extent, b2DynamicTree_MoveProxy)
    }

    fn replace(&mut self, leaf: u32, extent: Extent) {
        unsafe { b2DynamicTree_DestroyProxy(&mut self.tree, self.leaves[leaf as usize].0) };
        self.leaves[leaf as usize] = self.insert(leaf, extent);
    }

    fn extent(&self, leaf: u32) -> Extent {
        self.leaves[leaf as usize].1
    }

    fn query(&self, extent: Extent, visit: impl FnMut(u32)) {
        unsafe extern "C" fn call<F: FnMut(u32)>(_proxy: i32, leaf: u64, visit: *mut c_void) -> bool {
            unsafe { (*visit.cast::<F>())(leaf as u32) };
            true
        }
        fn run<F: FnMut(u32)>(tree: &b2DynamicTree, aabb: b2AABB, mut visit: F) {
            unsafe { b2DynamicTree_QueryAll(tree, aabb, Some(call::<F>), (&raw mut visit).cast()) };
        }
        run(&self.tree, aabb(extent), visit);
    }

    fn changed_pairs(&mut self, changed: &[bool], mut visit: impl FnMut(u32, u32)) {
        for leaf in (0..changed.len() as u32).filter(|&leaf| changed[leaf as usize]) {
            self.query(self.extent(leaf), |other| {
                if other > leaf || !changed[other as usize] {
                    visit(leaf, other);
                }
            });
        }
    }
}

impl Drop for DynamicTree {
    fn drop(&mut self) {
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}
