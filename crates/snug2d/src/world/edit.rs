//! Changing a body under the same handle.

use std::sync::Arc;

use glam::DVec2;

use super::World;
use super::store::{Bodies, BodyRecord, ProxyKey, check_actor, checked_give, checked_one_way, checked_up};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell, IntoVec2, check};
use crate::pool::List;
use crate::report::BodyId;
use crate::shape::tiles::{Tile, TileId, TileMap};
use crate::shape::{Kind, Shape};

impl<T> World<T> {
    /// Teleports a body. It meets nothing on the way, and may end inside something.
    #[inline]
    pub fn place(&mut self, id: BodyId, position: impl IntoVec2) -> Result<()> {
        let at = check::vector(position, "the position")?;
        self.bodies.shift(self.bodies.home(id)?, |record| record.teleport(at));
        Ok(())
    }

    /// Teleports a body and sets its angle.
    pub fn place_turned(&mut self, id: BodyId, position: impl IntoVec2, angle: f64) -> Result<()> {
        let (at, angle) = (check::vector(position, "the position")?, check::angle(angle)?);
        self.bodies.shift(self.bodies.home(id)?, |record| {
            record.teleport(at);
            record.set_pose(at, angle);
        });
        Ok(())
    }

    /// Sets a body's angle, in radians. It meets nothing as it turns.
    pub fn set_angle(&mut self, id: BodyId, angle: f64) -> Result<()> {
        self.place_turned(id, self.bodies.record(id)?.pose.at, angle)
    }

    /// Teleports many bodies. If one handle or position is bad, none is moved.
    pub fn place_many(&mut self, places: &[(BodyId, DVec2)]) -> Result<()> {
        self.bodies.place_many(places)
    }

    /// Gives a body another shape. It meets nothing as it changes: [`reshape`](Self::reshape) does.
    pub fn set_shape(&mut self, id: BodyId, shape: impl Into<Shape>) -> Result<()> {
        let shape = shape.into();
        self.caches.forget(id);
        self.bodies.edit(id, &mut |record| {
            checked_give(record.own_give(), &shape)?;
            check_actor(record.actor(), &shape)?;
            let changed = std::mem::replace(&mut record.shape, shape.clone()).difference(&shape);
            record.measure();
            Ok(changed)
        })
    }

    /// Sets the layers that a body is on.
    pub fn set_layer(&mut self, id: BodyId, layer: u32) -> Result<()> {
        self.bodies.set(id, &|record| record.layer = layer)
    }

    /// Sets the layers that a body meets.
    pub fn set_mask(&mut self, id: BodyId, mask: u32) -> Result<()> {
        self.caches.forget(id);
        self.bodies.set(id, &|record| record.mask = mask)
    }

    /// Makes a body a sensor, or solid.
    pub fn set_sensor(&mut self, id: BodyId, sensor: bool) -> Result<()> {
        self.bodies.set(id, &|record| record.key.set(ProxyKey::SENSOR, sensor))
    }

    /// Sets the normal of a body's solid side, or with `None` makes it solid all round.
    pub fn set_one_way(&mut self, id: BodyId, normal: Option<DVec2>) -> Result<()> {
        let normal = checked_one_way(normal)?;
        self.bodies.set(id, &|record| record.extras_mut().one_way = normal)
    }

    /// Sets a body's [give](crate::Body::give), or with `None` lets it follow from the shape.
    pub fn set_give(&mut self, id: BodyId, give: Option<f64>) -> Result<()> {
        let give = checked_give(give, &self.bodies.record(id)?.shape)?;
        self.caches.forget(id);
        self.bodies.set(id, &|record| record.extras_mut().give = give)
    }

    /// Sets the direction that one body's ground faces, or with `None` lets it follow the world's.
    pub fn set_body_up(&mut self, id: BodyId, up: Option<DVec2>) -> Result<()> {
        let up = checked_up(up)?;
        self.caches.forget(id);
        self.bodies.set(id, &|record| record.extras_mut().up = up)
    }

    /// Makes an actor hold on to another body, or with `None` let go. Whenever the two touch, on any side, that body's
    /// pushes carry the actor as if it stood there, and no others do. It may be a sensor, such as a rope.
    pub fn cling(&mut self, id: BodyId, to: Option<BodyId>) -> Result<()> {
        to.map(|to| self.bodies.record(to)).transpose()?;
        let record = self.bodies.record(id)?;
        if record.clings_to() == to {
            return Ok(());
        } else if to == Some(id) {
            return Err(Error::OutOfRange { what: "what a body clings to", allowed: "another body" });
        } else if to.is_some() && !record.actor() {
            return Err(Error::OutOfRange { what: "a body that clings", allowed: "an actor" });
        }
        self.bodies.set(id, &|record| record.extras_mut().clings_to = to)
    }

    /// The id of what a cell of a tile map holds. [`BodyRef::tile`](crate::BodyRef::tile) gives the tile itself.
    pub fn tile_id(&self, id: BodyId, cell: Cell) -> Result<TileId> {
        Ok(self.bodies.record(id)?.shape.tiles().ok_or(Error::NotATileMap)?.get(cell))
    }

    /// Puts a tile in a cell of a tile map.
    pub fn set_tile(&mut self, id: BodyId, cell: Cell, tile: TileId) -> Result<()> {
        self.bodies.edit_map(id, &mut |map| map.set(cell, tile).map(|()| Some(map.reach_of_edit(cell))))
    }

    /// Adds a kind of tile to a tile map.
    pub fn add_tile(&mut self, id: BodyId, tile: Tile) -> Result<TileId> {
        let mut added = TileId::EMPTY;
        self.bodies.edit_map(id, &mut |map| {
            added = map.add_tile(tile.clone())?;
            Ok(None)
        })?;
        Ok(added)
    }
}

impl Bodies {
    #[inline(always)]
    pub(crate) fn place(&mut self, id: BodyId, at: DVec2) -> Result<()> {
        self.shift(self.home(id)?, |record| record.pose.at = at);
        Ok(())
    }

    pub(crate) fn place_turned(&mut self, id: BodyId, at: DVec2, angle: f64) -> Result<()> {
        self.shift(self.home(id)?, |record| record.set_pose(at, angle));
        Ok(())
    }

    fn place_many(&mut self, places: &[(BodyId, DVec2)]) -> Result<()> {
        let mut homes = List::new();
        homes.items.resize(places.len(), 0);
        for (&(id, at), home) in places.iter().zip(homes.iter_mut()) {
            *home = self.home(id)?;
            check::in_range(at, "the position")?;
        }
        self.shift_all(places, &homes);
        Ok(())
    }

    fn set(&mut self, id: BodyId, change: &dyn Fn(&mut BodyRecord)) -> Result<()> {
        self.edit(id, &mut |record| {
            change(record);
            Ok(None)
        })
    }

    fn edit_map(&mut self, id: BodyId, change: &mut dyn FnMut(&mut TileMap) -> Result<Option<Bounds>>) -> Result<()> {
        self.edit(id, &mut |record| {
            let Kind::Tiles(map) = &mut record.shape.0 else { return Err(Error::NotATileMap) };
            let changed = change(Arc::make_mut(map))?;
            record.measure();
            Ok(changed)
        })
    }
}
