//! Pure geometry, with no cache and no policy.
//!
//! Against an outline, a mover is a point among one-sided segments and arcs, each a [`Face`]. That is what sweeps use.
//! Whether two shapes overlap, and how far, is asked of their convex pieces: the places at which one piece meets
//! another are a convex core plus a radius, a [`MinkowskiDiff`].

mod contact;
mod convolution;
pub(crate) mod corners;
mod face;
mod hits;
mod minkowski;
pub(crate) mod quick;
mod ray;
mod source;
#[cfg(test)]
mod tests;
mod turning;

pub(crate) use convolution::{MoverOutline, is_thin};
pub(crate) use face::{Crossing, Face, Offset, Owner, QuickCrossing, flag};
pub(crate) use hits::first_of_each;
pub(crate) use minkowski::{Corner, MinkowskiBuffer, MinkowskiDiff, Surface};
pub(crate) use ray::{Ray, Target};
pub(crate) use source::{Role, Source, Tag};
pub(crate) use turning::TurningCast;
