//! The steps that ask how bodies lie now.

use anyhow::Result;
use serde_json::{Value, json};
use snug2d::{EventKind, Overlap, pair};

use super::Player;
use super::answers::{joined, points, with_cell, xy};
use crate::scene::{HasShape, steps};

fn overlap(overlap: &Overlap) -> Value {
    json!({"depth": overlap.depth, "normal": xy(overlap.normal), "points": points(overlap.points())})
}

impl Player {
    pub(super) fn test(&mut self, step: &steps::Test) -> Result<Value> {
        let [a, b] = &step.ids.0;
        let (a, b) = (self.body(a)?.placed(), self.body(b)?.placed());
        let (gap, contact) = (pair::distance(a, b), pair::contact(a, b));
        let apart = json!({
            "intersects": pair::intersects(a, b),
            "overlaps": pair::overlaps(a, b),
            "distance": gap.as_ref().map(|gap| gap.distance),
            "depth": 0.0,
            "normal": gap.as_ref().map(|gap| xy(gap.normal)),
            "points": gap.as_ref().map_or(json!([]), |gap| points(&[gap.on_a, gap.on_b])),
        });
        if let Some((picture, contact)) = self.picture.as_mut().zip(contact.as_ref()) {
            contact.points().iter().for_each(|&point| picture.contact(point, contact.normal));
        }
        Ok(joined(apart, contact.as_ref().map_or(Value::Null, overlap)))
    }

    pub(super) fn query(&mut self, step: &steps::Query) -> Result<Value> {
        let (shape, chosen) = (step.probe.shape()?, self.names.choose(&step.probe.filter())?);
        let placed = shape.at(step.probe.at.unwrap_or_default())?.turned(step.probe.angle.unwrap_or(0.0))?;
        let mut answer = json!({"bodies": self.names.list(self.world.query(placed, chosen.filter()))});
        if step.cells {
            let cells = self.world.query_cells(placed, chosen.filter());
            answer["cells"] = cells.iter().map(|&(body, cell)| self.names.part(body, Some(cell))).collect();
        }
        if let Some(picture) = &mut self.picture {
            picture.probe(placed);
        }
        Ok(answer)
    }

    pub(super) fn nearest(&self, step: &steps::Nearest) -> Result<Value> {
        let (count, within) = (step.count.unwrap_or(1), step.within.unwrap_or(f64::INFINITY));
        let found = self.world.nearest(step.point, count, within, self.names.choose(&step.filter())?.filter())?;
        let found = found.iter().map(|near| {
            joined(self.names.part(near.body, near.cell), json!({"point": xy(near.point), "distance": near.distance}))
        });
        Ok(json!({"nearest": found.collect::<Value>()}))
    }

    pub(super) fn pairs(&self, step: &steps::Pairs) -> Value {
        if !step.contacts {
            return json!({"pairs": self.world.pairs().iter().map(|&pair| self.names.list(pair)).collect::<Value>()});
        }
        let found = self.world.pair_contacts();
        let (pairs, contacts): (Vec<Value>, Vec<Value>) =
            found.iter().map(|(pair, contact)| (self.names.list(*pair), overlap(contact))).unzip();
        json!({"pairs": pairs, "contacts": contacts})
    }

    pub(super) fn events(&mut self) -> Value {
        let events = self.world.events();
        let events = events.iter().map(|event| {
            let kind = if event.kind == EventKind::Enter { "enter" } else { "exit" };
            let (actor, other) = (self.names.name(event.actor), self.names.name(event.other));
            with_cell(json!({"kind": kind, "actor": actor, "other": other, "sensor": event.sensor}), event.cell)
        });
        json!({"events": events.collect::<Value>()})
    }

    pub(super) fn fits(&self, step: &steps::Fits) -> Result<Value> {
        let body = self.body(&step.id)?;
        let shape = step.shape_if_any()?.unwrap_or_else(|| body.shape().clone());
        let placed =
            shape.at(step.at.map_or(body.position(), Into::into))?.turned(step.angle.unwrap_or(body.angle()))?;
        Ok(json!({"fits": self.world.fits(body.id(), placed)?}))
    }

    pub(super) fn locate(&self, step: &steps::Where) -> Result<Value> {
        let body = self.body(&step.id)?;
        Ok(json!({"at": xy(body.position()), "angle": body.angle()}))
    }
}
