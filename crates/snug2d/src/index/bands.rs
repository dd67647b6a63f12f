//! All pairs among boxes that all move, by sweep and prune: found afresh with one counting sort.
//!
//! The plane is cut into level bands. Each box is filed in every band that it spans, under the slot of its left side,
//! so the boxes that it may meet are one run of memory.

use wide::f32x4;

use super::Box32;
use super::search::each_lane;

/// Most runs are shorter than this.
const LANES: usize = 4;
/// Marks a box that was filed in an earlier band too.
const REPEAT: u32 = 1 << 31;
/// Bands this many mean heights tall file each box 1.25 times, and still hold short runs.
const BAND_HEIGHT: f32 = 4.0;
/// Beyond this many tests a box, a tree is cheaper. It happens when a few boxes lie far from all the rest.
const MOST_TESTS: usize = 1024;

#[derive(Default)]
pub(crate) struct Bands {
    /// Where each slot's boxes start.
    starts: Vec<u32>,
    /// Each box's first slot, and its number of further bands.
    homes: Vec<[u32; 2]>,
    items: Vec<u32>,
    /// For each place, where its run ends.
    ends: Vec<u32>,
    sides: [Vec<f32>; 4],
    /// The places that meet one of the next few, each with a bit for those few, and one more for a longer run.
    busy: Vec<[u32; 2]>,
}

struct Layout {
    origin: [f32; 2],
    scale: [f32; 2],
    counts: [usize; 2],
}

impl Layout {
    fn of(boxes: &[Box32]) -> Self {
        let (all, heights) = boxes
            .iter()
            .fold((Box32::EMPTY, 0.0), |(all, heights), &next| (all.union(next), heights + f64::from(next.extent(1))));
        let band = BAND_HEIGHT * (heights / boxes.len() as f64) as f32;
        let bands = ((all.extent(1) / band) as usize).clamp(1, boxes.len() / 16 + 1);
        // Rounding to the nearest step needs one more of each, and `step` can count to 2^23.
        let steps = [boxes.len() / bands + 1, bands].map(|steps| steps.min(1 << 20));
        Self {
            origin: all.min,
            scale: [0, 1].map(|axis| steps[axis] as f32 / all.extent(axis)),
            counts: steps.map(|steps| steps + 1),
        }
    }

    #[inline]
    fn step(&self, axis: usize, coordinate: f32) -> u32 {
        // Adding this leaves the nearest whole number in the low bits, at a fraction of the cost of a cast.
        const ROUNDER: f32 = (1 << 23) as f32;
        ((coordinate - self.origin[axis]) * self.scale[axis] + ROUNDER).to_bits() - ROUNDER.to_bits()
    }
}

impl Bands {
    /// Appends each pair of boxes that meet, once. Returns false, having found none, if the boxes do not suit it.
    pub fn pairs(&mut self, boxes: &[Box32], found: &mut Vec<[u32; 2]>) -> bool {
        let layout = (boxes.len() > 1).then(|| Layout::of(boxes));
        let Some(layout) = layout.filter(|layout| self.file(boxes, layout)) else {
            self.items.clear();
            self.items.extend(0..boxes.len() as u32);
            return boxes.len() < 2;
        };
        self.lay_out(boxes, &layout);
        let (count, [left, top, right, bottom]) = (self.items.len(), self.sides.each_ref().map(Vec::as_slice));
        let meets = |place, next, end: usize| {
            let run = |side: &[f32]| f32x4::from(*side[next..].first_chunk::<LANES>().expect("padded"));
            let across = run(left).simd_le(f32x4::splat(right[place])) & f32x4::splat(left[place]).simd_le(run(right));
            let down = run(top).simd_le(f32x4::splat(bottom[place])) & f32x4::splat(top[place]).simd_le(run(bottom));
            ((across & down).to_bitmask() | (1 << LANES)) & ((1 << (end - next).min(LANES + 1)) - 1)
        };
        // Whether a box meets any is as good as random, so the first pass has no branches.
        self.busy.resize(count, [0; 2]);
        let mut busy = 0;
        for (place, &end) in self.ends.iter().enumerate() {
            let lanes = meets(place, place + 1, end as usize);
            self.busy[busy] = [place as u32, lanes];
            busy += usize::from(lanes != 0);
        }
        for &[place, mut lanes] in &self.busy[..busy] {
            let (item, mut next) = (self.items[place as usize], place as usize + 1);
            loop {
                for other in each_lane(lanes & ((1 << LANES) - 1)).map(|lane| self.items[next + lane]) {
                    // Two boxes may share several bands; the first of them reports.
                    found.push([item & !REPEAT, other & !REPEAT]);
                    found.truncate(found.len() - usize::from(item & other & REPEAT != 0));
                }
                if lanes >> LANES == 0 {
                    break;
                }
                next += LANES;
                lanes = meets(place as usize, next, self.ends[place as usize] as usize);
            }
        }
        true
    }

    /// The boxes that `pairs` last took, neighbours together if they suited it.
    pub fn in_order(&self) -> impl Iterator<Item = u32> {
        self.items.iter().copied().filter(|item| item & REPEAT == 0)
    }

    /// Sorts the boxes into slots.
    fn file(&mut self, boxes: &[Box32], layout: &Layout) -> bool {
        let columns = layout.counts[0];
        self.homes.clear();
        self.homes.extend(boxes.iter().map(|bounds| {
            let band = layout.step(1, bounds.min[1]);
            [band * columns as u32 + layout.step(0, bounds.min[0]), layout.step(1, bounds.max[1]) - band]
        }));
        // Counted two places on and filled one place on, each slot's entry ends up holding its start. A spare band lets
        // every box be filed in a second one without a branch, adding nothing if it does not reach it.
        self.starts.clear();
        self.starts.resize(columns * (layout.counts[1] + 1) + 2, 0);
        let starts = self.starts.as_mut_slice();
        for &[slot, further] in &self.homes {
            starts[slot as usize + 2] += 1;
            starts[slot as usize + columns + 2] += u32::from(further > 0);
            (2..further as usize + 1).for_each(|band| starts[slot as usize + band * columns + 2] += 1);
        }
        let (mut total, mut tests) = (0, 0);
        for start in starts.iter_mut() {
            tests += u64::from(*start) * u64::from(*start);
            total += *start;
            *start = total;
        }
        if tests > (MOST_TESTS as u64) * boxes.len() as u64 {
            return false;
        }
        self.items.resize(total as usize + 1, 0);
        let items = self.items.as_mut_slice();
        let mut put = |slot, item, really| {
            items[std::hint::select_unpredictable(really, starts[slot + 1], total) as usize] = item;
            starts[slot + 1] += u32::from(really);
        };
        for (&[slot, further], item) in self.homes.iter().zip(0..) {
            put(slot as usize, item, true);
            put(slot as usize + columns, item | REPEAT, further > 0);
            (2..further as usize + 1).for_each(|band| put(slot as usize + band * columns, item | REPEAT, true));
        }
        self.items.pop();
        true
    }

    /// Copies the boxes' sides into the order of the slots.
    fn lay_out(&mut self, boxes: &[Box32], layout: &Layout) {
        let count = self.items.len();
        self.sides.iter_mut().for_each(|side| side.resize(count + LANES, 0.0));
        let [left, top, right, bottom] = self.sides.each_mut().map(|side| &mut side[..count]);
        for (place, &item) in self.items.iter().enumerate() {
            Box32 { min: [left[place], top[place]], max: [right[place], bottom[place]] } =
                boxes[(item & !REPEAT) as usize];
        }
        self.ends.clear();
        for band in 0..layout.counts[1] {
            let starts = &self.starts[band * layout.counts[0]..][..=layout.counts[0]];
            let rights = &right[starts[0] as usize..starts[layout.counts[0]] as usize];
            self.ends.extend(rights.iter().map(|&right| starts[layout.step(0, right) as usize + 1]));
        }
    }
}
