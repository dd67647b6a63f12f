//! Casts that take each body or cell by itself: every hit, the sensors on the way, and a shape that turns.

use std::ops::ControlFlow;

use glam::DVec2;

use super::overlap::Pair;
use super::view::starts_in;
use super::{LoneShape, Neighbourhood, Obstacle};
use crate::geometry::{Bounds, Cell, Pose, Track, length};
use crate::kernel::{Role, Swing, first_of_each};
use crate::pool::List;
use crate::report::{Crossed, Hit, Response};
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
        if !self.work.sensors.is_empty() {
            self.cross_sensors(path, crossed);
        }
    }

    #[inline(never)]
    fn cross_sensors(&mut self, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        if self.work.sensors.len() > 1 {
            crate::order::sort_by(&mut self.work.sensors, Ord::cmp);
            self.work.sensors.dedup();
        }
        if let [only] = self.work.sensors[..]
            && let Some(body) = starts_in(self.obstacles, only, &self.mover.placed)
        {
            return crossed.push(Crossed { body, cell: None });
        }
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
