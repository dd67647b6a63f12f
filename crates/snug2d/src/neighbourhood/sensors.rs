//! The sensors that a mover overlaps on its way. They are tested beside the slide, never instead of it.

use std::ops::ControlFlow;

use glam::DVec2;

use super::overlap::Pair;
use super::{Neighbourhood, Obstacle, Obstacles};
use crate::geometry::Bounds;
use crate::kernel::quick::{Passing, passing};
use crate::kernel::{Role, TurningCast, first_of_each};
use crate::order::sort_by;
use crate::pool::List;
use crate::report::{Crossed, Hit, Response};
use crate::shape::Placed;

/// Lists the sensors among `bodies` that a path crosses, if that is plain for each, and so is their order. If it gives
/// up, it has listed nothing.
#[inline]
pub(super) fn list_plainly(
    obstacles: &(impl Obstacles + ?Sized),
    bodies: impl Iterator<Item = u32>,
    mover: &Placed<'_>,
    path: &[DVec2],
    crossed: &mut Vec<Crossed>,
) -> bool {
    let mut later = None;
    for body in bodies {
        let Obstacle { shape, pose, angle, role, .. } = obstacles.get(body);
        let found = Crossed { body: role.body, cell: None };
        match passing(mover, path, &Placed { shape, pose: *pose, angle }) {
            Some(Passing::Apart) => {}
            Some(_) if obstacles.asks() && obstacles.respond(body, None, role.response) != Response::Cross => {}
            Some(Passing::StartsIn) => crossed.push(found),
            Some(Passing::Enters) if later.is_none() => later = Some(found),
            _ => {
                crossed.clear();
                return false;
            }
        }
    }
    if crossed.len() > 1 {
        sort_by(crossed, Ord::cmp);
    }
    if let Some(later) = later {
        crossed.push(later);
    }
    true
}

impl Neighbourhood<'_> {
    /// Lists the sensors that the mover overlaps on a path that has all been covered, in order.
    #[inline]
    pub fn list_sensors(&mut self, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        if self.work.sensors.is_empty() {
            return;
        }
        sort_by(&mut self.work.sensors, Ord::cmp);
        self.work.sensors.dedup();
        if !list_plainly(self.obstacles, self.work.sensors.iter().copied(), &self.mover.placed, path, crossed) {
            self.list_with_care(path, crossed);
        }
    }

    /// Lists what a path crosses of one body, whether that has been gathered or not.
    pub fn list_sensors_of(&mut self, body: u32, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        self.work.sensors.clear();
        self.work.sensors.push(body);
        self.list_with_care(path, crossed);
    }

    /// Lists the gathered sensors that the mover has swept in turning from the pose `from` to its own.
    pub fn list_sensors_swept(&self, from: &Placed<'_>, by: DVec2, crossed: &mut Vec<Crossed>) {
        let (turn, reach) = (self.mover.placed.angle - from.angle, from.bounds().union(self.mover.placed.bounds()));
        for obstacle in self.work.sensors.iter().map(|&body| self.obstacles.get(body)) {
            obstacle.shape.each_piece(obstacle.pose, reach.union(reach.shifted(by)), |piece| {
                if self.role(&obstacle, piece).response == Response::Cross {
                    let mut swing = TurningCast::new(from, by, turn, self.mover.give);
                    swing.meet(piece, &Role::SOLID);
                    crossed.extend(swing.first_hit().map(|hit| Crossed { body: obstacle.role.body, cell: hit.cell }));
                }
            });
        }
    }

    #[inline(never)]
    pub(super) fn list_with_care(&self, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        let mut hits = List::new();
        for obstacle in self.work.sensors.iter().map(|&body| self.obstacles.get(body)) {
            for leg in 0..path.len().max(2) - 1 {
                let (from, by) = (path[leg], path[(leg + 1).min(path.len() - 1)] - path[leg]);
                obstacle.shape.pieces_along(obstacle.pose, &self.track(from, by), 1.0, &mut |piece| {
                    let role = self.role(&obstacle, piece);
                    if role.response == Response::Cross {
                        let _ = self.pairs(piece, &role, Bounds::new(from, from + by), &mut |pair| {
                            hits.items
                                .extend(overlap(pair, from, by).map(|hit| Hit { time: hit.time + leg as f64, ..hit }));
                            ControlFlow::Continue(())
                        });
                    }
                    1.0
                });
            }
        }
        first_of_each(&mut hits);
        crossed.extend(hits.iter().map(|hit| Crossed { body: hit.body, cell: hit.cell }));
    }
}

fn overlap(pair: &Pair<'_>, from: DVec2, by: DVec2) -> Option<Hit> {
    let touch = pair.diff.tolerance();
    if let Some(surface) = pair.diff.surface_within(from, -touch) {
        return Some(Hit::new(pair.contact(&surface, from), 0.0, true));
    }
    // A move that ends just touching the sensor has not overlapped it.
    let entry =
        pair.diff.cast(from, by, touch).filter(|entry| entry.surface.normal.dot(by) * (1.0 - entry.time) <= -touch)?;
    Some(Hit::new(pair.contact(&entry.surface, entry.at), entry.time, false))
}
