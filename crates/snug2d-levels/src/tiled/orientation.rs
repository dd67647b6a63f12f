//! Where a map's orientation puts its cells and objects on screen.

use snug2d::glam::DAffine2;
use snug2d::{Bounds, Cell, DVec2};

use super::node::Node;
use crate::error::{Error, Result};
use crate::lattice::Lattice;
use crate::text::excerpt;

pub struct Orientation {
    pub lattice: Lattice,
    pub cell_size: DVec2,
    pub tile_size: DVec2,
    /// The least corner of the grid's cell (0, 0).
    pub origin: DVec2,
    /// The bottom left corner of a tile's image, from the least corner of its grid cell.
    pub foot: DVec2,
    /// From the coordinates of objects to the screen.
    pub projection: DAffine2,
    /// There, the diagonal flip and the bit below it turn a tile by 60 and 120 degrees.
    pub is_hexagonal: bool,
}

/// Isometric objects measure both axes in tile heights.
pub fn isometric_projection(tile_size: DVec2, rows: f64) -> DAffine2 {
    let across = tile_size.x / (2.0 * tile_size.y);
    DAffine2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5), DVec2::new(rows * tile_size.x / 2.0, 0.0))
}

impl Orientation {
    pub fn read(map: &Node) -> Result<Self> {
        let tile_size = map.vector("tilewidth", "tileheight")?;
        if tile_size.min_element() <= 0.0 {
            return Err(Error::new("the map needs a \"tilewidth\" and a \"tileheight\" above 0"));
        }
        let square = Self {
            lattice: Lattice::Square,
            cell_size: tile_size,
            tile_size,
            origin: DVec2::ZERO,
            foot: tile_size.with_x(0.0),
            projection: DAffine2::IDENTITY,
            is_hexagonal: false,
        };
        match map.text("orientation") {
            "orthogonal" | "" => Ok(square),
            "isometric" => {
                let projection = isometric_projection(tile_size, map.number("height")?.unwrap_or(0.0));
                // The grid starts at the left corner of the first diamond, so that tiles overhang one way only.
                let origin = projection.translation - tile_size.with_y(0.0) / 2.0;
                Ok(Self { lattice: Lattice::Diamond, cell_size: tile_size / 2.0, origin, projection, ..square })
            }
            name @ ("staggered" | "hexagonal") => {
                let is_hexagonal = name == "hexagonal";
                let axis = usize::from(map.text("staggeraxis") != "x");
                let mut side = DVec2::ZERO;
                if is_hexagonal {
                    side[axis] = map.number("hexsidelength")?.unwrap_or(0.0);
                }
                // Tiled keeps these in whole pixels.
                let slant = ((tile_size - side) / 2.0).trunc();
                let cell_size = slant + side;
                let lattice = Lattice::Staggered { axis, shift_even: map.text("staggerindex") == "even" };
                Ok(Self { lattice, cell_size, foot: (cell_size + slant).with_x(0.0), is_hexagonal, ..square })
            }
            other => Err(Error::new(format_args!(
                "the orientation \"{}\" is not supported; orthogonal, isometric, staggered and hexagonal are",
                excerpt(other)
            ))),
        }
    }

    /// The screen area of the editor's cells from `first` up to `end`.
    pub fn bounds(&self, first: Cell, end: Cell) -> Bounds {
        // Two lines at each edge, since every other one may be shifted.
        let lines = |axis: usize| {
            let (low, high) = (first[axis], (end[axis] - 1).max(first[axis]));
            [low, (low + 1).min(high), (high - 1).max(low), high]
        };
        let corners = lines(0).into_iter().flat_map(|x| lines(1).map(|y| self.lattice.to_grid([x, y])));
        let corners = corners.map(|[x, y]| self.origin + DVec2::new(x.into(), y.into()) * self.cell_size);
        let (min, max) =
            corners.fold((DVec2::MAX, DVec2::MIN), |(min, max), corner| (min.min(corner), max.max(corner)));
        Bounds::new(min, max + self.tile_size)
    }
}
