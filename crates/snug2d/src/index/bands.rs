//! All pairs among boxes that all move, found afresh with one counting sort and a sweep.
//!
//! The plane is cut into level bands. Each box is filed in every band that it spans, under the slot of its left side,
//! so the boxes that it may meet are one run of memory.

use super::Box32;
use super::search::{WideBox, each_lane};
use super::tree::WIDTH;
use crate::pool::pooled;

/// Bands this many mean heights tall file each box 1.25 times, and still hold short runs.
const BAND_HEIGHT: f32 = 4.0;
/// Beyond this many tests a box, a tree is cheaper. It happens when a few boxes lie far from all the rest.
const MOST_TESTS: usize = 1024;

#[derive(Default)]
pub(crate) struct Bands {
    /// Where each slot's boxes start.
    starts: Vec<u32>,
    sides: [Vec<f32>; 4],
    items: Vec<u32>,
}

pooled!(Bands);

struct Layout {
    origin: [f32; 2],
    scale: [f32; 2],
    counts: [usize; 2],
}

impl Layout {
    fn of(boxes: &[Box32]) -> Self {
        let (all, heights): (Box32, f64) = boxes
            .iter()
            .fold((Box32::EMPTY, 0.0), |(all, heights), &next| (all.union(next), heights + f64::from(next.extent(1))));
        let band: f32 = BAND_HEIGHT * (heights / boxes.len() as f64) as f32;
        let bands: usize = ((all.extent(1) / band) as usize).clamp(1, boxes.len() / 16 + 1);
        let counts: [usize; 2] = [boxes.len() / bands + 1, bands];
        Self { origin: all.min, scale: [0, 1].map(|axis| counts[axis] as f32 / all.extent(axis)), counts }
    }

    #[inline]
    fn step(&self, axis: usize, coordinate: f32) -> usize {
        (((coordinate - self.origin[axis]) * self.scale[axis]) as u32 as usize).min(self.counts[axis] - 1)
    }

    #[inline]
    fn slots(&self, bounds: Box32) -> impl Iterator<Item = usize> {
        let column: usize = self.step(0, bounds.min[0]);
        (self.step(1, bounds.min[1])..self.step(1, bounds.max[1]) + 1).map(move |band| band * self.counts[0] + column)
    }
}

impl Bands {
    /// Reports each pair of boxes that meet, once. Returns false, having reported none, if the boxes do not suit it.
    pub fn pairs(&mut self, boxes: &[Box32], mut report: impl FnMut(usize, usize)) -> bool {
        if boxes.is_empty() {
            return true;
        }
        let layout: Layout = Layout::of(boxes);
        if !self.file(boxes, &layout) {
            return false;
        }
        for band in 0..layout.counts[1] {
            let starts: &[u32] = &self.starts[band * layout.counts[0]..][..=layout.counts[0]];
            for place in starts[0] as usize..starts[layout.counts[0]] as usize {
                let [left, top, right, bottom]: [f32; 4] = [0, 1, 2, 3].map(|side| self.sides[side][place]);
                let bounds: WideBox = WideBox::new(Box32 { min: [left, top], max: [right, bottom] });
                let end: usize = starts[layout.step(0, right) + 1] as usize;
                let mut next: usize = place + 1;
                while next < end {
                    let run =
                        |side: usize| -> [f32; WIDTH] { *self.sides[side][next..].first_chunk().expect("padded") };
                    let lanes: u32 =
                        bounds.meets([run(0), run(1), run(2), run(3)]) & ((1 << (end - next).min(WIDTH)) - 1);
                    for other in each_lane(lanes).map(|lane| next + lane) {
                        // Two boxes may share several bands; the first of them reports.
                        if layout.step(1, top.max(self.sides[1][other])) == band {
                            report(self.items[place] as usize, self.items[other] as usize);
                        }
                    }
                    next += WIDTH;
                }
            }
        }
        true
    }

    fn file(&mut self, boxes: &[Box32], layout: &Layout) -> bool {
        // Counted two places on and filled one place on, each slot's entry ends up holding its start.
        self.starts.clear();
        self.starts.resize(layout.counts[0] * layout.counts[1] + 2, 0);
        for &bounds in boxes {
            layout.slots(bounds).for_each(|slot| self.starts[slot + 2] += 1);
        }
        let (mut total, mut tests): (u32, u64) = (0, 0);
        for start in &mut self.starts {
            tests += u64::from(*start) * u64::from(*start);
            total += *start;
            *start = total;
        }
        if tests > (MOST_TESTS as u64) * boxes.len() as u64 {
            return false;
        }
        self.items.resize(total as usize, 0);
        self.sides.iter_mut().for_each(|side| side.resize(total as usize + WIDTH, 0.0));
        for (item, &bounds) in boxes.iter().enumerate() {
            for slot in layout.slots(bounds) {
                let place: usize = self.starts[slot + 1] as usize;
                self.starts[slot + 1] += 1;
                self.items[place] = item as u32;
                [self.sides[0][place], self.sides[1][place]] = bounds.min;
                [self.sides[2][place], self.sides[3][place]] = bounds.max;
            }
        }
        true
    }
}
