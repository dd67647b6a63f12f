//! The faces that an actor keeps from one call to the next, while it stays in a padded box.

use glam::DVec2;

use super::gather::Gatherer;
use super::{Neighbourhood, Set};
use crate::geometry::{Bounds, max, min};
use crate::index::{Box8, Boxes8, set_bits};
use crate::kernel::Face;

const MOST_FACES: usize = 12;
const MOST_SENSORS: usize = Boxes8::COUNT - MOST_FACES;
/// At its widest, the pad is this many of the mover's sizes all round, and this many more moves ahead.
const PAD: f64 = 0.5;
const MOVES_AHEAD: f64 = 40.0;
const MOST_SIZES_AHEAD: f64 = 4.0;
/// Below this share of its widest, a pad saves nothing.
const LEAST_REACH: f64 = 1.0 / 16.0;

/// What one actor knows of the fixed bodies. Its owner must `clear` it if they, or the actor's shape, mask, angle or
/// give, have changed.
pub(crate) struct Cache {
    /// Every face that meets this is here.
    bounds: Bounds,
    steps_per_unit: DVec2,
    /// A place at which the actor is in no fixed solid.
    pub(super) clear_at: DVec2,
    /// Of the faces, and then of the sensors.
    boxes: Boxes8,
    faces: Vec<Face>,
    sensors: [u32; MOST_SENSORS],
    /// The share of the widest pad that suits the density of the place.
    reach: f64,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            bounds: Bounds::EMPTY,
            steps_per_unit: DVec2::ZERO,
            clear_at: DVec2::NAN,
            boxes: Boxes8::EMPTY,
            faces: Vec::with_capacity(MOST_FACES),
            sensors: [0; MOST_SENSORS],
            reach: 0.5,
        }
    }
}

impl Cache {
    pub fn clear(&mut self) {
        (self.bounds, self.clear_at) = (Bounds::EMPTY, DVec2::NAN);
    }

    #[inline(always)]
    fn box_of(&self, bounds: Bounds) -> Box8 {
        Box8::new(bounds, self.bounds.center(), self.steps_per_unit)
    }
}

impl Neighbourhood<'_> {
    /// Adds the fixed bodies' faces and sensors from the cache, if there is one, with no callback asked.
    #[inline(always)]
    pub(super) fn recall(&mut self, places: Bounds) -> bool {
        let Some(cache) = self.cache.as_deref() else { return false };
        if !cache.bounds.encloses(places) {
            self.refill(places);
            return true;
        }
        for lane in set_bits(cache.boxes.meeting(cache.box_of(places)).into()) {
            match cache.faces.get(lane) {
                Some(face) => self.work.faces.push(*face),
                None => self.work.sensors.push(cache.sensors[lane % MOST_SENSORS]),
            }
        }
        true
    }

    /// Gathers round `places` with a pad, keeps as much of that as fits, and leaves what meets `places`.
    #[inline(never)]
    fn refill(&mut self, places: Bounds) {
        let Some(cache) = self.cache.take() else { return };
        let size = self.mover.bounds.size().max_element();
        let most = DVec2::splat(MOST_SIZES_AHEAD * size);
        let ahead = (self.heading * MOVES_AHEAD).max(-most).min(most);
        let padded = |reach: f64| places.union(places.shifted(ahead * reach)).grown(PAD * size * reach);
        let mut reach = if self.is_short(places) { cache.reach } else { 0.0 };
        let mut sensors = crate::pool::List::new();
        self.load_mover();
        let mut gatherer = Gatherer::new(self.work, self.obstacles, self.mover.bounds, padded(reach), false);
        gatherer.sensor_bounds = Some(&mut sensors.items);
        gatherer.add_set(Set::Fixed);
        let found = &self.work.faces[self.first..];
        loop {
            let bounds = padded(reach);
            (cache.bounds, cache.steps_per_unit, cache.boxes) = (bounds, 250.0 / bounds.size(), Boxes8::EMPTY);
            cache.faces.clear();
            let mut fits = true;
            for face in found {
                let its = face.bounds();
                if its.intersects(bounds) {
                    fits = cache.faces.len() < MOST_FACES;
                    if !fits {
                        break;
                    }
                    cache.boxes.set(cache.faces.len(), cache.box_of(its));
                    cache.faces.push(*face);
                }
            }
            for (count, &(body, its)) in sensors.iter().filter(|sensor| sensor.1.intersects(bounds)).enumerate() {
                fits &= count < MOST_SENSORS;
                cache.boxes.set(MOST_FACES + count % MOST_SENSORS, cache.box_of(its));
                cache.sensors[(MOST_FACES + count) % MOST_SENSORS] = body;
            }
            if fits {
                break;
            } else if reach == 0.0 {
                cache.bounds = Bounds::EMPTY;
                break;
            }
            reach = if reach > LEAST_REACH { reach * 0.6 } else { 0.0 };
        }
        let is_roomy = found.len() <= MOST_FACES * 2 / 3;
        cache.reach = min(max(reach, LEAST_REACH) * if is_roomy { 1.5 } else { 1.0 }, 1.0);
        let mut kept = self.first;
        for index in self.first..self.work.faces.len() {
            if self.work.faces[index].bounds().intersects(places) {
                self.work.faces[kept] = self.work.faces[index];
                kept += 1;
            }
        }
        self.work.faces.truncate(kept);
        self.work.sensors.extend(sensors.iter().filter(|sensor| sensor.1.intersects(places)).map(|sensor| sensor.0));
        self.cache = Some(cache);
    }
}

crate::pool::listed!((u32, Bounds));
