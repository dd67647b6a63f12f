//! The parts of a Rapier world that its queries need.

use parry2d::math::IVector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::DefaultQueryDispatcher;
use rapier2d::prelude::{ColliderBuilder, ColliderSet, QueryFilter, QueryPipeline, RigidBodySet};
use snug2d::DVec2;

use crate::scene::{CELL, Level, Posed, metres};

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
}

impl RapierWorld {
    pub fn new(level: &Level, cells: Cells) -> Self {
        let collider = |solid: &Posed| {
            let (pose, shape) = solid.to_parry();
            ColliderBuilder::new(shape).position(pose)
        };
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
        let leaves = colliders.iter().map(|(id, collider)| (id.into_raw_parts().0 as usize, collider.compute_aabb()));
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, leaves), colliders, bodies: RigidBodySet::new() }
    }

    pub(super) fn queries(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        }
    }
}
