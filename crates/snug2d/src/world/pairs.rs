//! Every pair of bodies that meet.

use super::World;
use super::bodies::Bodies;
use super::name::Name;
use crate::index::{Bands, Box32, Label, Queue, Tree};
use crate::order::sort_keys;
use crate::pair::{self, Guess, Overlap};
use crate::pool::{List, Pooled, listed};
use crate::report::BodyId;

listed!(Box32, Member);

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

/// A mobile body, as much of it as finding pairs needs.
#[derive(Clone, Copy, Default)]
struct Member {
    label: Label,
    /// The layers that it makes pairs with.
    watches: u32,
}

/// The pairs found so far, each as the two indexes in one number.
struct Keys {
    bits: u32,
    sure: List<u64>,
    /// Those whose boxes did not tell.
    doubtful: List<u64>,
}

impl Keys {
    #[inline(always)]
    fn offer(&mut self, counts: bool, (a, a_box): (Name, Box32), (b, b_box): (Name, Box32)) {
        let Guess { meet, apart } = a.silhouette().guess(a_box, b.silhouette(), b_box);
        let key: u64 = (u64::from(a.index().min(b.index())) << self.bits) | u64::from(a.index().max(b.index()));
        self.sure.push_if(key, counts & meet);
        if counts & !meet & !apart {
            self.doubtful.push(key);
        }
    }

    #[inline]
    fn indexes(&self, key: u64) -> [u32; 2] {
        [(key >> self.bits) as u32, (key % (1 << self.bits)) as u32]
    }
}

impl Bodies {
    pub(super) fn pairs(&self) -> List<[BodyId; 2]> {
        let (mut boxes, mut members): (List<Box32>, List<Member>) = (List::new(), List::new());
        boxes.items.resize(self.mobile().len(), Box32::EMPTY);
        members.items.resize(self.mobile().len(), Member::default());
        let mut watched: u32 = 0;
        for ((entry, bounds), member) in self.mobile().iter().zip(boxes.iter_mut()).zip(members.iter_mut()) {
            *bounds = entry.index_box();
            *member = Member { label: entry.label(), watches: if entry.actor() { entry.mask } else { 0 } };
            watched |= member.watches;
        }
        let mut keys: Keys = Keys { bits: self.index_bits(), sure: List::new(), doubtful: List::new() };
        let (mut bands, mut found): (Pooled<Bands>, List<[u32; 2]>) = (Pooled::take(), List::new());
        let is_swept: bool = bands.pairs(&boxes, &mut found.items);
        for &[a, b] in found.iter() {
            let (first, second): (Member, Member) = (members[a as usize], members[b as usize]);
            let counts: bool = (first.watches & second.label.layers) | (second.watches & first.label.layers) != 0;
            keys.offer(
                counts,
                (Name(first.label.name), boxes[a as usize]),
                (Name(second.label.name), boxes[b as usize]),
            );
        }

        for tree in
            [self.tree(false, watched), self.tree(true, if is_swept { 0 } else { watched })].into_iter().flatten()
        {
            let mut order: List<u32> = List::new();
            if is_swept {
                order.items.extend(bands.in_order())
            } else {
                order.items.extend(0..boxes.len() as u32)
            }
            seek(tree, &order, &boxes, &members, &mut keys);
        }
        for &key in keys.doubtful.iter() {
            let [a, b]: [u32; 2] = keys.indexes(key);
            keys.sure.push_if(key, pair::intersects(self.at_index(a).placed(), self.at_index(b).placed()));
        }
        sort_keys(&mut keys.sure);
        if !is_swept {
            // Two that watch each other have found each other.
            keys.sure.items.dedup();
        }
        let mut pairs: List<[BodyId; 2]> = List::new();
        pairs
            .items
            .extend(keys.sure.iter().map(|&key| keys.indexes(key)).map(|[a, b]| [self.handle(a), self.handle(b)]));
        pairs
    }
}

/// Offers the pairs that members make with the bodies of a tree. In a good `order`, neighbours share its nodes.
fn seek(tree: &Tree, order: &[u32], boxes: &[Box32], members: &[Member], keys: &mut Keys) {
    // Enough for their waits for memory to overlap, and few enough to stay in the nearest cache.
    const BATCH: usize = 64;
    let (mut queue, mut seekers): (Pooled<Queue>, [(Box32, u32); BATCH]) = (Pooled::take(), [(Box32::EMPTY, 0); BATCH]);
    let mut names: [Name; BATCH] = [Name(0); BATCH];
    for batch in order.chunks(BATCH) {
        for (seeker, &place) in batch.iter().enumerate() {
            let Member { label, watches } = members[place as usize];
            (seekers[seeker], names[seeker]) = ((boxes[place as usize], watches), Name(label.name));
        }
        for (seeker, leaf) in tree.gather(&seekers[..batch.len()], &mut queue) {
            let ((bounds, watches), name, label): ((Box32, u32), Name, Label) =
                (seekers[seeker], names[seeker], leaf.label());
            keys.offer(
                (watches & label.layers != 0) & (name.0 != label.name),
                (name, bounds),
                (Name(label.name), leaf.bounds()),
            );
        }
    }
}
