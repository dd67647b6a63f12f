//! A mover with its cache, and the faces of that cache that are round one short move, read where they lie.

use std::iter::once;
use std::num::NonZero;

use glam::DVec2;

use super::gather::{common_response, reach};
use super::{Cache, Fit, Ground, Mover, Neighbourhood, Obstacles, Sectors, Set, Stop, Touch, Workspace, early_out};
use crate::geometry::Bounds;
use crate::geometry::tolerance::GATHER_ROOM;
use crate::index::set_bits;
use crate::kernel::{Face, flag};
use crate::report::{Contact, Crossed, Response};

/// A mover among its obstacles, with what it keeps of them. The mover is described only if that is needed.
pub(crate) struct Cached<'a, O, M> {
    pub obstacles: &'a O,
    pub mover: M,
    pub cache: &'a mut Cache,
    pub sectors: &'a mut Sectors,
    pub work: &'a mut Workspace,
    /// What `obstacles` say, asked while the compiler still knows how they were made.
    has_mobile: bool,
    asks: bool,
}

impl<'a, O: Obstacles, M: Fn() -> Mover<'a>> Cached<'a, O, M> {
    #[inline(always)]
    pub fn new(
        obstacles: &'a O,
        mover: M,
        (cache, sectors): (&'a mut Cache, &'a mut Sectors),
        work: &'a mut Workspace,
    ) -> Self {
        Self { obstacles, mover, cache, sectors, work, has_mobile: obstacles.has_mobile(), asks: obstacles.asks() }
    }

    #[inline(never)]
    pub fn near(&mut self, action: &mut dyn FnMut(&mut Neighbourhood<'_>)) {
        action(Neighbourhood::new(self.obstacles, (self.mover)(), self.work).with_cache(self.cache, self.sectors));
    }

    /// What the mover, which starts at `from`, can meet within `places`. `None` unless it is known to start clear, the
    /// cache can hold all of that, and a callback would change none of it.
    #[inline(always)]
    pub fn view(&mut self, from: DVec2, places: Bounds) -> Option<View<'_>> {
        if !self.cache.is_clear_at(from) {
            return None;
        }
        let wanted = places.grown((GATHER_ROOM + 1.0) * self.cache.margin);
        if !self.cache.holds(wanted, self.sectors) && !self.refill(wanted) {
            return None;
        }
        let (lanes, sensors) = self.cache.lanes(wanted);
        if (self.has_mobile | (self.asks & (lanes != 0))) && !self.is_all(wanted, lanes) {
            return None;
        }
        Some(View { faces: self.sectors.faces(), cache: self.cache, near: Lanes(lanes), sensors })
    }

    #[inline(never)]
    fn refill(&mut self, places: Bounds) -> bool {
        self.cache.refill(self.sectors, self.obstacles, &(self.mover)(), places, self.work)
    }

    /// Whether these faces are all that is in `places`, and all simply block.
    #[inline(never)]
    fn is_all(&self, places: Bounds, lanes: u32) -> bool {
        let (obstacles, bounds) = (self.obstacles, reach(places, (self.mover)().bounds));
        let (mut is_alone, mut known) = (true, u32::MAX);
        if obstacles.has_mobile() {
            obstacles.within(Set::Mobile, bounds, &mut |_| is_alone = false);
        }
        let slides = |face: &Face| {
            let body = face.owner.body.index;
            std::mem::replace(&mut known, body) == body
                || match face.has(flag::IN_MAP) {
                    true => common_response(obstacles, &obstacles.get(body), bounds) == Some(Response::Slide),
                    false => obstacles.respond(body, None, Response::Slide) == Response::Slide,
                }
        };
        is_alone
            && (!obstacles.asks()
                || set_bits(lanes.into()).map(|lane| &self.sectors.faces()[self.cache.item(lane) as usize]).all(slides))
    }

    /// Lists those of a view's `sensors` that a path within it crosses.
    #[inline(never)]
    pub fn list_sensors(&mut self, lanes: u32, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        let sensors = set_bits(lanes.into()).map(|lane| self.cache.item(lane));
        if !super::sensors::list_plainly(self.obstacles, sensors, &(self.mover)().placed, path, crossed) {
            self.list_with_care(lanes, path, crossed);
        }
    }

    #[inline(never)]
    fn list_with_care(&mut self, lanes: u32, path: &[DVec2], crossed: &mut Vec<Crossed>) {
        let near = Neighbourhood::new(self.obstacles, (self.mover)(), self.work);
        near.work.sensors.extend(set_bits(lanes.into()).map(|lane| self.cache.item(lane)));
        near.list_with_care(path, crossed);
    }
}

/// Which faces of a cache a view has.
pub(crate) trait Choice: Copy {
    fn are_several(self) -> bool;

    /// Those faces, with their numbers.
    fn of<'a>(self, faces: &'a [Face], cache: &'a Cache) -> impl Iterator<Item = (usize, &'a Face)> + Clone;
}

/// The face with this number.
#[derive(Clone, Copy)]
pub(crate) struct Single(usize);

impl Choice for Single {
    #[inline(always)]
    fn are_several(self) -> bool {
        false
    }

    #[inline(always)]
    fn of<'a>(self, faces: &'a [Face], _: &'a Cache) -> impl Iterator<Item = (usize, &'a Face)> + Clone {
        once((self.0, &faces[self.0]))
    }
}

/// A bit for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u32);

impl Choice for Lanes {
    #[inline(always)]
    fn are_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    fn of<'a>(self, faces: &'a [Face], cache: &'a Cache) -> impl Iterator<Item = (usize, &'a Face)> + Clone {
        InLanes { faces, cache, bits: self.0 }
    }
}

/// A chain of closures would not always be inlined, which costs a twentieth.
#[derive(Clone)]
struct InLanes<'a> {
    faces: &'a [Face],
    cache: &'a Cache,
    bits: u32,
}

impl<'a> Iterator for InLanes<'a> {
    type Item = (usize, &'a Face);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let number = self.cache.item(NonZero::new(self.bits)?.trailing_zeros() as usize) as usize;
        self.bits &= self.bits - 1;
        Some((number, &self.faces[number]))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a, C = Lanes> {
    faces: &'a [Face],
    cache: &'a Cache,
    near: C,
    pub sensors: u32,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.near.0 == 0
    }

    /// The same view, if it has one face. Most have, and the same code is then compiled with no loops. In WebAssembly
    /// a second copy is not worth its bytes.
    #[inline(always)]
    pub fn single(&self) -> Option<View<'a, Single>> {
        let Self { faces, cache, near, sensors } = *self;
        let (number, _) = if near.are_several() || cfg!(target_family = "wasm") { None } else { self.faces().next() }?;
        Some(View { faces, cache, near: Single(number), sensors })
    }
}

impl<'a, C: Choice> View<'a, C> {
    #[inline(always)]
    fn faces(&self) -> impl Iterator<Item = (usize, &'a Face)> + Clone {
        self.near.of(self.faces, self.cache)
    }

    #[inline(always)]
    pub fn face(&self, touch: &Touch) -> &'a Face {
        &self.faces[touch.face as usize]
    }

    /// As [`Neighbourhood::contact`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn contact(&self, touch: &Touch, at: DVec2) -> Contact {
        self.faces[self.named(touch, at) as usize].contact(at, touch.normal)
    }

    /// The same for the floor at the start.
    #[inline(always)]
    pub fn first_contact(&self, floor: &Touch, from: DVec2) -> Contact {
        let named = self.cache.ground.map_or_else(|| self.named(floor, from), |ground| ground.named);
        self.faces[named as usize].contact(from, floor.normal)
    }

    /// The same for the floor at the end, with what the next walk can use of it.
    #[inline(always)]
    pub fn last_contact(&self, floor: &Touch, end: DVec2) -> (Contact, Ground) {
        let named = self.named(floor, end);
        (self.faces[named as usize].contact(end, floor.normal), Ground { face: floor.face, named })
    }

    #[inline(always)]
    fn named(&self, touch: &Touch, at: DVec2) -> u32 {
        let may_share = self.near.are_several() && self.face(touch).is_overhung(at);
        if may_share { self.with_greatest_share(touch.face, at) } else { touch.face }
    }

    #[inline(never)]
    fn with_greatest_share(&self, face: u32, at: DVec2) -> u32 {
        self.faces[face as usize].with_greater_share(self.faces(), at).unwrap_or(face)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn sweep(&self, from: DVec2, by: DVec2) -> Option<Stop> {
        early_out::stop::<false>(self.faces(), from, by)
    }

    /// Where a line ends, if it plainly meets nothing, and grazes nothing there.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pass(&self, from: DVec2, by: DVec2) -> Option<DVec2> {
        early_out::is_free(self.faces(), from, by).then_some(from + by)
    }

    /// Whether a floor that the mover is on is the only face, and a line along it plainly ends on it too.
    #[inline(always)]
    pub fn stays_on_only(&self, floor: &Touch, by: DVec2, end: DVec2) -> bool {
        !self.near.are_several() && early_out::stays_on(self.face(floor), by, end, self.cache.margin)
    }

    /// The one flat face at `at`, or none, perhaps with a wall or a ceiling left out.
    #[inline(never)]
    pub fn floor(&self, at: DVec2, up: DVec2) -> Option<Option<Touch>> {
        early_out::touch::<false>(self.faces(), at, self.cache.margin, |normal| early_out::is_wall(normal, up))
    }

    /// The same, with the faces that have this normal left out instead.
    #[inline(always)]
    pub fn touch_beside(&self, at: DVec2, aside: DVec2) -> Option<Option<Touch>> {
        early_out::touch::<false>(self.faces(), at, self.cache.margin, |normal| normal == aside)
    }

    /// [`Neighbourhood::margin`], to within rounding.
    #[inline(always)]
    pub fn margin(&self) -> f64 {
        self.cache.margin
    }

    /// The floor at the start, where the last walk may have left the mover.
    #[inline(always)]
    pub fn first_floor(&self, from: DVec2, up: DVec2) -> Option<Option<Touch>> {
        match self.cache.ground {
            Some(Ground { face, .. }) => {
                Some(Some(Touch::new(face as usize, self.faces[face as usize].normal, Fit::Clean)))
            }
            None => self.floor(from, up),
        }
    }

    #[inline(always)]
    pub fn may_graze(&self, at: DVec2) -> bool {
        self.faces().any(|(_, face)| face.may_hold(at))
    }
}
