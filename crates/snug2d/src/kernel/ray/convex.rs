//! A ray against one piece, in the piece's own coordinates. Distances are along the ray.

use glam::DVec2;

use crate::geometry::{length, max, min, nearest_share, outward, ring_edges};

pub(super) const LEFT: u8 = 1;
pub(super) const RIGHT: u8 = 2;

pub(super) struct Line {
    pub from: DVec2,
    pub heading: DVec2,
    /// Nothing further on matters.
    pub until: f64,
    pub touch: f64,
}

pub(super) enum Intersection {
    Miss,
    /// At a corner the normals of the faces to the left and right differ. `anchor` lies on both.
    Enter {
        distance: f64,
        normals: [DVec2; 2],
        anchor: DVec2,
    },
    Inside {
        normal: DVec2,
    },
    /// The piece touches the line over a stretch, and lies to these `sides` of it.
    Skim {
        stretch: [f64; 2],
        sides: u8,
        normal: DVec2,
    },
}

impl Line {
    #[inline]
    fn side(&self, point: DVec2) -> f64 {
        self.heading.perp_dot(point - self.from)
    }

    #[inline]
    fn ahead(&self, point: DVec2) -> f64 {
        self.heading.dot(point - self.from)
    }

    #[inline]
    fn crossing(&self, a: DVec2, b: DVec2) -> f64 {
        (a - self.from).perp_dot(b - a) / self.heading.perp_dot(b - a)
    }

    #[inline]
    pub fn pierce(&self, points: &[DVec2], radius: f64) -> Intersection {
        if radius > self.touch {
            return self.pierce_round(points[0], points[points.len() - 1], radius);
        }
        let (mut before, mut front, mut nearest) = (self.side(points[points.len() - 1]), usize::MAX, f64::INFINITY);
        for (index, &point) in points.iter().enumerate() {
            let side = self.side(point);
            front = std::hint::select_unpredictable((before > 0.0) & (side <= 0.0), index, front);
            (before, nearest) = (side, min(nearest, side.abs()));
        }
        if nearest <= self.touch {
            return self.pierce_at_corner(points);
        }
        let Some(&b) = points.get(front) else { return Intersection::Miss };
        let a = points[if front == 0 { points.len() } else { front } - 1];
        let distance = self.crossing(a, b);
        if distance > self.until {
            return Intersection::Miss;
        }
        self.enter(points, distance, [outward(b - a); 2], a)
    }

    /// The line passes through the polygon, entering at `distance`, which may be behind the start.
    #[inline]
    fn enter(&self, points: &[DVec2], distance: f64, normals: [DVec2; 2], anchor: DVec2) -> Intersection {
        if distance * -min(normals[0].dot(self.heading), normals[1].dot(self.heading)) > self.touch {
            return Intersection::Enter { distance, normals, anchor };
        }
        let mut nearest = (f64::NEG_INFINITY, normals[0]);
        for (a, b) in ring_edges(points) {
            let normal = outward(b - a);
            let gap = normal.dot(self.from - a);
            if gap >= -self.touch && normal.dot(self.heading) >= 0.0 {
                return Intersection::Miss;
            }
            nearest = if gap > nearest.0 { (gap, normal) } else { nearest };
        }
        if nearest.0 < -self.touch {
            Intersection::Inside { normal: nearest.1 }
        } else {
            Intersection::Enter { distance: 0.0, normals, anchor }
        }
    }

    /// Some corner lies on the line, to within rounding.
    #[inline(never)]
    fn pierce_at_corner(&self, points: &[DVec2]) -> Intersection {
        let side_of = |point| {
            let side = self.side(point);
            if side > self.touch {
                LEFT
            } else if side < -self.touch {
                RIGHT
            } else {
                0
            }
        };
        let (mut stretch, mut sides, mut anchor) = ([f64::INFINITY, f64::NEG_INFINITY], 0, points[0]);
        let mut normals = [-self.heading; 2];
        for (a, b) in ring_edges(points) {
            let (from, to) = (side_of(a), side_of(b));
            sides |= to;
            if from == LEFT && to != LEFT {
                normals[0] = outward(b - a);
            }
            if from != RIGHT && to == RIGHT {
                normals[1] = outward(b - a);
            }
            if to == 0 || from | to == LEFT | RIGHT {
                let distance = if to == 0 { self.ahead(b) } else { self.crossing(a, b) };
                anchor = if distance < stretch[0] { b } else { anchor };
                stretch = [min(stretch[0], distance), max(stretch[1], distance)];
            }
        }
        if sides == LEFT | RIGHT {
            self.enter(points, stretch[0], normals, anchor)
        } else {
            Intersection::Skim { stretch, sides, normal: normals[usize::from(sides == RIGHT)] }
        }
    }

    fn pierce_round(&self, a: DVec2, b: DVec2, radius: f64) -> Intersection {
        let sides = [self.side(a), self.side(b)];
        let beside = max(min(sides[0], sides[1]), -max(sides[0], sides[1]));
        if beside > radius + self.touch {
            return Intersection::Miss;
        }
        if beside >= radius - self.touch {
            let touching = [a, b]
                .into_iter()
                .filter(|&end| self.side(end).abs() <= radius + self.touch)
                .map(|end| self.ahead(end));
            let stretch =
                touching.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], at| [min(low, at), max(high, at)]);
            return Intersection::Skim {
                stretch,
                sides: if sides[0] > 0.0 { LEFT } else { RIGHT },
                normal: -self.heading,
            };
        }
        let away_at = |point| point - (a + (b - a) * nearest_share(point, a, b));
        let enter = |distance, normal| Intersection::Enter {
            distance,
            normals: [normal; 2],
            anchor: self.from + self.heading * distance,
        };
        let away = away_at(self.from);
        let gap = length(away) - radius;
        if gap <= self.touch {
            let normal = away.try_normalize().unwrap_or(-self.heading);
            return match (gap < -self.touch, normal.dot(self.heading) < 0.0) {
                (true, _) => Intersection::Inside { normal },
                (false, true) => enter(0.0, normal),
                (false, false) => Intersection::Miss,
            };
        }
        if sides[0] != sides[1] {
            let (left, right) = if sides[0] > sides[1] { (a, b) } else { (b, a) };
            let normal = outward(right - left);
            let (left, right) = (left + normal * radius, right + normal * radius);
            if self.side(left) >= 0.0 && self.side(right) <= 0.0 && self.side(left) > self.side(right) {
                let distance = self.crossing(left, right);
                return if distance < 0.0 {
                    Intersection::Miss
                } else {
                    Intersection::Enter { distance, normals: [normal; 2], anchor: left }
                };
            }
        }
        let cap = |end, side: f64| {
            let half_chord = ((radius - side) * (radius + side)).sqrt();
            let distance = if side.abs() < radius { self.ahead(end) - half_chord } else { f64::INFINITY };
            (distance, (self.heading * half_chord + self.heading.perp() * side) / -radius)
        };
        let (first, second) = (cap(a, sides[0]), cap(b, sides[1]));
        let (distance, normal) = if first.0 <= second.0 { first } else { second };
        if (0.0..=self.until).contains(&distance) { enter(distance, normal) } else { Intersection::Miss }
    }
}
