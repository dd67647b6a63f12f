//! Rays and casts: what lies in a line.

use glam::DVec2;

use super::around::Around;
use super::bodies::Bodies;
use super::entry::Entry;
use super::{Filter, World};
use crate::error::Result;
use crate::geometry::tolerance::{TOUCH, noise};
use crate::geometry::{IntoVec2, check, length, magnitude};
use crate::kernel::{Ray, Role};
use crate::motion::{cast, cast_all};
use crate::neighbourhood::{Neighbourhood, Traveller, with_neighbourhood};
use crate::pair::{default_give, require_mover};
use crate::pool::List;
use crate::report::{BodyId, Hit};
use crate::shape::Placed;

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
        let (from, by): (DVec2, DVec2) = checked_ray(from, by)?;
        Ok(self.bodies.ray(from, by, &filter, false))
    }

    /// Whether the ray hits anything. It stops looking at the first hit that it finds.
    pub fn ray_any(&self, from: impl IntoVec2, by: impl IntoVec2, filter: Filter<'_>) -> Result<bool> {
        let (from, by): (DVec2, DVec2) = checked_ray(from, by)?;
        Ok(self.bodies.ray(from, by, &filter, true).is_some())
    }

    /// Where the ray first enters each body or cell, in the order of time.
    pub fn ray_all(&self, from: impl IntoVec2, by: impl IntoVec2, filter: Filter<'_>) -> Result<List<Hit>> {
        let (from, by): (DVec2, DVec2) = checked_ray(from, by)?;
        let mut ray: Ray = Ray::new(from, by, self.up()).wanting_all();
        self.bodies.shoot(&mut ray, &filter, false);
        Ok(ray.all_hits())
    }

    /// Whether nothing stands between two points. A point on a wall's surface can be seen.
    pub fn line_of_sight(&self, from: impl IntoVec2, to: impl IntoVec2, filter: Filter<'_>) -> Result<bool> {
        let (from, to): (DVec2, DVec2) = (check::vector(from, "a point")?, check::vector(to, "a point")?);
        let touch: f64 = TOUCH * noise(magnitude(from) + magnitude(to));
        let short_of_it = |hit: Hit| -> bool {
            hit.inside || hit.normal.dot(hit.point - to) > touch || length(hit.point - to) > 1e3 * touch
        };
        Ok(!self.bodies.ray(from, to - from, &filter, false).is_some_and(short_of_it))
    }

    /// The first thing that a shape would enter if it moved by `by`.
    ///
    /// It does not hit what it only slides along or leaves. If it starts inside a solid, it hits that at time 0.
    ///
    /// ```
    /// use snug2d::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::new(Shape::rect(60.0, -50.0, 10.0, 100.0)?))?;
    /// let fireball = Shape::circle([0, 0], 10.0)?;
    /// let hit = world.cast(fireball.at([0, 5])?, [100, 0], Filter::new())?.unwrap();
    /// assert_eq!((hit.time, hit.normal.to_array()), (0.5, [-1.0, 0.0]));
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    #[doc(alias("shape_cast", "sweep"))]
    pub fn cast<'a>(&self, shape: impl Into<Placed<'a>>, by: impl IntoVec2, filter: Filter<'_>) -> Result<Option<Hit>> {
        self.cast_turning(shape, by, 0.0, filter)
    }

    /// Whether the shape would hit anything.
    pub fn cast_any<'a>(&self, shape: impl Into<Placed<'a>>, by: impl IntoVec2, filter: Filter<'_>) -> Result<bool> {
        self.cast(shape, by, filter).map(|hit| hit.is_some())
    }

    /// Where the shape would first enter each body or cell, in the order of time.
    pub fn cast_all<'a>(
        &self,
        shape: impl Into<Placed<'a>>,
        by: impl IntoVec2,
        filter: Filter<'_>,
    ) -> Result<List<Hit>> {
        let (shape, by): (Placed<'_>, DVec2) = (shape.into(), check::vector(by, "the movement")?);
        self.bodies.near(&shape, filter, |near| cast_all(near, by))
    }

    /// [`cast`](Self::cast) for a shape that also turns about its position, by up to 100 radians: a door, or a sword.
    /// Nothing tunnels here either, but while it turns the shape has no give.
    pub fn cast_turning<'a>(
        &self,
        shape: impl Into<Placed<'a>>,
        by: impl IntoVec2,
        turn: f64,
        filter: Filter<'_>,
    ) -> Result<Option<Hit>> {
        self.bodies.cast(&shape.into(), by.into_vec2(), turn, filter)
    }

    /// The first thing that a body would enter, by its own mask and give. Nothing moves.
    pub fn cast_body(&self, id: BodyId, by: impl IntoVec2) -> Result<Option<Hit>> {
        let (entry, by): (&Entry, DVec2) = (self.bodies.entry(id)?, check::vector(by, "the movement")?);
        require_mover(&entry.shape)?;
        Ok(Around::mover(&self.bodies, entry, None).near(entry, |near| cast(near, by, 0.0)))
    }
}

#[inline]
pub(super) fn checked_ray(from: impl IntoVec2, by: impl IntoVec2) -> Result<(DVec2, DVec2)> {
    Ok((check::vector(from, "the ray's start")?, check::vector(by, "the ray")?))
}

impl Bodies {
    pub(super) fn ray(&self, from: DVec2, by: DVec2, filter: &Filter<'_>, any_will_do: bool) -> Option<Hit> {
        let mut ray: Ray = Ray::new(from, by, self.up);
        self.shoot(&mut ray, filter, any_will_do);
        ray.first_hit()
    }

    #[inline(always)]
    fn shoot(&self, ray: &mut Ray, filter: &Filter<'_>, any_will_do: bool) {
        if let Some(entry) = self.lone_for(filter.mask) {
            self.shoot_at(entry, ray, filter, any_will_do);
        } else {
            self.along(&ray.track(), 1.0, filter.mask, |entry, _| self.shoot_at(entry, ray, filter, any_will_do));
        }
    }

    /// Returns the time past which nothing more is wanted.
    #[inline(never)]
    fn shoot_at(&self, entry: &Entry, ray: &mut Ray, filter: &Filter<'_>, any_will_do: bool) -> f64 {
        let until = |ray: &Ray| -> f64 { if any_will_do && ray.has_struck() { -1.0 } else { ray.until() } };
        let is_plain: bool = filter.only.is_none() & !entry.sensor();
        if !filter.ignore.is_empty() && filter.ignore.contains(&entry.id()) {
            return until(ray);
        }
        if is_plain && entry.shape.is_convex() {
            entry.shape.with_piece(entry.pose, |piece| ray.meet(&piece, &entry.role().of_piece(&piece)));
        } else if !entry.shape.tiles().is_some_and(|map| is_plain && ray.meet_blocks(map, &entry.pose, &entry.role())) {
            let around: Around<'_> = Around::query(self, *filter);
            entry.shape.pieces_along(&entry.pose, &ray.track(), until(ray), &mut |piece| {
                let role: Role = around.role(entry, piece);
                if role.blocks() {
                    ray.meet(piece, &role);
                }
                until(ray)
            });
        }
        until(ray)
    }

    pub(super) fn cast(&self, shape: &Placed<'_>, by: DVec2, turn: f64, filter: Filter<'_>) -> Result<Option<Hit>> {
        let (by, turn): (DVec2, f64) = (check::vector(by, "the movement")?, check::turn(turn)?);
        self.near(shape, filter, |near| cast(near, by, turn))
    }

    fn near<R>(
        &self,
        shape: &Placed<'_>,
        filter: Filter<'_>,
        action: impl FnOnce(&mut Neighbourhood<'_>) -> R,
    ) -> Result<R> {
        require_mover(shape.shape)?;
        Ok(with_neighbourhood(
            &Around::query(self, filter),
            Traveller::new(*shape, default_give(shape.shape), self.up),
            action,
        ))
    }
}
