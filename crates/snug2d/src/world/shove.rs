//! One push as it spreads through the actors.
//!
//! A pusher is put at its new place first. An actor in its way is imagined to have come along with it, and to slide
//! back to where it really is: where that slide ends is where the actor must go. So this is the one slide again, and
//! nothing tunnels.

use std::ops::ControlFlow;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::around::Around;
use super::bodies::Bodies;
use super::entry::Entry;
use crate::geometry::{Bounds, Pose, check, length, max};
use crate::kernel::{Field, LoneShape, Obstacle};
use crate::motion::{Footing, Moved, Walk, slide};
use crate::order::sort_by;
use crate::pool::{List, Pooled, listed, pooled};
use crate::report::{BodyId, Response};

/// A row of more actors than this acts as a wall, which bounds the recursion.
const LONGEST_ROW: usize = 128;
/// An actor that has been moved this often in one stride acts as a wall, which bounds the work in a dense crowd.
const MOST_MOVES: u8 = 16;
/// A wedge narrower than this, as a sine, holds what is pressed into it.
const NARROWEST_WEDGE: f64 = 0.01;

/// What the push has done to one actor.
#[derive(Clone, Copy)]
struct Record {
    id: BodyId,
    origin: DVec2,
    crushed: bool,
    /// The rest is about this stride only.
    stride: u32,
    start: DVec2,
    carrier: Option<BodyId>,
    moves: u8,
    /// It is passing the push on, and cannot be pushed back.
    busy: bool,
}

#[derive(Default)]
struct Records(FxHashMap<u64, Record>);

#[derive(Clone, Copy)]
struct Rider {
    id: BodyId,
    at: DVec2,
    normal: DVec2,
}

pooled!(Records);
listed!(Rider, (BodyId, DVec2));

pub(super) struct Shove<'a> {
    bodies: &'a mut Bodies,
    solid: BodyId,
    records: Pooled<Records>,
    stride: u32,
    depth: usize,
}

/// Whether a push passes from `pusher` to `other`.
fn pushes(pusher: &Entry, other: &Entry) -> bool {
    let is_movable: bool = other.actor && !other.sensor && other.shape.tiles().is_none();
    is_movable && !pusher.sensor && other.id != pusher.id && (other.watches(pusher) || pusher.watches(other))
}

impl Bodies {
    /// In the order of their handles.
    pub(super) fn actors_within(&self, bounds: Bounds, pusher: &Entry) -> List<BodyId> {
        let mut actors: List<BodyId> = List::new();
        let _ = self.within_set(true, crate::index::Box32::around(bounds), u32::MAX, |other| {
            actors.items.extend(pushes(pusher, other).then_some(other.id));
            ControlFlow::Continue(())
        });
        sort_by(&mut actors, Ord::cmp);
        actors
    }

    /// Runs `action` for an actor that has only `pusher` round it.
    fn against<R>(&self, actor: &Entry, pusher: &Entry, action: impl FnOnce(&mut Field<'_>) -> R) -> R {
        let source: LoneShape<'_> = LoneShape { placed: pusher.placed(), role: Some(pusher.role()) };
        action(&mut Field::new(&source, &actor.placed(), actor.give(), self.up))
    }

    /// How deep the actor would be in `pusher` at `at`, if that is more than a graze.
    fn depth_in(&self, actor: &Entry, pusher: &Entry, at: DVec2) -> Option<f64> {
        self.against(actor, pusher, |field| {
            field.cover(Bounds::at(at));
            field.deepest(at, Obstacle::graze).map(|(_, depth)| depth)
        })
    }
}

/// Where an actor at `at` would be if its middle had moved with the pusher.
fn carried(actor: &Entry, at: DVec2, from: &Pose, to: &Pose) -> DVec2 {
    if from.rotation == to.rotation {
        return at + (to.at - from.at);
    }
    let middle: DVec2 = actor.shape.turned_bounds(actor.pose.rotation).center();
    to.to_world(from.to_local(at + middle)) - middle
}

impl<'a> Shove<'a> {
    pub fn new(bodies: &'a mut Bodies, solid: BodyId) -> Self {
        let mut records: Pooled<Records> = Pooled::take();
        records.0.clear();
        Self { bodies, solid, records, stride: 0, depth: 0 }
    }

    /// The actors that moved, and those that were crushed.
    pub fn finish(self) -> (List<(BodyId, DVec2)>, List<BodyId>) {
        let (mut moved, mut crushed): (List<(BodyId, DVec2)>, List<BodyId>) = (List::new(), List::new());
        for record in self.records.0.values() {
            let at: DVec2 = self.entry(record.id).pose.at;
            moved.items.extend((at != record.origin).then_some((record.id, at)));
            crushed.items.extend(record.crushed.then_some(record.id));
        }
        sort_by(&mut moved, |a, b| a.0.cmp(&b.0));
        sort_by(&mut crushed, Ord::cmp);
        (moved, crushed)
    }

    fn entry(&self, id: BodyId) -> &Entry {
        // Not `expect`, which would bring the code that prints an error's floats into the WebAssembly build.
        self.bodies.entry(id).unwrap_or_else(|_| unreachable!("a push removes no body"))
    }

    fn record(&mut self, id: BodyId) -> &mut Record {
        let at: DVec2 = self.entry(id).pose.at;
        let fresh: Record = Record {
            id,
            origin: at,
            crushed: false,
            stride: self.stride,
            start: at,
            carrier: None,
            moves: 0,
            busy: false,
        };
        let record: &mut Record = self.records.0.entry(id.to_bits()).or_insert(fresh);
        if record.stride != self.stride {
            *record = Record { origin: record.origin, crushed: record.crushed, ..fresh };
        }
        record
    }

    fn is_movable(&mut self, id: BodyId) -> bool {
        let may_go_deeper: bool = id != self.solid && self.depth < LONGEST_ROW;
        let record: &Record = self.record(id);
        may_go_deeper && !record.busy && !record.crushed && record.moves < MOST_MOVES
    }

    /// Takes the solid one stride on.
    pub fn stride(&mut self, at: DVec2, angle: f64) {
        self.stride += 1;
        let (solid, from, start): (BodyId, Pose, Bounds) =
            (self.solid, self.entry(self.solid).pose, self.entry(self.solid).index_box().bounds());
        let riders: List<Rider> = self.riders(solid);
        let _ = self.bodies.shift(solid, |entry| entry.set_pose(at, angle));
        self.carry(solid, &from, &riders);
        // A stride's arc bulges past the boxes at its ends by less than this.
        let bulge: f64 = if from.rotation == self.entry(solid).pose.rotation {
            0.0
        } else {
            length(start.union(Bounds::at(from.at)).size()) * 1e-3
        };
        let swept: Bounds = start.union(self.entry(solid).index_box().bounds()).grown(bulge);
        for actor in self.bodies.actors_within(swept, self.entry(solid)) {
            let start: DVec2 = self.record(actor).start;
            if !self.record(actor).crushed
                && !self.clear(actor, start, solid, &from)
                && self.entry(solid).one_way().is_none()
            {
                self.record(actor).crushed = true;
            }
        }
    }

    /// The actors that stand on a body, and that nothing else has carried in this stride.
    fn riders(&mut self, carrier: BodyId) -> List<Rider> {
        let mut riders: List<Rider> = List::new();
        for id in self.bodies.actors_within(self.entry(carrier).index_box().bounds(), self.entry(carrier)) {
            let (actor, under): (&Entry, &Entry) = (self.entry(id), self.entry(carrier));
            let at: DVec2 = actor.pose.at;
            let ground =
                self.bodies.against(actor, under, |field| Footing(&Walk::new()).contacts(field, at).first().copied());
            // Someone who is inside a solid does not stand on it, whichever face is nearest.
            if let Some(ground) =
                ground.filter(|_| actor.watches(under) && self.bodies.depth_in(actor, under, at).is_none())
                && *self.record(id).carrier.get_or_insert(carrier) == carrier
            {
                riders.push(Rider { id, at, normal: ground.normal });
            }
        }
        riders
    }

    /// Takes riders along with a carrier that has come from `from`.
    fn carry(&mut self, carrier: BodyId, from: &Pose, riders: &[Rider]) {
        for &Rider { id, at, normal } in riders {
            let (actor, under): (&Entry, &Entry) = (self.entry(id), self.entry(carrier));
            let mut goal: DVec2 = carried(actor, at, from, &under.pose);
            if from.rotation != under.pose.rotation {
                // The rider keeps its angle, so it must be set down anew.
                let lift: DVec2 =
                    under.pose.turn(from.unturn(normal)) * (length(actor.index_box().bounds().size()) / 16.0);
                let landing = self.bodies.against(actor, under, |field| field.sweep(goal + lift, lift * -2.0));
                goal = if landing.face.is_some() { landing.at } else { goal };
            }
            let reached: DVec2 = self.slide_to(id, goal, carrier, false);
            self.relocate(id, reached, carrier);
        }
    }

    /// Where an actor gets on its way to `goal`, passing the solid and `pusher`, and other actors unless they `block`.
    fn slide_to(&self, id: BodyId, goal: DVec2, pusher: BodyId, actors_block: bool) -> DVec2 {
        let actor: &Entry = self.entry(id);
        let mut moved: Moved = Moved::starting(actor.pose.at, goal - actor.pose.at);
        let passes = |other: &Entry| -> bool {
            other.id == pusher || other.id == self.solid || other.sensor || (!actors_block && pushes(actor, other))
        };
        let mut seer: Entry = actor.clone();
        seer.mask = u32::MAX;
        let meets = |other: &Entry| -> bool { actor.watches(other) || pushes(actor, other) };
        self.bodies.slide(
            &seer,
            &mut moved,
            Some(&|other, _| if passes(other) || !meets(other) { Response::Ignore } else { Response::Slide }),
        );
        if moved.path().len() <= 2 && moved.contacts().is_empty() && moved.at == actor.pose.at + (goal - actor.pose.at)
        {
            goal
        } else {
            moved.at
        }
    }

    /// Gets an actor, which stood at `start`, out of the way of a pusher that has come from `from`.
    fn clear(&mut self, id: BodyId, start: DVec2, pusher: BodyId, from: &Pose) -> bool {
        let (actor, ram): (&Entry, &Entry) = (self.entry(id), self.entry(pusher));
        let (now, width): (DVec2, f64) = (actor.pose.at, actor.shape.width());
        let shoved: Option<Moved> = self.bodies.against(actor, ram, |field| {
            let along: DVec2 = carried(actor, start, from, &ram.pose);
            field.cover(Bounds::at(along));
            let along: DVec2 = match field.deepest(along, Obstacle::graze) {
                Some((_, depth)) => {
                    field.escape(along, depth, max(width / 2.0, length(along - start)) + field.margin())?
                }
                None => along,
            };
            let mut moved: Moved = Moved::starting(along, now - along);
            slide(field, &mut moved);
            Some(moved)
        });
        let Some(shoved) = shoved else { return self.bodies.depth_in(actor, ram, now).is_none() };
        let Some(normal) = shoved
            .contacts()
            .last()
            .map(|contact| contact.normal)
            .or_else(|| self.bodies.depth_in(actor, ram, now).and_then(|_| (shoved.at - now).try_normalize()))
        else {
            return true;
        };
        let mut goal: DVec2 = self.slide_to(id, shoved.at, pusher, false);
        goal = self.squeezed_out(id, goal, pusher, normal).unwrap_or(goal);
        self.relocate(id, goal, pusher);
        let (actor, ram): (&Entry, &Entry) = (self.entry(id), self.entry(pusher));
        let run_over: bool = normal.dot(shoved.at - actor.pose.at) > width / 2.0 + 1e-6;
        !run_over && self.bodies.depth_in(actor, ram, actor.pose.at).is_none()
    }

    /// Where an actor that is caught at `at` between a pusher and something fixed can slip to, as up a ramp.
    fn squeezed_out(&self, id: BodyId, at: DVec2, pusher: BodyId, normal: DVec2) -> Option<DVec2> {
        let actor: &Entry = self.entry(id);
        let depth: f64 = self.bodies.against(actor, self.entry(pusher), |field| {
            field.cover(Bounds::at(at));
            field.sunk_into(at).map(|(_, depth)| depth)
        })?;
        let respond = |other: &Entry, _| -> Response {
            if other.id != pusher && pushes(actor, other) { Response::Ignore } else { Response::Slide }
        };
        let around: Around<'_> = Around::mover(self.bodies, actor, Some(&respond));
        let out: DVec2 = around.field(actor).escape(at, depth, depth / NARROWEST_WEDGE)?;
        // Popping out at the side of a flat press, or behind it, is no slip.
        ((out - at).dot(normal) >= NARROWEST_WEDGE * length(out - at)).then_some(out)
    }

    /// Puts an actor at `goal`, where nothing fixed is, if the actors there can make room; else as near as it gets.
    fn relocate(&mut self, id: BodyId, goal: DVec2, pusher: BodyId) {
        let (from, start): (Pose, Bounds) = (self.entry(id).pose, self.entry(id).index_box().bounds());
        if goal == from.at || check::vector(goal, "the position").is_err() || !self.is_movable(id) {
            return;
        }
        let record: &mut Record = self.record(id);
        (record.busy, record.moves) = (true, record.moves + 1);
        self.depth += 1;
        let riders: List<Rider> = self.riders(id);
        let others: List<BodyId> =
            self.bodies.actors_within(start.union(start.shifted(goal - from.at)), self.entry(id));
        let mut in_the_way: List<(BodyId, DVec2)> = List::new();
        in_the_way.items.extend(others.iter().filter(|&&other| other != pusher && other != self.solid).filter_map(
            |&other| {
                // Actors that overlap already are not each other's business.
                let apart: bool =
                    self.bodies.depth_in(self.entry(other), self.entry(id), self.entry(other).pose.at).is_none();
                apart.then(|| (other, self.entry(other).pose.at))
            },
        ));
        let _ = self.bodies.place(id, goal);
        self.carry(id, &from, &riders);
        let failures: usize = in_the_way.iter().filter(|&&(other, at)| !self.clear(other, at, id, &from)).count();
        if failures > 0 {
            let _ = self.bodies.place(id, from.at);
            let _ = self.bodies.place(id, self.slide_to(id, goal, pusher, true));
            self.carry(id, &from, &riders);
            // What stopped it will stop it again.
            self.record(id).moves += MOST_MOVES / 2;
        }
        self.depth -= 1;
        self.record(id).busy = false;
    }
}
