//! What is at a place, or near it.

use std::ops::ControlFlow;

use glam::DVec2;

use super::around::Around;
use super::bodies::Bodies;
use super::entry::Entry;
use super::name::Name;
use super::{Filter, World};
use crate::error::Result;
use crate::geometry::tolerance::CLEARLY;
use crate::geometry::{Bounds, Cell, IntoVec2, check, min};
use crate::index::Box32;
use crate::neighbourhood::{Traveller, with_neighbourhood};
use crate::order::{sort_by, sort_keys};
use crate::pair::distance::{Closest, closest};
use crate::pair::meet::{State, near_pieces, state};
use crate::pair::{Guess, Silhouette, default_give, require_mover};
use crate::pool::{List, listed};
use crate::report::BodyId;
use crate::shape::{Placed, Shape};

/// A body near a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearby {
    /// The body.
    pub body: BodyId,
    /// Its nearest cell, if it is a tile map.
    pub cell: Option<Cell>,
    /// Its nearest point.
    pub point: DVec2,
    /// How far that is: 0 if the point is in the body.
    pub distance: f64,
}

listed!(Nearby);

impl<T> World<T> {
    /// The bodies that a shape touches or overlaps, in the order of their handles.
    ///
    /// ```
    /// use snug2d::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let barrel = world.add(Body::new(Shape::rect(30.0, 0.0, 10.0, 10.0)?))?;
    /// let blast = Shape::circle([0.0, 0.0], 40.0)?;
    /// assert_eq!(world.query(&blast, Filter::new()), [barrel]);
    /// assert!(world.query(blast.at([-20.0, 0.0])?, Filter::new()).is_empty());
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn query<'a>(&self, shape: impl Into<Placed<'a>>, filter: Filter<'_>) -> List<BodyId> {
        self.bodies.query(&shape.into(), filter)
    }

    /// The bodies that hold a point, outlines included.
    pub fn query_point(&self, point: impl IntoVec2, filter: Filter<'_>) -> Result<List<BodyId>> {
        Ok(self.query(&Shape::point(point)?, filter))
    }

    /// The bodies that a box touches or overlaps.
    pub fn query_box(&self, bounds: Bounds, filter: Filter<'_>) -> Result<List<BodyId>> {
        Ok(self.query(&Shape::from_corners(bounds.min, bounds.max)?, filter))
    }

    /// The cells of tile maps that a shape touches or overlaps, by body, column and row.
    pub fn query_cells<'a>(&self, shape: impl Into<Placed<'a>>, filter: Filter<'_>) -> List<(BodyId, Cell)> {
        let mut cells = List::new();
        let (shape, around) = (shape.into(), Around::query(&self.bodies, filter.or_sensors(true)));
        self.bodies.within(shape.bounds(), filter.mask, |entry| {
            if entry.shape.tiles().is_some() && around.considers(entry) {
                let _ = touched_pieces(&around, &shape, entry, &mut |cell| {
                    cells.items.extend(cell.map(|cell| (entry.id(), cell)));
                    ControlFlow::Continue(())
                });
            }
        });
        sort_by(&mut cells, Ord::cmp);
        cells.items.dedup();
        cells
    }

    /// The `count` bodies nearest to a point and no further than `within`, which may be infinite. The nearest is first.
    pub fn nearest(&self, point: impl IntoVec2, count: usize, within: f64, filter: Filter<'_>) -> Result<List<Nearby>> {
        let within = if within > 1e9 { within } else { check::size(within, "the distance")? };
        Ok(self.bodies.nearest(check::vector(point, "the point")?, count, within, filter))
    }

    /// Whether a body would be inside no solid, by its own mask and give, if it were this shape at this place.
    ///
    /// ```
    /// use snug2d::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::new(Shape::rect(-50.0, -30.0, 100.0, 14.0)?))?; // a low ceiling
    /// let hero = world.add(Body::new(Shape::rect(-6.0, -12.0, 12.0, 12.0)?).actor())?; // crouching
    /// let standing = Shape::rect(-6.0, -24.0, 12.0, 24.0)?;
    /// assert!(!world.fits(hero, standing.at(world.body(hero)?.position())?)?);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn fits<'a>(&self, id: BodyId, shape: impl Into<Placed<'a>>) -> Result<bool> {
        let (entry, shape) = (self.bodies.entry(id)?, shape.into());
        require_mover(shape.shape)?;
        let give = entry.own_give().unwrap_or(default_give(shape.shape));
        let (around, mover) = (Around::mover(&self.bodies, entry, None), Traveller::new(shape, give, self.up()));
        Ok(with_neighbourhood(&around, mover, |near| near.inside(shape.pose.at).is_none()))
    }
}

/// Visits the pieces of a body that `shape` touches and that count, each by its cell.
fn touched_pieces(
    around: &Around<'_>,
    shape: &Placed<'_>,
    entry: &Entry,
    visit: &mut dyn FnMut(Option<Cell>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    near_pieces(shape, &entry.placed(), CLEARLY, &mut |mine, theirs| {
        let touches = state(mine, theirs) != State::Apart && around.role(entry, theirs).blocks();
        if touches { visit(theirs.cell()) } else { ControlFlow::Continue(()) }
    })
}

#[inline(never)]
fn touches(around: &Around<'_>, shape: &Placed<'_>, entry: &Entry) -> bool {
    if entry.shape.tiles().is_some() {
        return touched_pieces(around, shape, entry, &mut |_| ControlFlow::Break(())).is_break();
    }
    crate::pair::intersects(shape, entry.placed()) && around.filter.only.is_none_or(|only| only(entry.id(), None))
}

impl Bodies {
    fn query(&self, shape: &Placed<'_>, filter: Filter<'_>) -> List<BodyId> {
        let (around, bounds) = (Around::query(self, filter.or_sensors(true)), Box32::around(shape.bounds()));
        let mine = match filter.only {
            None => Silhouette::of(shape.shape, shape.pose.is_upright(), 0.0),
            Some(_) => Silhouette::UNKNOWN,
        };
        let unwanted = if filter.sensors == Some(false) { Name::SENSOR } else { 0 };
        let mut indexes = List::new();
        for is_mobile in [false, true] {
            self.leaves_within(is_mobile, bounds, filter.mask, |leaf| {
                let (name, theirs) = (Name(leaf.label().name), leaf.bounds());
                let counts = !name.has(unwanted);
                let Guess { mut meet, apart } = mine.guess(bounds, name.silhouette(), theirs);
                if counts & !meet & !apart {
                    meet = touches(&around, shape, self.in_set(is_mobile, leaf.item()));
                }
                indexes.push_if(name.index().into(), counts & meet);
            });
        }
        sort_keys(&mut indexes);
        let mut bodies = List::new();
        bodies.items.extend(indexes.iter().map(|&index| self.handle(index as u32)));
        if !filter.ignore.is_empty() {
            bodies.items.retain(|id| !filter.ignore.contains(id));
        }
        bodies
    }

    fn nearest(&self, point: DVec2, count: usize, within: f64, filter: Filter<'_>) -> List<Nearby> {
        let around = Around::query(self, filter.or_sensors(true));
        let probe = Shape(crate::shape::Kind::Circle { center: point, radius: 0.0 });
        let mut found = List::new();
        let trim = |found: &mut List<Nearby>| {
            sort_by(found, |a, b| a.distance.total_cmp(&b.distance).then(a.body.cmp(&b.body)));
            found.items.truncate(count);
        };
        self.outwards(point, if count == 0 { -1.0 } else { within }, filter.mask, &mut |entry, reach| {
            let counts = |piece: &crate::shape::Piece<'_>| around.role(entry, piece).blocks();
            let nearest =
                around.considers(entry).then(|| closest(&(&probe).into(), &entry.placed(), reach, &counts)).flatten();
            let Some(Closest { gap, touch, on_b, names, .. }) = nearest else { return reach };
            let (point, distance) = if gap <= touch { (point, 0.0) } else { (on_b, gap) };
            found.push(Nearby { body: entry.id(), cell: names[1].0, point, distance });
            // Trimming only now and then keeps a long list from being sorted for every body.
            if found.len() != count && found.len() <= count.saturating_add(count / 2) {
                return reach;
            }
            trim(&mut found);
            min(reach, found[count - 1].distance)
        });
        trim(&mut found);
        found
    }
}
