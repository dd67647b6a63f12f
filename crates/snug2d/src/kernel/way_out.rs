//! The shortest way out of several regions at once.
//!
//! The nearest clear place is the foot of a perpendicular on some region's rim, or a place where two rims cross.

use std::ops::ControlFlow;

use glam::DVec2;

use super::field::Field;
use super::obstacle::Obstacle;
use super::region::Region;
use crate::geometry::tolerance::{TOUCH, noise};
use crate::geometry::{Bounds, length, magnitude, max, min, nearest_share};
use crate::index::{Box32, Tree};
use crate::order::sort_by;
use crate::pool::{List, listed};
use crate::report::BodyId;

/// With more obstacles than this, a tree over them pays for itself.
const MANY: usize = 96;
/// The share of its give that a squeezed mover uses, leaving the rest for rounding.
const SQUEEZE: f64 = 0.98;

#[derive(Clone, Copy)]
enum Curve {
    Line(DVec2, DVec2),
    /// The whole circle: places on the rest of it are inside its own region, and are refused like any other.
    Circle(DVec2, f64),
}

#[derive(Clone, Copy)]
struct Rim {
    curve: Curve,
    bounds: Bounds,
    nearest: DVec2,
    distance: f64,
}

listed!(Rim);

struct Search<'s, 'a> {
    field: &'s Field<'a>,
    tree: Option<Tree>,
    from: DVec2,
    /// The share of each obstacle's give that may be used.
    squeeze: f64,
    /// The bodies that the way may pass through. `None` allows all.
    excused: Option<&'s [BodyId]>,
    best: Option<DVec2>,
    reach: f64,
}

impl Field<'_> {
    /// Where a mover that starts inside something goes first: `None` if it is stuck.
    #[inline]
    pub fn push_out(&mut self, at: DVec2) -> Option<DVec2> {
        let Some((face, depth)) = self.deepest(at, Obstacle::graze) else { return Some(at) };
        let limit: f64 =
            self.memory.mover.diameter() + self.obstacle(face.obstacle).sliver + self.region(face.obstacle).touch();
        self.escape(at, depth, limit)
    }

    /// The way out of at least `depth` and at most `limit`: flush, unless a squeeze is much nearer.
    pub fn escape(&mut self, at: DVec2, depth: f64, limit: f64) -> Option<DVec2> {
        let flush: Option<DVec2> = self.way_out(at, limit, 0.0, true);
        let to_beat: f64 = flush.map_or(limit, |out| length(out - at) - 8.0 * self.give());
        let worth_trying: bool = self.give() > 0.0 && to_beat > depth - self.give();
        worth_trying.then(|| self.way_out(at, to_beat, SQUEEZE, true)).flatten().or(flush)
    }

    /// The nearest place within `limit` at which the mover is in no solid. A `lawful` way enters no body that the
    /// mover is not in already.
    pub fn way_out(&mut self, from: DVec2, limit: f64, squeeze: f64, lawful: bool) -> Option<DVec2> {
        self.cover(Bounds::at(from));
        let Some((face, depth)) = self.deepest(from, |obstacle| obstacle.give * squeeze) else { return Some(from) };
        let least: f64 = depth - self.obstacle(face.obstacle).give * squeeze;
        let mut excused: List<BodyId> = List::new();
        excused.items.extend(
            self.surfaces(from, |obstacle, _| -obstacle.graze()).map(|(index, _)| self.obstacle(index).tag.body),
        );
        sort_by(&mut excused, BodyId::cmp);
        let rounding: f64 = TOUCH * noise(magnitude(from) + least);
        // No way is shorter than the way out of the deepest alone, and most often that one will do.
        let (mut reach, mut first_try): (f64, bool) = (least + rounding, true);
        if least > limit {
            return None;
        }
        loop {
            self.cover(Bounds::at(from).grown(reach));
            let obstacles: &[Obstacle] = &self.memory.obstacles;
            let tree: Option<Tree> = (obstacles.len() > MANY && !first_try)
                .then(|| Tree::of(obstacles.iter().map(|obstacle| Box32::around(obstacle.bounds))));
            let mut search: Search<'_, '_> =
                Search { field: self, tree, from, squeeze, excused: lawful.then_some(&excused), best: None, reach };
            search.run(if first_try { face.obstacle..face.obstacle + 1 } else { 0..obstacles.len() });
            if search.best.is_some() || (reach >= limit && !first_try) {
                return search.best;
            }
            first_try = false;
            reach = min(
                max(2.0 * (reach + rounding), min(limit, self.memory.mover.bounds.size().max_element()) / 4.0),
                limit,
            );
        }
    }
}

impl Search<'_, '_> {
    fn run(&mut self, obstacles: std::ops::Range<usize>) {
        let mut rims: List<Rim> = List::new();
        obstacles.for_each(|index| self.add_rims(index, &mut rims));
        sort_by(&mut rims, |a, b| a.distance.total_cmp(&b.distance));
        for (count, rim) in rims.iter().enumerate() {
            if rim.distance > self.reach {
                break;
            }
            self.consider(rim.nearest);
            for other in rims[..count].iter().filter(|other| other.bounds.intersects(rim.bounds)) {
                crossings(rim.curve, other.curve).into_iter().flatten().for_each(|place| self.consider(place));
            }
        }
    }

    fn add_rims(&self, index: usize, rims: &mut List<Rim>) {
        let (obstacle, region): (&Obstacle, Region<'_>) = (self.field.obstacle(index), self.field.region(index));
        if obstacle.one_way.is_some() || obstacle.bounds.distance(Bounds::at(self.from)) > self.reach {
            return;
        }
        let level: f64 = region.radius - obstacle.give * self.squeeze;
        let mut add = |curve: Curve, bounds: Bounds, nearest: DVec2| {
            let distance: f64 = length(nearest - self.from);
            if distance <= self.reach && !self.is_buried(curve) {
                rims.push(Rim { curve, bounds: bounds.grown(region.touch()), nearest, distance });
            }
        };
        for ends in region.edges.windows(2) {
            let (normal, [a, b]): (DVec2, [DVec2; 2]) =
                (ends[0].normal, [0, 1].map(|end| ends[end].start + ends[0].normal * level));
            let foot: DVec2 = match nearest_share(self.from, a, b) {
                0.0 => a,
                1.0 => b,
                _ if normal.x * normal.y == 0.0 => DVec2::select(normal.cmpeq(DVec2::ZERO), self.from, a),
                _ => self.from - normal * normal.dot(self.from - a),
            };
            add(Curve::Line(a, b), Bounds::new(a, b), foot);
        }
        for edge in region.edges.iter().take(region.faces().len().max(1)).filter(|_| level > 0.0) {
            let away: DVec2 = (self.from - edge.start).try_normalize().unwrap_or(self.field.up);
            add(Curve::Circle(edge.start, level), Bounds::at(edge.start).grown(level), edge.start + away * level);
        }
    }

    /// Whether one region hides the whole curve, which spares a solid mass of tiles nearly all its rims.
    fn is_buried(&self, curve: Curve) -> bool {
        match curve {
            Curve::Line(a, b) => self.any_holding((a + b) * 0.5, 0.0, &|region, inset| {
                [a, b].iter().all(|&end| region.surface_within(end, region.noise - inset).is_some())
            }),
            Curve::Circle(center, radius) => self.any_holding(center, radius, &|_, _| true),
        }
    }

    /// Whether `also` accepts a solid that holds `place` at least `depth` deeper than is allowed.
    fn any_holding(&self, place: DVec2, depth: f64, also: &dyn Fn(&Region<'_>, f64) -> bool) -> bool {
        let holds = |index: usize| -> bool {
            let (obstacle, region): (&Obstacle, Region<'_>) = (self.field.obstacle(index), self.field.region(index));
            let inset: f64 = obstacle.give * self.squeeze;
            obstacle.bounds.contains(place)
                && obstacle.one_way.is_none()
                && region.surface_within(place, -inset - depth - region.noise).is_some()
                && also(&region, inset)
        };
        let Some(tree) = &self.tree else { return (0..self.field.memory.obstacles.len()).any(holds) };
        let visit = |index: usize| -> ControlFlow<()> {
            if holds(index) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        tree.within(Box32::around(Bounds::at(place)), visit).is_break()
    }

    fn consider(&mut self, place: DVec2) {
        let distance: f64 = length(place - self.from);
        let rounding: f64 = noise(magnitude(place));
        // Of ways that are equally short, the one that leads up.
        let better: bool = self
            .best
            .is_none_or(|best| distance < self.reach - 2.0 * rounding || (place - best).dot(self.field.up) > rounding);
        if distance <= self.reach && better && !self.any_holding(place, 0.0, &|_, _| true) && self.is_lawful(place) {
            (self.best, self.reach) = (Some(place), distance + rounding);
        }
    }

    fn is_lawful(&self, place: DVec2) -> bool {
        self.excused.filter(|_| place != self.from).is_none_or(|excused| {
            let counts = |obstacle: &Obstacle| -> bool { excused.binary_search(&obstacle.tag.body).is_err() };
            self.field.first_stop(self.from, place - self.from, &counts).face.is_none()
        })
    }
}

/// Where two curves meet, with lines taken as endless: any place will do as a candidate.
fn crossings(first: Curve, second: Curve) -> [Option<DVec2>; 2] {
    let chord = |middle: DVec2, along: DVec2, half_squared: f64| -> [Option<DVec2>; 2] {
        [1.0, -1.0].map(|sign| Some(middle + along * (sign * max(half_squared, 0.0).sqrt())))
    };
    match (first, second) {
        (Curve::Line(a, b), Curve::Line(c, d)) => {
            let turn: f64 = (b - a).perp_dot(d - c);
            let place: DVec2 = a + (b - a) * ((c - a).perp_dot(d - c) / turn);
            // An upright line gives its own coordinate, exactly.
            [(turn != 0.0).then(|| DVec2::select(c.cmpeq(d), c, place)), None]
        }
        (Curve::Line(a, b), Curve::Circle(center, radius)) | (Curve::Circle(center, radius), Curve::Line(a, b)) => {
            let Some(along) = (b - a).try_normalize() else { return [None; 2] };
            let side: f64 = along.perp_dot(center - a);
            chord(a + along * along.dot(center - a), along, (radius - side) * (radius + side))
        }
        (Curve::Circle(a, r), Curve::Circle(b, s)) => {
            let Some(between) = (b - a).try_normalize() else { return [None; 2] };
            let apart: f64 = length(b - a);
            let middle: f64 = (apart + (r - s) * (r + s) / apart) / 2.0;
            chord(a + between * middle, between.perp(), (r - middle) * (r + middle))
        }
    }
}
