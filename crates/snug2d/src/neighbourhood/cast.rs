//! Casts that take each body or cell by itself: every hit, the sensors on the way, and a shape that turns.

use std::ops::ControlFlow;

use glam::DVec2;

use super::overlap::Pair;

use super::{LoneShape, Neighbourhood, Obstacle, Obstacles, Traveller};
use crate::geometry::{Bounds, Cell, Pose, Track, length};
use crate::kernel::{Role, Swing, first_of_each, quick};
use crate::pool::List;
use crate::report::{BodyId, Crossed, Hit, Response};
use crate::shape::{Kind, Piece, Placed, Shape};

impl Neighbourhood<'_> {
    fn track(&self, from: DVec2, by: DVec2) -> Track {
        Track::of(self.mover.bounds.shifted(from).grown(self.margin), by)
    }

    /// Visits each solid body or cell that the mover may meet on its way, as a shape by itself.
    pub fn each_alone(&self, by: DVec2, visit: &mut dyn FnMut(&LoneShape<'_>, Option<Cell>)) {
        let track = self.track(self.mover.placed.pose.at, by);
        self.obstacles.along(&track, &mut |&Obstacle { shape, pose, angle, role, .. }, _| {
            let mut offer = |shape: &Shape, pose: Pose, role: Role, cell: Option<Cell>| {
                let role = Role { response: self.obstacles.respond(role.body.index, cell, role.response), ..role };
                if role.blocks() {
                    visit(&LoneShape { placed: Placed { shape, pose, angle }, role: Some(role) }, cell);
                }
                1.0
            };
            let Some(map) = shape.tiles() else { return offer(shape, *pose, role, None) };
            map.cells_along(
                &track.to_local(pose),
                1.0,
                &mut |cell, tile| match (tile.shape(), role.of_tile(tile, pose)) {
                    (Some(shape), role) => {
                        offer(shape, pose.moved_to(pose.to_world(map.corner(cell))), role, Some(cell))
                    }
                    (None, role) => offer(&Shape(Kind::Rect(map.cell_bounds(cell))), *pose, role, Some(cell)),
                },
            )
        });
    }

    /// The first hit of a mover that starts clear, and turns as it goes.
    pub fn swing(&mut self, by: DVec2, turn: f64) -> Option<Hit> {
        let (mover, bounds) = (self.mover.placed, self.mover.bounds);
        let reach = length(bounds.min.abs().max(bounds.max.abs()));
        let swept = if turn.abs() < 1.0 { bounds.grown(reach * turn.abs()) } else { Bounds::default().grown(reach) };
        let mut swing = Swing::new(&mover, by, turn, self.mover.give);
        self.pieces_along(&Track::of(swept.shifted(mover.pose.at).grown(self.margin), by), &mut |piece, role| {
            swing.meet(piece, &role)
        });
        swing.first_hit()
    }

    /// Lists the sensors that the mover overlaps on a path that has all been covered, in order.
    #[inline]
    pub fn list_sensors(&mut self, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        if self.work.sensors.len() > 1 {
            crate::order::sort_by(&mut self.work.sensors, Ord::cmp);
            self.work.sensors.dedup();
        }
        match self.work.sensors[..] {
            [] => {}
            [only] => match is_crossed(self.obstacles, only, &self.mover, path) {
                Some(body) => crossed.push(Crossed { body, cell: None }),
                None => self.cross_sensors(path, crossed),
            },
            _ => self.cross_sensors(path, crossed),
        }
    }

    #[inline(never)]
    pub(super) fn cross_sensors(&mut self, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        let mut hits = None::<List<Hit>>;
        for obstacle in self.work.sensors.iter().map(|&body| self.obstacles.get(body)) {
            for leg in 0..path.len().max(2) - 1 {
                let (from, by) = (path[leg], path[(leg + 1).min(path.len() - 1)] - path[leg]);
                let mut meet = |piece: &Piece<'_>| {
                    let role = self.role(&obstacle, piece);
                    if role.response == Response::Cross {
                        let _ = self.pairs(piece, &role, Bounds::new(from, from + by), &mut |pair| {
                            if let Some(hit) = overlap(pair, from, by) {
                                hits.get_or_insert_with(List::new).push(Hit { time: hit.time + leg as f64, ..hit });
                            }
                            ControlFlow::Continue(())
                        });
                    }
                    1.0
                };
                match obstacle.shape.is_convex() {
                    true => obstacle.shape.with_piece(*obstacle.pose, |piece| meet(&piece)),
                    false => obstacle.shape.pieces_along(obstacle.pose, &self.track(from, by), 1.0, &mut meet),
                };
            }
        }
        if let Some(mut hits) = hits {
            first_of_each(&mut hits);
            crossed.extend(hits.iter().map(|hit| Crossed { body: hit.body, cell: hit.cell }));
        }
    }
}

/// The handle of a convex sensor, if the mover is plainly in it at a turn of its path. Most are crossed for many frames.
#[inline]
pub(super) fn is_crossed(
    obstacles: &(impl Obstacles + ?Sized),
    body: u32,
    mover: &Traveller<'_>,
    path: &[DVec2],
) -> Option<BodyId> {
    let Obstacle { shape, pose, angle, role, .. } = obstacles.get(body);
    let sensor = Placed { shape, pose: *pose, angle };
    let is_in = |&at: &DVec2| {
        let mover = Placed { pose: mover.placed.pose.moved_to(at), ..mover.placed };
        quick::plain_shapes(&mover, &sensor).or_else(|| quick::other_shapes(&mover, &sensor)) == Some(true)
    };
    let is_sensor = || !obstacles.asks() || obstacles.respond(body, None, role.response) == Response::Cross;
    (path.iter().any(is_in) && is_sensor()).then_some(role.body)
}

fn overlap(pair: &Pair<'_>, from: DVec2, by: DVec2) -> Option<Hit> {
    let touch = pair.region.touch();
    if let Some(surface) = pair.region.surface_within(from, -touch) {
        return Some(Hit::new(pair.contact(&surface, from), 0.0, true));
    }
    // A move that ends just touching the sensor has not overlapped it.
    let entry = pair
        .region
        .entry(from, by, touch)
        .filter(|entry| entry.surface.normal.dot(by) * (1.0 - entry.time) <= -touch)?;
    Some(Hit::new(pair.contact(&entry.surface, entry.at), entry.time, false))
}
