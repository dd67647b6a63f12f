//! A ray among many pieces. It passes what it only skims, unless it is skimming something on its other side too.

use glam::DVec2;

use super::hits::first_of_each;
use super::ray_piece::{LEFT, Line, Pierce, RIGHT};
use super::source::{Role, Tag};
use super::tile_ray::{self, Trace};
use crate::geometry::tolerance::FACING;
use crate::geometry::tolerance::{TOUCH, noise};
use crate::geometry::{Pose, Track, length, magnitude, max, min};
use crate::order::sort_by;
use crate::pool::{List, listed};
use crate::report::Hit;
use crate::shape::Piece;
use crate::shape::tiles::TileMap;

#[derive(Clone, Copy)]
struct Strike {
    distance: f64,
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

listed!(Strike, Skim);

pub(crate) struct Ray {
    from: DVec2,
    by: DVec2,
    heading: DVec2,
    length: f64,
    up: DVec2,
    /// The distance past which nothing more is wanted.
    until: f64,
    first: Option<Strike>,
    /// Present if every hit is wanted.
    all: Option<List<Strike>>,
    skims: Option<List<Skim>>,
}

impl Ray {
    #[inline]
    pub fn new(from: DVec2, by: DVec2, up: DVec2) -> Self {
        let length: f64 = length(by);
        let heading: DVec2 = if length > 0.0 { by / length } else { DVec2::X };
        Self { from, by, heading, length, up, until: length, first: None, all: None, skims: None }
    }

    #[inline]
    pub fn wanting_all(mut self) -> Self {
        self.all = Some(List::new());
        self
    }

    #[inline]
    pub fn track(&self) -> Track {
        Track { from: self.from, by: self.by, half: DVec2::ZERO }
    }

    /// The time past which nothing more is wanted.
    #[inline]
    pub fn until(&self) -> f64 {
        if self.until < self.length { self.until / self.length } else { 1.0 }
    }

    #[inline]
    pub fn has_struck(&self) -> bool {
        self.first.is_some()
    }

    #[inline]
    fn line(&self, pose: &Pose, extent: f64) -> Line {
        let touch: f64 = TOUCH * noise(max(magnitude(self.from), magnitude(pose.at)) + extent);
        let (from, heading): (DVec2, DVec2) = match pose.is_upright() {
            true => (self.from - pose.at, self.heading),
            false => (pose.to_local(self.from), pose.unturn(self.heading)),
        };
        Line { from, heading, until: self.until + touch, touch }
    }

    /// The fast path for a map's whole cells. Returns false if its pieces must be offered instead.
    #[inline(never)]
    pub fn meet_blocks(&mut self, map: &TileMap, pose: &Pose, role: &Role) -> bool {
        if self.all.is_some() || role.one_way.is_some() {
            return false;
        }
        match tile_ray::trace(map, &self.line(pose, 0.0)) {
            Trace::Unsure => return false,
            Trace::Miss => {}
            Trace::Block { cell, distance, inside, normal, anchor } => {
                let tag: Tag = Tag { body: role.body, cell: Some(cell), part: 0 };
                self.strike(Strike {
                    distance,
                    inside,
                    normals: [pose.turn(normal); 2],
                    anchor: pose.to_world(anchor),
                    tag,
                });
            }
        }
        true
    }

    #[inline]
    pub fn meet(&mut self, piece: &Piece<'_>, role: &Role) {
        let line: Line = self.line(&piece.pose, magnitude(piece.points[0]) + piece.radius);
        let faces = |normal: DVec2| -> bool { role.one_way.is_none_or(|side| side.dot(normal) > FACING) };
        match line.pierce(piece.points, piece.radius) {
            Pierce::Miss => {}
            Pierce::Enter { distance, normals, anchor } => {
                let normals: [DVec2; 2] = match [piece.pose.turn(normals[0]), piece.pose.turn(normals[1])] {
                    [left, right] if faces(left) && faces(right) => [left, right],
                    [only, _] | [_, only] if faces(only) => [only; 2],
                    _ => return,
                };
                let anchor: DVec2 = piece.pose.to_world(anchor);
                self.strike(Strike { distance, inside: false, normals, anchor, tag: Tag::new(piece, role) });
            }
            Pierce::Inside { normal } if role.one_way.is_none() => {
                let normals: [DVec2; 2] = [piece.pose.turn(normal); 2];
                self.strike(Strike {
                    distance: 0.0,
                    inside: true,
                    normals,
                    anchor: self.from,
                    tag: Tag::new(piece, role),
                });
            }
            Pierce::Inside { .. } => {}
            Pierce::Skim { stretch, sides, normal } => {
                let normal: DVec2 = piece.pose.turn(normal);
                let passing: bool = role.one_way.is_some() && stretch[0] < -line.touch;
                if stretch[1] > line.touch && faces(normal) && !passing {
                    let skim: Skim = Skim { stretch, sides, normal, touch: line.touch, tag: Tag::new(piece, role) };
                    self.skims.get_or_insert_with(List::new).push(skim);
                }
            }
        }
    }

    #[inline]
    fn strike(&mut self, strike: Strike) {
        if strike.distance >= self.length && !strike.inside {
            return;
        }
        let order = |strike: &Strike| -> (f64, bool, Tag) { (strike.distance, !strike.inside, strike.tag) };
        if let Some(all) = &mut self.all {
            all.push(strike);
        } else if self.first.as_ref().is_none_or(|first| order(&strike) < order(first)) {
            (self.first, self.until) = (Some(strike), strike.distance);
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
        let mut hits: List<Hit> = List::new();
        hits.items.extend(self.all.iter().flatten().map(|strike| self.hit(strike)));
        first_of_each(&mut hits);
        hits
    }

    /// Follows each unbroken run of skims, and strikes where it comes to have pieces on both sides.
    #[inline(never)]
    fn strike_seams(&mut self) {
        let Some(mut skims) = self.skims.take() else { return };
        sort_by(&mut skims, |a, b| a.stretch[0].total_cmp(&b.stretch[0]).then(a.tag.cmp(&b.tag)));
        let (mut sides, mut end): (u8, f64) = (0, f64::NEG_INFINITY);
        for &Skim { stretch: [start, finish], sides: side, normal, touch, tag } in skims.iter() {
            sides = if start > end + touch { side } else { sides | side };
            end = max(end, finish);
            if sides == LEFT | RIGHT && side != 0 && start < self.length - touch {
                let distance: f64 = max(start, 0.0);
                let anchor: DVec2 = self.from + self.heading * distance;
                self.strike(Strike { distance, inside: start < -touch, normals: [normal; 2], anchor, tag });
            }
        }
        self.skims = Some(skims);
    }

    #[inline]
    fn hit(&self, strike: &Strike) -> Hit {
        let [left, right]: [DVec2; 2] = strike.normals;
        let normal: DVec2 = if left == right { left } else { self.exposed_normal(strike) };
        let time: f64 = if strike.distance > 0.0 { min(strike.distance / self.length, 1.0) } else { 0.0 };
        let mut point: DVec2 = self.from + self.by * time;
        if time > 0.0 {
            point.x = if normal.y == 0.0 { strike.anchor.x } else { point.x };
            point.y = if normal.x == 0.0 { strike.anchor.y } else { point.y };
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

    /// Of the two faces at a corner, one that no skimmed neighbour hides; else the one that faces up, or the ray.
    #[inline(never)]
    fn exposed_normal(&self, strike: &Strike) -> DVec2 {
        let [left, right]: [DVec2; 2] = strike.normals;
        let meets = |skim: &&Skim| -> bool {
            (skim.stretch[0] - skim.touch..=skim.stretch[1] + skim.touch).contains(&strike.distance)
        };
        let merit = |normal: DVec2| -> (bool, f64) { (normal.dot(self.up) > FACING, -normal.dot(self.heading)) };
        match self.skims.iter().flatten().filter(meets).fold(0, |sides, skim| sides | skim.sides) {
            LEFT => right,
            RIGHT => left,
            _ if merit(left) >= merit(right) => left,
            _ => right,
        }
    }
}
