//! One number for the state of a world.

use glam::DVec2;

use crate::mix::mix;
use crate::shape::{Shape, ShapeView};
use crate::world::World;
use crate::world::events::{EventKey, EventTracker};
use crate::world::store::Bodies;

impl<T> World<T> {
    /// A hash of all that decides what the world will answer, your data apart. It is the same on every platform, so
    /// peers can compare it to find a desync. It is no defence against a cheat.
    pub fn state_hash(&self) -> u64 {
        hash(&self.bodies, &self.tracker)
    }
}

struct Digest(u64);

fn hash(bodies: &Bodies, tracker: &EventTracker) -> u64 {
    let mut digest = Digest(0);
    digest.points(0, &[bodies.up], 0.0);
    for record in bodies.in_order() {
        let (pushed, turned) = record.last_push();
        digest.words(&[
            record.id().to_bits(),
            record.layer.into(),
            record.mask.into(),
            record.actor().into(),
            record.sensor().into(),
        ]);
        digest.points(0, &[record.pose.at, record.one_way().unwrap_or_default()], record.angle);
        digest.points(0, &[pushed, DVec2::splat(turned)], record.own_give().unwrap_or(-1.0));
        digest.shape(&record.shape);
    }
    bodies.free_handles().for_each(|id| digest.words(&[id.to_bits()]));

    for keys in [&tracker.met[..], &tracker.crossings(bodies)] {
        digest.words(&[keys.len() as u64]);
        for &EventKey { actor, other, cell, sensor } in keys {
            let [column, row] = cell.map_or([u64::MAX; 2], |cell| cell.map(|index| u64::from(index as u32)));
            digest.words(&[actor.to_bits(), other.to_bits(), column, row, sensor.into()]);
        }
    }
    digest.0
}

impl Digest {
    fn words(&mut self, words: &[u64]) {
        self.0 = words.iter().fold(self.0, |state, word| mix(state ^ word));
    }

    fn points(&mut self, kind: u64, points: &[DVec2], size: f64) {
        self.words(&[(kind << 32) | points.len() as u64, size.to_bits()]);
        points.iter().for_each(|point| self.words(&point.to_array().map(f64::to_bits)));
    }

    fn shape(&mut self, shape: &Shape) {
        match shape.view() {
            ShapeView::Point(at) => self.points(1, &[at], 0.0),
            ShapeView::Circle(center, radius) => self.points(1, &[center], radius),
            ShapeView::Segment(a, b) => self.points(1, &[a, b], 0.0),
            ShapeView::Capsule(a, b, radius) => self.points(1, &[a, b], radius),
            ShapeView::Rect(bounds) => self.points(2, &[bounds.min, bounds.max], 0.0),
            ShapeView::Polygon(outline) => self.points(3, outline, 0.0),
            ShapeView::Polyline(vertices) => self.points(4, vertices, 0.0),
            ShapeView::Compound(members) => {
                self.points(5, &[], members.len() as f64);
                members.iter().for_each(|member| self.shape(member));
            }
            ShapeView::Tiles(map) => {
                self.points(6, &[map.cell_size()], 0.0);
                self.words(&[map.digest()]);
                for (_, tile) in map.tiles() {
                    self.points(7, tile.one_way_normal().as_slice(), f64::from(u8::from(tile.is_sensor())));
                    tile.shape().into_iter().for_each(|shape| self.shape(shape));
                }
            }
        }
    }
}
