//! From a place on a face back to the point and the cell of the obstacle that the mover touches there.

use glam::DVec2;
use wide::f64x2;

use super::face::{Face, flag};
use crate::geometry::tolerance::{NEGLIGIBLE, SAME_DIRECTION};
use crate::geometry::{magnitude, max, min, whole};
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

    /// Whether the mover's side goes on past an end of the obstacle's edge, where another may go on with the surface.
    #[inline(always)]
    pub fn is_overhung(&self, at: DVec2) -> bool {
        // A round or pointed foot has no side, and is told at once.
        self.is_flat() & (self.size > self.their_length) && {
            let [first, last] = self.their_stretch(at);
            last - first < self.size - self.their_length - self.rough_zone()
        }
    }

    /// Of the `others` that make one surface with this face at `at`, the number of the one whose body or cell has the
    /// greatest share of the contact, if that is greater than its own.
    #[inline(always)]
    pub fn with_greater_share<'a>(&self, others: impl Iterator<Item = (usize, &'a Self)>, at: DVec2) -> Option<u32> {
        let mut best = None::<(usize, &Self, f64)>;
        for (number, other) in others {
            if std::ptr::eq(self, other) || !self.goes_on_as(other, at) {
                continue;
            }
            let share = other.share(at);
            if best.is_none_or(|(_, rival, its)| share > its || (share == its && other.order(rival).is_lt())) {
                best = Some((number, other, share));
            }
        }
        best.filter(|&(.., share)| share > self.share(at) + self.tolerance()).map(|(number, ..)| number as u32)
    }

    /// Whether another face is part of the same surface at `at`.
    #[inline(always)]
    fn goes_on_as(&self, other: &Self, at: DVec2) -> bool {
        magnitude(other.normal - self.normal) <= SAME_DIRECTION
            && other.is_flat()
            && other.normal.dot(at - other.start).abs() <= other.zone()
            && other.owner.response == self.owner.response
            && (other.has(flag::PLAIN) || !other.has(flag::ONE_WAY))
    }

    /// How much the mover touches of the body or the cell that `contact` names.
    #[inline(always)]
    fn share(&self, at: DVec2) -> f64 {
        let ([first, last], each) = (self.their_stretch(at), self.cell_length());
        let index = f64::from(self.cell_index((first + last) / 2.0));
        min(last, (index + 1.0) * each) - max(first, index * each)
    }

    #[inline(always)]
    fn cell_length(&self) -> f64 {
        self.their_length / (f64::from(self.owner.more_cells) + 1.0)
    }

    #[inline(always)]
    fn cell_index(&self, along: f64) -> i32 {
        let more = f64::from(self.owner.more_cells);
        if more == 0.0 {
            0
        } else {
            whole(min(along * (more + 1.0) / max(self.their_length, NEGLIGIBLE) - 0.5, more)) as i32
        }
    }

    /// Adds a contact for each cell that the mover touches by more than its give. Some may repeat.
    pub fn each_contact(&self, at: DVec2, normal: DVec2, contacts: &mut Vec<Contact>) {
        let ([first, last], each) = (self.their_stretch(at), self.cell_length());
        contacts.push(self.contact(at, normal));
        for index in (0..=self.owner.more_cells).map(f64::from) {
            let (first, last) = (max(first, index * each), min(last, (index + 1.0) * each));
            contacts.extend((last - first > self.graze()).then(|| self.contact_along((first + last) / 2.0, normal)));
        }
    }

    #[inline(always)]
    fn contact_along(&self, along: f64, normal: DVec2) -> Contact {
        let (owner, index) = (&self.owner, self.cell_index(along));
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
