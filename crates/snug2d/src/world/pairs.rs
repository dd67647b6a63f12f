//! Every pair of bodies that meet.

use super::World;
use super::bodies::Bodies;
use super::entry::Entry;
use crate::index::{Bands, Box32};
use crate::order::sort_keys;
use crate::pair::{self, Overlap};
use crate::pool::{List, Pooled, listed};
use crate::report::BodyId;

listed!(Box32, (Box32, u32));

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
        let (mobile, mut keys): (&[Entry], List<u64>) = (self.mobile(), List::new());
        let (mut boxes, mut found): (List<Box32>, List<[u32; 2]>) = (List::new(), List::new());
        boxes.items.extend(mobile.iter().map(Entry::index_box));
        let swept: bool = Pooled::<Bands>::take().pairs(&boxes, &mut found.items);
        self.confirm(&mut found, true, |a, b| a.watches(b) | b.watches(a), &mut keys);
        let searches = [false, true].into_iter().filter(|&is_mobile| self.has_any(is_mobile) && !(is_mobile && swept));
        for is_mobile in searches {
            let mut probes: List<(Box32, u32)> = List::new();
            probes.items.extend(
                boxes.iter().zip(mobile).map(|(&bounds, entry)| (bounds, if entry.actor { entry.mask } else { 0 })),
            );
            found.items.clear();
            if let Some(tree) = self.tree(is_mobile, probes.iter().fold(0, |masks, probe| masks | probe.1)) {
                tree.within_each(&probes, &mut found.items);
            }
            // Two that watch each other find each other, and the lesser reports.
            self.confirm(&mut found, is_mobile, |a, b| a.watches(b) & (!b.watches(a) | (a.id < b.id)), &mut keys);
        }
        sort_keys(&mut keys);
        let (bits, mut pairs): (u32, List<[BodyId; 2]>) = (self.index_bits(), List::new());
        pairs.items.extend(
            keys.iter().map(|&key| [self.handle((key >> bits) as u32), self.handle((key % (1 << bits)) as u32)]),
        );
        pairs
    }

    /// Appends the key of each candidate that `counts` and really meets. A candidate is a place in the mobile set, and
    /// one in the set named.
    #[inline(always)]
    fn confirm(
        &self,
        found: &mut List<[u32; 2]>,
        is_mobile: bool,
        counts: fn(&Entry, &Entry) -> bool,
        keys: &mut List<u64>,
    ) {
        // Few enough to stay in the cache between the two loops.
        const BATCH: usize = 128;
        let entries =
            |[a, b]: [u32; 2]| -> (&Entry, &Entry) { (&self.mobile()[a as usize], self.in_set(is_mobile, b)) };
        let bits: u32 = self.index_bits();
        for batch in found.chunks_mut(BATCH) {
            // With no branch to wait for, this loop fetches many bodies from memory at once.
            let mut kept: usize = 0;
            for next in 0..batch.len() {
                let (a, b): (&Entry, &Entry) = entries(batch[next]);
                batch[kept] = batch[next];
                kept += usize::from(counts(a, b));
                std::hint::black_box([a, b].map(|entry| (entry.shape.is_convex(), entry.pose.at.x)));
            }
            for (a, b) in batch[..kept].iter().map(|&candidate| entries(candidate)) {
                let (a, b): (&Entry, &Entry) = std::hint::select_unpredictable(a.id.index < b.id.index, (a, b), (b, a));
                keys.push((u64::from(a.id.index) << bits) | u64::from(b.id.index));
                let apart: bool = !pair::intersects(a.placed(), b.placed());
                keys.items.truncate(keys.items.len() - usize::from(apart));
            }
        }
    }
}
