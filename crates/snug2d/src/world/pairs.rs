//! Every pair of bodies that meet.

use std::ops::ControlFlow;

use super::World;
use super::bodies::Bodies;
use super::entry::Entry;
use crate::index::{Bands, Box32};
use crate::order::sort_keys;
use crate::pair::{self, Overlap};
use crate::pool::{List, Pooled, listed};
use crate::report::BodyId;

listed!(Box32);

impl<T> World<T> {
    /// Every two bodies that touch or overlap, where one is an actor whose mask has the other's layer. Sensors count.
    ///
    /// Each pair is listed once, the lesser handle first, and the list is in order.
    ///
    /// ```
    /// use snug2d::{Body, DVec2, Shape, World};
    ///
    /// let mut world = World::new();
    /// let bullet = world.add(Body::new(Shape::circle([0.0, 0.0], 1.0)?).actor())?;
    /// let ship = world.add(Body::new(Shape::circle([0.0, 0.0], 9.0)?).at([50.0, 0.0]).actor())?;
    /// world.place_many(&[(bullet, DVec2::new(35.0, 0.0)), (ship, DVec2::new(44.0, 0.0))])?;
    /// assert_eq!(world.pairs(), [[bullet, ship]]);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn pairs(&self) -> List<[BodyId; 2]> {
        self.bodies.pairs()
    }

    /// [`pairs`](Self::pairs), each with its contact. The normal points from the second body towards the first.
    pub fn pair_contacts(&self) -> List<([BodyId; 2], Overlap)> {
        let mut contacts: List<([BodyId; 2], Overlap)> = List::new();
        contacts.items.extend(self.pairs().iter().filter_map(|&[a, b]| {
            Some(([a, b], pair::contact(self.bodies.entry(a).ok()?.placed(), self.bodies.entry(b).ok()?.placed())?))
        }));
        contacts
    }
}

impl Bodies {
    pub(super) fn pairs(&self) -> List<[BodyId; 2]> {
        let mut keys: List<u64> = List::new();
        self.candidates(|a, b| {
            let (a, b): (&Entry, &Entry) = if a.id.index < b.id.index { (a, b) } else { (b, a) };
            if (a.watches(b) | b.watches(a)) && pair::intersects(a.placed(), b.placed()) {
                keys.push((u64::from(a.id.index) << 32) | u64::from(b.id.index));
            }
        });
        sort_keys(&mut keys);
        let mut pairs: List<[BodyId; 2]> = List::new();
        pairs.items.extend(keys.iter().map(|&key| [self.handle((key >> 32) as u32), self.handle(key as u32)]));
        pairs
    }

    /// Visits, once, at least each pair of which one watches the other and whose boxes meet.
    #[inline]
    fn candidates(&self, mut visit: impl FnMut(&Entry, &Entry)) {
        let mobile: &[Entry] = self.mobile();
        let mut boxes: List<Box32> = List::new();
        boxes.items.extend(mobile.iter().map(Entry::index_box));
        let swept: bool = Pooled::<Bands>::take().pairs(&boxes, |a, b| visit(&mobile[a], &mobile[b]));
        for &is_mobile in if swept { &[false][..] } else { &[false, true] } {
            if !self.has_any(is_mobile) {
                continue;
            }
            for (actor, &bounds) in mobile.iter().zip(boxes.iter()).filter(|(entry, _)| entry.actor) {
                let _ = self.within_set(is_mobile, bounds, actor.mask, |other| {
                    // Two that watch each other find each other, and the lesser reports.
                    if !other.watches(actor) || actor.id < other.id {
                        visit(actor, other);
                    }
                    ControlFlow::Continue(())
                });
            }
        }
    }
}
