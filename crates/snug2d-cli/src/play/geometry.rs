//! The steps that need no world.

use anyhow::Result;
use serde_json::{Value, json};
use snug2d::classic::{self, Line, Rect};
use snug2d::{Crossing, pair};

use super::answers::{points, xy};
use crate::scene::{Numbers, steps};

fn ends(Numbers([x1, y1, x2, y2]): Numbers<4>) -> [[f64; 2]; 2] {
    [[x1, y1], [x2, y2]]
}

pub fn crossing(step: &steps::Crossing) -> Result<Value> {
    let [a, b] = step.segments.0.map(ends);
    let shared = match pair::crossing(a, b)? {
        None => vec![],
        Some(Crossing::Point(point)) => vec![point],
        Some(Crossing::Stretch(from, to)) => vec![from, to],
    };
    Ok(json!({"points": points(&shared)}))
}

pub fn line_line(step: &steps::LineLine) -> Result<Value> {
    let [a, b] = step.lines.0.map(ends).map(|[from, to]| Line::new(from, to));
    Ok(json!({"hit": classic::line_line(a, b)?}))
}

pub fn detect(step: &steps::Detect) -> Result<Value> {
    let rect = |&Numbers([x, y, width, height])| Rect::new(x, y, width, height);
    let mut among: Vec<Rect> = step.among.iter().map(rect).collect();
    Ok(json!({"by": xy(classic::detect_collisions(&mut rect(&step.focus), step.by, &mut among)?)}))
}
