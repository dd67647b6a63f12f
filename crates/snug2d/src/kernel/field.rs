//! The regions round one mover, gathered as it needs them.

use std::cell::Cell;

use glam::DVec2;

use super::entry::Passage;
use super::memory::Memory;
use super::obstacle::{Face, Obstacle};
use super::region::{Region, Surface};
use super::source::{Role, Source, Tag};
use crate::geometry::tolerance::{SLIVER, noise};
use crate::geometry::{Bounds, max};
use crate::order::sort_by;
use crate::pool::Pooled;
use crate::report::{Contact, Response};
use crate::shape::{Piece, Placed};

pub(crate) struct Field<'a> {
    pub(super) source: &'a dyn Source,
    pub(super) memory: Pooled<Memory>,
    pub up: DVec2,
    /// Room round the places asked for, in which a graze can be undone.
    margin: f64,
    /// Whether any piece on offer was one to report and pass through.
    pub saw_sensor: bool,
    /// Where the mover started.
    origin: DVec2,
    /// Whether the mover started in anything, or any sweep may have grazed something.
    pub(super) may_graze: Cell<bool>,
}

impl<'a> Field<'a> {
    #[inline]
    pub fn new(source: &'a dyn Source, mover: &Placed<'_>, give: f64, up: DVec2) -> Self {
        let mut memory: Pooled<Memory> = Pooled::take();
        memory.mover.load(mover.shape, mover.pose.rotation, give);
        memory.edges.clear();
        memory.obstacles.clear();
        memory.covered.clear();
        memory.dropped.clear();
        let rounding: f64 = noise(memory.mover.bounds.shifted(mover.pose.at).magnitude());
        Self {
            source,
            memory,
            up,
            margin: 2.0 * give + 4.0 * SLIVER * rounding,
            saw_sensor: false,
            origin: mover.pose.at,
            may_graze: Cell::new(false),
        }
    }

    #[inline]
    pub fn give(&self) -> f64 {
        self.memory.mover.give
    }

    /// A distance that is clearly more than a graze, and too small to see.
    #[inline]
    pub fn margin(&self) -> f64 {
        self.margin
    }

    /// How far the mover reaches from its origin in a direction.
    pub fn mover_reach(&self, direction: DVec2) -> f64 {
        self.memory.mover.reach(direction)
    }

    #[inline]
    pub fn obstacle(&self, index: usize) -> &Obstacle {
        &self.memory.obstacles[index]
    }

    #[inline]
    pub fn region(&self, index: usize) -> Region<'_> {
        self.obstacle(index).region(&self.memory.edges)
    }

    /// Whether a sweep within `places` is short enough to be served by one gathering. Longer ones search along
    /// their line instead, since the box round a long line holds far more than the line meets.
    #[inline]
    pub fn is_short(&self, places: Bounds) -> bool {
        places.size().max_element() <= 3.0 * max(self.memory.mover.bounds.size().max_element(), self.margin)
    }

    #[inline]
    pub(super) fn covers(&self, places: Bounds) -> bool {
        let wanted: Bounds = places.grown(self.margin);
        self.memory.covered.iter().rev().any(|(covered, _)| covered.encloses(wanted))
    }

    /// Gathers all that the mover can touch while its origin is in `places`.
    #[inline]
    pub fn cover(&mut self, places: Bounds) {
        if !self.covers(places) {
            self.gather(places.grown(2.0 * self.margin));
        }
    }

    fn gather(&mut self, places: Bounds) {
        let (memory, saw_sensor): (&mut Memory, &mut bool) = (&mut self.memory, &mut self.saw_sensor);
        let known: usize = memory.obstacles.len();
        self.source.within(places.plus(memory.mover.bounds), &mut |piece, role| {
            *saw_sensor |= role.response == Response::Cross;
            if role.blocks() {
                memory.add(piece, &role, places, true);
            }
        });
        memory.covered.push((places, known..memory.obstacles.len()));
        sort_by(&mut memory.obstacles[known..], |a, b| (a.tag, a.mover_part).cmp(&(b.tag, b.mover_part)));
        for obstacle in memory.obstacles[known..].iter_mut().filter(|obstacle| obstacle.bounds.contains(self.origin)) {
            let region: Region<'_> = obstacle.region(&memory.edges);
            obstacle.touched = region.surface_within(self.origin, region.touch());
            *self.may_graze.get_mut() |= obstacle.touched.is_some_and(|surface| surface.is_sunk(region.noise));
        }
    }

    /// The obstacles whose surfaces are within `reach` of `at`, or past it, in order. `reach` is not positive, or is
    /// within the touching tolerance.
    #[inline]
    pub(super) fn surfaces(
        &self,
        at: DVec2,
        reach: impl Fn(&Obstacle, &Region<'_>) -> f64,
    ) -> impl Iterator<Item = (usize, Surface)> {
        self.memory.obstacles.iter().enumerate().filter(move |(_, obstacle)| obstacle.bounds.contains(at)).filter_map(
            move |(index, obstacle)| {
                let region: Region<'_> = obstacle.region(&self.memory.edges);
                let reach: f64 = reach(obstacle, &region);
                let known: Option<Surface> = obstacle.touched.filter(|surface| surface.distance <= reach);
                Some((index, if at == self.origin { known } else { region.surface_within(at, reach) }?))
            },
        )
    }

    /// Whether a line from `from` is stopped by one gathered obstacle.
    #[inline]
    pub(super) fn passage(&self, obstacle: &Obstacle, from: DVec2, by: DVec2) -> Passage {
        let region: Region<'_> = obstacle.region(&self.memory.edges);
        match obstacle.touched.filter(|surface| from == self.origin && surface.distance <= region.noise) {
            Some(start) => region.passage_from(&start, from, by, obstacle.give),
            None => region.passage(from, by, obstacle.give),
        }
    }

    /// Lists the faces that the mover touches at `at`, and that can block it there.
    pub fn faces_at(&self, at: DVec2, faces: &mut Vec<Face>) {
        faces.clear();
        for (index, surface) in self.surfaces(at, |_, region| region.touch()) {
            let (obstacle, region): (&Obstacle, Region<'_>) = (self.obstacle(index), self.region(index));
            let mut offer = |face: Face| {
                if self.can_block(&face, at, DVec2::ZERO, at) {
                    faces.push(face);
                }
            };
            if region.radius > 0.0 {
                offer(Face::on(index, &surface));
                continue;
            }
            for (edge, side) in region.faces().iter().enumerate() {
                let behind: f64 = surface.distance - side.gap(at);
                if behind <= obstacle.graze() {
                    offer(Face {
                        obstacle: index,
                        normal: side.normal,
                        edge,
                        flat: true,
                        exact: behind <= region.touch(),
                    });
                }
            }
        }
    }

    /// The solid that the mover is deepest in at `at`, of those that it is in by more than `allowed`.
    #[inline]
    pub fn deepest(&self, at: DVec2, allowed: impl Fn(&Obstacle) -> f64) -> Option<(Face, f64)> {
        self.surfaces(at, |obstacle, _| -allowed(obstacle))
            .filter(|(index, _)| self.obstacle(*index).one_way.is_none())
            .map(|(index, surface)| (Face::on(index, &surface), -surface.distance))
            .reduce(|deepest, next| if next.1 > deepest.1 { next } else { deepest })
    }

    /// The solid that the mover is deepest in at `at`, if by more than rounding.
    #[inline]
    pub fn sunk_into(&self, at: DVec2) -> Option<(Face, f64)> {
        self.deepest(at, |obstacle| obstacle.noise)
    }

    /// For each solid that the mover would be inside at `at`, the nearest way out.
    pub fn normals_inside(&self, at: DVec2) -> impl Iterator<Item = DVec2> {
        self.surfaces(at, |obstacle, _| -obstacle.graze())
            .filter(|(index, _)| self.obstacle(*index).one_way.is_none())
            .map(|(_, surface)| surface.normal)
    }

    /// Whether this very face would stop the mover, if it set off from `at` in a direction.
    pub fn is_pressed(&self, face: &Face, at: DVec2, direction: DVec2) -> bool {
        let region: Region<'_> = self.region(face.obstacle);
        let passage: Passage = region.passage(at, direction * self.margin, self.obstacle(face.obstacle).give);
        matches!(passage, Passage::Blocked(entry) if region.radius > 0.0 || entry.normal.dot(face.normal) > 1.0 - 1e-9)
    }

    pub fn contact(&self, face: &Face, at: DVec2) -> Contact {
        let (Tag { body, cell, .. }, region): (Tag, Region<'_>) =
            (self.obstacle(face.obstacle).tag, self.region(face.obstacle));
        let beside: bool = face.exact && (!face.flat || region.footing(face.edge, at) >= 0.0);
        let surface: Surface = match beside {
            true => Surface { distance: 0.0, normal: face.normal, edge: face.edge, flat: face.flat },
            false => region.surface(at),
        };
        // Adding zero turns a negative zero into a plain one.
        Contact { body, cell, point: region.their_point(&surface, at) + 0.0, normal: face.normal + 0.0 }
    }
}

impl Field<'_> {
    /// Lends `inspect` the obstacles that a piece would make, and forgets them.
    #[inline]
    pub(super) fn try_piece(
        &mut self,
        piece: &Piece<'_>,
        role: &Role,
        places: Bounds,
        only_new: bool,
        mut inspect: impl FnMut(&Self, usize),
    ) {
        let (obstacles, edges): (usize, usize) = (self.memory.obstacles.len(), self.memory.edges.len());
        self.memory.add(piece, role, places, only_new);
        (obstacles..self.memory.obstacles.len()).for_each(|index| inspect(self, index));
        self.memory.obstacles.truncate(obstacles);
        self.memory.edges.truncate(edges);
    }
}
