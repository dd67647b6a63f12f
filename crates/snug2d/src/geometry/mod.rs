//! Vectors, bounds, exact signs, and the one set of tolerances and limits.

mod bounds;
pub(crate) mod check;
pub(crate) mod exact;
mod normal;
mod pose;
pub(crate) mod tolerance;
mod track;
mod vector;

pub use bounds::Bounds;
use glam::DVec2;
pub(crate) use normal::{HALF_TURN, Normal, SPIKE, is_convex};
pub(crate) use pose::Pose;
pub(crate) use track::Track;
pub use vector::{IntoVec2, ToF32};
use wide::f64x2;

/// A cell of a tile map: its column and its row.
pub type Cell = [i32; 2];

/// `f64::min` may return either zero, depending on the processor; a comparison may not.
#[inline]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}

/// For arithmetic on both axes at once, where the compiler would not see to that.
#[inline(always)]
pub(crate) fn wide(vector: DVec2) -> f64x2 {
    vector.to_array().into()
}

/// `a == b`, with one branch in place of four.
#[inline(always)]
pub(crate) fn same(a: DVec2, b: DVec2) -> bool {
    wide(a).simd_eq(wide(b)).all()
}

/// On each axis, `then` if `a < b` and else `otherwise`. It takes no branch, for choices that are as good as random.
#[inline(always)]
pub(crate) fn where_less(a: DVec2, b: DVec2, then: DVec2, otherwise: DVec2) -> DVec2 {
    wide(a).simd_lt(wide(b)).bitselect(wide(then), wide(otherwise)).to_array().into()
}

/// Rounds down without the call that plain x86-64 needs for `floor`, or the checks of a cast. Saturates.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    let value = clamp(value, i32::MIN.into(), i32::MAX.into());
    let nearest = whole(value) as i32;
    nearest - i32::from(f64::from(nearest) > value)
}

/// Adding this leaves no room for a fraction, and the whole number in the low bits.
pub(crate) const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The nearest whole number to one below 2^51, at a fraction of the cost of a cast.
#[inline]
pub(crate) fn whole(value: f64) -> i64 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// The same number as `whole` gives.
#[inline]
pub(crate) fn nearest_whole(value: f64) -> f64 {
    (value + ROUNDER) - ROUNDER
}

/// The processor's square root is exact everywhere, so this needs no `libm`.
#[inline]
pub(crate) fn length(vector: DVec2) -> f64 {
    vector.length_squared().sqrt()
}

/// Divides, since a product with the reciprocal would leave an axis a hair short of unit length.
#[inline]
pub(crate) fn unit(vector: DVec2) -> DVec2 {
    vector / length(vector)
}

/// The outward normal of an edge of a ring that turns from +x towards +y.
#[inline]
pub(crate) fn outward(edge: DVec2) -> DVec2 {
    unit(DVec2::new(edge.y, 0.0 - edge.x))
}

/// What is left of `vector` along a surface.
#[inline]
pub(crate) fn along_surface(vector: DVec2, normal: DVec2) -> DVec2 {
    let tangent = normal.perp();
    tangent * tangent.dot(vector)
}

#[inline]
pub(crate) fn magnitude(vector: DVec2) -> f64 {
    max(vector.x.abs(), vector.y.abs())
}

/// The rounding allowance at a place.
#[inline]
pub(crate) fn noise_at(place: DVec2) -> f64 {
    tolerance::noise(magnitude(place))
}

/// How far from `a` to `b`, from 0 to 1, the point nearest to `point` lies.
#[inline]
pub(crate) fn nearest_share(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let span = (b - a).length_squared();
    if span > 0.0 { clamp((point - a).dot(b - a) / span, 0.0, 1.0) } else { 0.0 }
}

/// The edges of a closed ring, the closing one first.
#[inline]
pub(crate) fn ring_edges(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let mut last = points.last().copied().unwrap_or_default();
    points.iter().map(move |&point| (std::mem::replace(&mut last, point), point))
}
