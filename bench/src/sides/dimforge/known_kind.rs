//! Parry's yes-or-no functions for a caller who knows the kind of both shapes.

use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::{Pose, Vector};
use parry2d::query::details;
use parry2d::shape::{Ball, Cuboid, Segment, Shape};
use parry2d::utils::segments_intersection2d;

use crate::scene::Posed;

pub fn typed<S: Shape + Copy>(posed: &Posed) -> (Pose, S) {
    let (pose, shape) = posed.to_parry();
    (pose, *shape.as_shape().expect("pairs are of one kind"))
}

pub fn bounds(posed: &Posed) -> Aabb {
    let (pose, shape) = posed.to_parry();
    shape.compute_aabb(&pose)
}

pub fn ends(posed: &Posed) -> [Vector; 2] {
    let (pose, segment) = typed::<Segment>(posed);
    [pose * segment.a, pose * segment.b]
}

#[inline]
pub fn circles((pose_a, a): &(Pose, Ball), (pose_b, b): &(Pose, Ball)) -> bool {
    details::intersection_test_ball_ball(pose_b.translation - pose_a.translation, a, b)
}

#[inline]
pub fn boxes(a: &Aabb, b: &Aabb) -> bool {
    a.intersects(b)
}

#[inline]
pub fn segments(&[a, b]: &[Vector; 2], &[c, d]: &[Vector; 2]) -> bool {
    segments_intersection2d(a, b, c, d, f32::EPSILON).is_some()
}

#[inline]
pub fn turned_boxes((pose_a, a): &(Pose, Cuboid), (pose_b, b): &(Pose, Cuboid)) -> bool {
    details::intersection_test_cuboid_cuboid(&pose_a.inv_mul(pose_b), a, b)
}
