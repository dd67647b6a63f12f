//! The shortest way out of several solids at once.
//!
//! The nearest clear place is the foot of a perpendicular on some face, or a place where two faces cross.

use std::ops::ControlFlow;

use glam::DVec2;

use crate::geometry::tolerance::{CLEARLY_BEHIND, FEW_RIMS, TOUCH};
use crate::geometry::{Bounds, Pose, exact, length, max, min, nearest_share, noise_at};
use crate::kernel::{Face, flag};
use crate::neighbourhood::Neighbourhood;
use crate::order::sort_by;
use crate::pool::{List, listed};
use crate::shape::Shape;

/// Older discs seldom hold the place at hand, and to try them all would cost the square of their number.
const RECENT_DISCS: usize = 32;

/// What kind of way is wanted.
#[derive(Clone, Copy)]
pub(crate) struct ExitRule {
    pub limit: f64,
    /// The share of the give that may be used.
    pub squeeze: f64,
    /// A lawful way enters no body that the mover is not in already, and takes no clear centre through a solid.
    pub is_lawful: bool,
    /// A clear point that takes the place of the centre's start, for a mover that has only just become this shape.
    pub anchor: Option<DVec2>,
}

impl ExitRule {
    pub fn lawful(limit: f64) -> Self {
        Self { limit, squeeze: 0.0, is_lawful: true, anchor: None }
    }
}

#[derive(Clone, Copy)]
enum Curve {
    Line(DVec2, DVec2),
    /// The whole circle: places on the rest of it are inside its own solid, and are refused like any other.
    Circle(DVec2, f64),
}

/// A face, drawn in by the squeeze.
#[derive(Clone, Copy)]
struct Rim {
    face: usize,
    curve: Curve,
    bounds: Bounds,
    nearest: DVec2,
    distance: f64,
}

listed!(Rim, (DVec2, f64));

struct Search<'s, 'a> {
    near: &'s mut Neighbourhood<'a>,
    from: DVec2,
    way: ExitRule,
    /// The bodies that the way may pass through.
    excused: List<u32>,
    /// If the mover's centre must stay clear: where it starts, and the way from there to where it is.
    centre: Option<(DVec2, DVec2)>,
    /// Discs in which no place is clear. They spare most tests in a mass of many bodies.
    buried: List<(DVec2, f64)>,
    best: Option<DVec2>,
    reach: f64,
}

/// The nearest place at which the mover is in no solid.
pub(crate) fn way_out(near: &mut Neighbourhood<'_>, from: DVec2, way: ExitRule) -> Option<DVec2> {
    let (excused, buried) = (List::new(), List::new());
    let mut search = Search { near, from, way, excused, centre: None, buried, best: None, reach: 0.0 };
    // A wall of no thickness may lie along a seam between the mover's parts, and be deep in none.
    let is_on_seam = |near: &mut Neighbourhood<'_>| !near.mover.placed.shape.is_convex() && near.inside(from).is_some();
    let depth = search.depth_at(from);
    let Some(least) = depth.or_else(|| is_on_seam(search.near).then_some(0.0)) else {
        return Some(from);
    };
    if least > way.limit {
        return None;
    }
    if way.is_lawful {
        let Search { near, excused, .. } = &mut search;

        let _ = near.penetrations(from, &|pair| pair.diff.tolerance(), &mut |sunk| {
            let is_in = sunk.depth - sunk.their_sliver > sunk.give + sunk.touch || depth.is_none();
            excused.items.extend(is_in.then_some(sunk.contact.body.index));
            ControlFlow::Continue(())
        });
        sort_by(excused, Ord::cmp);
        let centre = from + near.mover.placed.pose.turn(centre(near.mover.placed.shape));
        let start = way.anchor.or_else(|| (!search.near.is_solid_at(centre)).then_some(centre));
        search.centre = start.map(|start| (start, centre - start));
    }
    let (rounding, size) = (TOUCH * noise_at(from.abs() + least), search.near.mover.bounds.size().max_element());
    // No way is shorter than the way out of the deepest piece alone, and most often that one will do.
    let mut reach = least + rounding;
    loop {
        search.run(reach);
        if search.best.is_some() || reach >= way.limit {
            return search.best;
        }
        reach = min(max(2.0 * (reach + rounding), min(way.limit, size) / 4.0), way.limit);
    }
}

/// A point deep inside a shape: the middle of its widest part.
pub(super) fn centre(shape: &Shape) -> DVec2 {
    let widest = shape.parts().iter().reduce(|widest, part| if part.width() > widest.width() { part } else { widest });
    widest.unwrap_or(shape).with_piece(Pose::IDENTITY, |piece| exact::centroid(piece.points))
}

impl Search<'_, '_> {
    /// How much deeper than is allowed the mover would be at `place`. Nowhere nearer than that is clear.
    fn depth_at(&mut self, place: DVec2) -> Option<f64> {
        let squeeze = self.way.squeeze;
        let deepest = self.near.deepest(place, &|pair| pair.give * squeeze + pair.their_sliver + pair.diff.noise)?;
        let depth = deepest.depth - deepest.give * squeeze - deepest.their_sliver;
        self.buried.push((place, depth - deepest.touch));
        Some(depth)
    }

    fn is_known_buried(&self, place: DVec2, radius: f64) -> bool {
        let holds = |&(centre, reach): &(DVec2, f64)| {
            reach > radius && (place - centre).length_squared() < (reach - radius) * (reach - radius)
        };
        self.buried.iter().rev().take(RECENT_DISCS).any(holds)
    }

    /// Whether every place in a box is buried or behind one of `walls`, as far as halving it `splits` times can tell.
    fn is_ruled_out(&mut self, bounds: Bounds, walls: &[Face], splits: u32) -> bool {
        let (centre, radius) = (bounds.center(), length(bounds.size()) / 2.0);
        let is_behind = |wall: &Face, place| {
            let crossing = wall.crossing(self.from, place - self.from, CLEARLY_BEHIND);
            crossing.is_some_and(|crossing| crossing.blocks && (crossing.is_clean || !wall.is_flat()))
        };
        // A face's shadow is convex.
        let wall = walls.iter().find(|wall| is_behind(wall, centre));
        if wall.is_some_and(|wall| bounds.corners().into_iter().all(|corner| is_behind(wall, corner)))
            || self.is_known_buried(centre, radius)
        {
            return true;
        }
        // A disc that is known may be larger than the one that a test would find, but it seldom holds more.
        let is_inside =
            splits > 0 && (wall.is_some() || self.is_known_buried(centre, 0.0)) || self.depth_at(centre).is_some();
        let [mut low, mut high] = [bounds; 2];
        let axis = usize::from(bounds.size().y > bounds.size().x);
        (low.max[axis], high.min[axis]) = (centre[axis], centre[axis]);
        is_inside
            && (self.is_known_buried(centre, radius)
                || (splits > 0
                    && self.is_ruled_out(low, walls, splits - 1)
                    && self.is_ruled_out(high, walls, splits - 1)))
    }

    fn run(&mut self, reach: f64) {
        let around = Bounds::at(self.from).grown(reach);
        self.reach = reach;
        self.near.cover(around);
        let mut rims = List::new();
        rims.items.extend(self.near.faces().filter_map(|(index, face)| self.rim(index, face)));
        let face = |rim: &Rim| self.near.face_at(rim.face);
        sort_by(&mut rims, |a, b| a.distance.total_cmp(&b.distance).then_with(|| face(a).order(face(b))));
        let (is_crowded, mut count) = (rims.len() > FEW_RIMS, 0);
        let is_wall = |rim: &&Rim| self.way.is_lawful && is_crowded && !self.is_excused(face(rim));
        let mut walls = List::new();
        walls.items.extend(rims.iter().filter(is_wall).take(FEW_RIMS / 2).map(|rim| *face(rim)));
        for next in 0..rims.len() {
            let rim = rims[next];
            let bounds = Bounds { min: rim.bounds.min.max(around.min), max: rim.bounds.max.min(around.max) };
            if rim.distance > self.reach {
                break;
            } else if is_crowded && self.is_ruled_out(bounds, &walls, 3) {
                continue;
            }
            self.consider(rim.nearest);
            for other in rims[..count].iter().filter(|other| other.bounds.intersects(rim.bounds)) {
                let is_on_both = |place: &DVec2| rim.bounds.contains(*place) && other.bounds.contains(*place);
                crossings(rim.curve, other.curve)
                    .into_iter()
                    .flatten()
                    .filter(is_on_both)
                    .for_each(|place| self.consider(place));
            }
            rims[count] = rim;
            count += 1;
        }
    }

    fn rim(&self, index: usize, face: &Face) -> Option<Rim> {
        let (from, inset) = (self.from, f64::from(face.give) * self.way.squeeze);
        let (curve, nearest) = if face.is_flat() {
            let normal = face.normal;
            let [a, b] = face.ends().map(|end| end - normal * inset);
            let foot = match nearest_share(from, a, b) {
                0.0 => a,
                1.0 => b,
                _ if normal.x * normal.y == 0.0 => DVec2::select(normal.cmpeq(DVec2::ZERO), from, a),
                _ => from - normal * normal.dot(from - a),
            };
            (Curve::Line(a, b), foot)
        } else {
            let (away, radius) = ((from - face.start).try_normalize().unwrap_or(self.near.up), face.size - inset);
            let [first, last] = face.ends();
            let end = if away.dot(first - last) > 0.0 { first } else { last } - face.start;
            (
                Curve::Circle(face.start, radius),
                face.start + if face.spans(away) { away } else { end / length(end) } * radius,
            )
        };
        let (distance, bounds) = (length(nearest - from), face.bounds().grown(2.0 * inset + face.tolerance()));
        (distance <= self.reach && !face.has(flag::ONE_WAY)).then_some(Rim {
            face: index,
            curve,
            bounds,
            nearest,
            distance,
        })
    }

    fn consider(&mut self, place: DVec2) {
        let (distance, rounding) = (length(place - self.from), noise_at(place));
        // Of ways that are equally short, the one that leads up, and then the one to the left of that.
        let is_better = self.best.is_none_or(|best| {
            let (up, aside) = ((place - best).dot(self.near.up), (place - best).perp_dot(self.near.up));
            distance < self.reach - 2.0 * rounding || up > rounding || (up >= -rounding && aside > rounding)
        });
        if distance <= self.reach
            && is_better
            && !self.is_known_buried(place, 0.0)
            && self.depth_at(place).is_none()
            && !(self.way.squeeze > 0.0 && self.near.is_past_a_core(place))
            && (!self.way.is_lawful || self.is_lawful(place - self.from))
        {
            (self.best, self.reach) = (Some(place), distance + rounding);
        }
    }

    fn is_excused(&self, face: &Face) -> bool {
        self.excused.binary_search(&face.owner.body.index).is_ok()
    }

    fn is_lawful(&self, way: DVec2) -> bool {
        !self.near.is_blocked(self.from, way, &|face| !self.is_excused(face))
            && self.centre.is_none_or(|(start, offset)| self.near.probe(start, offset + way, false).is_none())
    }
}

/// Where two curves meet, with lines taken as endless: any place will do as a candidate.
fn crossings(first: Curve, second: Curve) -> [Option<DVec2>; 2] {
    let chord = |middle, along, half_squared| {
        [1.0, -1.0].map(|sign| Some(middle + along * (sign * max(half_squared, 0.0).sqrt())))
    };
    match (first, second) {
        (Curve::Line(a, b), Curve::Line(c, d)) => {
            let turn = (b - a).perp_dot(d - c);
            let place = a + (b - a) * ((c - a).perp_dot(d - c) / turn);
            // An upright line gives its own coordinate, exactly.
            [(turn != 0.0).then(|| DVec2::select(c.cmpeq(d), c, place)), None]
        }
        (Curve::Line(a, b), Curve::Circle(center, radius)) | (Curve::Circle(center, radius), Curve::Line(a, b)) => {
            let Some(along) = (b - a).try_normalize() else { return [None; 2] };
            let side = along.perp_dot(center - a);
            chord(a + along * along.dot(center - a), along, (radius - side) * (radius + side))
        }
        (Curve::Circle(a, r), Curve::Circle(b, s)) => {
            let Some(between) = (b - a).try_normalize() else { return [None; 2] };
            let apart = length(b - a);
            let middle = (apart + (r - s) * (r + s) / apart) / 2.0;
            chord(a + between * middle, between.perp(), (r - middle) * (r + middle))
        }
    }
}
