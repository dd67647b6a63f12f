//! Results as a terminal table, JSON, and the docs' tables and chart.

mod cells;
mod chart;
pub mod json;
pub mod report;
pub mod text;
