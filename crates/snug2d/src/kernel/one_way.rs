//! When a one-way obstacle blocks.

use glam::DVec2;

use super::field::Field;
use super::obstacle::{Face, Obstacle};
use super::region::Region;
use crate::geometry::magnitude;
use crate::geometry::tolerance::SAME_DIRECTION;

/// A face counts as the solid side if its normal leans that way by more than this: rounded data stays under it.
pub(crate) const FACING: f64 = 1e-4;

impl Field<'_> {
    /// Whether a face that the mover reaches at `at`, going `by` from `from`, is there for it.
    #[inline]
    pub(super) fn can_block(&self, face: &Face, from: DVec2, by: DVec2, at: DVec2) -> bool {
        self.obstacle(face.obstacle).one_way.is_none_or(|side| self.one_way_blocks(face, side, from, by, at))
    }

    fn one_way_blocks(&self, face: &Face, side: DVec2, from: DVec2, by: DVec2, at: DVec2) -> bool {
        let owner = self.obstacle(face.obstacle).tag.owner();
        if face.normal.dot(side) <= FACING
            || self.is_dropped(face.obstacle)
            || self.passing(from).any(|index| self.obstacle(index).tag.owner() == owner)
        {
            return false;
        }
        if !self.region(face.obstacle).is_their_corner(face.edge, face.flat) {
            return true;
        }
        // A corner would lift a round or bevelled foot that passes sideways, and is a seam if its neighbour is being passed.
        let point: DVec2 = self.contact(face, at).point;
        let holds_corner =
            |index: usize| -> bool { self.region(index).their_bounds().grown(self.margin()).contains(point) };
        by.dot(side) <= -SAME_DIRECTION * magnitude(by)
            && !self.passing(at).any(holds_corner)
            && !(0..self.memory.obstacles.len()).any(|index| self.is_dropped(index) && holds_corner(index))
    }

    /// The one-way obstacles that the mover is inside at `at`.
    fn passing(&self, at: DVec2) -> impl Iterator<Item = usize> {
        self.surfaces(at, |obstacle, _| -obstacle.graze() - obstacle.sliver)
            .map(|(index, _)| index)
            .filter(|&index| self.obstacle(index).one_way.is_some())
    }

    /// From now on, lets the mover through the one-way surface that it touches at `at`, seams and all.
    pub fn drop_through(&mut self, face: &Face, at: DVec2) {
        self.memory.dropped.push((face.normal, at));
    }

    /// The normal of a dropped surface that would catch the mover again at `at`, since it is only grazing.
    pub fn grazed_drop(&self, at: DVec2) -> Option<DVec2> {
        self.surfaces(at, |_, region| region.touch())
            .filter(|(index, _)| self.is_dropped(*index))
            .reduce(|deepest, next| if next.1.distance < deepest.1.distance { next } else { deepest })
            .filter(|(index, surface)| -surface.distance <= self.obstacle(*index).graze())
            .map(|(_, surface)| surface.normal)
    }

    fn is_dropped(&self, index: usize) -> bool {
        let (obstacle, region): (&Obstacle, Region<'_>) = (self.obstacle(index), self.region(index));
        obstacle.one_way.is_some()
            && self.memory.dropped.iter().any(|&(normal, at)| region.reach(at, normal).abs() <= obstacle.graze())
    }
}
