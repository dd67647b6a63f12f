//! Two small APIs that many HTML5 games were built on, for games that move over from them. They need no world.
//!
//! - The `Collision` tests: [`line_line`] and its companions for circles, rectangles and polygons.
//! - GammaJS's moving rectangles: [`detect_collisions`], and the factories [`find_blockers`], [`find_ground`] and
//!   [`find_collisions`].
//!
//! New games are better served by [`World`](crate::World), which has every shape and does not stop at seams.

mod collider;
mod figures;
mod moving;
mod side_of_line;

pub use collider::{Collider, Collision, Rect, Side};
pub use figures::{
    Circle, Line, OrientedRect, circle_circle, line_line, oriented_rect_oriented_rect, polygon_polygon, rect_rect,
};
pub use moving::{detect_collisions, find_blockers, find_collisions, find_ground};

/// The usual check, but the tiniest numbers are kept: they decide signs here.
fn unflushed(value: glam::DVec2, what: &'static str) -> crate::Result<glam::DVec2> {
    crate::geometry::check::vector(value, what).map(|_| value)
}
