//! The faces that an actor keeps from one call to the next, while it stays in a padded box.

use glam::DVec2;

use super::gather::Gatherer;
use super::{Neighbourhood, Set};
use crate::geometry::{Bounds, magnitude, max, min};
use crate::index::{Box8, Boxes8, set_bits};
use crate::kernel::Face;

const MOST_FACES: usize = 12;
const MOST_SENSORS: usize = Boxes8::COUNT - MOST_FACES;
/// At its widest, the pad is this many of the mover's sizes all round, and this many more moves ahead.
const PAD: f64 = 0.4;
const MOVES_AHEAD: f64 = 24.0;
const MOST_SIZES_AHEAD: f64 = 2.5;
/// Below this share of its widest, a pad saves nothing.
const LEAST_REACH: f64 = 1.0 / 16.0;

/// What one actor knows of the fixed bodies. Its owner must `clear` it if they, or the actor's shape, mask, angle or
/// give, have changed.
#[repr(C)]
pub(crate) struct Cache {
    /// A place at which the actor is in no fixed solid.
    clear_at: DVec2,
    /// The one before that, which tells where it is heading.
    came_from: DVec2,
    /// Every face that meets this is here.
    bounds: Bounds,
    steps_per_unit: f64,
    pub(super) margin: f64,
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
            clear_at: DVec2::INFINITY,
            came_from: DVec2::INFINITY,
            bounds: Bounds::EMPTY,
            steps_per_unit: 0.0,
            margin: 0.0,
            boxes: Boxes8::EMPTY,
            faces: Vec::with_capacity(MOST_FACES),
            sensors: [0; MOST_SENSORS],
            reach: 0.5,
        }
    }
}

impl Cache {
    pub fn clear(&mut self) {
        (self.bounds, self.clear_at) = (Bounds::EMPTY, DVec2::INFINITY);
    }

    #[inline(always)]
    pub(super) fn is_clear_at(&self, at: DVec2) -> bool {
        (self.clear_at.x == at.x) & (self.clear_at.y == at.y)
    }

    /// Notes that the actor has come to `at` by lawful steps, and grazes nothing there.
    #[inline(always)]
    pub fn note_clear(&mut self, at: DVec2) {
        (self.came_from, self.clear_at) = (self.clear_at, at);
    }

    #[inline(always)]
    pub(super) fn faces(&self) -> &[Face] {
        &self.faces
    }

    #[inline(always)]
    pub(super) fn sensor(&self, lane: usize) -> u32 {
        self.sensors[lane % MOST_SENSORS]
    }

    #[inline(always)]
    pub(super) fn holds(&self, places: Bounds) -> bool {
        self.bounds.encloses(places)
    }

    /// A bit for each face, and for each sensor, that may meet `places`, which it `holds`.
    #[inline(always)]
    pub(super) fn lanes(&self, places: Bounds) -> (u32, u32) {
        let lanes =
            self.boxes.meeting(Box8::unclamped(places, self.bounds.center(), DVec2::splat(self.steps_per_unit)));
        (lanes & ((1 << MOST_FACES) - 1), lanes >> MOST_FACES)
    }

    /// Keeps the faces and the sensors that meet `bounds`, each of which is given with its own.
    fn fill(&mut self, bounds: Bounds, faces: &[Face], boxes: &[Bounds], sensors: &[(u32, Bounds)]) {
        (self.bounds, self.steps_per_unit, self.boxes) = (bounds, 250.0 / bounds.size().max_element(), Boxes8::EMPTY);
        let (middle, steps) = (bounds.center(), DVec2::splat(self.steps_per_unit));
        self.faces.clear();
        for (face, &its) in faces.iter().zip(boxes).filter(|(_, its)| its.intersects(bounds)) {
            self.boxes.set(self.faces.len(), Box8::new(its, middle, steps));
            self.faces.push(*face);
        }
        for (lane, &(body, its)) in sensors.iter().filter(|sensor| sensor.1.intersects(bounds)).enumerate() {
            self.boxes.set(MOST_FACES + lane, Box8::new(its, middle, steps));
            self.sensors[lane] = body;
        }
    }
}

impl Neighbourhood<'_> {
    /// Adds the fixed bodies' faces and sensors from the cache, if there is one, with no callback asked.
    #[inline]
    pub(super) fn recall(&mut self, places: Bounds) -> bool {
        let Some(cache) = self.cache.take() else { return false };
        if cache.holds(places) || self.refill(cache, places) {
            let (faces, sensors) = cache.lanes(places);
            set_bits(faces.into()).for_each(|lane| self.work.faces.push(cache.faces[lane]));
            set_bits(sensors.into()).for_each(|lane| self.work.sensors.push(cache.sensors[lane]));
        }
        self.cache = Some(cache);
        true
    }

    /// Gathers round `places` with a pad, and keeps as much of that as fits. If not even `places` does, it returns
    /// false, and leaves all that it found in the workspace.
    #[inline(never)]
    pub(super) fn refill(&mut self, cache: &mut Cache, places: Bounds) -> bool {
        let (size, pace) = (self.mover.bounds.size().max_element(), cache.clear_at - cache.came_from);
        let most = DVec2::splat(MOST_SIZES_AHEAD * size);
        // A teleport is no guide to where it goes next.
        let ahead = if magnitude(pace) <= size { (pace * MOVES_AHEAD).max(-most).min(most) } else { DVec2::ZERO };
        let padded = |reach: f64| places.union(places.shifted(ahead * reach)).grown(PAD * size * reach);
        let mut reach = if self.is_short(places) { cache.reach } else { 0.0 };
        self.load_mover();
        self.work.sensor_bounds.clear();
        let mut gatherer = Gatherer::new(self.work, self.obstacles, self.mover.bounds, padded(reach), false);
        gatherer.wants_sensor_bounds = true;
        gatherer.add_set(Set::Fixed);
        let super::Workspace { faces, boxes, sensors, sensor_bounds, .. } = self.work;
        let found = &faces[self.first..];
        boxes.clear();
        boxes.extend(found.iter().map(Face::bounds));
        let fits = |bounds: Bounds| {
            (found.len() <= MOST_FACES || boxes.iter().filter(|its| its.intersects(bounds)).count() <= MOST_FACES)
                && sensor_bounds.iter().filter(|sensor| sensor.1.intersects(bounds)).count() <= MOST_SENSORS
        };
        while reach > 0.0 && !fits(padded(reach)) {
            reach = if reach > LEAST_REACH { reach * 0.75 } else { 0.0 };
        }
        cache.reach = min(max(reach, LEAST_REACH) * if found.len() <= MOST_FACES * 2 / 3 { 1.5 } else { 1.0 }, 1.0);
        if reach == 0.0 && !fits(places) {
            cache.bounds = Bounds::EMPTY;
            sensors.extend(sensor_bounds.iter().map(|sensor| sensor.0));
            return false;
        }
        cache.fill(padded(reach), found, boxes, sensor_bounds);
        cache.margin = self.margin;
        faces.truncate(self.first);
        true
    }
}
