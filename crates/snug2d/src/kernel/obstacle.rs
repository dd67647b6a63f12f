//! What a field is made of.

use std::ops::Range;

use glam::DVec2;

use super::entry::Entry;
use super::region::{Edge, Region, Surface};
use super::source::Tag;
use crate::geometry::Bounds;
use crate::geometry::tolerance::TOUCH;
use crate::pool::listed;
use crate::report::Response;

/// One part of the mover against one piece.
#[derive(Clone)]
pub(crate) struct Obstacle {
    pub(super) edges: Range<usize>,
    pub(super) radius: f64,
    pub(super) their_radius: f64,
    pub(super) noise: f64,
    /// Holds every place at which the two touch.
    pub bounds: Bounds,
    pub give: f64,
    /// How much of a depth may come from thickening the mover.
    pub sliver: f64,
    pub tag: Tag,
    pub(super) mover_part: u32,
    pub one_way: Option<DVec2>,
    pub response: Response,
    /// What the mover touches of it at the field's `origin`, which most questions are about.
    pub(super) touched: Option<Surface>,
}

impl Obstacle {
    #[inline]
    pub fn region<'a>(&self, edges: &'a [Edge]) -> Region<'a> {
        Region {
            edges: &edges[self.edges.clone()],
            radius: self.radius,
            their_radius: self.their_radius,
            noise: self.noise,
        }
    }

    /// The greatest depth that is still a graze.
    #[inline]
    pub fn graze(&self) -> f64 {
        self.give + TOUCH * self.noise
    }
}

/// A part of an obstacle's surface that the mover touches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub obstacle: usize,
    pub normal: DVec2,
    pub edge: usize,
    pub flat: bool,
    /// False for a face that is only within give, such as the top of a lip that is touched from the side.
    pub exact: bool,
}

impl Face {
    #[inline]
    pub(super) fn on(obstacle: usize, surface: &Surface) -> Self {
        Self { obstacle, normal: surface.normal, edge: surface.edge, flat: surface.flat, exact: true }
    }

    #[inline]
    pub(super) fn entered(obstacle: usize, entry: &Entry) -> Self {
        Self { obstacle, normal: entry.normal, edge: entry.edge, flat: entry.flat, exact: true }
    }
}

listed!(Face);
