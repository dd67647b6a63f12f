//! The bodies nearest to a point.

use glam::DVec2;

use crate::error::Result;
use crate::geometry::tolerance::MAX_COORDINATE;
use crate::geometry::{Cell, IntoVec2, check, min};
use crate::order::sort_by;
use crate::pair::closest::{Closest, closest};
use crate::pool::{List, listed};
use crate::report::BodyId;
use crate::shape::Shape;
use crate::world::obstacles::WorldObstacles;
use crate::world::store::Bodies;
use crate::world::{Filter, World};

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
    /// The `count` bodies nearest to a point and no further than `within`, which may be infinite. The nearest is first.
    pub fn nearest(&self, point: impl IntoVec2, count: usize, within: f64, filter: Filter<'_>) -> Result<List<Nearby>> {
        let within = if within > MAX_COORDINATE { within } else { check::size(within, "the distance")? };
        Ok(self.bodies.nearest(check::vector(point, "the point")?, count, within, filter))
    }
}

impl Bodies {
    fn nearest(&self, point: DVec2, count: usize, within: f64, filter: Filter<'_>) -> List<Nearby> {
        let obstacles = WorldObstacles::query(self, filter.or_sensors(true));
        let probe = Shape(crate::shape::Kind::Circle { center: point, radius: 0.0 });
        let mut found = List::new();
        let trim = |found: &mut List<Nearby>| {
            sort_by(found, |a, b| a.distance.total_cmp(&b.distance).then(a.body.cmp(&b.body)));
            found.items.truncate(count);
        };
        self.outwards(point, if count == 0 { -1.0 } else { within }, filter.mask, &mut |record, reach| {
            let counts = |piece: &crate::shape::Piece<'_>| obstacles.role(record, piece).blocks();
            let nearest = obstacles
                .considers(record)
                .then(|| closest(&(&probe).into(), &record.placed(), reach, &counts))
                .flatten();
            let Some(Closest { gap, touch, on_b, names, .. }) = nearest else { return reach };
            let (point, distance) = if gap <= touch { (point, 0.0) } else { (on_b, gap) };
            found.push(Nearby { body: record.id(), cell: names[1].0, point, distance });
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
