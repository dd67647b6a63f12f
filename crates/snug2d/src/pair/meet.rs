//! Yes or no: whether two shapes touch, or overlap.

use std::ops::ControlFlow;

use super::penetration::is_in_a_seam;
use super::pieces::{State, near_pieces, state};
use crate::error::Result;
use crate::geometry::IntoVec2;
use crate::geometry::tolerance::CLEARLY;
use crate::kernel::quick;
use crate::shape::{Placed, Shape};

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
