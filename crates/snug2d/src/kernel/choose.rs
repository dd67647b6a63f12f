//! Which of the faces that a stopped mover touches is the real surface.
//!
//! At a seam the mover touches hidden faces too. They give themselves away: a slide along one is not free.

use glam::DVec2;

use super::field::Field;
use super::obstacle::Face;
use super::sweep::Stop;
use crate::geometry::tolerance::SAME_DIRECTION;
use crate::geometry::{along_surface, clamp, magnitude};
use crate::order::sort_by;

/// A slide slower than this share of the wish is the rounding of a head-on hit.
const HEAD_ON: f64 = 1e-14;

/// A way to go on from a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub velocity: DVec2,
    pub duration: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// The surface that turned the mover.
    pub face: Face,
    pub course: Course,
    /// Where the course ends.
    pub stop: Stop,
}

#[inline]
fn alike(a: &Face, b: &Face) -> bool {
    magnitude(a.normal - b.normal) <= SAME_DIRECTION
}

impl Field<'_> {
    /// The best free course from `at`, where `hit` stopped the mover. If there is none, [`Field::blockers`] says why.
    pub fn choose(
        &mut self,
        at: DVec2,
        hit: Face,
        wish: DVec2,
        steer: &dyn Fn(&Self, &Face) -> Course,
    ) -> Option<Choice> {
        let stands_still = |course: &Course| -> bool { magnitude(course.velocity) <= HEAD_ON * magnitude(wish) };
        self.memory.blockers.clear();
        if stands_still(&steer(self, &hit)) && !self.is_hidden(&hit, at) {
            self.memory.blockers.push(hit);
            return None;
        }
        let mut faces: Vec<Face> = std::mem::take(&mut self.memory.faces);
        self.rank_faces(at, hit, wish, &mut faces);
        let mut best: Option<Choice> = None;
        for &face in &faces {
            let course: Course = steer(self, &face);
            if stands_still(&course) {
                continue;
            }
            let stop: Stop = self.sweep(at, course.velocity * course.duration);
            let Some(blocker) = stop.face.filter(|_| magnitude(stop.at - at) <= self.margin()) else {
                best = Some(Choice { face, course, stop });
                break;
            };
            if stop.time == 0.0 {
                self.memory.blockers.push(blocker);
            } else if best.is_none() {
                // So short a slide may be down the side of a lip, which is not worth reporting.
                best = Some(Choice { face: if self.is_hidden(&hit, at) { face } else { hit }, course, stop });
            }
        }
        let blockers: &mut Vec<Face> = &mut self.memory.blockers;
        if let Some(place) = blockers.iter().position(|blocker| alike(blocker, &hit)) {
            blockers.swap(0, place);
        } else if faces.len() == 1 || blockers.iter().all(|blocker| blocker.normal.dot(wish) >= 0.0) {
            // Faces that the wish leads away from do not explain a stop.
            blockers.insert(0, hit);
        }
        if best.is_none() && self.memory.blockers.iter().any(|blocker| self.is_hidden(blocker, at)) {
            // Hidden faces stopped the slides before the real ones could.
            faces.retain(|face| face.exact);
            faces.extend(self.memory.blockers.iter().filter(|blocker| !self.is_hidden(blocker, at)));
            if !faces.is_empty() {
                std::mem::swap(&mut faces, &mut self.memory.blockers);
            }
        }
        self.memory.faces = faces;
        best
    }

    /// Whether a face lies inside a shape of several parts. A tip in a notch touches every part that meets there.
    fn is_hidden(&self, face: &Face, at: DVec2) -> bool {
        let (own, owner) = (self.region(face.obstacle), self.obstacle(face.obstacle).tag.owner());
        let siblings = || {
            let others = self.memory.obstacles.iter().enumerate().filter(|&(index, _)| index != face.obstacle);
            others.filter(|(_, other)| other.tag.owner() == owner && other.bounds.grown(self.margin()).contains(at))
        };
        if !face.flat || siblings().next().is_none() {
            return false;
        }
        let point: DVec2 = self.contact(face, at).point;
        let is_covered = |place: DVec2| -> bool {
            siblings().map(|(index, _)| self.region(index)).any(|region| {
                magnitude(region.their_point(&region.surface(at), at) - point) <= self.margin()
                    && region.surface(place).distance < -region.touch()
            })
        };
        // A step each way along the face, but at most halfway to its end.
        let (along, step): (DVec2, f64) = (face.normal.perp(), 2.0 * self.margin());
        let foot: DVec2 = at - face.normal * (own.edges[face.edge].gap(at) - own.radius);
        let ends = own.edges[face.edge..][..2].iter().map(|end| clamp(along.dot(end.start - at) / 2.0, -step, step));
        let mut steps = ends.filter(|way| way.abs() > step / 256.0).peekable();
        steps.peek().is_some() && steps.all(|way| is_covered(foot + along * way))
    }

    /// The faces that left no course, the one that was hit first. Some may repeat.
    pub fn blockers(&self) -> &[Face] {
        &self.memory.blockers
    }

    /// Lists one real face for each direction that `wish` presses on, the likeliest first.
    fn rank_faces(&self, at: DVec2, hit: Face, wish: DVec2, faces: &mut Vec<Face>) {
        self.faces_at(at, faces);
        // Of faces that are alike, the one that was hit is the one that goes on from here.
        let hit: Face = Face { exact: faces.iter().any(|face| face.exact && alike(face, &hit)), ..hit };
        let is_seen: bool = faces.len() == 1 || !self.is_hidden(&hit, at);
        faces
            .retain(|face| face.normal.dot(wish) < 0.0 && !(is_seen && alike(face, &hit)) && !self.is_hidden(face, at));
        if is_seen || faces.is_empty() {
            faces.push(hit);
        }
        if faces.len() == 1 {
            return;
        }
        let rank =
            |face: &Face| -> (bool, bool, bool) { (face.exact, face.flat, face.normal.dot(self.up) > SAME_DIRECTION) };
        let loss = |face: &Face| -> f64 { face.normal.dot(wish).abs() };
        sort_by(faces, |a, b| rank(b).cmp(&rank(a)).then(loss(a).total_cmp(&loss(b))));
        let mut kept: usize = 0;
        for next in 0..faces.len() {
            if !faces[..kept].iter().any(|face| alike(face, &faces[next])) {
                faces[kept] = faces[next];
                kept += 1;
            }
        }
        faces.truncate(kept);
    }

    /// The real surface at a stop, for a mover that does not slide on.
    pub fn surface_hit(&mut self, at: DVec2, hit: Face, by: DVec2) -> Face {
        let mut faces: Vec<Face> = std::mem::take(&mut self.memory.faces);
        self.rank_faces(at, hit, by, &mut faces);
        let tied: bool = faces.len() > 1;
        self.memory.faces = faces;
        if !tied {
            return hit;
        }
        let duration: f64 = 8.0 * self.margin() / magnitude(by);
        let choice: Option<Choice> =
            self.choose(at, hit, by, &|_, face| Course { velocity: along_surface(by, face.normal), duration });
        let face: Face = choice.map_or_else(|| self.blockers()[0], |choice| choice.face);
        if face.normal.dot(by) < 0.0 { face } else { hit }
    }
}
