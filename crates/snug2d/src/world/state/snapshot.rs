//! Going back in time.

use crate::world::World;
use crate::world::events::EventTracker;
use crate::world::store::{CowVec, PastBodies};

/// A world as it once was. It shares with the world all that has not changed since.
#[derive(Clone, Debug)]
pub struct Snapshot<T = ()>(PastWorld<T>);

#[derive(Clone)]
struct PastWorld<T> {
    bodies: PastBodies,
    data: CowVec<Option<T>>,
    tracker: EventTracker,
}

impl<T> std::fmt::Debug for PastWorld<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").finish_non_exhaustive()
    }
}

impl<T: Clone> World<T> {
    /// The world as it is now, cheap enough to take every frame.
    ///
    /// It copies the actors and the bodies that have moved, and shares the rest, data included.
    ///
    /// ```
    /// use snug2d::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.add(Body::new(Shape::circle([0.0, 0.0], 8.0)?).actor())?;
    /// let (before, hash) = (world.snapshot(), world.state_hash());
    /// world.remove(hero)?;
    /// world.restore(&before);
    /// assert!(world.contains(hero) && world.state_hash() == hash);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn snapshot(&self) -> Snapshot<T> {
        Snapshot(PastWorld { bodies: self.bodies.snapshot(), data: self.data.clone(), tracker: self.tracker.clone() })
    }

    /// Puts the world back as it was: bodies, data, handles, and what [`events`](Self::events) remembers.
    ///
    /// The same calls then give the same bits, and the same handles: one that was made after the snapshot names
    /// whichever body is added in its turn.
    pub fn restore(&mut self, Snapshot(past): &Snapshot<T>) {
        self.bodies.restore(&past.bodies);
        self.caches.forget_actors();
        self.data.clone_from(&past.data);
        self.tracker.met.clone_from(&past.tracker.met);
        self.tracker.crossed.clone_from(&past.tracker.crossed);
        self.tracker.in_use = past.tracker.in_use;
    }
}
