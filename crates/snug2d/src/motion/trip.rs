//! What sliding and walking share: the start, the record, and the flush end.

use glam::DVec2;

use super::Moved;
use crate::geometry::tolerance::{SAME_DIRECTION, noise};
use crate::geometry::{Bounds, length, magnitude};
use crate::kernel::{Face, Field, Lean, first_of_each};
use crate::pool::List;
use crate::report::{Contact, Crossed, Hit};

pub(super) struct Trip<'t, 'f> {
    pub field: &'t mut Field<'f>,
    pub moved: &'t mut Moved,
    /// Where the move would end if nothing were in its way.
    goal: DVec2,
}

impl<'t, 'f> Trip<'t, 'f> {
    /// Gathers what lies near, and pushes the mover out of what it is inside.
    #[inline]
    pub fn start(field: &'t mut Field<'f>, moved: &'t mut Moved) -> Self {
        let (from, by): (DVec2, DVec2) = (moved.at, moved.velocity);
        // Every projection of `by` lies on the circle that has it as a diameter, so no slide leaves that circle.
        let half: f64 = length(by) / 2.0;
        let places: Bounds = Bounds { min: from + by / 2.0 - half, max: from + by / 2.0 + half };
        field.cover(if field.is_short(places) { places } else { Bounds::at(from) });
        match field.push_out(from) {
            Some(clear) => moved.go_to(clear),
            None => moved.stuck = true,
        }
        Self { field, goal: moved.at + by, moved }
    }

    /// Records a contact, unless its surface is on record.
    #[inline]
    pub fn report(&mut self, face: &Face) -> Contact {
        let contact: Contact = self.field.contact(face, self.moved.at);
        let same_surface = |known: &Contact| -> bool {
            magnitude(known.normal - contact.normal) <= SAME_DIRECTION
                && known.normal.dot(known.point - contact.point).abs() <= self.field.margin()
        };
        if !self.moved.log.contacts.iter().any(same_surface) {
            self.moved.log.contacts.push(contact);
        }
        contact
    }

    /// Moves the end of the last leg.
    #[inline]
    pub fn amend(&mut self, at: DVec2) {
        if self.moved.log.path.len() > 1 && at != self.moved.at {
            self.moved.log.path.pop();
            self.moved.at = self.moved.log.path[self.moved.log.path.len() - 1];
        }
        self.moved.go_to(at);
    }

    /// Undoes a graze. Returns the face, if the mover was pressing on it.
    #[inline]
    pub fn settle(&mut self, last_leg: DVec2, ground: f64) -> Option<Face> {
        // Legs add up to a whole move only to within rounding, and whole numbers should stay whole.
        let arrived = (self.moved.at - self.goal).abs().cmple(DVec2::splat(noise(magnitude(self.goal)) / 4.0));
        self.amend(DVec2::select(arrived & last_leg.cmpne(DVec2::ZERO), self.goal, self.moved.at));
        if self.moved.stuck || !self.field.may_graze() {
            return None;
        }
        let (at, face): (DVec2, Face) = self.field.settle(self.moved.at, Lean { leg: last_leg, ground })?;
        self.moved.go_to(at);
        (face.normal.dot(last_leg) < -SAME_DIRECTION * magnitude(last_leg) && face.flat).then_some(face)
    }

    #[inline]
    pub fn list_sensors(&mut self) {
        if !self.field.saw_sensor {
            return;
        }
        let (path, mut hits): (&[DVec2], List<Hit>) = (&self.moved.log.path, List::new());
        for leg in 0..path.len().max(2) - 1 {
            let met: List<Hit> = self.field.sensors_along(path[leg], path[(leg + 1).min(path.len() - 1)] - path[leg]);
            hits.items.extend(met.iter().map(|&hit| Hit { time: hit.time + leg as f64, ..hit }));
        }
        first_of_each(&mut hits);
        self.moved.log.crossed.extend(hits.iter().map(|hit| Crossed { body: hit.body, cell: hit.cell }));
    }
}
