use glam::{DVec2, Vec2};

use crate::geometry::{length, max, min, outward, ring_edges};

/// A disc that a convex polygon holds, and one round it with the same centre. They settle most pair tests.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Discs {
    pub center: Vec2,
    /// Minus infinity if the polygon is too slim to hold the rounded centre.
    pub inner: f32,
    pub outer: f32,
}

impl Discs {
    pub fn of(corners: &[DVec2]) -> Self {
        let center = (corners.iter().sum::<DVec2>() / corners.len() as f64).as_vec2();
        let (inner, outer) = ring_edges(corners).fold((f64::INFINITY, 0.0), |(inner, outer), (a, b)| {
            let spoke = a - center.as_dvec2();
            (min(inner, outward(b - a).dot(spoke)), max(outer, length(spoke)))
        });
        let inner = if inner > 0.0 { (inner as f32).next_down() } else { f32::NEG_INFINITY };
        Self { center, inner, outer: (outer as f32).next_up() }
    }
}
