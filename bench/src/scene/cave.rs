//! A cave of whole cells, grown by a cellular automaton, with ramps on some of its ledges.

use fastrand::Rng;

use super::{Grid, Terrain};

const SIDE: usize = 96;

pub fn grid() -> Grid {
    let mut rng = Rng::with_seed(21);
    let inner = || (1..SIDE - 1).flat_map(|row| (1..SIDE - 1).map(move |column| (column, row)));
    let rock = |is_rock| if is_rock { Terrain::Full } else { Terrain::Empty };
    let mut grid = Grid::walled(SIDE);
    for (column, row) in inner() {
        grid.cells[row * SIDE + column] = rock(rng.f64() < 0.46);
    }
    for _ in 0..5 {
        let mut next = Grid::walled(SIDE);
        for (column, row) in inner() {
            let around = (0..9).filter(|index| grid.is_full(column + index % 3 - 1, row + index / 3 - 1)).count();
            next.cells[row * SIDE + column] = rock(around >= 5);
        }
        grid = next;
    }
    for (column, row) in inner() {
        if let Some(ramp) = grid.ramp_for(column, row).filter(|_| rng.bool()) {
            grid.cells[row * SIDE + column] = ramp;
        }
    }
    grid
}
