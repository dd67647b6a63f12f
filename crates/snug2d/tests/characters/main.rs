//! Characters and moving platforms: `walk`, `push`, one-way surfaces and the turning cast.

mod carrying;
mod crowds;
mod crushing;
mod nudging;
mod one_way;
mod shoving;
mod slopes;
mod stage;
mod steps;
mod turning;
