//! A cast that turns as it moves, by conservative advancement (Mirtich, 1996).
//!
//! There is no closed form, so each pair of pieces advances by steps that are known to be safe: while every corner of
//! one stays on its side of a plane that separates them, they cannot meet.

use glam::DVec2;

use super::minkowski::{MinkowskiBuffer, MinkowskiDiff, Surface};
use super::source::{Role, Tag};
use crate::geometry::tolerance::{
    FACING, GIVE_SHARE, GRAZE_STEP, MOST_ADVANCES, MOST_GIVE_SHARE, PASSING_STEP, SLIVER,
};
use crate::geometry::{Pose, length, max, min};
use crate::pool::Pooled;
use crate::report::{Contact, Hit};
use crate::shape::{Piece, Placed};

pub(crate) struct TurningCast<'a> {
    mover: &'a Placed<'a>,
    by: DVec2,
    turn: f64,
    give: f64,
    first: Option<(Hit, Tag)>,
}

impl<'a> TurningCast<'a> {
    pub fn new(mover: &'a Placed<'a>, by: DVec2, turn: f64, give: f64) -> Self {
        Self { mover, by, turn, give, first: None }
    }

    pub fn first_hit(&self) -> Option<Hit> {
        self.first.map(|(hit, _)| hit)
    }

    /// Returns the time past which nothing more is wanted.
    pub fn meet(&mut self, theirs: &Piece<'_>, role: &Role) -> f64 {
        let (mut buffer, tag) = (Pooled::take(), Tag::new(theirs, role));
        for part in self.mover.shape.parts().iter().filter(|_| role.blocks()) {
            let (give, until) =
                (min(self.give, part.width() * MOST_GIVE_SHARE), self.first.map_or(1.0, |(hit, _)| hit.time));
            let hit =
                part.with_piece(self.mover.pose, |mine| self.advance(mine, give, theirs, role, until, &mut buffer));
            if let Some(hit) =
                hit.filter(|hit| self.first.is_none_or(|(rival, its)| (hit.time, tag) < (rival.time, its)))
            {
                self.first = Some((hit, tag));
            }
        }
        self.first.map_or(1.0, |(hit, _)| hit.time)
    }

    fn advance(
        &self,
        mut mine: Piece<'_>,
        give: f64,
        theirs: &Piece<'_>,
        role: &Role,
        until: f64,
        buffer: &mut MinkowskiBuffer,
    ) -> Option<Hit> {
        // The distance at which the pair is judged next, unless it has only just come clear.
        let (mut time, mut next_level) = (0.0, None);
        let mut passing = false;
        for step in 0..=MOST_ADVANCES {
            mine.pose = Pose::new(self.mover.pose.at + self.by * time, self.mover.angle + self.turn * time);
            let diff = buffer.difference(&mine, theirs);
            let Surface { distance, normal, .. } = diff.surface(mine.pose.at);
            // Thin pieces never overlap by much, so a pair that starts apart meets a sliver early.
            let band = SLIVER * diff.noise / 2.0;
            let is_clear = distance > 2.0 * band;
            passing = !is_clear && (passing || (step == 0 && role.one_way.is_some() && distance < -give - band));
            let mut level = if is_clear { band } else { next_level.unwrap_or(distance - band) };
            if !passing && (distance <= level || step == MOST_ADVANCES) {
                let point = diff.their_point(&diff.surface(mine.pose.at), mine.pose.at);
                passing = role.one_way.is_some_and(|side| side.dot(normal) <= FACING);
                if !passing
                    && (step == MOST_ADVANCES
                        || distance <= -give
                        || !self.grazes(&mine, give, &diff, point + normal * mine.radius))
                {
                    let contact = Contact { body: role.body, cell: theirs.cell(), point, normal: normal + 0.0 };
                    return Some(Hit::new(contact, time, false));
                }
                level = max(distance - GRAZE_STEP * give, -give);
            }
            next_level = Some(level);
            time += match passing {
                true => self.passing_step(&mine, -distance),
                false => self.safe_step(&mine, theirs, normal, level - band / 2.0),
            };
            if time > until {
                break;
            }
        }
        None
    }

    /// Whether the line of travel of the `core` point that touches, continued, stays within `give`.
    fn grazes(&self, mine: &Piece<'_>, give: f64, diff: &MinkowskiDiff<'_>, core: DVec2) -> bool {
        let heading = (self.by + (core - mine.pose.at).perp() * self.turn).normalize_or_zero();
        give > SLIVER * diff.noise
            && heading != DVec2::ZERO
            && diff.cast(mine.pose.at, heading * (give / GIVE_SHARE), give).is_none()
    }

    /// How long a piece that is `depth` inside another stays there, or else goes too little way to matter.
    fn passing_step(&self, mine: &Piece<'_>, depth: f64) -> f64 {
        let arm = mine.points.iter().fold(0.0, |most, &point| max(most, length(point)));
        let speed = length(self.by) + self.turn.abs() * arm;
        max(max(depth, PASSING_STEP * (arm + mine.radius)) / speed, 1.0 / MOST_ADVANCES as f64)
    }

    /// How long the gap along `normal` surely stays above `floor`, with the plane held by either piece.
    fn safe_step(&self, mine: &Piece<'_>, theirs: &Piece<'_>, normal: DVec2, floor: f64) -> f64 {
        let arms = || mine.points.iter().map(|&point| mine.pose.turn(point));
        let corners = || theirs.points.iter().map(|&point| theirs.pose.to_world(point) - mine.pose.at);
        let clearance = mine.radius + theirs.radius + floor;
        let their_top = corners().fold(f64::NEG_INFINITY, |most, corner| max(most, normal.dot(corner)));
        let my_bottom = arms().fold(f64::INFINITY, |least, arm| min(least, normal.dot(arm)));
        let (spin, speed) = (self.turn * self.turn, length(self.by));
        let held_by_them = arms().fold(f64::INFINITY, |least, arm| {
            let rate = normal.dot(self.by + arm.perp() * self.turn);
            min(least, lasts(normal.dot(arm) - their_top - clearance, rate, spin * length(arm)))
        });
        let held_by_me = corners().fold(f64::INFINITY, |least, corner| {
            let rate = normal.dot(self.by + corner.perp() * self.turn);
            let bend = spin * (length(corner) + speed) + 2.0 * self.turn.abs() * speed;
            min(least, lasts(my_bottom - normal.dot(corner) - clearance, rate, bend))
        });
        max(held_by_them, held_by_me)
    }
}

/// How long a gap that changes at `rate`, and whose rate changes by at most `bend`, surely stays open.
fn lasts(gap: f64, rate: f64, bend: f64) -> f64 {
    let gap = max(gap, 0.0);
    let root = (rate * rate + 2.0 * bend * gap).sqrt();
    if rate < 0.0 {
        2.0 * gap / (root - rate)
    } else if bend > 0.0 {
        (root + rate) / bend
    } else {
        f64::INFINITY
    }
}
