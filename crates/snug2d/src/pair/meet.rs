//! Yes or no: whether two shapes touch, or overlap.

use std::ops::ControlFlow;

use super::contact::escape;
use crate::error::Result;
use crate::geometry::tolerance::{CLEARLY, SLIVER, SLIVER_REACH, noise};
use crate::geometry::{Bounds, IntoVec2};
use crate::kernel::quick;
use crate::kernel::{Meeting, Region};
use crate::pool::Pooled;
use crate::shape::{Piece, Placed, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    Apart,
    Touching,
    Overlapping,
}

/// Whether two shapes touch or overlap. It allows for rounding, so a body resting on a slope keeps touching it.
#[inline(always)]
pub fn intersects<'a, 'b>(a: impl Into<Placed<'a>>, b: impl Into<Placed<'b>>) -> bool {
    let (a, b) = (a.into(), b.into());
    quick::plain_shapes(&a, &b).unwrap_or_else(|| reaches(&a.copied(), &b.copied(), State::Touching))
}

/// Whether two shapes overlap, so that it takes a push to part them. Touching is not enough.
#[inline(always)]
pub fn overlaps<'a, 'b>(a: impl Into<Placed<'a>>, b: impl Into<Placed<'b>>) -> bool {
    let (a, b) = (a.into(), b.into());
    quick::plain_shapes(&a, &b).unwrap_or_else(|| reaches(&a.copied(), &b.copied(), State::Overlapping))
}

/// Whether a point is inside a shape or on its outline.
pub fn contains<'a>(shape: impl Into<Placed<'a>>, point: impl IntoVec2) -> Result<bool> {
    Ok(intersects(&Shape::point(point)?, shape))
}

fn reaches(a: &Placed<'_>, b: &Placed<'_>, wanted: State) -> bool {
    quick::other_shapes(a, b).unwrap_or_else(|| pieces_reach(a, b, wanted))
}

#[inline(never)]
fn pieces_reach(a: &Placed<'_>, b: &Placed<'_>, wanted: State) -> bool {
    let mut touches = 0;
    let found = near_pieces(a, b, CLEARLY, &mut |mine, theirs| {
        let state = state(mine, theirs);
        touches += usize::from(state == State::Touching);
        if state >= wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    found.is_break() || (touches > 1 && is_in_a_seam(a, b))
}

/// A shape with no area can lie along a seam of the other, touching two pieces and overlapping neither.
pub(super) fn is_in_a_seam(a: &Placed<'_>, b: &Placed<'_>) -> bool {
    let sliver = SLIVER * noise(a.bounds().union(b.bounds()).magnitude());
    let is_thin = |shape: &Shape| shape.tiles().is_none() && shape.parts().iter().any(|part| part.width() < sliver);
    (is_thin(a.shape) || is_thin(b.shape)) && escape(a, b, 8.0 * sliver).is_none()
}

#[inline]
pub(crate) fn state(mine: &Piece<'_>, theirs: &Piece<'_>) -> State {
    match quick::pieces(mine, theirs) {
        Some(true) => State::Overlapping,
        Some(false) => State::Apart,
        None => exact_state(mine, theirs),
    }
}

pub(super) fn exact_state(mine: &Piece<'_>, theirs: &Piece<'_>) -> State {
    let mut meeting: Pooled<Meeting> = Pooled::take();
    let region = meeting.region(mine, theirs);
    match region.surface_within(mine.pose.at, touching_gap(mine, theirs, &region)) {
        None => State::Apart,
        Some(surface) if surface.distance < -region.touch() => State::Overlapping,
        Some(_) => State::Touching,
    }
}

/// The widest gap that is a touch. A piece with no area stops a sliver short of a surface, and touches it there.
#[inline]
pub(super) fn touching_gap(mine: &Piece<'_>, theirs: &Piece<'_>, region: &Region<'_>) -> f64 {
    let is_thin = |piece: &Piece<'_>| (piece.points.len() < 3) & (piece.radius == 0.0);
    region.touch() + if is_thin(mine) | is_thin(theirs) { SLIVER * SLIVER_REACH * region.noise } else { 0.0 }
}

/// Visits at least each piece of `a` with each piece of `b` that is within `reach` of it, in no promised order.
pub(crate) fn near_pieces(
    a: &Placed<'_>,
    b: &Placed<'_>,
    reach: f64,
    visit: &mut dyn FnMut(&Piece<'_>, &Piece<'_>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    // The shape with more pieces is the one to search.
    let count = |shape: &Shape| if shape.tiles().is_some() { usize::MAX } else { shape.parts().len() };
    if count(b.shape) < count(a.shape) {
        return near_pieces(b, a, reach, &mut |theirs, mine| visit(mine, theirs));
    }
    let around_b = if a.shape.is_convex() { Bounds::ALL } else { b.bounds().grown(reach) };
    a.shape.pieces_within(&a.pose, around_b, &mut |mine| {
        b.shape.pieces_near(&b.pose, mine, reach, &mut |theirs| visit(mine, theirs))
    })
}
