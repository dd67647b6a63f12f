//! A few boxes in a flat list. Testing them all takes no branch, so it is over before a tree has left its first leaf.

use glam::DVec2;
use wide::f32x4;

use super::ordered::{Heading, fold_lanes};
use super::{Box32, set_bits};
use crate::geometry::{Bounds, Track};
use crate::order::sort_by;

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

/// Least x, least y, greatest x, greatest y. Spare lanes hold an empty box.
type Boxes = [f32x4; 4];

pub(crate) struct Shortlist {
    groups: [Boxes; GROUPS],
    /// Round each group.
    hulls: [Boxes; GROUPS / LANES],
    items: [u32; MOST],
    count: usize,
}

fn set_lane(groups: &mut [Boxes], place: usize, Box32 { min, max }: Box32) {
    for (lanes, side) in groups[place / LANES].iter_mut().zip([min[0], min[1], max[0], max[1]]) {
        lanes.as_mut_array()[place % LANES] = side;
    }
}

impl Shortlist {
    /// `None` if there are too many.
    pub fn of(boxes: impl Iterator<Item = (Box32, u32)>) -> Option<Self> {
        let (mut sorted, mut count) = ([(Box32::EMPTY, 0); MOST], 0);
        for item in boxes {
            *sorted.get_mut(count)? = item;
            count += 1;
        }
        let hull = |boxes: &[(Box32, u32)]| boxes.iter().fold(Box32::EMPTY, |hull, item| hull.union(item.0));
        let sorted = &mut sorted[..count];
        let all = hull(sorted);
        let axis = usize::from(all.extent(1) > all.extent(0));
        let middle = |item: &(Box32, u32)| item.0.min[axis] + item.0.max[axis];
        sort_by(sorted, |a, b| middle(a).total_cmp(&middle(b)));
        let empty = [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY].map(f32x4::splat);
        let mut list = Self { groups: [empty; _], hulls: [empty; _], items: [0; _], count };
        for (place, &(bounds, item)) in sorted.iter().enumerate() {
            set_lane(&mut list.groups, place, bounds);
            list.items[place] = item;
        }
        sorted.chunks(LANES).enumerate().for_each(|(group, boxes)| set_lane(&mut list.hulls, group, hull(boxes)));
        Some(list)
    }

    /// As `Tree::along`, from time 0 to 1, for a track with no width.
    #[inline(always)]
    pub fn along(&self, track: &Track, mut visit: impl FnMut(u32) -> f64) {
        // Often a level is a tile map or a few, and to put those in order costs more than it saves.
        if self.count <= LANES {
            let mut lanes = if self.count > 1 { near(&self.groups[..1], track, 1.0) } else { self.count as u32 };
            while lanes != 0 {
                let until = visit(self.items[lanes.trailing_zeros() as usize % LANES]);
                lanes &= lanes - 1;
                if lanes != 0 {
                    lanes &= if until < 0.0 { 0 } else { near(&self.groups[..1], track, until) };
                }
            }
            return;
        }
        let groups = near(&self.hulls[..self.count.div_ceil(LANES * LANES)], track, 1.0);
        // A box's key is 2 less the time at which it is entered, or else 0, with its place in the low bits.
        let (heading, high_bits) = (Heading::new(track), f32x4::splat(f32::from_bits(!PLACE_BITS)));
        let (mut last, mut least) = (f32x4::splat(f32::INFINITY), f32x4::ONE);
        loop {
            // The two greatest of each lane. One visit mostly rules out the rest, so keeping more would not pay.
            let (mut first, mut second) = (f32x4::ZERO, f32x4::ZERO);
            for group in set_bits(groups.into()).map(|group| group % GROUPS) {
                let (enters, leaves) = heading.times(|side| self.groups[group][side]);
                let keys = ((2.0 - enters) & enters.simd_le(leaves) & high_bits) | f32x4::from(PLACES[group]);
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

/// A bit for each box that meets the box round a track, up to the time `until`.
#[inline(always)]
fn near(groups: &[Boxes], track: &Track, until: f64) -> u32 {
    // Rounding to nearest keeps order.
    let Bounds { min, max } = Bounds::new(track.from, track.from + track.by * until);
    let splat = |corner: DVec2| [f32x4::splat(corner.x as f32), f32x4::splat(corner.y as f32)];
    let (min, max) = (splat(min), splat(max));
    groups.iter().rev().fold(0, |bits, &[left, top, right, bottom]| {
        let meets = left.simd_le(max[0]) & top.simd_le(max[1]) & min[0].simd_le(right) & min[1].simd_le(bottom);
        bits << LANES | meets.to_bitmask()
    })
}
