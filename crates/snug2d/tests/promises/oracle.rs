//! Brute force on convex lumps. It shares no code and no method with the library.

use snug2d::{Cell, DVec2};

/// All within `radius` of the hull of `points`, which go round it in either direction.
#[derive(Clone, Debug)]
pub struct Lump {
    pub points: Vec<DVec2>,
    pub radius: f64,
    pub cell: Option<Cell>,
}

impl Lump {
    pub fn new(points: impl Into<Vec<DVec2>>, radius: f64) -> Self {
        Self { points: points.into(), radius, cell: None }
    }

    pub fn placed(&self, at: DVec2, angle: f64) -> Self {
        let turn = DVec2::from_angle(angle);
        Self { points: self.points.iter().map(|&point| at + turn.rotate(point)).collect(), ..*self }
    }

    pub fn is_thin(&self) -> bool {
        self.points.len() < 3 && self.radius == 0.0
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        (0..self.points.len()).map(|i| (self.points[i], self.points[(i + 1) % self.points.len()]))
    }

    fn span(&self, axis: DVec2) -> (f64, f64) {
        let along = self.points.iter().map(|point| axis.dot(*point));
        along.fold((f64::MAX, f64::MIN), |(low, high), next| (low.min(next), high.max(next)))
    }

    /// The gap along `axis` to `other`, while this moves by `by`.
    fn gap_along(&self, axis: DVec2, by: DVec2, other: &Self) -> f64 {
        let ((low, high), (their_low, their_high), travel) = (self.span(axis), other.span(axis), axis.dot(by));
        (low + travel.min(0.0) - their_high).max(their_low - high - travel.max(0.0)) - self.radius - other.radius
    }

    /// The greatest gap along the edges' normals and the line of travel. It is the depth, if the cores meet.
    fn widest_gap(&self, by: DVec2, other: &Self) -> f64 {
        let edges = self.edges().chain(other.edges()).map(|(a, b)| b - a).chain([by, DVec2::X]);
        let axes = edges.filter_map(DVec2::try_normalize).map(DVec2::perp);
        axes.map(|axis| self.gap_along(axis, by, other)).fold(f64::MIN, f64::max)
    }

    /// The distance, or less than zero by the depth.
    pub fn gap(&self, other: &Self) -> f64 {
        let (widest, radii) = (self.widest_gap(DVec2::ZERO, other), self.radius + other.radius);
        if widest + radii < -1e-9 {
            return widest;
        }
        let one_way = |a: &Self, b: &Self| {
            let distances = a.points.iter().flat_map(|&point| b.edges().map(move |edge| to_segment(point, edge)));
            distances.fold(f64::MAX, f64::min)
        };
        one_way(self, other).min(one_way(other, self)) - radii
    }

    /// How deep this gets in `other` while it moves by `by`, if that is more than `ignored`.
    pub fn plunge(&self, by: DVec2, other: &Self, ignored: f64) -> Option<f64> {
        if [DVec2::X, DVec2::Y].iter().any(|&axis| self.gap_along(axis, by, other) > 0.0) {
            return None;
        }
        let swept = -self.widest_gap(by, other);
        // A point is never deep in a segment, so there the depth is that of the whole path.
        if self.is_thin() && other.is_thin() {
            return (swept > ignored.min(1e-8)).then_some(swept);
        } else if swept <= ignored {
            return None;
        }
        // The gap between convex shapes is a convex function of time.
        let gap_at = |time| self.placed(by * time, 0.0).gap(other);
        let (mut low, mut high) = (0.0, 1.0);
        while (high - low) * by.length() > 1e-7 {
            let (early, late) = (low + (high - low) * 0.45, high - (high - low) * 0.45);
            (low, high) = if gap_at(early) < gap_at(late) { (low, late) } else { (early, high) };
        }
        Some(-gap_at(low)).filter(|&depth| depth > ignored)
    }
}

fn to_segment(point: DVec2, (a, b): (DVec2, DVec2)) -> f64 {
    let share = if a == b { 0.0 } else { ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0) };
    (point - a - (b - a) * share).length()
}

pub fn place(lumps: &[Lump], at: DVec2, angle: f64) -> Vec<Lump> {
    lumps.iter().map(|lump| lump.placed(at, angle)).collect()
}

/// The least gap of any two lumps. Infinite if there are none.
pub fn gap(a: &[Lump], b: &[Lump]) -> f64 {
    a.iter().flat_map(|a| b.iter().map(|b| a.gap(b))).fold(f64::INFINITY, f64::min)
}

pub fn gap_to_point(point: DVec2, lumps: &[Lump]) -> f64 {
    gap(&[Lump::new([point], 0.0)], lumps)
}

/// Whether `a`, moving by `by`, gets deeper in `b` than `give` and `slack` allow. A thin lump has no give.
pub fn plunges(a: &[Lump], by: DVec2, b: &[Lump], give: f64, slack: f64) -> bool {
    a.iter().any(|a| b.iter().any(|b| a.plunge(by, b, if a.is_thin() { slack } else { give + slack }).is_some()))
}

/// By the even-odd rule.
pub fn encloses(outline: &[DVec2], point: DVec2) -> bool {
    let edges = (0..outline.len()).map(|i| (outline[i] - point, outline[(i + 1) % outline.len()] - point));
    edges.filter(|(a, b)| (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(*b) > 0.0) == (b.y > a.y)).count() % 2 == 1
}
