//! The faces and sensors of the fixed bodies, kept for squares of the world and shared by all movers of one class.
//!
//! The store takes its memory at once and starts afresh when it is full, so a warmed-up move never allocates.

use std::hash::BuildHasher;

use glam::DVec2;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::geometry::{Bounds, whole};
use crate::index::{Box8, Box32, Boxes8, ChangeLog};
use crate::kernel::Face;

/// What an actor's own `Cache` leaves of a kilobyte.
const BYTES_PER_ACTOR: usize = 584;
const LEAST_ACTORS: usize = 32;
const ITEMS_PER_ACTOR: usize = 8;
/// The side of a sector, in pads, is two to the power of its level.
pub(super) const TOP_LEVEL: u8 = 3;
const LEVEL_BITS: u32 = 0b11;

/// Sectors are filled only while they pay. These are rough costs, in one unit: what a move saves by finding its sector,
/// what one that does not may still spend, and what filling takes for each face and besides.
const SAVED: i64 = 24;
const SPARED: i64 = 1;
const FACE: i64 = 12;
const FILL: i64 = 36;
const MOST_CREDIT_PER_ACTOR: i64 = 384;

/// A square of one class's grid, padded so that it holds any short move whose middle is in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sector {
    class: u32,
    /// The bits of the pad as an `f32`, with the level in place of the last two.
    size: u32,
    place: [i32; 2],
}

impl Sector {
    pub fn new(class: u32, pad: f32, level: u8, point: DVec2) -> Self {
        let sector = Self { class, size: (pad.to_bits() & !LEVEL_BITS) | u32::from(level), place: [0; 2] };
        let place = point / sector.pad_and_side().1 - 0.5;
        Self { place: [whole(place.x) as i32, whole(place.y) as i32], ..sector }
    }

    fn pad_and_side(self) -> (f64, f64) {
        let pad = f64::from(f32::from_bits(self.size & !LEVEL_BITS));
        (pad, pad * f64::from(1 << (self.size & LEVEL_BITS)))
    }

    pub fn bounds(self) -> Bounds {
        let (pad, side) = self.pad_and_side();
        let min = DVec2::new(self.place[0].into(), self.place[1].into()) * side;
        Bounds { min, max: min + side }.grown(pad)
    }
}

/// The steps to the unit of the boxes in a sector with these bounds.
pub(super) fn steps_per_unit(bounds: Bounds) -> f64 {
    Box8::STEPS / bounds.size().max_element()
}

/// A sector's items: so many faces, and then so many sensors. Packed, so that an `Option` of it takes eight bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Contents {
    first: u32,
    pub faces: u8,
    sensors: u8,
}

#[derive(Clone, Copy)]
struct Known {
    /// `None` for a sector with too much in it.
    contents: Option<Contents>,
    /// The last edition of the fixed bodies that it is known to hold for, counted from `first_edition`.
    edition: u32,
}

#[derive(Default)]
pub(crate) struct Sectors {
    known: FxHashMap<Sector, Known>,
    first_edition: u64,
    /// Each is a box, and the number of a face or the index of a sensor.
    items: Vec<(Box8, u32)>,
    faces: Vec<Face>,
    /// By a hash, since a long face runs through many sectors.
    numbers: FxHashMap<u32, u32>,
    /// Changes whenever faces lose their numbers. No two stores of a world have the same.
    epoch: u64,
    actors: usize,
    credit: i64,
    /// What the move at hand was credited in the hope that it finds its sector.
    advance: i64,
}

impl Sectors {
    /// The store with this number among its world's.
    pub fn numbered(number: usize) -> Self {
        Self { epoch: (number as u64) << 48, ..Self::default() }
    }

    /// Makes room for so many actors, of which one is about to move.
    #[inline(always)]
    pub fn expect(&mut self, actors: usize) {
        (self.credit, self.advance) = (self.credit + SAVED, SAVED - SPARED);
        if actors > self.actors + self.actors / 16 {
            self.grow(actors.max(LEAST_ACTORS));
        }
    }

    pub(super) fn note_miss(&mut self) {
        self.credit -= std::mem::take(&mut self.advance);
    }

    /// Whether the move at hand has looked for a sector in vain.
    pub(super) fn has_missed(&self) -> bool {
        self.advance == 0
    }

    pub(super) fn can_afford_more(&mut self) -> bool {
        self.credit = self.credit.min(MOST_CREDIT_PER_ACTOR * self.actors as i64);
        self.credit > SAVED
    }

    #[cold]
    fn grow(&mut self, actors: usize) {
        self.clear();
        self.credit = MOST_CREDIT_PER_ACTOR * actors as i64;
        // A table has a power of two of buckets, of which it fills seven in eight.
        let (buckets, items) = (1 << (4 * actors).ilog2(), ITEMS_PER_ACTOR * actors);
        let tables = buckets * (size_of::<(Sector, Known)>() + 1 + 2 * (size_of::<(u32, u32)>() + 1));
        let faces = (BYTES_PER_ACTOR * actors - tables - items * size_of::<(Box8, u32)>()) / size_of::<Face>();
        self.known = FxHashMap::with_capacity_and_hasher(buckets / 8 * 7, FxBuildHasher);
        self.numbers = FxHashMap::with_capacity_and_hasher(buckets / 4 * 7, FxBuildHasher);
        (self.items, self.faces, self.actors) = (Vec::with_capacity(items), Vec::with_capacity(faces), actors);
    }

    fn clear(&mut self) {
        if !self.known.is_empty() {
            self.known.clear();
            self.numbers.clear();
            self.items.clear();
            self.faces.clear();
        }
        self.epoch += 1;
    }

    #[inline(always)]
    pub(super) fn epoch(&self) -> u64 {
        self.epoch
    }

    #[inline(always)]
    pub(super) fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// What a sector holds, unless that is unknown, or has changed within its `reach`.
    #[inline]
    pub(super) fn get(
        &mut self,
        sector: Sector,
        changes: &ChangeLog,
        reach: impl FnOnce() -> Box32,
    ) -> Option<Option<Contents>> {
        let known = self.known.get_mut(&sector)?;
        let since = self.first_edition + u64::from(known.edition);
        if since != changes.edition() {
            let now = u32::try_from(changes.edition() - self.first_edition).ok();
            known.edition = now.filter(|_| !changes.has_changed(since, reach()))?;
        }
        Some(known.contents)
    }

    pub(super) fn items(&self, Contents { first, faces, sensors }: Contents) -> &[(Box8, u32)] {
        &self.items[first as usize..][..usize::from(faces + sensors)]
    }

    /// Keeps those faces and sensors that meet a sector, unless they are too many.
    pub(super) fn insert(
        &mut self,
        sector: Sector,
        edition: u64,
        faces: &[Face],
        sensors: &[(u32, Bounds)],
    ) -> Option<Contents> {
        self.make_room(edition);
        self.credit -= FILL + FACE * faces.len() as i64;
        let (bounds, first) = (sector.bounds(), self.items.len());
        let boxed = |its: Bounds| {
            Box8::within(
                Bounds { min: its.min.max(bounds.min), max: its.max.min(bounds.max) },
                bounds.min,
                steps_per_unit(bounds),
            )
        };
        let faces = faces.iter().map(|face| (face.bounds(), face)).filter(|(its, _)| its.intersects(bounds));
        let sensors = sensors.iter().filter(|(_, its)| its.intersects(bounds));
        let count = sensors.clone().count();
        let fits = faces.clone().take(Boxes8::COUNT + 1).count() + count <= Boxes8::COUNT;
        let contents = fits.then(|| {
            for (its, face) in faces {
                let number = self.number(face);
                self.items.push((boxed(its), number));
            }
            let contents =
                Contents { first: first as u32, faces: (self.items.len() - first) as u8, sensors: count as u8 };
            self.items.extend(sensors.map(|&(body, its)| (boxed(its), body)));
            contents
        });
        self.known.insert(sector, Known { contents, edition: (edition - self.first_edition) as u32 });
        contents
    }

    fn make_room(&mut self, edition: u64) {
        let spare = (self.items.capacity() - self.items.len())
            .min(self.faces.capacity() - self.faces.len())
            .min(self.numbers.capacity() - self.numbers.len());
        if spare < Boxes8::COUNT
            || self.known.len() == self.known.capacity()
            || edition - self.first_edition > u32::MAX.into()
        {
            self.clear();
            self.first_edition = edition;
        }
    }

    fn number(&mut self, face: &Face) -> u32 {
        let (bits, next) = (face.bits(), self.faces.len() as u32);
        let number = self
            .numbers
            .entry(FxBuildHasher.hash_one((bits[0], bits[1], bits[2], bits[3], bits[4])) as u32)
            .or_insert(next);
        if self.faces.get(*number as usize).is_none_or(|known| known.bits() != bits || known.owner != face.owner) {
            *number = next;
            self.faces.push(*face);
        }
        *number
    }
}
