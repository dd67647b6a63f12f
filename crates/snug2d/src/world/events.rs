//! Enter and exit events: the difference between what touched at the last poll and what touches now.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::World;
use super::store::{Bodies, BodyRecord};
use crate::geometry::Cell;
use crate::geometry::tolerance::CLEARLY;
use crate::order::sort_by;
use crate::pair::overlaps;
use crate::pair::pieces::{State, near_pieces, state};
use crate::pool::{List, listed};
use crate::report::{BodyId, Crossed};

/// Whether a meeting began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// The actor began to overlap a sensor, or to touch a solid.
    Enter,
    /// It ceased to, or one of the two was removed.
    Exit,
}

/// An actor began or ceased to meet something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// Which of the two.
    pub kind: EventKind,
    /// The actor. After a removal the handle may be stale.
    pub actor: BodyId,
    /// What it met. After a removal the handle may be stale.
    pub other: BodyId,
    /// The cell, for a sensor in a tile map. All of a map's solid cells count as one body.
    pub cell: Option<Cell>,
    /// Whether what it met is a sensor.
    pub sensor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EventKey {
    pub actor: BodyId,
    pub other: BodyId,
    pub cell: Option<Cell>,
    pub sensor: bool,
}

impl Hash for EventKey {
    /// As one word, since a move through a sensor waits for this.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let word = |high, low| u64::from(high) << 32 | u64::from(low);
        let cell = self.cell.map_or(0, |[column, row]| word(column as u32, row as u32));
        let generations = word(self.actor.generation, self.other.generation);
        state.write_u64(word(self.actor.index, self.other.index) ^ cell.rotate_left(16) ^ generations.rotate_left(22));
    }
}

impl EventKey {
    fn is_live(&self, bodies: &Bodies) -> bool {
        bodies.record(self.actor).is_ok() && bodies.record(self.other).is_ok()
    }
}

listed!(Event, EventKey);

/// The sensors that were last noted for an actor, so that it need not note them on each move within them.
pub(crate) struct RecentCrossings {
    /// The count of polls at that time.
    polls: u64,
    sensors: [BodyId; 2],
}

impl Default for RecentCrossings {
    fn default() -> Self {
        Self { polls: 0, sensors: [BodyId::NONE; _] }
    }
}

#[derive(Clone, Default)]
pub(crate) struct EventTracker {
    /// At the last poll, in order.
    pub met: Vec<EventKey>,
    /// The sensors that moves have crossed since then.
    pub crossed: FxHashSet<EventKey>,
    /// Whether there has been a poll at all.
    pub in_use: bool,
    /// How many this copy has had.
    pub polls: u64,
}

fn tidy(keys: &mut Vec<EventKey>) {
    sort_by(keys, Ord::cmp);
    keys.dedup();
}

impl EventTracker {
    /// As `note_crossings`, for an actor that remembers some of them.
    #[inline(never)]
    pub fn note_new_crossings(
        &mut self,
        bodies: &Bodies,
        actor: BodyId,
        sensors: &[Crossed],
        recent: &mut RecentCrossings,
    ) {
        if recent.polls != self.polls {
            *recent = RecentCrossings { polls: self.polls, ..RecentCrossings::default() };
        }
        for &sensor in sensors {
            let [a, b] = recent.sensors;
            let is_known = sensor.cell.is_none() && (sensor.body == a || sensor.body == b);
            if !is_known && self.note_crossings(bodies, actor, &[sensor]) && sensor.cell.is_none() {
                recent.sensors = [sensor.body, a];
            }
        }
    }

    /// Returns false if the body is no actor.
    #[inline(never)]
    pub fn note_crossings(&mut self, bodies: &Bodies, actor: BodyId, sensors: &[Crossed]) -> bool {
        if !bodies.record(actor).is_ok_and(|record| record.actor()) {
            return false;
        }
        if self.crossed.len() + sensors.len() > self.crossed.capacity() {
            // A game that never asks for events must not pay for them in memory.
            self.crossed.retain(|key| self.in_use || key.is_live(bodies));
            self.crossed.reserve(self.crossed.len() + sensors.len() + 64);
        }
        for sensor in sensors {
            self.crossed.insert(EventKey { actor, other: sensor.body, cell: sensor.cell, sensor: true });
        }
        true
    }

    /// The crossings, in order. Until the first poll, those of removed bodies lapse.
    pub fn crossings(&self, bodies: &Bodies) -> List<EventKey> {
        let mut crossings = List::new();
        crossings.items.extend(self.crossed.iter().filter(|key| self.in_use || key.is_live(bodies)));
        tidy(&mut crossings.items);
        crossings
    }

    fn poll(&mut self, bodies: &Bodies, pairs: &[[BodyId; 2]]) -> List<Event> {
        let mut now = List::new();
        for [a, b] in pairs.iter().filter_map(|&[a, b]| Some([bodies.record(a).ok()?, bodies.record(b).ok()?])) {
            [(a, b), (b, a)]
                .into_iter()
                .filter(|(actor, other)| actor.watches(other))
                .for_each(|(actor, other)| add_keys(actor, other, &mut now));
        }
        tidy(&mut now.items);
        let crossed = self.crossings(bodies);
        let mut events = List::new();
        let mut lists: [&[EventKey]; 3] = [&self.met, &crossed, &now];
        while let Some(&next) = lists.iter().filter_map(|list| list.first()).min() {
            let [before, _, after] = lists.each_mut().map(|list| {
                let has = list.first() == Some(&next);
                *list = &list[usize::from(has)..];
                has
            });
            let EventKey { actor, other, cell, sensor } = next;
            for (kind, happened) in [(EventKind::Enter, !before), (EventKind::Exit, !after)] {
                if happened {
                    events.push(Event { kind, actor, other, cell, sensor });
                }
            }
        }
        self.met.clone_from(&now.items);
        self.crossed.clear();
        (self.in_use, self.polls) = (true, self.polls + 1);
        events
    }
}

/// Adds what an actor has with a body that it is known to touch.
fn add_keys(actor: &BodyRecord, other: &BodyRecord, now: &mut List<EventKey>) {
    let mut add = |cell, sensor| now.push(EventKey { actor: actor.id(), other: other.id(), cell, sensor });
    if other.shape.tiles().is_none() {
        if !other.sensor() || overlaps(actor.placed(), other.placed()) {
            add(None, other.sensor());
        }
        return;
    }
    let _ = near_pieces(&actor.placed(), &other.placed(), CLEARLY, &mut |mine, theirs| {
        match (state(mine, theirs), other.role().of_piece(theirs).blocks()) {
            (State::Touching | State::Overlapping, true) => add(None, false),
            (State::Overlapping, false) => add(theirs.cell(), true),
            _ => {}
        }
        ControlFlow::Continue(())
    });
}

impl<T> World<T> {
    /// What each actor has entered and left since the last call. Call it once a frame.
    ///
    /// An actor meets the bodies on the layers of its mask: a sensor while it overlaps it, and a solid while it touches
    /// it. A sensor that a move or a walk crossed between two calls gives both events, and a removal gives an exit.
    /// Two actors that meet each other get an event each. Events are in the order of their handles.
    ///
    /// ```
    /// use snug2d::{Body, EventKind, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::new(Shape::rect(500.0, -20.0, 1.0, 40.0)?).sensor())?;
    /// let bullet = world.add(Body::new(Shape::circle([0.0, 0.0], 1.0)?).actor())?;
    /// world.move_by(bullet, [2000.0, 0.0])?;
    /// let kinds: Vec<_> = world.events().iter().map(|event| event.kind).collect();
    /// assert_eq!(kinds, [EventKind::Enter, EventKind::Exit]);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn events(&mut self) -> List<Event> {
        let pairs = self.pairs();
        self.tracker.poll(&self.bodies, &pairs)
    }
}
