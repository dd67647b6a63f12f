//! Rays: what lies on a line.

use glam::DVec2;

use crate::error::Result;
use crate::geometry::tolerance::{MOST_SKIMMED, TOUCH, noise};
use crate::geometry::{IntoVec2, check, length, magnitude};
use crate::kernel::{Ray, Target};
use crate::pool::List;
use crate::report::Hit;
use crate::world::store::{Bodies, BodyRecord};
use crate::world::{Filter, World};

impl<T> World<T> {
    /// The first thing that the ray from `from` to `from + by` enters.
    ///
    /// A ray that only skims a face or a corner goes on, but it never leaks along a seam. One that starts inside a
    /// solid hits it at time 0.
    ///
    /// ```
    /// use snug2d::{Body, Filter, TileMap, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::new(TileMap::from_rows([16.0, 16.0], ["...", "..#"])?))?;
    /// let hit = world.ray([0.0, 20.0], [64.0, 0.0], Filter::new())?.unwrap();
    /// assert_eq!((hit.time, hit.cell), (0.5, Some([2, 1])));
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    #[doc(alias("raycast", "cast_ray"))]
    #[inline]
    pub fn ray(&self, from: impl IntoVec2, by: impl IntoVec2, filter: Filter<'_>) -> Result<Option<Hit>> {
        let (from, by) = checked_ray(from, by)?;
        Ok(self.bodies.ray(from, by, &filter, false))
    }

    /// Whether the ray hits anything. It stops looking at the first hit that it finds.
    pub fn ray_any(&self, from: impl IntoVec2, by: impl IntoVec2, filter: Filter<'_>) -> Result<bool> {
        let (from, by) = checked_ray(from, by)?;
        Ok(self.bodies.ray(from, by, &filter, true).is_some())
    }

    /// Where the ray first enters each body or cell, in the order of time.
    pub fn ray_all(&self, from: impl IntoVec2, by: impl IntoVec2, filter: Filter<'_>) -> Result<List<Hit>> {
        let (from, by) = checked_ray(from, by)?;
        let mut ray = Ray::new(from, by, self.up()).wanting_all();
        self.bodies.shoot(&mut ray, &filter);
        Ok(ray.all_hits())
    }

    /// Whether nothing stands between two points. A point on a wall's surface can be seen.
    pub fn line_of_sight(&self, from: impl IntoVec2, to: impl IntoVec2, filter: Filter<'_>) -> Result<bool> {
        let (from, to) = (check::vector(from, "a point")?, check::vector(to, "a point")?);
        let touch = TOUCH * noise(magnitude(from) + magnitude(to));
        let short_of_it = |hit: Hit| {
            hit.inside || hit.normal.dot(hit.point - to) > touch || length(hit.point - to) > MOST_SKIMMED * touch
        };
        Ok(!self.bodies.ray(from, to - from, &filter, false).is_some_and(short_of_it))
    }
}

#[inline]
pub(crate) fn checked_ray(from: impl IntoVec2, by: impl IntoVec2) -> Result<(DVec2, DVec2)> {
    Ok((check::vector(from, "the ray's start")?, check::vector(by, "the ray")?))
}

impl Bodies {
    pub(crate) fn ray(&self, from: DVec2, by: DVec2, filter: &Filter<'_>, any_will_do: bool) -> Option<Hit> {
        let mut ray = Ray::new(from, by, self.up);
        ray.settle_for_any(any_will_do);
        self.shoot(&mut ray, filter);
        ray.first_hit()
    }

    #[inline(always)]
    fn shoot(&self, ray: &mut Ray, filter: &Filter<'_>) {
        self.on_ray(ray.track(), filter.mask, filter.sensors == Some(true), |record| shoot_at(record, ray, filter));
    }
}

/// Returns the time past which nothing more is wanted.
#[inline(never)]
fn shoot_at(record: &BodyRecord, ray: &mut Ray, filter: &Filter<'_>) -> f64 {
    if !filter.ignores(record.id()) {
        ray.meet_target(&Target {
            shape: &record.shape,
            pose: &record.pose,
            body: record.id(),
            one_way: record.one_way(),
            sensors: filter.sensors == Some(true),
            only: filter.only,
        });
    }
    ray.until()
}
