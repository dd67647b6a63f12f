//! Characters and moving platforms: `walk`, `push`, one-way surfaces and turns.

mod carrying;
mod contacts;
mod crates;
mod crowds;
mod crushing;
mod footing;
mod nudging;
mod one_way;
mod shoving;
mod slopes;
mod stage;
mod steering;
mod steps;
mod turning;
mod wedging;
