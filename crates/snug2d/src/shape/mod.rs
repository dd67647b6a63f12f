//! Shapes, their validation, their outlines and their convex pieces.

mod composite;
mod decompose;
mod digest;
mod discs;
mod holes;
mod make;
mod outline;
mod part;
mod pieces;
mod placed;
pub(crate) mod sweep_line;
pub(crate) mod terrain;
mod tile;
pub(crate) mod tiles;
mod transform;

use std::sync::Arc;

use composite::{Composite, Form};
pub(crate) use discs::Discs;
use glam::DVec2;
pub(crate) use outline::Edge;
pub(crate) use pieces::{Piece, Visit};
pub use placed::Placed;
use terrain::{Searchable, Terrain};
use tiles::TileMap;

use crate::error::{Error, Result};
use crate::geometry::tolerance::{GIVE_SHARE, TERRAIN_WIDTH};
use crate::geometry::{Bounds, Pose, length, max, min};

/// Any shape, in its own coordinates. It is checked when made, and cheap to clone.
///
/// A degenerate shape becomes what it collapses to: a capsule of no length is a circle, and a polygon of no area a
/// segment.
///
/// ```
/// use snug2d::Shape;
///
/// let crate_box = Shape::rect(0.0, 0.0, 16.0, 16.0)?;
/// let ramp = Shape::polygon([[0.0, 16.0], [32.0, 0.0], [32.0, 16.0]])?;
/// let both = Shape::compound([crate_box, ramp])?;
/// assert_eq!(both.bounds().max.x, 32.0);
/// assert!(Shape::circle([0.0, 0.0], -1.0).is_err());
/// # Ok::<(), snug2d::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape(pub(crate) Kind);

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Or a point, with no radius.
    Circle {
        center: DVec2,
        radius: f64,
    },
    /// Or a segment, with no radius. The ends differ.
    Capsule {
        ends: [DVec2; 2],
        radius: f64,
    },
    /// With some area.
    Rect(Bounds),
    /// At least three corners, turning from +x towards +y.
    Convex {
        corners: Arc<[DVec2]>,
        width: f64,
        discs: Discs,
    },
    Composite(Arc<Composite>),
    Tiles(Arc<TileMap>),
    Terrain(Arc<dyn Searchable>),
}

/// What a [`Shape`] is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeView<'a> {
    /// A point.
    Point(DVec2),
    /// A segment's ends.
    Segment(DVec2, DVec2),
    /// A circle's centre and radius.
    Circle(DVec2, f64),
    /// An upright rectangle.
    Rect(Bounds),
    /// A capsule's two centres and its radius.
    Capsule(DVec2, DVec2, f64),
    /// A polygon's outline, turning from +x towards +y.
    Polygon(&'a [DVec2]),
    /// A polyline's vertices.
    Polyline(&'a [DVec2]),
    /// A compound's shapes. None of them is a compound.
    Compound(&'a [Shape]),
    /// A tile map.
    Tiles(&'a TileMap),
    /// A polygon's outline, turning from +x towards +y, and at least one hole, each turning the other way.
    PolygonWithHoles(&'a [DVec2], &'a [Vec<DVec2>]),
    /// Terrain.
    Terrain(&'a Terrain),
}

impl Shape {
    /// What this shape is made of.
    pub fn view(&self) -> ShapeView<'_> {
        match &self.0 {
            &Kind::Circle { center, radius: 0.0 } => ShapeView::Point(center),
            &Kind::Circle { center, radius } => ShapeView::Circle(center, radius),
            &Kind::Capsule { ends: [a, b], radius: 0.0 } => ShapeView::Segment(a, b),
            &Kind::Capsule { ends: [a, b], radius } => ShapeView::Capsule(a, b, radius),
            &Kind::Rect(bounds) => ShapeView::Rect(bounds),
            Kind::Convex { corners, .. } => ShapeView::Polygon(corners),
            Kind::Composite(composite) => match &composite.form {
                Form::Polygon(outline) => ShapeView::Polygon(outline),
                Form::Rings(rings) if rings.len() == 1 => ShapeView::Polygon(&rings[0]),
                Form::Rings(rings) => ShapeView::PolygonWithHoles(&rings[0], &rings[1..]),
                Form::Polyline(vertices) => ShapeView::Polyline(vertices),
                Form::Compound(shapes, _) => ShapeView::Compound(shapes),
            },
            Kind::Tiles(map) => ShapeView::Tiles(map),
            Kind::Terrain(area) => ShapeView::Terrain(area.terrain()),
        }
    }

    /// The box round this shape. A tile map's holds every cell that has ever been filled.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.turned_bounds(DVec2::X)
    }

    #[inline]
    pub(crate) fn turned_bounds(&self, rotation: DVec2) -> Bounds {
        match self.0 {
            Kind::Rect(bounds) if rotation == DVec2::X => bounds,
            Kind::Circle { center, radius } => Bounds::at(rotation.rotate(center)).grown(radius),
            Kind::Capsule { ends: [a, b], radius } => Bounds::new(rotation.rotate(a), rotation.rotate(b)).grown(radius),
            _ => self.bounds_of_corners(rotation),
        }
    }

    fn bounds_of_corners(&self, rotation: DVec2) -> Bounds {
        let around = |points: &[DVec2]| Bounds::around(points.iter().map(|&point| rotation.rotate(point)));
        match &self.0 {
            Kind::Composite(composite) => around(&composite.hull).union(composite.round_bounds(rotation)),
            Kind::Tiles(map) => around(&map.bounds().corners()),
            Kind::Terrain(area) => around(&area.terrain().bounds().corners()),
            _ => self.with_piece(Pose::IDENTITY, |piece| around(piece.points).grown(piece.radius)),
        }
    }

    /// Across the narrowest way.
    #[inline]
    pub(crate) fn width(&self) -> f64 {
        match &self.0 {
            Kind::Circle { radius, .. } | Kind::Capsule { radius, .. } => 2.0 * radius,
            Kind::Rect(bounds) => min(bounds.size().x, bounds.size().y),
            Kind::Convex { width, .. } => *width,
            Kind::Composite(composite) => composite.width,
            Kind::Tiles(map) => min(map.cell_size().x, map.cell_size().y),
            Kind::Terrain(area) => area.terrain().tolerance() * TERRAIN_WIDTH,
        }
    }

    /// The width of its narrowest convex part.
    pub(crate) fn thinnest(&self) -> f64 {
        self.parts().iter().map(Self::width).fold(f64::INFINITY, min)
    }

    /// At least how far a point of it goes for each radian that it turns, where a disc counts by its centre.
    pub(crate) fn arm(&self) -> f64 {
        match self.0 {
            Kind::Circle { center, .. } => length(center),
            Kind::Capsule { ends: [a, b], .. } => max(length(a), length(b)),
            _ => length(self.bounds().min.abs().max(self.bounds().max.abs())),
        }
    }

    /// Whether two shapes are surely equal, at no more cost for large ones than for small.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Kind::Convex { corners: a, .. }, Kind::Convex { corners: b, .. }) => Arc::ptr_eq(a, b),
            (Kind::Composite(a), Kind::Composite(b)) => Arc::ptr_eq(a, b),
            (Kind::Terrain(a), Kind::Terrain(b)) => Arc::ptr_eq(a, b),
            (Kind::Tiles(_), _) => false,
            _ => self == other,
        }
    }

    #[inline]
    pub(crate) fn default_give(&self) -> f64 {
        self.width() * GIVE_SHARE
    }

    #[inline]
    pub(crate) fn check_movable(&self) -> Result<()> {
        if self.is_level() { Err(self.cannot("be moved or cast: place it or push it")) } else { Ok(()) }
    }

    /// Whether it is a tile map or terrain. Those have no list of parts, and are only ever searched.
    #[inline]
    pub(crate) fn is_level(&self) -> bool {
        matches!(self.0, Kind::Tiles(_) | Kind::Terrain(_))
    }

    /// The refusal of something that a tile map or terrain cannot do.
    #[cold]
    pub(crate) fn cannot(&self, to: &'static str) -> Error {
        if self.tiles().is_some() { Error::TileMapNotAllowed { to } } else { Error::TerrainNotAllowed { to } }
    }

    /// A box that holds all that a mover could tell apart in two shapes, if that is known to be less than the whole.
    pub(crate) fn difference(&self, other: &Self) -> Option<Bounds> {
        let (Kind::Terrain(mine), Kind::Terrain(theirs)) = (&self.0, &other.0) else { return None };
        mine.difference(theirs.terrain())
    }

    #[inline]
    pub(crate) fn is_convex(&self) -> bool {
        !matches!(self.0, Kind::Composite(_) | Kind::Tiles(_) | Kind::Terrain(_))
    }

    #[inline]
    pub(crate) fn tiles(&self) -> Option<&TileMap> {
        if let Kind::Tiles(map) = &self.0 { Some(map) } else { None }
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.view() == other.view()
    }
}

impl From<TileMap> for Shape {
    fn from(map: TileMap) -> Self {
        Self(Kind::Tiles(Arc::new(map)))
    }
}

impl From<&Shape> for Shape {
    fn from(shape: &Shape) -> Self {
        shape.clone()
    }
}
