//! Spatial indexes. They know only boxes and numbers, and may offer too much but never too little; callers put what
//! they find in an order of their own.

mod bands;
mod box32;
mod box8;
mod build;
mod changes;
mod edit;
mod gather;
mod lazy;
mod neighbours;
mod ordered;
mod search;
mod shortlist;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use bands::Bands;
pub(crate) use box8::{Box8, Boxes8};
pub(crate) use box32::Box32;
pub(crate) use changes::ChangeLog;
pub(crate) use lazy::LazyTree;
pub(crate) use neighbours::{Neighbour, Neighbours};
pub(crate) use search::set_bits;
pub(crate) use shortlist::Shortlist;
pub(crate) use tree::{Label, Leaf, Tree};
