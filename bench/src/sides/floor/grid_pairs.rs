//! All pairs by a counting sort into a grid. It knows the crowd's extent, and that nothing is wider than a cell.

use std::hint::black_box;

use snug2d::DVec2;

use crate::scene::{Crowd, METRES_PER_PIXEL};
use crate::sides::plain_body::{PlainBody, metres};

/// In pixels.
const CELL: f64 = 16.0;

pub struct GridPairs {
    bodies: Vec<PlainBody>,
    /// With an empty cell beyond each edge.
    side: usize,
    cells: Vec<u32>,
    /// Where each cell's bodies start in `sorted`.
    starts: Vec<u32>,
    sorted: Vec<(PlainBody, u32, u32)>,
    pairs: Vec<[u32; 2]>,
}

impl GridPairs {
    pub fn new(crowd: &Crowd) -> Self {
        let (side, count) = ((crowd.side / CELL) as usize + 4, crowd.members.len());
        Self {
            bodies: crowd.members.iter().map(PlainBody::new).collect(),
            side,
            cells: vec![0; count],
            starts: vec![0; side * side + 1],
            sorted: vec![Default::default(); count],
            pairs: Vec::new(),
        }
    }

    fn sort(&mut self, positions: &[DVec2]) {
        self.starts.fill(0);
        for ((body, cell), &at) in self.bodies.iter_mut().zip(&mut self.cells).zip(positions) {
            body.center = metres(at);
            let place = body.center / (CELL * METRES_PER_PIXEL) as f32 + 1.0;
            *cell = place.y as u32 * self.side as u32 + place.x as u32;
            self.starts[*cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (index, (&body, &cell)) in (0..).zip(self.bodies.iter().zip(&self.cells)) {
            self.starts[cell as usize] -= 1;
            self.sorted[self.starts[cell as usize] as usize] = (body, index, cell);
        }
    }

    /// Puts every body in its new place, lists the pairs that intersect, and counts them.
    pub fn pairs_at(&mut self, positions: &[DVec2]) -> usize {
        self.sort(positions);
        self.pairs.clear();
        let start = |cell: usize| self.starts[cell] as usize;
        for (place, &(body, index, cell)) in self.sorted.iter().enumerate() {
            let (cell, below) = (cell as usize, cell as usize + self.side);
            for run in [place + 1..start(cell + 2), start(below - 1)..start(below + 2)] {
                for (other, other_index, _) in &self.sorted[run] {
                    if body.intersects(other) {
                        self.pairs.push([index, *other_index]);
                    }
                }
            }
        }
        black_box(&self.pairs).len()
    }
}
