//! The parts of a Rapier world that its queries need.

use parry2d::math::IVector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::DefaultQueryDispatcher;
use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, ColliderSet, Group, InteractionGroups, QueryFilter, QueryPipeline, RigidBodySet,
};
use snug2d::DVec2;

use crate::scene::{CELL, Level, Plank, Posed, metres};

/// How a grid's full cells are given to Rapier.
#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    Merged,
    Voxels,
}

pub struct RapierWorld {
    bodies: RigidBodySet,
    colliders: ColliderSet,
    /// Built in one go, which gives a better tree than the broad phase's insertions.
    tree: Bvh,
    has_planks: bool,
    lift: Option<ColliderHandle>,
}

impl RapierWorld {
    pub fn new(level: &Level, cells: Cells) -> Self {
        let with_bit = |solid: &Posed, bit| {
            let (pose, shape) = solid.to_parry();
            let groups = InteractionGroups::all().with_memberships(Group::from_bits_retain(bit));
            ColliderBuilder::new(shape).position(pose).collision_groups(groups)
        };
        let collider = |solid: &Posed| with_bit(solid, Plank::SOLID_BIT);
        let solids: Vec<ColliderBuilder> = match &level.grid {
            Some(grid) if cells == Cells::Voxels => {
                let all = (0..grid.side).flat_map(|row| (0..grid.side).map(move |column| (column, row)));
                let full = all.filter(|&(column, row)| grid.is_full(column, row));
                let voxels = Vec::from_iter(full.map(|(column, row)| IVector::new(column as i32, row as i32)));
                let voxels = ColliderBuilder::voxels(metres(DVec2::splat(CELL)), &voxels);
                grid.shaped_cells().iter().map(collider).chain([voxels]).collect()
            }
            _ => level.solids.iter().map(collider).collect(),
        };
        let mut colliders = ColliderSet::with_capacity(solids.len());
        solids.into_iter().for_each(|solid| _ = colliders.insert(solid));
        level.planks.iter().for_each(|plank| _ = colliders.insert(with_bit(&plank.top_edge(), Plank::bit(plank.row))));
        let lift = level.lift.map(|lift| colliders.insert(collider(&lift.after(0))));
        let leaves = colliders.iter().map(|(id, collider)| (id.into_raw_parts().0 as usize, collider.compute_aabb()));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        Self { tree, colliders, bodies: RigidBodySet::new(), has_planks: !level.planks.is_empty(), lift }
    }

    pub(super) fn place_lift(&mut self, to: DVec2) {
        let id = self.lift.expect("the level has a lift");
        self.colliders[id].set_translation(metres(to));
        self.tree.insert(self.colliders[id].compute_aabb(), id.into_raw_parts().0);
    }

    /// `mask` picks the planks.
    #[inline]
    pub(super) fn queries(&self, mask: u32) -> QueryPipeline<'_> {
        let groups = self.has_planks.then(|| InteractionGroups::all().with_filter(Group::from_bits_retain(mask)));
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter { groups, ..QueryFilter::default() },
        }
    }
}
