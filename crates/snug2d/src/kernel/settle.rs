//! Undoing a graze, so that a move ends flush where there is room.

use glam::DVec2;

use super::field::Field;
use super::obstacle::{Face, Obstacle};
use super::region::{Region, Surface};
use crate::geometry::{Bounds, length, min};

/// A graze that takes more pushes than this is a squeeze.
const MOST_PUSHES: usize = 4;
/// A push this much in line with the travel (45°) would take back what the move gained.
const BACKWARDS: f64 = 0.71;

/// Which way a graze is best undone.
#[derive(Clone, Copy)]
pub(crate) struct Lean {
    /// The velocity of the last leg, or zero if the mover came to a halt.
    pub leg: DVec2,
    /// Faces whose normals have at least this much of `up` are left straight upwards, so that a walker keeps its pace.
    pub ground: f64,
}

impl Field<'_> {
    /// The nearby place where the mover grazes nothing, and the face that it had sunk into. `None` if it grazes
    /// nothing already, or has no room.
    #[inline]
    pub fn settle(&mut self, at: DVec2, lean: Lean) -> Option<(DVec2, Face)> {
        let first: (usize, Surface) = self.grazed(at, lean, false)?;
        self.undo(at, first, lean)
    }

    /// The deepest graze. Past an upright face, even a hair is one, unless only `clear` grazes are wanted.
    #[inline]
    fn grazed(&self, at: DVec2, lean: Lean, clear: bool) -> Option<(usize, Surface)> {
        self.surfaces(at, |_, _| -f64::MIN_POSITIVE)
            .filter(|(index, surface)| {
                let upright: bool = surface.flat && surface.normal.x * surface.normal.y == 0.0;
                let holds: bool = self.obstacle(*index).one_way.is_none()
                    || (surface.normal.dot(lean.leg) <= 0.0
                        && self.can_block(&Face::on(*index, surface), at, DVec2::ZERO, at));
                holds && (surface.distance < -self.region(*index).noise || (upright && !clear))
            })
            .reduce(|deepest, next| if next.1.distance < deepest.1.distance { next } else { deepest })
    }

    fn undo(&mut self, from: DVec2, first: (usize, Surface), lean: Lean) -> Option<(DVec2, Face)> {
        let reach: f64 = 2.0 * self.obstacle(first.0).graze() + self.obstacle(first.0).sliver;
        self.cover(Bounds::at(from).grown(reach));
        let (mut at, face): (DVec2, Face) = self.leave(from, first, lean);
        for _ in 1..MOST_PUSHES {
            match self.grazed(at, lean, true) {
                Some(graze) => at = self.leave(at, graze, lean).0,
                None if length(at - from) <= reach && self.first_stop(from, at - from, &|_| true).face.is_none() => {
                    return Some((at, face));
                }
                None => break,
            }
        }
        let out: DVec2 = self.way_out(from, reach, 0.0, true)?;
        ((out - from).dot(lean.leg.normalize_or_zero()) >= -BACKWARDS * length(out - from)).then_some((out, face))
    }

    /// Pushes the mover out of one obstacle, across the line of travel if there is a choice.
    fn leave(&self, at: DVec2, (index, surface): (usize, Surface), lean: Lean) -> (DVec2, Face) {
        let (obstacle, region): (&Obstacle, Region<'_>) = (self.obstacle(index), self.region(index));
        let mut face: Face = Face::on(index, &surface);
        let in_line = |normal: DVec2| -> f64 { normal.dot(lean.leg.normalize_or_zero()).abs() };
        if region.radius == 0.0 && in_line(face.normal) > BACKWARDS {
            for (edge, side) in region.faces().iter().enumerate() {
                if side.gap(at) >= -obstacle.graze() && in_line(side.normal) < in_line(face.normal) {
                    face = Face { normal: side.normal, edge, ..face };
                }
            }
        }
        let direction: DVec2 = if face.normal.dot(self.up) >= lean.ground { self.up } else { face.normal };
        let distance: f64 = if region.radius > 0.0 {
            -surface.distance / direction.dot(face.normal)
        } else {
            let facing = region.faces().iter().filter(|side| side.normal.dot(direction) > 0.0);
            facing.fold(f64::INFINITY, |least, side| min(least, -side.gap(at) / side.normal.dot(direction)))
        };
        let out: DVec2 = at + direction * distance;
        let on_face: bool = face.flat && (region.edges[face.edge].gap(out) - region.radius).abs() <= region.noise;
        (if on_face { region.flush(face.edge, out) } else { out }, Face { exact: false, ..face })
    }
}
