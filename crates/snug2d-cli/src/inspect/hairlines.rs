//! Finds the gaps and lips between solids that are too small to see in an editor.

use std::collections::HashMap;

use anyhow::Result;
use snug2d::{Cell, DVec2, Filter, Shape, ShapeView, TileId, World, pair};
use snug2d_levels::{Item, Level, Role};

use super::faces::{Corner, Step, corners};

/// Anything smaller is the rounding of a saved file, which the give of a 4 px mover already forgives.
const SMALLEST: f64 = 1.0 / 128.0;
/// Two faces are one surface to a player if the cosine between their normals is above this.
const SAME_SURFACE: f64 = 0.5;
/// Two faces run along each other if the cosine between them is above this, about 2.5 degrees.
const FACING: f64 = 0.999;
/// The least sine between the side of a lip and the surface: low enough for an upright lip on a 45 degree ramp.
const STEEP: f64 = 0.6;
/// Roughly the corners to be looked at, which is some seconds of work. Heaps of objects would take hours.
const EFFORT: usize = 100_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Gap,
    Lip,
}

/// An object or a cell: an index into the level's bodies, and a cell if that is a tile map.
pub type Place = (usize, Option<Cell>);

pub struct Hairline {
    pub kind: Kind,
    pub size: f64,
    /// For a lip, the one that sticks out comes first.
    pub between: [Place; 2],
    pub at: DVec2,
    /// Where the same two tiles meet in the same way again.
    pub repeats: Vec<DVec2>,
}

pub struct Hairlines {
    pub found: Vec<Hairline>,
    pub is_complete: bool,
}

/// Hairlines of one kind, between the same bodies and tiles, and of one size in thousandths are reported together.
type Likeness = (Kind, [(usize, TileId); 2], i64);

struct Piece {
    place: Place,
    tile: TileId,
    shape: Shape,
    at: DVec2,
}

struct Search<'a> {
    level: &'a Level,
    /// Each body's data is its index in the level.
    world: &'a World<usize>,
    largest: f64,
    /// For each body, whether its full cells could be off the grid of another tile map.
    is_off_grid: Vec<bool>,
    effort: usize,
    found: Vec<Hairline>,
    known: HashMap<Likeness, usize>,
}

pub fn find(level: &Level, world: &World<usize>, largest: f64) -> Result<Hairlines> {
    let is_on_whole_pixels = |item: &Item| match item.shape.view() {
        ShapeView::Tiles(map) => {
            largest <= 1.0 && item.at.fract() == DVec2::ZERO && map.cell_size().fract() == DVec2::ZERO
        }
        _ => false,
    };
    let is_off_grid = level.bodies.iter().map(|item| level.bodies.len() > 1 && !is_on_whole_pixels(item)).collect();
    let mut search = Search { level, world, largest, is_off_grid, effort: 0, found: Vec::new(), known: HashMap::new() };
    for (index, item) in level.bodies.iter().enumerate().filter(|_| largest > SMALLEST) {
        match item.shape.view() {
            ShapeView::Tiles(map) => map.cells().try_for_each(|(cell, _)| search.around((index, Some(cell))))?,
            _ => search.around((index, None))?,
        }
    }
    Ok(Hairlines { is_complete: search.effort <= EFFORT, found: search.found })
}

impl Search<'_> {
    /// Nothing for a sensor.
    fn piece(&self, place: Place) -> Option<Piece> {
        let item = &self.level.bodies[place.0];
        let (ShapeView::Tiles(map), Some(cell)) = (item.shape.view(), place.1) else {
            let piece = Piece { place, tile: TileId::EMPTY, shape: item.shape.clone(), at: item.at };
            return Some(piece).filter(|_| item.role != Some(Role::Sensor));
        };
        let (id, size) = (map.get(cell), map.cell_size());
        let tile = map.tile(id).filter(|tile| !tile.is_sensor())?;
        let shape = tile.shape().cloned().or_else(|| Shape::rect(0.0, 0.0, size.x, size.y).ok())?;
        let id = if tile.shape().is_some() { id } else { TileId::SOLID };
        Some(Piece { place, tile: id, shape, at: item.at + DVec2::from(cell.map(f64::from)) * size })
    }

    /// Full cells on whole pixels meet each other exactly, so the search starts from all the rest.
    fn is_suspect(&self, (index, cell): Place) -> bool {
        match (self.level.bodies[index].shape.view(), cell) {
            (ShapeView::Tiles(map), Some(cell)) => {
                self.is_off_grid[index] || map.tile(map.get(cell)).is_some_and(|tile| tile.shape().is_some())
            }
            _ => true,
        }
    }

    fn around(&mut self, place: Place) -> Result<()> {
        if self.effort > EFFORT || !self.is_suspect(place) {
            return Ok(());
        }
        let Some(piece) = self.piece(place) else { return Ok(()) };
        let own_corners = corners(&piece.shape, piece.at);
        for other in self.neighbours(&piece)? {
            // Two suspects are compared once.
            if other == place || (other < place && self.is_suspect(other)) || self.effort > EFFORT {
                self.effort += 1;
                continue;
            }
            let Some(other) = self.piece(other) else { continue };
            let other_corners = corners(&other.shape, other.at);
            self.effort += 16 + own_corners.len() * other_corners.len();
            self.find_gap([&piece, &other], [&own_corners, &other_corners])?;
            self.find_lips([&piece, &other], &own_corners, &other_corners)?;
            self.find_lips([&other, &piece], &other_corners, &own_corners)?;
        }
        Ok(())
    }

    fn neighbours(&self, piece: &Piece) -> Result<Vec<Place>> {
        let reach = piece.shape.at(piece.at)?.bounds().grown(self.largest);
        let area = Shape::rect(reach.min.x, reach.min.y, reach.size().x, reach.size().y)?;
        let solids = Filter::new().sensors(false);
        let index = |id| self.world.body(id).map(|body| *body.data());
        let mut places = Vec::new();
        for id in self.world.query(&area, solids) {
            if !matches!(self.world.body(id)?.shape().view(), ShapeView::Tiles(_)) {
                places.push((index(id)?, None));
            }
        }
        for (id, cell) in self.world.query_cells(&area, solids) {
            places.push((index(id)?, Some(cell)));
        }
        Ok(places)
    }

    /// What other solids cover, no player meets.
    fn is_open(&mut self, point: DVec2) -> Result<bool> {
        let covering = self.world.query_point(point, Filter::new().sensors(false))?.len();
        self.effort += 2 * covering;
        Ok(covering == 0)
    }

    fn is_hairline(&self, size: f64) -> bool {
        // A whole pixel that rounding has shaved is still a whole pixel.
        (SMALLEST..self.largest - 1e-6).contains(&size)
    }

    fn find_gap(&mut self, pieces: [&Piece; 2], corners: [&[Corner]; 2]) -> Result<()> {
        let placed = [pieces[0].shape.at(pieces[0].at)?, pieces[1].shape.at(pieces[1].at)?];
        let Some(gap) = pair::distance(placed[0], placed[1]).filter(|gap| gap.distance < self.largest) else {
            return Ok(());
        };
        let is_apart = gap.distance >= SMALLEST;
        // A crack may be shut at its narrowest point and open at another corner.
        let mut mouths = Vec::new();
        for (corners, across) in [(corners[0], placed[1]), (corners[1], placed[0])] {
            for corner in corners.iter().filter(|corner| across.bounds().grown(self.largest).contains(corner.at)) {
                let width = pair::distance(&Shape::point(corner.at)?, across);
                // Where two solids touch, the nook of any slope is narrow. Only faces that run along each other make a crack.
                let is_crack = |normal| is_apart || corner.normals().iter().any(|own| -own.dot(normal) > FACING);
                mouths.extend(width.filter(|width| self.is_hairline(width.distance) && is_crack(width.normal)));
            }
        }
        if mouths.is_empty() && self.is_hairline(gap.distance) {
            mouths.push(gap);
        }
        let mut mouths: Vec<_> = mouths.iter().map(|mouth| (mouth.on_a.midpoint(mouth.on_b), mouth.distance)).collect();
        mouths.sort_by(|(a, _), (b, _)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        for (at, width) in mouths {
            if self.is_open(at)? {
                self.record(Kind::Gap, width, pieces, at);
                break;
            }
        }
        Ok(())
    }

    /// A lip is a corner of one piece that stands just proud of a face of the other, and carries that surface on.
    fn find_lips(&mut self, pieces: [&Piece; 2], corners: &[Corner], faces: &[Corner]) -> Result<()> {
        for face in faces {
            let (normal, length) = (face.normals()[1], face.at.distance(face.after));
            for corner in corners {
                let (height, along) = ((corner.at - face.at).dot(normal), (corner.at - face.at).dot(normal.perp()));
                if !self.is_hairline(height) || !(-self.largest..length + self.largest).contains(&along) {
                    continue;
                }
                for Step { tread, riser, outward } in corner.steps().into_iter().flatten() {
                    let drop = -riser.dot(normal);
                    if tread.dot(normal) < SAME_SURFACE || drop < height - 1e-6 || drop < STEEP * riser.length() {
                        continue;
                    }
                    let in_front = corner.at + riser * (height / drop / 2.0) + outward * SMALLEST / 4.0;
                    // The face must lead up to the riser, not start behind it.
                    let lead = if outward.dot(normal.perp()) > 0.0 { length - along } else { along };
                    if lead > self.largest && self.is_open(in_front)? && self.is_open(corner.at + tread * SMALLEST)? {
                        self.record(Kind::Lip, height, pieces, corner.at);
                    }
                }
            }
        }
        Ok(())
    }

    fn record(&mut self, kind: Kind, size: f64, pieces: [&Piece; 2], at: DVec2) {
        let key = (kind, pieces.map(|piece| (piece.place.0, piece.tile)), (size * 1000.0).round() as i64);
        let index = *self.known.entry(key).or_insert(self.found.len());
        match self.found.get_mut(index) {
            Some(first) if *first.repeats.last().unwrap_or(&first.at) == at => {}
            Some(first) => first.repeats.push(at),
            None => self.found.push(Hairline {
                kind,
                size,
                between: pieces.map(|piece| piece.place),
                at,
                repeats: Vec::new(),
            }),
        }
    }
}
