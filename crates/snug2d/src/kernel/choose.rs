//! Which of the faces that a stopped mover touches is the real surface.
//!
//! At a seam the mover touches hidden faces too. They give themselves away: a slide along one is not free.

use glam::DVec2;

use super::field::Field;
use super::obstacle::Face;
use super::sweep::Stop;
use crate::geometry::tolerance::SAME_DIRECTION;
use crate::geometry::{along_surface, magnitude};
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
        if stands_still(&steer(self, &hit)) {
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
                best = Some(Choice { face: hit, course, stop });
            }
        }
        let blockers: &mut Vec<Face> = &mut self.memory.blockers;
        if let Some(place) = blockers.iter().position(|blocker| alike(blocker, &hit)) {
            blockers.swap(0, place);
        } else if faces.len() == 1 || blockers.iter().all(|blocker| blocker.normal.dot(wish) >= 0.0) {
            // Faces that the wish leads away from do not explain a stop.
            blockers.insert(0, hit);
        }
        self.memory.faces = faces;
        best
    }

    /// The faces that left no course, the one that was hit first. Some may repeat.
    pub fn blockers(&self) -> &[Face] {
        &self.memory.blockers
    }

    /// Lists one face for each direction that `wish` presses on, the likeliest first.
    fn rank_faces(&self, at: DVec2, hit: Face, wish: DVec2, faces: &mut Vec<Face>) {
        self.faces_at(at, faces);
        // Of faces that are alike, the one that was hit is the one that goes on from here.
        let hit: Face = Face { exact: faces.iter().any(|face| face.exact && alike(face, &hit)), ..hit };
        faces.retain(|face| face.normal.dot(wish) < 0.0 && !alike(face, &hit));
        faces.push(hit);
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
