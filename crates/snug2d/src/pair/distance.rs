//! How far apart two shapes are.

use std::ops::ControlFlow;

use glam::DVec2;

use super::contact::contact;
use super::meet::{near_pieces, touching_gap};
use crate::geometry::tolerance::CLEARLY;
use crate::geometry::{Cell, length, max, min};
use crate::kernel::Meeting;
use crate::pool::Pooled;
use crate::shape::{Piece, Placed};

/// The shortest line between two shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// Its length: 0 if the shapes touch or overlap.
    pub distance: f64,
    /// Its end on the first shape.
    pub on_a: DVec2,
    /// Its end on the second shape.
    pub on_b: DVec2,
    /// The unit vector from the second towards the first. If they overlap, it is the shortest way out.
    pub normal: DVec2,
}

/// The closest pair of pieces.
#[derive(Clone, Copy)]
pub(crate) struct Closest {
    /// Negative by the depth, if they overlap.
    pub gap: f64,
    pub touch: f64,
    pub on_b: DVec2,
    pub normal: DVec2,
    /// The cell and the part of each.
    pub names: [(Option<Cell>, u32); 2],
}

/// The distance between two shapes, with their closest points. `None` only if one is a tile map with no tiles.
pub fn distance<'a, 'b>(a: impl Into<Placed<'a>>, b: impl Into<Placed<'b>>) -> Option<Distance> {
    between(&a.into(), &b.into())
}

fn between(a: &Placed<'_>, b: &Placed<'_>) -> Option<Distance> {
    let Closest { gap, touch, on_b, normal, .. } = closest(a, b, f64::INFINITY, &|_| true)?;
    Some(match (gap <= touch).then(|| contact(a, b)).flatten() {
        Some(overlap) => {
            Distance { distance: 0.0, on_a: overlap.points()[0], on_b: overlap.points()[0], normal: overlap.normal }
        }
        None => Distance { distance: gap, on_a: on_b + normal * gap, on_b, normal: normal + 0.0 },
    })
}

/// Among the pieces of `b` that `counts` accepts, and no further apart than `limit`.
pub(crate) fn closest(
    a: &Placed<'_>,
    b: &Placed<'_>,
    limit: f64,
    counts: &dyn Fn(&Piece<'_>) -> bool,
) -> Option<Closest> {
    let (mine, theirs) = (a.bounds(), b.bounds());
    let furthest = min(length(mine.union(theirs).size()), limit) + CLEARLY;
    // Widening the search by steps keeps its cost in line with the distance, not with the size of the shapes.
    let first_step = max(min(a.shape.width() + b.shape.width(), furthest / 64.0), furthest * 1e-9);
    let (start, mut step) = (mine.distance(theirs), first_step);
    let mut meeting = Pooled::take();
    let mut best: Option<Closest> = None;
    loop {
        let reach = if a.shape.is_convex() && b.shape.is_convex() { furthest } else { min(start + step, furthest) };
        let _ = near_pieces(a, b, reach, &mut |mine, theirs| {
            let to_beat = max(best.map_or(reach, |best| best.gap), 0.0) + CLEARLY;
            if mine.bounds().distance(theirs.bounds()) <= to_beat && counts(theirs) {
                let next = measure(mine, theirs, &mut meeting);
                best = best.filter(|best| (best.gap, best.names) < (next.gap, next.names)).or(Some(next));
            }
            ControlFlow::Continue(())
        });
        if reach == furthest || best.is_some_and(|best| best.gap <= reach) {
            return best.filter(|best| best.gap <= limit + best.touch);
        }
        step *= 2.0;
    }
}

#[inline]
pub(super) fn measure(mine: &Piece<'_>, theirs: &Piece<'_>, meeting: &mut Meeting) -> Closest {
    let region = meeting.region(mine, theirs);
    let surface = region.surface(mine.pose.at);
    let touches = (region.touch()..=touching_gap(mine, theirs, &region)).contains(&surface.distance);
    Closest {
        gap: if touches { region.touch() } else { surface.distance },
        touch: region.touch(),
        on_b: region.their_point(&surface, mine.pose.at),
        normal: surface.normal,
        names: [(mine.cell(), mine.part), (theirs.cell(), theirs.part)],
    }
}
