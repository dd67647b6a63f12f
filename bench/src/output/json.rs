//! One line of JSON for each workload.

use serde_json::{Map, Value, json};

use crate::harness::{Measured, Row, Score, Target, Unit};

pub fn line(result: &Measured) -> Value {
    let mut line = summary(result.name, &result.row);
    line["target"] = match result.target {
        Some(Target::Ahead(least)) => json!({ "ratio": least }),
        Some(Target::AtMost(most)) => json!({ "at_most": most }),
        None => Value::Null,
    };
    line["met"] = json!(result.met());
    line["answers_agree"] = json!(result.row.faults.is_empty());
    line
}

fn summary(name: &str, row: &Row) -> Value {
    let mut best_of_each = Map::new();
    for peer in &row.peers {
        let best = best_of_each.get(peer.library()).and_then(Value::as_f64).unwrap_or(f64::INFINITY);
        best_of_each.insert(peer.library().to_owned(), json!(best.min(peer.value)));
    }
    let sides = [&row.ours].into_iter().chain(&row.peers).chain(&row.asides).chain(&row.floor);
    json!({
        "workload": name,
        "unit": match row.unit {
            Unit::Nanoseconds => "ns",
            Unit::Bytes => "bytes",
            Unit::Allocations => "allocations",
            Unit::Times => "times",
        },
        "snug2d": row.ours.value,
        "peers": best_of_each,
        "floor": row.floor.as_ref().map(|floor| floor.value),
        "ratio": row.ratio(),
        "sides": Map::from_iter(sides.map(|score| (score.name.to_owned(), details(score)))),
        "parts": Vec::from_iter(row.parts.iter().map(|(name, part)| summary(name, part))),
    })
}

fn details(score: &Score) -> Value {
    json!({
        "value": score.value,
        "mean_frame": score.frames.map(|[mean, _]| mean),
        "worst_frame": score.frames.map(|[_, worst]| worst),
        "answer": Map::from_iter(score.answer.facts().map(|(name, value)| (name.to_owned(), json!(value)))),
    })
}
