//! A crowd's members and all that does not give way: solids, and actors that are not in the crowd.
//!
//! The solver only has planes as a guide. Each member that is near anything then takes its step as a move, so it keeps
//! every promise of a move.

use std::ops::Range;

use glam::DVec2;

use super::members::{Crowd, Listed};
use crate::geometry::tolerance::ROUNDED_SHARE;
use crate::geometry::{check, length, min, noise_at};
use crate::motion::Moved;
use crate::neighbourhood::{Cached, Room, Sectors, Workspace};
use crate::order::sort_keys;
use crate::parallel::{for_chunks, most_shares};
use crate::pool::List;
use crate::report::BodyId;
use crate::world::caches::{ActorCache, Caches};
use crate::world::events::EventTracker;
use crate::world::obstacles::WorldObstacles;
use crate::world::store::{Bodies, BodyRecord};

/// Fewer members cost more to hand to a thread than to do.
const LEAST_SHARE: usize = 1024;
/// In place of a place, for a member that can meet nothing: by its `Room::Reach`, or by its `Room::Sector`.
const CLEAR: u32 = u32::MAX - 1;
const OPEN: u32 = u32::MAX;

/// A member that may meet something.
struct Walled {
    listed: Listed,
    rank: u32,
    reach: f64,
    cache: Option<Box<ActorCache>>,
    /// Its part of `Walls::mobile`.
    mobile: Range<usize>,
    /// Zero unless it starts inside something.
    way_out: DVec2,
    /// Its latest move: what was asked, where it ended, and whether it crossed a sensor.
    step: DVec2,
    end: DVec2,
    has_crossed: bool,
}

/// One thread's members. They go by their numbers, so each stays with the sectors that it knows.
#[derive(Default)]
struct Share {
    walled: Vec<Walled>,
    planes: Vec<(u32, DVec2, f64)>,
    mover: Mover,
}

/// What moves need.
#[derive(Default)]
struct Mover {
    sectors: Sectors,
    work: Workspace,
    /// How many members use the sectors.
    actors: usize,
}

#[derive(Default)]
pub(super) struct Walls {
    /// Whether each mobile body is a member.
    is_member: Vec<bool>,
    /// The places of the other mobile bodies that are near each member.
    mobile: Vec<u32>,
    /// For each member by number, its place in its share.
    places: Vec<u32>,
    shares: Vec<Share>,
    share_length: usize,
}

impl Walls {
    fn walled(&mut self, number: usize) -> Option<(&mut Walled, &mut Mover)> {
        let place = Some(self.places[number]).filter(|&place| place < CLEAR)?;
        let share = &mut self.shares[number / self.share_length];
        Some((&mut share.walled[place as usize], &mut share.mover))
    }

    /// Where a member ends, given where its step would take it. Its cache hears of that, if it must.
    #[inline(always)]
    pub fn end_of(&mut self, (number, id): (usize, BodyId), free: DVec2, caches: &mut Caches) -> DVec2 {
        if self.places[number] == CLEAR {
            caches.note_clear(id, free);
        }
        self.walled(number).map_or(free, |(walled, _)| walled.end)
    }

    pub fn return_caches(&mut self, caches: &mut Caches) {
        for walled in self.shares.iter_mut().flat_map(|share| &mut share.walled) {
            caches.put_back(walled.listed.id, walled.cache.take());
        }
        self.swap_sectors(caches);
    }

    fn swap_sectors(&mut self, caches: &mut Caches) {
        for (sectors, share) in caches.sectors(self.shares.len()).zip(&mut self.shares) {
            std::mem::swap(sectors, &mut share.mover.sectors);
        }
    }

    fn each_share(&mut self, work: &(dyn Fn(&mut Share, &[u32]) + Sync)) {
        let mobile = &self.mobile;
        for_chunks(&mut self.shares, &mut self.places, self.share_length, &|share, _| work(share, mobile));
    }
}

impl Crowd {
    /// Finds who is near what, borrows their caches, and gives the solver their planes. Of the mobile bodies outside the
    /// crowd, only those that `count` are met.
    pub(super) fn find_walls(&mut self, bodies: &Bodies, caches: &mut Caches, counts: fn(&BodyRecord) -> bool) {
        let near = self.mobile_near(bodies, counts);
        let (walls, count) = (&mut self.walls, self.listed.len());
        walls.share_length = count.div_ceil(most_shares()).max(LEAST_SHARE);
        walls.shares.resize_with(count.div_ceil(walls.share_length), Share::default);
        walls.shares.iter_mut().for_each(|share| share.walled.clear());
        walls.places.clear();
        walls.mobile.clear();
        walls.mobile.extend(near.iter().map(|&key| key as u32));
        let mut next = 0;
        for (number, (&listed, &rank)) in self.listed.iter().zip(&self.ranks).enumerate() {
            let (record, reach, first) = (bodies.at_home(listed.home), self.members[rank as usize].reach, next);
            while near.get(next).is_some_and(|key| key >> 32 == number as u64) {
                next += 1;
            }
            let room = if first == next { caches.room(bodies, record, reach) } else { Room::Unknown };
            if room != Room::Unknown {
                walls.places.push(if room == Room::Reach { CLEAR } else { OPEN });
                continue;
            }
            let (walled, cache) = (&mut walls.shares[number / walls.share_length].walled, caches.take(bodies, record));
            walls.places.push(walled.len() as u32);
            let (way_out, step, end) = (DVec2::ZERO, DVec2::ZERO, record.pose.at);
            walled.push(Walled {
                listed,
                rank,
                reach,
                cache,
                mobile: first..next,
                way_out,
                step,
                end,
                has_crossed: false,
            });
        }
        walls.swap_sectors(caches);
        let (company, actors) = (&self.company, walls.share_length.min(count));
        walls.each_share(&|Share { walled, planes, mover }, mobile| {
            planes.clear();
            mover.actors = actors;
            for walled in walled.iter_mut().filter(|walled| !company[walled.rank as usize].is_none()) {
                let rank = walled.rank;
                walled.look_round(bodies, mobile, mover, &mut |normal, gap| planes.push((rank, normal, gap)));
            }
        });
        for &(rank, normal, gap) in walls.shares.iter().flat_map(|share| &share.planes) {
            self.solver.add_plane(rank, normal, gap);
        }
    }

    /// Each member's number with the place of a mobile body that it may meet, in order.
    fn mobile_near(&mut self, bodies: &Bodies, counts: fn(&BodyRecord) -> bool) -> List<u64> {
        let (mut near, is_member) = (List::new(), &mut self.walls.is_member);
        if bodies.mobile().len() == self.listed.len() {
            return near;
        }
        is_member.clear();
        is_member.resize(bodies.mobile().len(), false);
        self.listed.iter().for_each(|listed| is_member[Bodies::place_in_set(listed.home)] = true);
        let mut outsiders = List::new();
        let others = is_member.iter().zip(bodies.mobile()).zip(0_u32..);
        outsiders
            .items
            .extend(others.filter(|((is_member, other), _)| !**is_member && counts(other)).map(|(_, place)| place));
        self.boxes.clear();
        self.boxes.extend(outsiders.iter().map(|&place| bodies.in_set(true, place).index_box()));
        self.bands.within(&self.boxes, &mut self.candidates);
        for &[outsider, number] in &self.candidates {
            let (place, member) = (outsiders[outsider as usize], &self.members[self.ranks[number as usize] as usize]);
            near.push_if(
                u64::from(number) << 32 | u64::from(place),
                member.mask & bodies.in_set(true, place).layer != 0,
            );
        }
        sort_keys(&mut near);
        near
    }

    /// Takes the solver's steps as moves, and leaves it what came of them. One with no step stays, unless `all_move`.
    pub(super) fn take_steps(&mut self, bodies: &Bodies, all_move: bool) {
        let steps = &self.solver.steps;
        self.walls.each_share(&|Share { walled, mover, .. }, mobile| {
            for walled in walled.iter_mut().filter(|walled| all_move || steps[walled.rank as usize] != DVec2::ZERO) {
                walled.go(bodies, mobile, mover, steps[walled.rank as usize]);
            }
        });
        for walled in self.walls.shares.iter().flat_map(|share| &share.walled) {
            self.solver.steps[walled.rank as usize] = walled.taken(bodies);
        }
    }

    /// Holds back those whose moves would end too deep in others.
    pub(super) fn limit_overlaps(&mut self, bodies: &Bodies) {
        let mobile = std::mem::take(&mut self.walls.mobile);
        self.guard.enforce(&mut self.solver, &mut |rank, step| {
            let Some((walled, mover)) = self.walls.walled(self.numbers[rank] as usize) else { return step };
            if step == DVec2::ZERO {
                (walled.step, walled.end, walled.has_crossed) =
                    (step, bodies.at_home(walled.listed.home).pose.at, false);
            } else {
                walled.go(bodies, &mobile, mover, step);
            }
            walled.taken(bodies)
        });
        self.walls.mobile = mobile;
    }

    /// Few moves cross a sensor, so those are made again to list them.
    pub(super) fn note_crossings(&mut self, bodies: &Bodies, tracker: &mut EventTracker) {
        for Share { walled, mover, .. } in &mut self.walls.shares {
            for walled in walled.iter_mut().filter(|walled| walled.has_crossed) {
                let moved = walled.slide(bodies, &self.walls.mobile, mover, walled.step - walled.way_out);
                tracker.note_crossings(bodies, walled.listed.id, moved.crossed());
            }
        }
    }
}

impl Walled {
    fn look_round(&mut self, bodies: &Bodies, mobile: &[u32], mover: &mut Mover, add: &mut dyn FnMut(DVec2, f64)) {
        let (record, reach, mut is_inside) = (bodies.at_home(self.listed.home), self.reach, false);
        let (at, Some(kept)) = (record.pose.at, &mut self.cache) else { return };
        let obstacles = &WorldObstacles::mover(bodies, record, None).among(&mobile[self.mobile.clone()]);
        let Mover { sectors, work, actors } = mover;
        sectors.expect(*actors);
        Cached::new(obstacles, || record.as_mover(bodies.up), (&mut kept.cache, sectors), work).near(&mut |near| {
            near.planes(at, reach, &mut *add);
            is_inside = near.inside(at).is_some();
        });
        if is_inside {
            self.way_out = self.slide(bodies, mobile, mover, DVec2::ZERO).at - at;
        }
        if self.way_out != DVec2::ZERO {
            add(self.way_out / length(self.way_out), -min(length(self.way_out), reach));
        }
    }

    fn slide(&mut self, bodies: &Bodies, mobile: &[u32], mover: &mut Mover, by: DVec2) -> Moved {
        let record = bodies.at_home(self.listed.home);
        let mut moved = Moved::starting(record.pose.at, check::flushed_vector(by));
        if let Some(kept) = &mut self.cache {
            let obstacles = WorldObstacles::mover(bodies, record, None).among(&mobile[self.mobile.clone()]);
            mover.sectors.expect(mover.actors);
            bodies.slide_with_cache(
                record,
                &mut moved,
                &obstacles,
                (&mut kept.cache, &mut mover.sectors),
                &mut mover.work,
            );
        }
        moved
    }

    /// The step has the way out in it, and a move takes that by itself.
    fn go(&mut self, bodies: &Bodies, mobile: &[u32], mover: &mut Mover, step: DVec2) {
        let moved = self.slide(bodies, mobile, mover, step - self.way_out);
        let end = moved.place_within(self.reach * (1.0 + ROUNDED_SHARE) + noise_at(moved.at));
        (self.step, self.end, self.has_crossed) = (step, end, !moved.crossed().is_empty());
    }

    /// A step that met nothing keeps its bits, since only a cache decides whether a member is known to be in the open.
    fn taken(&self, bodies: &Bodies) -> DVec2 {
        let from = bodies.at_home(self.listed.home).pose.at;
        if self.end == from + self.step { self.step } else { self.end - from }
    }
}
