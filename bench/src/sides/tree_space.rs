//! A crowd in a peer's bare bounding-box trees, without the cost of a physics world around them.
//!
//! It works as the peers' own pair finders do: fixed bodies have a tree to themselves, movers have a margin, and
//! candidate pairs are kept from frame to frame until one of the two leaves its margin.

use std::hint::black_box;

use snug2d::DVec2;

use super::Space;
use super::plain_body::{Extent, PlainBody, metres};
use crate::scene::{Crowd, METRES_PER_PIXEL, Member};

/// A peer's tree. Leaves are numbered from 0, and margins are in metres.
pub trait Tree {
    fn build(leaves: impl ExactSizeIterator<Item = Extent>, margin: f32) -> Self;
    /// Updates a leaf as one of many, before `settle`. Returns whether it left its margin.
    fn update(&mut self, leaf: u32, extent: Extent) -> bool;
    fn settle(&mut self);
    /// Updates a leaf so that a query can follow. Returns whether it left its margin.
    fn reinsert(&mut self, leaf: u32, extent: Extent) -> bool;
    /// Removes a leaf, and inserts a new one of the same number.
    fn replace(&mut self, leaf: u32, extent: Extent);
    /// With the margin.
    fn extent(&self, leaf: u32) -> Extent;
    fn query(&self, extent: Extent, visit: impl FnMut(u32));
    /// Visits, once each, the pairs of leaves that overlap and have a changed leaf in them.
    fn changed_pairs(&mut self, changed: &[bool], visit: impl FnMut(u32, u32));
}

pub struct TreeSpace<T> {
    bodies: Vec<PlainBody>,
    movers: usize,
    moving: T,
    fixed: T,
    /// For each body, since the last search for pairs.
    changed: Vec<bool>,
    candidates: Vec<[u32; 2]>,
    pairs: Vec<[u32; 2]>,
    found: Vec<u32>,
}

impl<T: Tree> TreeSpace<T> {
    /// `margin` is in pixels.
    pub fn new(crowd: &Crowd, margin: f64) -> Self {
        let bodies = Vec::from_iter(crowd.members.iter().map(PlainBody::new));
        let (moving, fixed) = bodies.split_at(crowd.movers);
        Self {
            movers: crowd.movers,
            moving: T::build(moving.iter().map(PlainBody::extent), (margin * METRES_PER_PIXEL) as f32),
            fixed: T::build(fixed.iter().map(PlainBody::extent), 0.0),
            changed: (0..bodies.len()).map(|index| index < crowd.movers).collect(),
            bodies,
            candidates: Vec::new(),
            pairs: Vec::new(),
            found: Vec::new(),
        }
    }

    fn renew_candidates(&mut self) {
        let (candidates, changed) = (&mut self.candidates, &self.changed[..self.movers]);
        let first_fixed = self.movers as u32;
        candidates.retain(|&[a, b]| !(self.changed[a as usize] | self.changed[b as usize]));
        self.moving.changed_pairs(changed, |a, b| candidates.push([a, b]));
        if self.bodies.len() > self.movers {
            for mover in (0..first_fixed).filter(|&mover| changed[mover as usize]) {
                self.fixed.query(self.moving.extent(mover), |leaf| candidates.push([mover, first_fixed + leaf]));
            }
        }
        self.changed[..self.movers].fill(false);
    }
}

impl<T: Tree> Space for TreeSpace<T> {
    fn place_all(&mut self, positions: &[DVec2]) {
        for (index, (body, &at)) in self.bodies.iter_mut().zip(positions).enumerate() {
            body.center = metres(at);
            self.changed[index] |= self.moving.update(index as u32, body.extent());
        }
        self.moving.settle();
    }

    fn place(&mut self, index: usize, at: DVec2) {
        self.bodies[index].center = metres(at);
        self.changed[index] |= self.moving.reinsert(index as u32, self.bodies[index].extent());
    }

    /// No workload asks for pairs after replacing a fixed body, so its candidates are not renewed.
    fn replace(&mut self, index: usize, member: Member) {
        self.bodies[index] = PlainBody::new(&member);
        let extent = self.bodies[index].extent();
        if index < self.movers {
            self.moving.replace(index as u32, extent);
            self.changed[index] = true;
        } else {
            self.fixed.replace((index - self.movers) as u32, extent);
        }
    }

    fn pairs(&mut self) -> usize {
        self.renew_candidates();
        let meet = |&&[a, b]: &&[u32; 2]| self.bodies[a as usize].intersects(&self.bodies[b as usize]);
        self.pairs.clear();
        self.pairs.extend(self.candidates.iter().filter(meet));
        black_box(&self.pairs).len()
    }

    fn query(&mut self, center: DVec2, half: f64) -> usize {
        let square = PlainBody::square(center, half);
        self.found.clear();
        for (tree, first) in [(&self.moving, 0), (&self.fixed, self.movers as u32)] {
            tree.query(square.extent(), |leaf| {
                if self.bodies[(first + leaf) as usize].intersects(&square) {
                    self.found.push(first + leaf);
                }
            });
        }
        black_box(&self.found).len()
    }
}
