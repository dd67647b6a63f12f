//! Parry's functions on any two shapes.

use std::hint::black_box;

use parry2d::math::{Pose, Vector};
use parry2d::query::{self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry2d::shape::SharedShape;

use super::widen;
use crate::scene::METRES_PER_PIXEL;
use crate::sides::Meeting;

type ParryShape = (Pose, SharedShape);
pub type Manifold = ContactManifold<(), ()>;

#[inline]
fn meeting(distance: f32, normal: Vector) -> Option<Meeting> {
    (distance <= 0.0).then(|| Meeting { depth: f64::from(-distance) / METRES_PER_PIXEL, normal: widen(normal) })
}

#[inline]
pub fn intersects((pose_a, a): &ParryShape, (pose_b, b): &ParryShape) -> bool {
    query::intersection_test(pose_a, &**a, pose_b, &**b).unwrap().intersecting
}

/// A contact of one point.
#[inline]
pub fn contact((pose_a, a): &ParryShape, (pose_b, b): &ParryShape) -> Option<Meeting> {
    let contact = query::contact(pose_a, &**a, pose_b, &**b, 0.0).unwrap();
    black_box(&contact).as_ref().and_then(|contact| meeting(contact.dist, contact.normal2))
}

/// A contact of up to two points, written into `manifold` to reuse its memory.
#[inline]
pub fn manifold((pose_a, a): &ParryShape, (pose_b, b): &ParryShape, manifold: &mut Manifold) -> Option<Meeting> {
    manifold.clear();
    let pose = pose_a.inv_mul(pose_b);
    DefaultQueryDispatcher.contact_manifold_convex_convex(&pose, &**a, &**b, None, None, 0.0, manifold).unwrap();
    let distance = black_box(&*manifold).points.iter().map(|point| point.dist).fold(f32::MAX, f32::min);
    meeting(distance, pose_b.rotation * manifold.local_n2)
}
