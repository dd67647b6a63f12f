//! Random shapes of every kind, each with the lumps that it is known to be made of.

use std::f64::consts::TAU;

use fastrand::Rng;
use snug2d::{Body, Cell, DVec2, Placed, Shape, Tile, TileId, TileMap};

use crate::oracle::{Lump, place};
use crate::support::*;

/// The kinds below this can move; this one is the tile map.
pub const MOVERS: usize = 9;
pub const KINDS: usize = MOVERS + 1;

#[derive(Clone)]
pub struct Figure {
    pub shape: Shape,
    pub at: DVec2,
    pub angle: f64,
    own: Vec<Lump>,
}

impl std::fmt::Debug for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} at {} turned {}", self.own, self.at, self.angle)
    }
}

impl Figure {
    pub fn new(shape: Shape, own: Vec<Lump>) -> Self {
        Self { shape, at: DVec2::ZERO, angle: 0.0, own }
    }

    pub fn convex(points: &[DVec2]) -> Self {
        Self::new(Shape::polygon(points).unwrap(), vec![Lump::new(points, 0.0)])
    }

    pub fn chain(points: &[DVec2]) -> Self {
        Self::new(Shape::polyline(points).unwrap(), points.windows(2).map(|ends| Lump::new(ends, 0.0)).collect())
    }

    /// One that reaches about `size` from its origin.
    pub fn of_kind(rng: &mut Rng, kind: usize, size: f64) -> Self {
        let (a, b, radius) = (rng.vector(size / 2.0), rng.vector(size / 2.0), rng.between(0.1, 0.5) * size);
        let round = |ends: &[DVec2], radius| {
            Self::new(Shape::capsule(ends[0], ends[ends.len() - 1], radius).unwrap(), vec![Lump::new(ends, radius)])
        };
        match kind {
            0 => round(&[a], 0.0),
            1 => round(&[a, b], 0.0),
            2 => round(&[a], radius),
            3 => round(&[a, b], radius),
            4 => Self::convex(&corners(a - radius, v(2.0 * radius, rng.between(0.2, 1.0) * size))),
            5 => Self::convex(&star(rng, 3..8, size, size)),
            6 => {
                let outline = star(rng, 5..10, 0.2 * size, size);
                let fan = (0..outline.len()).map(|i| [DVec2::ZERO, outline[i], outline[(i + 1) % outline.len()]]);
                Self::new(Shape::polygon(&outline).unwrap(), fan.map(|points| Lump::new(points, 0.0)).collect())
            }
            7 => Self::chain(&[a, rng.vector(size), b, rng.vector(size)]),
            8 => {
                let members = [(); 2].map(|()| {
                    let kind = rng.usize(..8);
                    Self::of_kind(rng, kind, 0.6 * size).posed(rng.vector(0.4 * size), rng.angle())
                });
                let shapes = members.iter().map(|member| member.shape.transformed(member.at, member.angle).unwrap());
                Self::new(Shape::compound(shapes).unwrap(), members.iter().flat_map(Self::lumps).collect())
            }
            _ => Self::tile_map(rng, size),
        }
    }

    /// Of one of the first `kinds`, at any angle, within `spread` of the origin.
    pub fn any(rng: &mut Rng, kinds: usize, size: f64, spread: f64) -> Self {
        let kind = rng.usize(..kinds);
        Self::of_kind(rng, kind, size).posed(rng.vector(spread), rng.angle())
    }

    /// Whole cells, ramps, and sometimes a shaped tile that may overhang, or a lone cell far from the rest.
    fn tile_map(rng: &mut Rng, size: f64) -> Self {
        let cell = v(rng.between(0.3, 0.7), rng.between(0.3, 0.7)) * size;
        let mut map = TileMap::new(cell).unwrap();
        let [a, b, c, d] = corners(DVec2::ZERO, cell);
        let mut palette = vec![(TileId::SOLID, vec![Lump::new([a, b, c, d], 0.0)]); 3];
        if rng.bool() {
            let shaped = Self::any(rng, 8, 0.4 * size, 0.0);
            palette.push((map.add_tile(Tile::shaped(shaped.shape)).unwrap(), shaped.own));
            palette.push((TileId::RAMP_UP, vec![Lump::new([b, c, d], 0.0)]));
            palette.push((TileId::RAMP_DOWN, vec![Lump::new([a, c, d], 0.0)]));
        }
        let mut cells: Vec<Cell> = (0..rng.usize(1..9)).map(|_| [rng.i32(-2..2), rng.i32(-2..2)]).collect();
        cells.extend((rng.u8(..4) == 0).then(|| [rng.i32(-500..500), rng.i32(-500..500)]));
        cells.sort();
        cells.dedup();
        let mut own = Vec::new();
        for [column, row] in cells {
            let (id, lumps) = &palette[rng.usize(..palette.len())];
            map.set([column, row], *id).unwrap();
            let lumps = place(lumps, v(column.into(), row.into()) * cell, 0.0);
            own.extend(lumps.into_iter().map(|lump| Lump { cell: Some([column, row]), ..lump }));
        }
        Self::new(map.into(), own)
    }

    /// Fills or empties a cell, and says with what. `None` unless this is a tile map.
    pub fn edit_cell(&mut self, cell: Cell, fill: bool) -> Option<TileId> {
        let snug2d::ShapeView::Tiles(map) = self.shape.view() else { return None };
        let (mut map, id) = (map.clone(), if fill { TileId::SOLID } else { TileId::EMPTY });
        map.set(cell, id).unwrap();
        self.own.retain(|lump| lump.cell != Some(cell));
        let square = corners(v(cell[0].into(), cell[1].into()) * map.cell_size(), map.cell_size());
        self.own.extend(fill.then(|| Lump { cell: Some(cell), ..Lump::new(square, 0.0) }));
        self.shape = map.into();
        Some(id)
    }

    pub fn posed(self, at: DVec2, angle: f64) -> Self {
        Self { at, angle, ..self }
    }

    pub fn placed(&self) -> Placed<'_> {
        self.shape.at(self.at).unwrap().turned(self.angle).unwrap()
    }

    pub fn body(&self) -> Body {
        Body::new(&self.shape).at(self.at).angle(self.angle)
    }

    pub fn lumps(&self) -> Vec<Lump> {
        self.lumps_at(self.at)
    }

    pub fn lumps_at(&self, at: DVec2) -> Vec<Lump> {
        place(&self.own, at, self.angle)
    }

    /// No less than its give: no shape is wider than its box.
    pub fn most_give(&self) -> f64 {
        self.shape.bounds().size().min_element() / 512.0
    }
}

pub fn corners(least: DVec2, size: DVec2) -> [DVec2; 4] {
    [least, least + v(size.x, 0.0), least + size, least + v(0.0, size.y)]
}

/// An outline, of either winding, that is all in sight of the origin if it has five corners or more.
pub fn star(rng: &mut Rng, count: std::ops::Range<usize>, nearest: f64, furthest: f64) -> Vec<DVec2> {
    let count = rng.usize(count);
    let step = rng.pick(&[TAU, -TAU]) / count as f64;
    (0..count)
        .map(|i| DVec2::from_angle(step * (i as f64 + rng.between(0.0, 0.9))) * rng.between(nearest, furthest))
        .collect()
}

/// Runs `case` on every pair of kinds, close together, near the origin or far from it.
pub fn each_pair(count: u64, first_kinds: usize, mut case: impl FnMut(&mut Rng, Figure, Figure)) {
    cases(count, |rng| {
        for (first, second) in (0..first_kinds).flat_map(|first| (0..KINDS).map(move |second| (first, second))) {
            let middle = rng.vector(1.0) * rng.pick(&[0.0, 100.0, 9e5]);
            let [a, b] = [first, second]
                .map(|kind| Figure::of_kind(rng, kind, 10.0).posed(middle + rng.vector(9.0), rng.angle()));
            case(rng, a, b);
        }
    });
}
