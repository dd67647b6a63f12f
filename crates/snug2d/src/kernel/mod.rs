//! The one kernel.
//!
//! Every piece is a convex core plus a radius. The places at which one piece meets another form such a shape too, a
//! [`Region`], so distance, depth and casts are closed-form questions about a point or a line and a region.
//! A [`Field`] holds the regions round one mover. It takes pieces from a [`Source`], and knows no world.

mod cast;
mod choose;
mod entry;
mod field;
mod memory;
mod mover;
mod obstacle;
mod one_way;
mod probe;
mod ray;
mod region;
mod ring;
mod settle;
mod source;
mod sweep;
mod turning;
mod way_out;

pub(crate) use cast::first_of_each;
pub(crate) use choose::{Choice, Course};
pub(crate) use field::Field;
pub(crate) use obstacle::{Face, Obstacle};
pub(crate) use one_way::FACING;
pub(crate) use ray::{Ray, Target};
pub(crate) use region::{Edge, Meeting, Region};
pub(crate) use ring::Corner;
pub(crate) use settle::Lean;
pub(crate) use source::{LoneShape, Role, Source, Tag};
pub(crate) use sweep::Stop;
