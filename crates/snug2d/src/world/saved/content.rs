//! A world as it is saved. The names here are the format.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::shapes::{Point, SavedShape, ShapeTable};
use crate::error::{Error, Result};
use crate::geometry::{Cell, check};
use crate::order::sort_by;
use crate::report::BodyId;
use crate::shape::Shape;
use crate::world::World;
use crate::world::bodies::Bodies;
use crate::world::entry::{Entry, Plan};
use crate::world::events::{Meeting, Watch};

#[derive(Serialize, Deserialize)]
pub struct Content<T> {
    up: Point,
    shapes: Vec<SavedShape>,
    bodies: Vec<SavedBody<T>>,
    /// The handles that the next bodies will get, the last first.
    free: Vec<BodyId>,
    met: Vec<SavedMeeting>,
    crossed: Vec<SavedMeeting>,
    events_in_use: bool,
}

/// The actor, the other body, its cell, and whether that is a sensor.
type SavedMeeting = (BodyId, BodyId, Option<Cell>, bool);

/// What most bodies leave as it comes is left out.
#[derive(Serialize, Deserialize)]
struct SavedBody<T> {
    id: BodyId,
    /// Its place in the list of shapes.
    shape: usize,
    at: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    angle: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    actor: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    sensor: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mask: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    give: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_push: Option<(Point, f64)>,
    data: T,
}

impl<'a, T> Content<&'a T> {
    pub fn of(world: &'a World<T>) -> Self {
        let mut table = ShapeTable::default();
        let bodies = world.bodies().map(|body| {
            let (entry, (by, turn)) = (body.entry, body.entry.last_push());
            SavedBody {
                id: entry.id(),
                shape: table.place_of(&entry.shape),
                at: entry.pose.at.into(),
                angle: Some(entry.angle).filter(|angle| angle.to_bits() != 0),
                actor: entry.actor(),
                sensor: entry.sensor(),
                one_way: entry.one_way().map(Into::into),
                layer: Some(entry.layer).filter(|&layer| layer != 1),
                mask: Some(entry.mask).filter(|&mask| mask != u32::MAX),
                give: entry.own_give(),
                last_push: (by != DVec2::ZERO || turn != 0.0).then_some((by.into(), turn)),
                data: body.data(),
            }
        });
        let watch = &world.watch;
        let saved = |list: &[Meeting]| list.iter().map(|one| (one.actor, one.other, one.cell, one.sensor)).collect();
        Self {
            up: world.up().into(),
            bodies: bodies.collect(),
            shapes: table.shapes,
            free: world.bodies.free_handles().collect(),
            met: saved(&watch.met),
            crossed: saved(&watch.crossings(&world.bodies)),
            events_in_use: watch.in_use,
        }
    }
}

impl<T: Clone> Content<T> {
    pub fn build(self) -> Result<World<T>> {
        let shapes = self.shapes.into_iter().map(SavedShape::build).collect::<Result<Vec<Shape>>>()?;
        let entries = self.bodies.iter().map(|body| body.entry(&shapes)).collect::<Result<Vec<Entry>>>()?;
        let watch = Watch {
            looks: 0,
            met: meetings(self.met),
            crossed: Vec::into_iter(meetings(self.crossed)).collect(),
            in_use: self.events_in_use,
        };
        let mut world = World { bodies: Bodies::with_handles(entries, &self.free)?, watch, ..World::new() };
        world.set_up(self.up)?;
        let mut data = vec![None; self.bodies.len() + self.free.len()];
        for body in self.bodies {
            data[body.id.index as usize] = Some(body.data);
        }
        data.into_iter().for_each(|data| world.data.push(data));
        Ok(world)
    }
}

impl<T> SavedBody<T> {
    fn entry(&self, shapes: &[Shape]) -> Result<Entry> {
        let unknown = Error::OutOfRange { what: "a body's shape", allowed: "among the saved ones" };
        let (at, angle) = (DVec2::from(self.at), self.angle.unwrap_or(0.0));
        let mut entry = Entry::new(Plan {
            shape: shapes.get(self.shape).ok_or(unknown)?.clone(),
            at,
            angle,
            actor: self.actor,
            sensor: self.sensor,
            one_way: self.one_way.map(Into::into),
            layer: self.layer.unwrap_or(1),
            mask: self.mask.unwrap_or(u32::MAX),
            give: self.give,
        })?;
        // The checks make the tiniest numbers zero, but motion may have left such, and their bits must last.
        entry.set_pose(at, angle);
        entry.set_id(self.id);
        if let Some((by, turn)) = self.last_push {
            entry.extras_mut().last_push = (check::vector(by, "the last push")?, check::turn(turn)?);
        }
        Ok(entry)
    }
}

fn meetings(saved: Vec<SavedMeeting>) -> Vec<Meeting> {
    let mut list: Vec<Meeting> =
        saved.into_iter().map(|(actor, other, cell, sensor)| Meeting { actor, other, cell, sensor }).collect();
    sort_by(&mut list, Ord::cmp);
    list.dedup();
    list
}
