//! The one cast: how far the mover gets in a straight line.

use glam::DVec2;

use super::entry::Passage;
use super::field::Field;
use super::obstacle::{Face, Obstacle};
use super::region::{Edge, Region, Surface};
use crate::geometry::tolerance::{LONGEST_STRIDE, NEGLIGIBLE};
use crate::geometry::{Bounds, Track, magnitude, max, min, unit};
use crate::report::Response;

/// Two normals this alike (about 8°) may belong to one surface: a round mover meets a hidden corner at up to 5°.
const ONE_SURFACE: f64 = 0.99;
/// A thin mover steps round at most this many skimmed corners in one sweep.
const MOST_SLIPS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub at: DVec2,
    /// The share of the way that was free.
    pub time: f64,
    pub face: Option<Face>,
}

impl Stop {
    #[inline]
    pub fn free(at: DVec2) -> Self {
        Self { at, time: 1.0, face: None }
    }
}

impl Field<'_> {
    #[inline]
    pub fn sweep(&mut self, from: DVec2, by: DVec2) -> Stop {
        if magnitude(by) <= LONGEST_STRIDE {
            let stop: Stop = self.stride(from, by);
            if stop.face.is_none_or(|face| self.obstacle(face.obstacle).sliver == 0.0) {
                return stop;
            }
        }
        self.sweep_in_strides(from, by)
    }

    /// Whether the mover may have ended in a graze.
    #[inline]
    pub fn may_graze(&self) -> bool {
        self.may_graze.get()
    }

    #[inline(never)]
    fn sweep_in_strides(&mut self, from: DVec2, by: DVec2) -> Stop {
        let (mut at, mut done, mut slips): (DVec2, f64, usize) = (from, 0.0, 0);
        loop {
            let left: f64 = 1.0 - done;
            let share: f64 =
                if magnitude(by) > LONGEST_STRIDE { min(left, LONGEST_STRIDE / magnitude(by)) } else { left };
            let stop: Stop = self.stride(at, by * share);
            done += share * stop.time;
            at = match stop.face {
                None if share == left => return Stop::free(stop.at),
                None => stop.at,
                Some(face) => match self.slip(stop.at, by, &face).filter(|_| slips < MOST_SLIPS) {
                    Some(aside) => {
                        slips += 1;
                        aside
                    }
                    None => return Stop { time: done, ..stop },
                },
            };
        }
    }

    #[inline(never)]
    fn stride(&mut self, from: DVec2, by: DVec2) -> Stop {
        if magnitude(by) < NEGLIGIBLE {
            return Stop::free(from);
        }
        let places: Bounds = Bounds::new(from, from + by);
        if !self.covers(places) {
            if !self.is_short(places) {
                return self.long_stride(from, by);
            }
            self.cover(places);
        }
        self.first_stop(from, by, &|_| true)
    }

    /// Searches along the line for what may stop the mover, and gathers only round that.
    #[inline(never)]
    fn long_stride(&mut self, from: DVec2, by: DVec2) -> Stop {
        self.cover(Bounds::at(from));
        let mut until: f64 = self.first_stop(from, by, &|_| true).time;
        let mut room: f64 = 0.0;
        loop {
            let time: f64 = self.scout(from, by, until);
            self.cover(Bounds::at(from + by * time).grown(room));
            let stop: Stop = self.first_stop(from, by, &|_| true);
            if stop.time <= time {
                self.cover(Bounds::at(stop.at));
                return stop;
            }
            // Far from the start a sliver is thicker than the margin, so a piece can block from beyond what was gathered.
            room = if stop.time == until { max(2.0 * room, self.margin()) } else { 0.0 };
            until = stop.time;
        }
    }

    /// The first time, up to `until`, at which something that is not yet gathered may block.
    fn scout(&mut self, from: DVec2, by: DVec2, mut until: f64) -> f64 {
        let track: Track = self.track(from, by);
        let places: Bounds = Bounds::new(from, from + by);
        self.source.along(&track, until, &mut |piece, role| {
            self.saw_sensor |= role.response == Response::Cross;
            if role.blocks() {
                self.try_piece(piece, &role, places, true, |field, index| {
                    let obstacle: &Obstacle = field.obstacle(index);
                    if let Passage::Blocked(entry) = field.region(index).passage(from, by, obstacle.give)
                        && obstacle.bounds.contains(from + by * entry.time)
                        && obstacle.one_way.is_none_or(|side| side.dot(entry.normal) > 0.0)
                    {
                        until = min(until, entry.time);
                    }
                });
            }
            until
        });
        until
    }

    pub(super) fn track(&self, from: DVec2, by: DVec2) -> Track {
        Track::of(self.memory.mover.bounds.shifted(from).grown(self.margin()), by)
    }

    /// The first stop among the obstacles that are gathered and that `counts` accepts.
    #[inline]
    pub(super) fn first_stop(&self, from: DVec2, by: DVec2, counts: &impl Fn(&Obstacle) -> bool) -> Stop {
        let places: Bounds = Bounds::new(from, from + by);
        let (mut first, mut grazed, mut met): (Stop, bool, bool) = (Stop::free(from + by), false, false);
        for (index, obstacle) in self.memory.obstacles.iter().enumerate() {
            if !obstacle.bounds.intersects(places) || !counts(obstacle) {
                continue;
            }
            match self.passage(obstacle, from, by) {
                Passage::Clear => {}
                Passage::Graze => grazed = true,
                Passage::Blocked(entry) => {
                    let face: Face = Face::entered(index, &entry);
                    met |= obstacle.one_way.is_some() || (entry.time > 0.0 && (entry.flat || obstacle.sliver > 0.0));
                    // A corner that ties with a flat face is a seam in it.
                    let sooner: bool =
                        first.face.is_none_or(|rival| (entry.time, !face.flat) < (first.time, !rival.flat));
                    if sooner && self.can_block(&face, from, by, entry.at) {
                        first = Stop { at: entry.at, time: entry.time, face: Some(face) };
                    }
                }
            }
        }
        // A stop at the side of a lip, or behind a one-way face, can be in something too.
        self.may_graze.set(self.may_graze.get() | grazed | met);
        match first.face {
            Some(face) if grazed => self.resurface(from, by, &first, &face).unwrap_or(first),
            _ => first,
        }
    }

    /// A shallow line can sink through short pieces of a floor, each a mere graze, before one stops it. They are one
    /// surface, so the stop belongs where the line crossed it.
    #[inline(never)]
    fn resurface(&self, from: DVec2, by: DVec2, stop: &Stop, hit: &Face) -> Option<Stop> {
        let (sunk, surface) = self
            .surfaces(stop.at, |_, region| -region.noise)
            .filter(|(index, _)| *index != hit.obstacle)
            .filter_map(|(index, surface)| Some((index, self.shared_surface(index, surface, by, stop.at, hit)?)))
            .reduce(|deepest, next| if next.1.distance < deepest.1.distance { next } else { deepest })?;
        let (normal, rate): (DVec2, f64) = (surface.normal, surface.normal.dot(by));
        let start_gap: f64 = surface.distance - rate * stop.time;
        if rate >= 0.0 || start_gap < -self.region(sunk).noise {
            return None;
        }
        let time: f64 = if start_gap <= self.region(sunk).noise { 0.0 } else { start_gap / -rate };
        let at: DVec2 = from + by * time;
        let face: Face = self
            .surfaces(at, |_, region| region.touch())
            .map(|(index, surface)| Face::on(index, &surface))
            .filter(|face| {
                face.normal.dot(normal) > ONE_SURFACE && face.normal.dot(by) < 0.0 && self.can_block(face, from, by, at)
            })
            .reduce(|best, next| if next.flat && !best.flat { next } else { best })?;
        let region: Region<'_> = self.region(face.obstacle);
        Some(Stop { at: if face.flat { region.flush(face.edge, at) } else { at }, time, face: Some(face) })
    }

    /// The surface of a grazed obstacle that the one that was hit carries on, given its `nearest` one to `at`.
    fn shared_surface(&self, grazed: usize, nearest: Surface, by: DVec2, at: DVec2, hit: &Face) -> Option<Surface> {
        let (region, next): (Region<'_>, Region<'_>) = (self.region(grazed), self.region(hit.obstacle));
        let graze: f64 = self.obstacle(hit.obstacle).graze();
        if nearest.normal.dot(hit.normal) > ONE_SURFACE && next.reach(at, nearest.normal) + nearest.distance <= graze {
            return Some(nearest);
        }
        // A corner that sinks just before a seam meets the next piece with a side of the mover, not by the floor.
        let facing = region.faces().iter().enumerate().filter(|(_, face)| face.normal.dot(by) < 0.0);
        let since = |face: &Edge| -> f64 { face.gap(at) / face.normal.dot(by) };
        let (edge, crossed) = facing.reduce(|last, other| if since(other.1) < since(last.1) { other } else { last })?;
        let carries_on = |face: &Edge| -> bool {
            face.normal.dot(crossed.normal) > ONE_SURFACE && crossed.gap(at) - face.gap(at) <= graze
        };
        (region.radius + next.radius == 0.0 && next.faces().iter().any(carries_on)).then(|| Surface {
            distance: crossed.gap(at),
            normal: crossed.normal,
            edge,
            flat: true,
        })
    }

    /// A thickened part hits what the true one only skims. It steps aside, unless something is on its other side too.
    fn slip(&mut self, at: DVec2, by: DVec2, face: &Face) -> Option<DVec2> {
        let sliver: f64 = self.obstacle(face.obstacle).sliver;
        if sliver == 0.0 {
            return None;
        }
        let (heading, region): (DVec2, Region<'_>) = (unit(by), self.region(face.obstacle));
        let sides: [(DVec2, f64); 2] = [heading.perp(), -heading.perp()].map(|side| (side, region.reach(at, side)));
        sides.into_iter().filter(|&(_, reach)| reach <= sliver).find_map(|(side, reach)| {
            let back: DVec2 = self.stride(at, heading * (-2.0 * sliver)).at;
            let aside: Stop = self.stride(back, side * max(reach, 0.0));
            let past: Stop = self.stride(aside.at, heading * (4.0 * sliver));
            (aside.face.is_none() && past.face.is_none()).then(|| aside.at + heading * heading.dot(at - aside.at))
        })
    }
}
