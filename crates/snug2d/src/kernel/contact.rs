//! From a place on a face back to the point and the cell of the obstacle that the mover touches there.

use glam::DVec2;
use wide::f64x2;

use super::face::{Face, flag};
use crate::geometry::tolerance::NEGLIGIBLE;
use crate::geometry::{max, min, whole};
use crate::report::Contact;

impl Face {
    /// The stretch of the obstacle's edge that the mover at `at` touches, measured from `theirs`.
    #[inline(always)]
    fn their_stretch(&self, at: DVec2) -> [f64; 2] {
        let along = self.normal.perp_dot(at - self.start);
        let stretch = f64x2::from([along - (self.size - self.their_length), along]);
        stretch.fast_max(f64x2::ZERO).fast_min(f64x2::splat(self.their_length)).to_array()
    }

    /// In the middle of what the two share, so that of several cells it names one with the greatest share.
    #[inline(always)]
    pub fn contact(&self, at: DVec2, normal: DVec2) -> Contact {
        let [first, last] = self.their_stretch(at);
        self.contact_along((first + last) / 2.0, normal)
    }

    /// Adds a contact for each cell that the mover touches by more than its give. Some may repeat.
    pub fn each_contact(&self, at: DVec2, normal: DVec2, contacts: &mut Vec<Contact>) {
        let ([first, last], each) =
            (self.their_stretch(at), self.their_length / (f64::from(self.owner.more_cells) + 1.0));
        contacts.push(self.contact(at, normal));
        for index in (0..=self.owner.more_cells).map(f64::from) {
            let (first, last) = (max(first, index * each), min(last, (index + 1.0) * each));
            contacts.extend((last - first > self.graze()).then(|| self.contact_along((first + last) / 2.0, normal)));
        }
    }

    #[inline(always)]
    fn contact_along(&self, along: f64, normal: DVec2) -> Contact {
        let (owner, more) = (&self.owner, f64::from(self.owner.more_cells));
        let index = if more == 0.0 {
            0
        } else {
            whole(min(along * (more + 1.0) / max(self.their_length, NEGLIGIBLE) - 0.5, more)) as i32
        };
        let cell = [owner.cell[0] + index * i32::from(owner.step[0]), owner.cell[1] + index * i32::from(owner.step[1])];
        let point = self.theirs + self.normal.perp() * along + normal * self.their_radius;
        // Adding zero turns a negative zero into a plain one.
        Contact {
            body: owner.body,
            cell: self.has(flag::IN_MAP).then_some(cell),
            point: point + 0.0,
            normal: normal + 0.0,
        }
    }
}
