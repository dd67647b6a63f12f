//! A ray among many pieces. It passes what it only skims, unless it is skimming something on its other side too.

mod convex;
mod target;
#[cfg(test)]
mod tests;

use glam::DVec2;
use wide::f64x2;

use self::convex::{Intersection, LEFT, Line, RIGHT};
pub(crate) use self::target::Target;
use super::{Role, Tag, first_of_each};
use crate::geometry::tolerance::{FACING, TOUCH, noise};
use crate::geometry::{Pose, Track, length, magnitude, max, where_less, wide};
use crate::order::sort_by;
use crate::pool::{List, listed};
use crate::report::Hit;
use crate::shape::Piece;

#[derive(Clone, Copy)]
struct RayHit {
    time: f64,
    inside: bool,
    normals: [DVec2; 2],
    /// A point on the face, so that a hit on an upright one gets its coordinate exactly.
    anchor: DVec2,
    tag: Tag,
}

#[derive(Clone, Copy)]
struct Skim {
    stretch: [f64; 2],
    sides: u8,
    normal: DVec2,
    touch: f64,
    tag: Tag,
}

listed!(RayHit, Skim);

pub(crate) struct Ray {
    /// Stored whole: a processor stalls when it reads as one what it has just written in halves.
    from: f64x2,
    by: f64x2,
    up: DVec2,
    /// The time past which nothing more is wanted.
    until: f64,
    any_will_do: bool,
    first: Option<RayHit>,
    /// Present if every hit is wanted.
    all: Option<List<RayHit>>,
    skims: Option<List<Skim>>,
}

impl Ray {
    #[inline]
    pub fn new(from: DVec2, by: DVec2, up: DVec2) -> Self {
        Self { from: wide(from), by: wide(by), up, until: 1.0, any_will_do: false, first: None, all: None, skims: None }
    }

    #[inline]
    pub fn wanting_all(mut self) -> Self {
        self.all = Some(List::new());
        self
    }

    /// Makes the first hit that is found end the search.
    #[inline]
    pub fn settle_for_any(&mut self, any_will_do: bool) {
        self.any_will_do = any_will_do;
    }

    #[inline]
    fn from(&self) -> DVec2 {
        self.from.to_array().into()
    }

    #[inline]
    fn by(&self) -> DVec2 {
        self.by.to_array().into()
    }

    #[inline]
    pub fn track(&self) -> Track {
        Track { from: self.from(), by: self.by(), half: DVec2::ZERO }
    }

    /// The time past which nothing more is wanted.
    #[inline]
    pub fn until(&self) -> f64 {
        self.until
    }

    /// Its direction and its length. Most rays meet only boxes, and never need them.
    #[inline]
    fn heading(&self) -> (DVec2, f64) {
        let length = length(self.by());
        (if length > 0.0 { self.by() / length } else { DVec2::X }, length)
    }

    #[inline]
    fn line(&self, pose: &Pose, extent: f64) -> Line {
        let touch = TOUCH * noise(max(magnitude(self.from()), magnitude(pose.at)) + extent);
        let (heading, length) = self.heading();
        let (from, heading) = match pose.is_upright() {
            true => (self.from() - pose.at, heading),
            false => (pose.to_local(self.from()), pose.unturn(heading)),
        };
        Line { from, heading, until: self.until * length + touch, touch }
    }

    /// When it comes to the line through `anchor`. Upright faces in one line get the same bits, and so tie.
    #[inline]
    fn time_to(&self, anchor: DVec2, normal: DVec2) -> f64 {
        normal.dot(anchor - self.from()) / normal.dot(self.by())
    }

    #[inline]
    pub fn meet(&mut self, piece: &Piece<'_>, role: &Role) {
        let line = self.line(&piece.pose, magnitude(piece.points[0]) + piece.radius);
        let faces = |normal| role.one_way.is_none_or(|side| side.dot(normal) > FACING && !piece.is_seam(normal));
        match line.pierce(piece.points, piece.radius) {
            Intersection::Miss => {}
            Intersection::Enter { distance, normals, anchor } => {
                let is_face = normals[0] == normals[1];
                let normals = match [piece.pose.turn(normals[0]), piece.pose.turn(normals[1])] {
                    [left, right] if faces(left) && faces(right) => [left, right],
                    [only, _] | [_, only] if faces(only) => [only; 2],
                    _ => return,
                };
                let anchor = piece.pose.to_world(anchor);
                let normal = normals[0];
                let time = match is_face & (normal.x * normal.y == 0.0) & (distance * normal.dot(self.by()) < 0.0) {
                    true => max(self.time_to(anchor, normal), 0.0),
                    false => distance / length(self.by()),
                };
                self.strike(RayHit { time, inside: false, normals, anchor, tag: Tag::new(piece, role) });
            }
            Intersection::Inside { normal } if role.one_way.is_none() => {
                let normals = [piece.pose.turn(normal); 2];
                self.strike(RayHit {
                    time: 0.0,
                    inside: true,
                    normals,
                    anchor: self.from(),
                    tag: Tag::new(piece, role),
                });
            }
            Intersection::Inside { .. } => {}
            Intersection::Skim { stretch, sides, normal } => {
                let normal = piece.pose.turn(normal);
                let passing = role.one_way.is_some() && stretch[0] < -line.touch;
                if stretch[1] > line.touch && faces(normal) && !passing {
                    let skim = Skim { stretch, sides, normal, touch: line.touch, tag: Tag::new(piece, role) };
                    self.skims.get_or_insert_with(List::new).push(skim);
                }
            }
        }
    }

    #[inline(always)]
    fn strike(&mut self, strike: RayHit) {
        // A ray of no length has times that are no numbers.
        if !(strike.time < 1.0 && strike.time <= self.until) {
            return;
        }
        if (strike.time == self.until) && !self.wins_tie(strike.inside, strike.tag) {
            return;
        }
        self.first = Some(strike);
        if self.all.is_some() {
            self.keep_first();
        } else {
            self.until = if self.any_will_do { -1.0 } else { strike.time };
        }
    }

    #[cold]
    fn wins_tie(&self, inside: bool, tag: Tag) -> bool {
        self.first.is_none_or(|first| (!inside, tag) < (!first.inside, first.tag))
    }

    #[cold]
    fn keep_first(&mut self) {
        if let (Some(all), Some(first)) = (&mut self.all, self.first) {
            all.push(first);
        }
    }

    #[inline]
    pub fn first_hit(&mut self) -> Option<Hit> {
        if self.skims.is_some() {
            self.strike_seams();
        }
        self.first.as_ref().map(|strike| self.hit(strike))
    }

    pub fn all_hits(&mut self) -> List<Hit> {
        self.strike_seams();
        let mut hits = List::new();
        hits.items.extend(self.all.iter().flatten().map(|strike| self.hit(strike)));
        first_of_each(&mut hits);
        hits
    }

    /// Follows each unbroken run of skims, and strikes where it comes to have pieces on both sides.
    #[inline(never)]
    fn strike_seams(&mut self) {
        let Some(mut skims) = self.skims.take() else { return };
        sort_by(&mut skims, |a, b| a.stretch[0].total_cmp(&b.stretch[0]).then(a.tag.cmp(&b.tag)));
        let (heading, length) = self.heading();
        let (mut sides, mut end) = (0, f64::NEG_INFINITY);
        for &Skim { stretch: [start, finish], sides: side, normal, touch, tag } in skims.iter() {
            sides = if start > end + touch { side } else { sides | side };
            end = max(end, finish);
            if sides == LEFT | RIGHT && side != 0 && start < length - touch {
                let distance = max(start, 0.0);
                let anchor = self.from() + heading * distance;
                let time = if distance > 0.0 { distance / length } else { 0.0 };
                let normal = self.exposed_normal([None; 2], distance, &skims).unwrap_or(normal);
                self.strike(RayHit { time, inside: start < -touch, normals: [normal; 2], anchor, tag });
            }
        }
        self.skims = Some(skims);
    }

    #[inline]
    fn hit(&self, strike: &RayHit) -> Hit {
        let [left, right] = strike.normals;
        let normal = if left == right && self.skims.is_none() { left } else { self.normal_at_corner(strike) };
        let time = strike.time + 0.0;
        let mut point = self.from() + self.by() * time;
        if time > 0.0 {
            let own = if left == right { left } else { normal };
            point = where_less(DVec2::ZERO, DVec2::new(own.y, own.x).abs(), point, strike.anchor);
        }
        Hit {
            body: strike.tag.body,
            cell: strike.tag.cell,
            point: point + 0.0,
            normal: normal + 0.0,
            time,
            inside: strike.inside,
        }
    }

    #[inline(never)]
    fn normal_at_corner(&self, strike: &RayHit) -> DVec2 {
        let skims = self.skims.as_ref().filter(|_| !strike.inside).map_or(&[][..], |skims| skims);
        self.exposed_normal(strike.normals.map(Some), strike.time * length(self.by()), skims)
            .unwrap_or(strike.normals[0])
    }

    /// Of the two faces that are exposed at a corner, the one that faces up, or else the ray. The `faces` to the left
    /// and right of a struck piece may lie behind those of skimmed neighbours.
    fn exposed_normal(&self, mut faces: [Option<DVec2>; 2], distance: f64, skims: &[Skim]) -> Option<DVec2> {
        let (heading, mut walls) = (self.heading().0, 0);
        for &Skim { stretch: [start, finish], sides, normal, touch, .. } in skims {
            if sides == 0 || !(start - touch..=finish + touch).contains(&distance) {
                continue;
            }
            // The face in front leans furthest over the ray. Along a wall, that side has none.
            let (side, inwards) = if sides == LEFT { (0, -heading.perp()) } else { (1, heading.perp()) };
            faces[side] = faces[side].filter(|known| known.dot(inwards) >= normal.dot(inwards)).or(Some(normal));
            walls |= if start < distance - touch { sides } else { 0 };
        }
        let merit = |normal: DVec2| (normal.dot(self.up) > FACING, -normal.dot(heading));
        let exposed =
            faces.into_iter().zip([LEFT, RIGHT]).filter_map(|(face, side)| face.filter(|_| walls & side == 0));
        exposed.reduce(|left, right| if merit(left) >= merit(right) { left } else { right })
    }
}
