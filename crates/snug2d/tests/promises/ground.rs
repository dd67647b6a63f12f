//! Random ground, the many ways to build it, and feet to cross it with. All is in pixels, with y down.

use std::f64::consts::TAU;

use fastrand::Rng;
use snug2d::{Body, Cell, DVec2, Shape, Tile, TileId, TileMap, World};

use crate::figures::corners;
use crate::support::*;

const CELL: f64 = 16.0;
/// The level stretch at each end, which is longer than any one call goes.
const APRON: f64 = 5.0 * CELL;

/// Where the ground's own coordinates lie in the world.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub origin: DVec2,
    pub angle: f64,
}

impl Frame {
    pub fn any(rng: &mut Rng) -> Self {
        let origin = rng.vector(1.0) * rng.pick(&[0.0, 0.0, 5e3, 7e5]);
        Self { origin: if rng.bool() { origin.round() } else { origin }, angle: rng.angle() }
    }

    pub fn vector(self, vector: DVec2) -> DVec2 {
        DVec2::from_angle(self.angle).rotate(vector)
    }

    pub fn point(self, point: DVec2) -> DVec2 {
        self.origin + self.vector(point)
    }

    pub fn local(self, point: DVec2) -> DVec2 {
        DVec2::from_angle(-self.angle).rotate(point - self.origin)
    }

    pub fn body(self, shape: impl Into<Shape>, at: DVec2) -> Body {
        Body::new(shape).at(self.point(at)).angle(self.angle)
    }

    pub fn world(self, bodies: impl IntoIterator<Item = Body>) -> World {
        let mut world = World::new();
        world.set_up(self.vector(DVec2::NEG_Y)).unwrap();
        for body in bodies {
            world.add(body).unwrap();
        }
        world
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relief {
    /// Nothing steeper than 48°.
    Hills,
    /// Also steep slopes, steps, walls, pits and overhangs.
    Rough,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Polygon,
    Tiles,
    Cells,
    ShuffledCells,
    Columns,
    Compound,
    Polyline,
    Segments,
    OneWayPolyline,
    OneWaySegments,
    OneWayTiles,
}

pub struct Ground {
    /// The surface, from left to right.
    pub top: Vec<DVec2>,
    /// Convex parts with upright sides, which fill the ground. Each begins with its two upper corners.
    columns: Vec<[DVec2; 4]>,
    bottom: f64,
}

impl Ground {
    /// On the grid, each column is a cell wide, and every height is a whole number of quarter cells.
    pub fn any(rng: &mut Rng, relief: Relief, on_grid: bool) -> Self {
        let mut ground = Self { top: vec![v(-APRON, 0.0)], columns: Vec::new(), bottom: 0.0 };
        let mut roofs = Vec::new();
        ground.run(v(CELL, 0.0), 5);
        for _ in 0..rng.usize(5..10) {
            let (sign, count) = (rng.pick(&[-1.0, 1.0]), rng.usize(1..4));
            let width = if on_grid { CELL } else { rng.between(3.0, 25.0) };
            let mut size = |sizes| rng.pick(sizes) * if on_grid { 1.0 } else { rng.between(0.7, 1.1) };
            let (slope, steep, ledge) =
                (size(&[0.0, 0.25, 0.5, 1.0, 1.0]), size(&[2.0]), size(&[4.0, 8.0, 16.0, 32.0]));
            let headroom = size(&[16.0, 32.0, 48.0]);
            match if relief == Relief::Hills { 0 } else { rng.u8(..8) } {
                0..4 => ground.run(v(width, sign * slope * width), count),
                4 => ground.run(v(width, sign * steep * width), 1),
                5 => {
                    ground.jump(sign * ledge);
                    ground.run(v(width, 0.0), count);
                }
                6 => {
                    // A pit or a pillar.
                    ground.jump(sign * ledge);
                    ground.run(v(width, 0.0), count);
                    ground.jump(-sign * ledge);
                    ground.run(v(width, 0.0), 1);
                }
                _ => {
                    // A cliff whose top reaches back over the floor. Its underside lies in another row of cells.
                    ground.run(v(width, 0.0), count + 1);
                    ground.jump(-headroom);
                    let lip = ground.end() - v(width * count as f64, 0.0);
                    let roof = |i| corners(lip + v(width * i as f64, -CELL), v(width, CELL));
                    roofs.extend((0..count).map(roof));
                    ground.top.extend([lip, lip - v(0.0, CELL), ground.end() - v(0.0, CELL)]);
                    ground.run(v(width, 0.0), 1);
                }
            }
        }
        ground.run(v(CELL, 0.0), 5);
        let lowest = ground.top.iter().map(|point| point.y).fold(0.0, f64::max);
        ground.bottom = ((lowest / CELL).ceil() + 2.0) * CELL;
        for column in &mut ground.columns {
            (column[2].y, column[3].y) = (ground.bottom, ground.bottom);
        }
        ground.columns.extend(roofs);
        if rng.bool() { ground.mirrored() } else { ground }
    }

    fn end(&self) -> DVec2 {
        self.top[self.top.len() - 1]
    }

    fn jump(&mut self, down: f64) {
        self.top.push(self.end() + v(0.0, down));
    }

    /// A straight stretch of `count` columns.
    fn run(&mut self, each: DVec2, count: usize) {
        let start = self.end();
        let joint = |i| start + each * i as f64;
        self.columns.extend((0..count).map(|i| [joint(i), joint(i + 1), joint(i + 1), joint(i)]));
        self.top.push(joint(count));
    }

    fn mirrored(self) -> Self {
        let flip = |point: DVec2| v(-point.x, point.y);
        let columns = self.columns.iter().map(|&[a, b, c, d]| [b, a, d, c].map(flip)).collect();
        Self { top: self.top.into_iter().rev().map(flip).collect(), columns, ..self }
    }

    /// The least and the greatest x between the aprons.
    pub fn span(&self) -> (f64, f64) {
        (self.top[0].x + APRON, self.end().x - APRON)
    }

    /// A place at `x` that is above all of the ground.
    pub fn above(&self, x: f64) -> DVec2 {
        v(x, self.top.iter().map(|point| point.y).fold(0.0, f64::min) - 20.0)
    }

    /// A place on the surface where two columns meet.
    pub fn joint(&self, rng: &mut Rng) -> DVec2 {
        rng.pick(&self.columns)[1]
    }

    /// The angle of one of its stretches.
    pub fn slope(&self, rng: &mut Rng) -> f64 {
        let (left, right) = self.span();
        let inner = self.columns.iter().filter(|column| (left..right).contains(&column[0].x));
        let [a, b, ..] = rng.pick(&Vec::from_iter(inner));
        (*b - *a).to_angle()
    }

    /// The part of `outline` in each cell, measured from the cell's corner, if it has at least `least` corners.
    fn cut(outline: &[DVec2], least: usize) -> Vec<(Cell, Vec<DVec2>)> {
        let (high, low) = outline.iter().fold((f64::MAX, f64::MIN), |(a, b), point| (a.min(point.y), b.max(point.y)));
        let (column, first) = ((outline[0].x / CELL).round() as i32, (high / CELL).floor() as i32);
        let rows = first..((low / CELL).ceil() as i32).max(first + 1);
        let part = |row: i32| {
            let corner = v(column.into(), row.into()) * CELL;
            let own = Vec::from_iter(outline.iter().map(|&point| point - corner));
            ([column, row], clip(&clip(&own, 0.0, 1.0), CELL, -1.0))
        };
        rows.map(part).filter(|(_, part)| part.len() >= least).collect()
    }

    pub fn build(&self, rng: &mut Rng, build: Build, frame: Frame) -> World {
        let up = frame.vector(DVec2::NEG_Y);
        let whole = |shape| vec![frame.body(shape, DVec2::ZERO)];
        let apart = |points: &[DVec2]| {
            frame.body(Shape::polygon(points.iter().map(|&point| point - points[0])).unwrap(), points[0])
        };
        let ring =
            [&self.top[..], &[v(self.end().x, self.bottom), v(self.top[0].x, self.bottom), self.top[0]]].concat();
        let cells = || self.columns.iter().flat_map(|column| Self::cut(column, 3));
        let in_cell = |([column, row], part): (Cell, Vec<DVec2>)| {
            frame.body(Shape::polygon(part).unwrap(), v(column.into(), row.into()) * CELL)
        };
        let mut bodies = match build {
            Build::Polygon => whole(Shape::polygon(&ring).unwrap()),
            Build::Tiles => whole(tile_map(cells(), |tile| tile)),
            Build::Cells | Build::ShuffledCells => cells().map(in_cell).collect(),
            Build::Columns => self.columns.iter().map(|column| apart(column)).collect(),
            Build::Compound => {
                whole(Shape::compound(self.columns.iter().map(|column| Shape::polygon(column).unwrap())).unwrap())
            }
            Build::Polyline => whole(Shape::polyline(&ring).unwrap()),
            Build::Segments => ring.windows(2).map(apart).collect(),
            Build::OneWayPolyline => vec![frame.body(Shape::polyline(&self.top).unwrap(), DVec2::ZERO).one_way(up)],
            Build::OneWaySegments => self.columns.iter().map(|column| apart(&column[..2]).one_way(up)).collect(),
            Build::OneWayTiles => {
                let parts = self.columns.iter().flat_map(|column| Self::cut(&column[..2], 2));
                whole(tile_map(parts, |tile| tile.one_way(DVec2::NEG_Y)))
            }
        };
        if build != Build::Cells {
            rng.shuffle(&mut bodies);
        }
        frame.world(bodies)
    }
}

/// The part of a convex outline that is below `y`, or above it if `side` is -1.
fn clip(outline: &[DVec2], y: f64, side: f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let start = ((a.y - y) * side >= 0.0).then_some(a);
        let crossing = ((a.y - y) * (b.y - y) < 0.0).then(|| v(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), y));
        for point in start.into_iter().chain(crossing) {
            if !kept.contains(&point) {
                kept.push(point);
            }
        }
    }
    kept
}

/// Uses the built-in tiles where they fit.
fn tile_map(parts: impl Iterator<Item = (Cell, Vec<DVec2>)>, finish: impl Fn(Tile) -> Tile) -> Shape {
    let mut map = TileMap::new([CELL, CELL]).unwrap();
    for (cell, part) in parts {
        let shape = Shape::polygon(part).unwrap();
        let is_whole = shape == rect(0.0, 0.0, CELL, CELL);
        let tile = finish(if is_whole { Tile::full() } else { Tile::shaped(shape) });
        let known = map.tiles().find(|(_, known)| **known == tile).map(|(id, _)| id);
        let id = known.unwrap_or_else(|| map.add_tile(tile).unwrap());
        assert_eq!(map.get(cell), TileId::EMPTY, "two parts of the ground share a cell");
        map.set(cell, id).unwrap();
    }
    map.into()
}

/// A point that is well inside every mover that `foot` makes.
pub const HEART: DVec2 = DVec2::new(0.0, -7.0);

/// A mover whose sole is near its origin. Some have a face that is parallel to `slope`, or very nearly.
pub fn foot(rng: &mut Rng, slope: f64) -> Shape {
    let is_whole = rng.bool();
    let mut size = |low, high| if is_whole { rng.between(low, high).round() } else { rng.between(low, high) };
    let (half, height, sole, rise) = (size(5.0, 8.0), size(16.0, 26.0), size(1.0, 4.0), size(1.0, 5.0));
    let on_top = |sole: &[DVec2]| Shape::polygon(sole.iter().chain(&[v(half, -height), v(-half, -height)]));
    let tilted = slope + rng.magnitude(1e-12, 1e-2) * rng.pick(&[-1.0, -1.0, 0.0, 1.0, 1.0]);
    let face = DVec2::from_angle(tilted) * sole;
    match rng.u8(..13) {
        0 => Shape::rect(-half, -height, 2.0 * half, height),
        1 => Shape::circle([0.0, -half], half),
        2 => Shape::capsule([0.0, -half], [0.0, -height], half),
        3 => on_top(&[v(-half, -2.0 * rise), DVec2::ZERO, v(half, -2.0 * rise)]),
        4 => Shape::polygon([v(0.0, 0.0), v(half, -7.0), v(0.0, -14.0), v(-half, -7.0)]),
        5 => on_top(&[v(-half, -rise), v(-sole, 0.0), v(sole, 0.0), v(half, -rise)]),
        6 => {
            let (sides, phase) = (rng.u8(5..24), rng.angle());
            let corner = |i| HEART + DVec2::from_angle(phase + TAU * f64::from(i) / f64::from(sides)) * half;
            Shape::polygon((0..sides).map(corner))
        }
        7 => on_top(&[v(-half, 0.0), v(-sole, 0.0), v(0.0, -rise), v(sole, 0.0), v(half, 0.0)]),
        8 => {
            let wheel = |x| Shape::circle([x, -3.0], 3.0).unwrap();
            Shape::compound([rect(-half, -height, 2.0 * half, height - 3.0), wheel(-half), wheel(sole)])
        }
        9 => Shape::compound([rect(-half, -height, 2.0 * half, height - rise), rect(-sole, -rise, 2.0 * sole, rise)]),
        10 => rect(-half, -7.0, 2.0 * half, 14.0).transformed(HEART, tilted),
        _ => on_top(&[v(-half, -8.0), -face, face, v(half, -8.0)]),
    }
    .unwrap()
}
