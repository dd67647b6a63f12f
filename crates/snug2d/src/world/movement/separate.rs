//! Parting a crowd.

use glam::DVec2;

use crate::geometry::tolerance::{MOST_SEPARATE_ROUNDS, ROUNDED_SHARE};
use crate::geometry::{Pose, max};
use crate::motion::{Moved, slide};
use crate::pair::{self, Overlap};
use crate::report::BodyId;
use crate::world::World;
use crate::world::obstacles::WorldObstacles;
use crate::world::store::{Bodies, BodyRecord};

/// Successive multiples of this angle never line up, so a heap on one spot spreads all round.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

impl<T> World<T> {
    /// Pushes overlapping actors apart, sliding them along whatever else is solid to them, so never into a wall.
    ///
    /// Each round parts every overlapping pair once, which may press them into others; a few rounds a frame settle a
    /// crowd. Only an actor whose mask has the other's layer is moved, and sensors never are. Returns how many pairs
    /// overlapped in the last round, and stops early when none does.
    pub fn separate(&mut self, rounds: u32) -> usize {
        let mut overlapping = 0;
        for _ in 0..rounds.min(MOST_SEPARATE_ROUNDS) {
            overlapping = self.pairs().iter().filter(|&&pair| self.bodies.part(pair).is_some()).count();
            if overlapping == 0 {
                break;
            }
        }
        overlapping
    }
}

impl Bodies {
    /// `None` if the two needed no parting.
    fn part(&mut self, [a, b]: [BodyId; 2]) -> Option<()> {
        let (first, second) = (self.record(a).ok()?, self.record(b).ok()?);
        let is_crowd = |record: &BodyRecord| record.actor() && !record.sensor() && record.shape.tiles().is_none();
        let Overlap { depth, mut normal, .. } = (is_crowd(first) && is_crowd(second))
            .then(|| pair::contact(first.placed(), second.placed()))?
            .filter(|overlap| overlap.depth > 0.0)?;
        if first.pose.at == second.pose.at && first.shape == second.shape {
            normal = Pose::new(DVec2::ZERO, GOLDEN_ANGLE * f64::from(a.index + b.index)).rotation;
        }
        let yields = [first.watches(second), second.watches(first)];
        let mut left = depth;
        // What a wall keeps one of them from giving, the other gives.
        for (id, yields, way, share) in
            [(a, yields[0], normal, 0.5), (b, yields[1], -normal, 1.0), (a, yields[0], normal, 1.0)]
        {
            if yields && left > depth * ROUNDED_SHARE {
                left -= max(self.slide_through_actors(id, way * (left * share))?.dot(way), 0.0);
            }
        }
        Some(())
    }

    /// Slides an actor through other actors, and returns how far it went.
    fn slide_through_actors(&mut self, id: BodyId, by: DVec2) -> Option<DVec2> {
        let record = self.record(id).ok()?;
        let (from, mut moved) = (record.pose.at, Moved::starting(record.pose.at, by));
        WorldObstacles::without_actors(self, record).near(record, |near| slide(near, &mut moved));
        self.place(id, crate::geometry::check::vector(moved.at, "the position").ok()?).ok()?;
        Some(moved.at - from)
    }
}
