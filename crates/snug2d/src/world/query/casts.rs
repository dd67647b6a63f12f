//! Casts: what lies in the way of a shape.

use glam::DVec2;

use crate::error::Result;
use crate::geometry::{IntoVec2, check};
use crate::motion::{cast, cast_all};
use crate::neighbourhood::{Mover, Neighbourhood, with_neighbourhood};
use crate::pool::List;
use crate::report::{BodyId, Hit};
use crate::shape::Placed;
use crate::world::obstacles::WorldObstacles;
use crate::world::store::Bodies;
use crate::world::{Filter, World};

impl<T> World<T> {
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
        let (shape, by) = (shape.into(), check::vector(by, "the movement")?);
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
        let (record, by) = (self.bodies.record(id)?, check::vector(by, "the movement")?);
        record.shape.check_movable()?;
        Ok(WorldObstacles::mover(&self.bodies, record, None).near(record, |near| cast(near, by, 0.0)))
    }
}

impl Bodies {
    pub(crate) fn cast(&self, shape: &Placed<'_>, by: DVec2, turn: f64, filter: Filter<'_>) -> Result<Option<Hit>> {
        let (by, turn) = (check::vector(by, "the movement")?, check::turn(turn)?);
        self.near(shape, filter, |near| cast(near, by, turn))
    }

    fn near<R>(
        &self,
        shape: &Placed<'_>,
        filter: Filter<'_>,
        action: impl FnOnce(&mut Neighbourhood<'_>) -> R,
    ) -> Result<R> {
        shape.shape.check_movable()?;
        Ok(with_neighbourhood(
            &WorldObstacles::query(self, filter),
            Mover::new(*shape, shape.shape.default_give(), self.up),
            action,
        ))
    }
}
