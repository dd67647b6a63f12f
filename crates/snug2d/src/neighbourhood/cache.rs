//! What an actor keeps from one call to the next: the sector that it is in, laid out for a quick search.

use glam::DVec2;

use super::gather::{Gatherer, reach};
use super::sectors::{Contents, Sector, Sectors, TOP_LEVEL, steps_per_unit};
use super::{Mover, Neighbourhood, Obstacles, Set, Workspace};
use crate::geometry::tolerance::GATHER_ROOM;
use crate::geometry::{Bounds, same};
use crate::index::{Box8, Box32, Boxes8, ChangeLog, set_bits};

/// The least pad of a sector, in sizes of its mover. It doubles until it holds the move.
const PAD: f64 = 0.25;

/// How much is known to be free round an actor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Room {
    Unknown,
    /// All that it can reach. The cache must hear where it goes.
    Reach,
    /// Its whole sector.
    Sector,
}

/// The one floor that a mover plainly touches, by the numbers of its faces.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    /// The one that it goes along.
    pub face: u32,
    /// The one that its contact names.
    pub named: u32,
}

#[repr(C)]
pub(crate) struct Cache {
    /// Movers have the same class only if they have the same faces everywhere. With none, nothing is kept.
    pub class: Option<u32>,
    /// A bit for each lane that is a face. The rest are sensors.
    faces: u16,
    is_empty: bool,
    /// What it stands on at `clear_at`, if that is known.
    pub ground: Option<Ground>,
    epoch: u64,
    /// A place at which the actor is in no fixed solid.
    clear_at: DVec2,
    /// Every face that meets this is here.
    bounds: Bounds,
    steps_per_unit: f64,
    pub(super) margin: f64,
    boxes: Boxes8,
    /// For each lane, the number of its face or the index of its sensor.
    items: [u32; Boxes8::COUNT],
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            class: None,
            faces: 0,
            is_empty: false,
            epoch: 0,
            clear_at: DVec2::INFINITY,
            ground: None,
            bounds: Bounds::EMPTY,
            steps_per_unit: 0.0,
            margin: 0.0,
            boxes: Boxes8::EMPTY,
            items: [0; _],
        }
    }
}

impl Cache {
    /// For when the actor's shape, mask, angle or give has changed.
    pub fn clear(&mut self) {
        (self.class, self.bounds, self.clear_at) = (None, Bounds::EMPTY, DVec2::INFINITY);
    }

    /// Forgets the actor's surroundings if they have changed since an edition. `mover` is relative to its position.
    #[inline(never)]
    pub fn catch_up(&mut self, changes: &ChangeLog, since: u64, mover: Bounds) {
        let clear = if self.clear_at.is_finite() { Bounds::at(self.clear_at) } else { Bounds::EMPTY };
        let places = self.bounds.union(clear);
        if places != Bounds::EMPTY && changes.has_changed(since, Box32::around(reach(places, mover))) {
            (self.bounds, self.clear_at) = (Bounds::EMPTY, DVec2::INFINITY);
        }
    }

    #[inline(always)]
    pub(super) fn is_clear_at(&self, at: DVec2) -> bool {
        same(self.clear_at, at)
    }

    /// Notes that the actor has come to `at` by lawful steps, and grazes nothing there.
    #[inline(always)]
    pub fn note_clear(&mut self, at: DVec2) {
        (self.clear_at, self.ground) = (at, None);
    }

    /// What is known of the fixed bodies within `reach` of the actor at `at`.
    #[inline(always)]
    pub fn room(&self, at: DVec2, reach: f64) -> Room {
        let places = Bounds::at(at).grown(reach + (GATHER_ROOM + 1.0) * self.margin);
        if !self.bounds.encloses(places) {
            Room::Unknown
        } else if self.is_empty & self.bounds.contains(self.clear_at) {
            Room::Sector
        } else if self.is_clear_at(at) && self.lanes(places) == (0, 0) {
            Room::Reach
        } else {
            Room::Unknown
        }
    }

    #[inline(always)]
    pub(super) fn item(&self, lane: usize) -> u32 {
        self.items[lane % Boxes8::COUNT]
    }

    #[inline(always)]
    pub(super) fn holds(&self, places: Bounds, sectors: &Sectors) -> bool {
        self.bounds.encloses(places) & (self.epoch == sectors.epoch())
    }

    /// A bit for each face, and for each sensor, that may meet `places`, which it `holds`.
    #[inline(always)]
    pub(super) fn lanes(&self, places: Bounds) -> (u32, u32) {
        let lanes = self.boxes.meeting(Box8::within(places, self.bounds.min, self.steps_per_unit));
        (lanes & u32::from(self.faces), lanes & !u32::from(self.faces))
    }

    /// Takes a sector that holds `places`. False if none is to be had. The faces in `work` are left as they are.
    #[inline(never)]
    pub(super) fn refill(
        &mut self,
        sectors: &mut Sectors,
        obstacles: &dyn Obstacles,
        mover: &Mover<'_>,
        places: Bounds,
        work: &mut Workspace,
    ) -> bool {
        let Some(changes) = obstacles.changes() else { return false };
        self.margin = mover.margin();
        let has_entered = self.enter(places, mover.bounds, (sectors, changes), |sectors, sector| {
            let first = work.faces.len();
            work.load(mover);
            work.sensor_bounds.clear();
            let mut gatherer = Gatherer::new(work, obstacles, mover.bounds, sector.bounds(), false);
            gatherer.wants_sensor_bounds = true;
            gatherer.add_set(Set::Fixed);
            let contents = sectors.insert(sector, changes.edition(), &work.faces[first..], &work.sensor_bounds);
            work.faces.truncate(first);
            contents
        });
        if !has_entered {
            sectors.note_miss();
        }
        has_entered
    }

    /// Enters a sector that holds `places`, for a mover with these bounds. False if none is to be had.
    /// `fill` is asked about those that are not known yet.
    #[inline(always)]
    fn enter(
        &mut self,
        places: Bounds,
        mover: Bounds,
        (sectors, changes): (&mut Sectors, &ChangeLog),
        mut fill: impl FnMut(&mut Sectors, Sector) -> Option<Contents>,
    ) -> bool {
        let size = mover.size().max_element();
        let mut pads = (0..4).map(|doublings| (PAD * size * f64::from(1 << doublings)) as f32);
        let pad = pads.find(|&pad| 2.0 * f64::from(pad) > places.size().max_element());
        let (Some(class), Some(pad)) = (self.class, pad) else { return false };
        for level in (0..=TOP_LEVEL).rev() {
            let sector = Sector::new(class, pad, level, places.center());
            let bounds = sector.bounds();
            if !bounds.encloses(places) {
                return false;
            }
            let found = match sectors.get(sector, changes, || Box32::around(reach(bounds, mover))) {
                Some(found) => found,
                None if sectors.can_afford_more() => fill(sectors, sector),
                None => return false,
            };
            if let Some(contents) = found {
                (self.bounds, self.steps_per_unit, self.boxes) = (bounds, steps_per_unit(bounds), Boxes8::EMPTY);
                (self.faces, self.epoch, self.ground) = (((1_u32 << contents.faces) - 1) as u16, sectors.epoch(), None);
                self.is_empty = sectors.items(contents).is_empty();
                for (lane, &(its, item)) in (0..Boxes8::COUNT).zip(sectors.items(contents)) {
                    self.boxes.set(lane, its);
                    self.items[lane] = item;
                }
                return true;
            }
        }
        false
    }
}

impl Neighbourhood<'_> {
    /// Adds the fixed bodies' faces and sensors from the cache, if it can, with no callback asked.
    #[inline]
    pub(super) fn recall(&mut self, places: Bounds) -> bool {
        let Some((cache, sectors)) = self.cache.take() else { return false };
        let is_held = cache.holds(places, sectors)
            || (!sectors.has_missed() && cache.refill(sectors, self.obstacles, &self.mover, places, self.work));
        if is_held {
            let ((faces, sensors), work) = (cache.lanes(places), &mut *self.work);
            set_bits(faces.into()).for_each(|lane| work.faces.push(sectors.faces()[cache.item(lane) as usize]));
            set_bits(sensors.into()).for_each(|lane| work.sensors.push(cache.item(lane)));
        }
        self.cache = Some((cache, sectors));
        is_held
    }
}
