//! A few boxes in a flat list. Testing them all takes no branch, so it is over before a tree has left its first leaf.

use wide::f32x4;

use super::Box32;
use super::ordered::{Heading, fold_lanes};
use crate::geometry::Track;

/// About where a tree catches up.
const MOST: usize = 128;
const LANES: usize = 4;
const GROUPS: usize = MOST / LANES;
const PLACE_BITS: u32 = MOST as u32 - 1;

/// Each lane's place in the list, as the low bits of a key.
static PLACES: [[f32; LANES]; GROUPS] = {
    let (mut places, mut place) = ([[0.0; LANES]; GROUPS], 0);
    while place < MOST {
        places[place / LANES][place % LANES] = f32::from_bits(place as u32);
        place += 1;
    }
    places
};

pub(crate) struct Shortlist {
    /// Least x, least y, greatest x, greatest y. Lanes past `count` hold an empty box.
    groups: [[f32x4; 4]; GROUPS],
    items: [u32; MOST],
    count: usize,
}

impl Shortlist {
    /// `None` if there are too many.
    pub fn of(boxes: impl Iterator<Item = (Box32, u32)>) -> Option<Self> {
        let (low, high) = (f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY));
        let mut list = Self { groups: [[low, low, high, high]; GROUPS], items: [0; MOST], count: 0 };
        for (Box32 { min, max }, item) in boxes {
            *list.items.get_mut(list.count)? = item;
            for (lanes, side) in list.groups[list.count / LANES].iter_mut().zip([min[0], min[1], max[0], max[1]]) {
                lanes.as_mut_array()[list.count % LANES] = side;
            }
            list.count += 1;
        }
        Some(list)
    }

    /// As `Tree::along`, from time 0 to 1.
    #[inline(always)]
    pub fn along(&self, track: &Track, mut visit: impl FnMut(u32) -> f64) {
        // Often a level is one tile map.
        if self.count <= 1 {
            return self.items[..self.count].iter().for_each(|&item| _ = visit(item));
        }
        // A box's key is 2 less the time at which it is entered, or else 0, with its place in the low bits.
        let (heading, high_bits) = (Heading::new(track), f32x4::splat(f32::from_bits(!PLACE_BITS)));
        let (mut last, mut least) = (f32x4::splat(f32::INFINITY), f32x4::ONE);
        loop {
            // The two greatest of each lane. One visit mostly rules out the rest, so keeping more would not pay.
            let (mut first, mut second) = (f32x4::ZERO, f32x4::ZERO);
            for (sides, &places) in self.groups.iter().zip(&PLACES).take(self.count.div_ceil(LANES)) {
                let (enters, leaves) = heading.times(|side| sides[side]);
                let keys = ((2.0 - enters) & enters.simd_le(leaves) & high_bits) | f32x4::from(places);
                let keys = keys & keys.simd_lt(last);
                (first, second) = (first.fast_max(keys), second.fast_max(first.fast_min(keys)));
            }
            if first.simd_ge(least).none() {
                return;
            }
            let next = fold_lanes(first, f32x4::fast_max);
            let until = visit(self.items[(next.to_bits() & PLACE_BITS) as usize]);
            (last, least) = (f32x4::splat(next), f32x4::splat((2.0 - until) as f32) & high_bits);
            if second.fast_max(first & first.simd_lt(last)).simd_ge(least).none() {
                return;
            }
        }
    }
}
