//! Where a line of travel enters a Minkowski difference, and whether it goes deep enough to be stopped.
//!
//! The line is clipped against the half-plane of each edge (Cyrus and Beck, 1978).

use glam::DVec2;

use super::{Edge, MinkowskiDiff, Surface};
use crate::geometry::tolerance::ROUNDED_SLIDE;
use crate::geometry::{length, magnitude, max, min};

#[derive(Clone, Copy)]
pub(crate) struct CastHit {
    pub time: f64,
    /// Where it first touches.
    pub at: DVec2,
    /// The surface that stands in the way. After a graze of a lip it is not the one first touched.
    pub surface: Surface,
}

impl MinkowskiDiff<'_> {
    /// The line is blocked if, continued, it would go deeper than `give`, and deeper than it starts.
    #[inline]
    pub fn cast(&self, from: DVec2, by: DVec2, give: f64) -> Option<CastHit> {
        let parallel = -ROUNDED_SLIDE * magnitude(by);
        let (mut outside, mut stays_out) = (f64::NEG_INFINITY, false);
        for face in self.faces() {
            let (gap, rate) = (face.gap(from) - self.radius, face.normal.dot(by));
            let allowed = if rate >= parallel { -self.noise } else { self.noise };
            stays_out |= min(gap, gap + rate) > allowed;
            outside = max(outside, gap);
        }
        if stays_out || by == DVec2::ZERO {
            None
        } else if self.radius == 0.0 {
            self.sharp_cast(from, by, max(give, -outside) + self.noise, outside <= self.noise)
        } else {
            let start = (outside <= self.noise).then(|| self.surface_within(from, self.noise)).flatten();
            self.round_cast(from, by, give, start.as_ref())
        }
    }

    /// The edge by which the line enters the core shrunk by `inset`, if it does so ahead of `from`.
    #[inline]
    fn deep_edge(&self, from: DVec2, by: DVec2, inset: f64) -> Option<usize> {
        let (mut enters, mut leaves, mut edge) = (f64::NEG_INFINITY, f64::INFINITY, usize::MAX);
        for (index, face) in self.faces().iter().enumerate() {
            let (gap, rate) = (face.gap(from) + inset, face.normal.dot(by));
            if rate == 0.0 && gap >= 0.0 {
                return None;
            }
            let time = gap / -rate;
            let later = (rate < 0.0) & (time > enters);
            (enters, edge) = if later { (time, index) } else { (enters, edge) };
            leaves = if rate > 0.0 { min(time, leaves) } else { leaves };
        }
        (edge != usize::MAX && enters < leaves && leaves > 0.0).then_some(edge)
    }

    fn sharp_cast(&self, from: DVec2, by: DVec2, allowed: f64, touching: bool) -> Option<CastHit> {
        let edge = self.deep_edge(from, by, allowed)?;
        let (time, first) = if touching {
            (0.0, edge)
        } else {
            let arrival = |face: &Edge| {
                let rate = face.normal.dot(by);
                if rate < 0.0 { face.gap(from) / -rate } else { f64::NEG_INFINITY }
            };
            let times = self.faces().iter().map(arrival).zip(0..);
            times.fold((0.0, edge), |latest, next| if next.0 > latest.0 { next } else { latest })
        };
        if time >= 1.0 && self.edges[first].gap(from + by) >= 0.0 {
            return None;
        }
        let time = min(time, 1.0);
        let at = self.flush_if_touching(edge, self.flush_if_touching(first, from + by * time));
        Some(CastHit {
            time,
            at,
            surface: Surface { distance: 0.0, normal: self.edges[edge].normal, edge, flat: true },
        })
    }

    #[inline]
    fn flush_if_touching(&self, edge: usize, point: DVec2) -> DVec2 {
        if (self.edges[edge].gap(point) - self.radius).abs() <= self.noise { self.flush(edge, point) } else { point }
    }

    fn round_cast(&self, from: DVec2, by: DVec2, give: f64, start: Option<&Surface>) -> Option<CastHit> {
        let speed = length(by);
        let heading = by / speed;
        if start.is_some_and(|surface| surface.normal.dot(by) >= 0.0) {
            return None;
        }
        let level = self.radius - max(give, start.map_or(0.0, |surface| -surface.distance)) - self.noise;
        let (left, right) = self.edges.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(left, right), edge| {
            let side = heading.perp_dot(edge.start - from);
            (min(left, side), max(right, side))
        });
        let beside = max(left, -right);
        if beside >= level || (level <= 0.0 && self.deep_edge(from, by, -level).is_none()) {
            return None;
        }
        let mut hit = match start {
            Some(surface) => CastHit { time: 0.0, at: from, surface: *surface },
            None => match self.way_to_rim(from, heading) {
                (distance, edge, flat) if (-self.noise..speed).contains(&distance) => {
                    let time = max(distance / speed, 0.0);
                    let at = from + by * time;
                    let away = at - self.edges[edge].start;
                    let normal = if flat { self.edges[edge].normal } else { away.try_normalize().unwrap_or(-heading) };
                    CastHit { time, at, surface: Surface { distance: 0.0, normal, edge, flat } }
                }
                _ => return None,
            },
        };
        if hit.surface.flat {
            hit.at = self.flush_if_touching(hit.surface.edge, hit.at);
        }
        Some(hit)
    }

    /// How far along the line the rounded outline starts, on which edge, and whether that part is flat.
    fn way_to_rim(&self, from: DVec2, heading: DVec2) -> (f64, usize, bool) {
        for (index, ends) in self.edges.windows(2).enumerate() {
            let rim = ends[0].normal * self.radius - from;
            let rate = ends[0].normal.dot(heading);
            if (rate < 0.0)
                & (heading.perp_dot(ends[0].start + rim) >= 0.0)
                & (heading.perp_dot(ends[1].start + rim) <= 0.0)
            {
                return ((ends[0].gap(from) - self.radius) / -rate, index, true);
            }
        }
        let mut first = (f64::INFINITY, 0, false);
        for (index, edge) in self.edges.iter().enumerate() {
            let side = heading.perp_dot(edge.start - from);
            let half_chord = (self.radius - side) * (self.radius + side);
            if half_chord > 0.0 {
                let distance = heading.dot(edge.start - from) - half_chord.sqrt();
                first = if distance < first.0 { (distance, index, false) } else { first };
            }
        }
        first
    }
}
