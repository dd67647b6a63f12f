//! Parry's functions on any two shapes.

use std::hint::black_box;

use parry2d::math::Pose;
use parry2d::query::{self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry2d::shape::SharedShape;

use crate::scene::METRES_PER_PIXEL;

type ParryShape = (Pose, SharedShape);
pub type Manifold = ContactManifold<(), ()>;

fn depth(distance: f32) -> Option<f64> {
    (distance <= 0.0).then(|| f64::from(-distance) / METRES_PER_PIXEL)
}

#[inline]
pub fn intersects((pose_a, a): &ParryShape, (pose_b, b): &ParryShape) -> bool {
    query::intersection_test(pose_a, &**a, pose_b, &**b).unwrap().intersecting
}

/// The depth in pixels, from a contact of one point.
#[inline]
pub fn contact((pose_a, a): &ParryShape, (pose_b, b): &ParryShape) -> Option<f64> {
    depth(black_box(&query::contact(pose_a, &**a, pose_b, &**b, 0.0).unwrap()).as_ref()?.dist)
}

/// The depth in pixels, from a contact of up to two points, written into `manifold` to reuse its memory.
#[inline]
pub fn manifold((pose_a, a): &ParryShape, (pose_b, b): &ParryShape, manifold: &mut Manifold) -> Option<f64> {
    manifold.clear();
    let pose = pose_a.inv_mul(pose_b);
    DefaultQueryDispatcher.contact_manifold_convex_convex(&pose, &**a, &**b, None, None, 0.0, manifold).unwrap();
    depth(black_box(&*manifold).points.iter().map(|point| point.dist).fold(f32::MAX, f32::min))
}
