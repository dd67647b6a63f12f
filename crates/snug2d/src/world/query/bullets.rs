//! The first hit of each of many bullets, which are not bodies.

use std::ops::ControlFlow;

use glam::DVec2;

use super::sweeps::{Sweep, Sweeps, meeting};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, check};
use crate::index::Box32;
use crate::motion::cast;
use crate::neighbourhood::{Mover, with_neighbourhood};
use crate::pair::Impact;
use crate::pool::List;
use crate::report::{BodyId, Hit};
use crate::shape::Shape;
use crate::world::obstacles::WorldObstacles;
use crate::world::store::{Bodies, BodyRecord};
use crate::world::{Filter, World};

/// The box round a longer way holds too many cells to be worth a look before the cast.
const MOST_CELLS_ACROSS: f64 = 16.0;

/// So many bullets are looked up at once, and stay in the nearest cache.
const BATCH: usize = 256;

/// Round bullets of one size, for [`World::bullet_hits`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Bullets<'a> {
    from: &'a [DVec2],
    by: &'a [DVec2],
    radius: f64,
}

impl<'a> Bullets<'a> {
    /// Each one's place, and its movement in this frame. The radius may be zero.
    pub fn new(from: &'a [DVec2], by: &'a [DVec2], radius: f64) -> Self {
        Self { from, by, radius }
    }

    fn checked_shape(&self) -> Result<Shape> {
        if self.from.len() != self.by.len() {
            return Err(Error::OutOfRange { what: "the bullets' movements", allowed: "as many as their places" });
        }
        self.from.iter().try_for_each(|&from| check::in_range(from, "a bullet's place"))?;
        self.by.iter().try_for_each(|&by| check::in_range(by, "a bullet's movement"))?;
        Shape::circle(DVec2::ZERO, self.radius)
    }
}

impl<T> World<T> {
    /// The first hit of each bullet that has one, with that bullet's index, in the order of the bullets. Nothing moves.
    ///
    /// In the same frame each `(body, by)` of `moves` moves, and the other bodies stand still. A bullet meets them as a
    /// [`cast`](Self::cast) does, and the point is where they then are. Bullets do not meet each other.
    ///
    /// ```
    /// use snug2d::{Body, Bullets, DVec2, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let bat = world.add(Body::new(Shape::circle([0, 0], 8.0)?).at([30, -50]).actor())?;
    /// let (from, by) = ([DVec2::new(0.0, 90.0), DVec2::ZERO], [DVec2::new(40.0, 0.0); 2]);
    /// let hits = world.bullet_hits(Bullets::new(&from, &by, 2.0), &[(bat, DVec2::new(0.0, 100.0))], Filter::new())?;
    /// assert_eq!(hits.iter().map(|(bullet, hit)| (*bullet, hit.body)).collect::<Vec<_>>(), [(1, bat)]);
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    #[doc(alias = "projectiles")]
    pub fn bullet_hits(
        &self,
        bullets: Bullets<'_>,
        moves: &[(BodyId, DVec2)],
        filter: Filter<'_>,
    ) -> Result<List<(usize, Hit)>> {
        self.bodies.bullet_hits(bullets, moves, filter)
    }
}

/// What moves or is an actor is met alone. The rest is the level, which has no seams.
#[inline(always)]
fn is_target(record: &BodyRecord, is_listed: bool) -> bool {
    is_listed || (record.actor() && record.shape.tiles().is_none())
}

impl Bodies {
    fn bullet_hits(
        &self,
        bullets: Bullets<'_>,
        moves: &[(BodyId, DVec2)],
        filter: Filter<'_>,
    ) -> Result<List<(usize, Hit)>> {
        let shape = bullets.checked_shape()?;
        let takes = |record: &BodyRecord| {
            (!record.sensor() || filter.sensors == Some(true))
                && !filter.ignores(record.id())
                && filter.only.is_none_or(|only| only(record.id(), None))
        };
        let (mut sweeps, absent) = Sweeps::of(self, moves, &|record, is_listed| {
            record.layer & filter.mask != 0 && (!is_target(record, is_listed) || takes(record))
        })?;
        let is_there = |id: BodyId, cell| {
            absent.binary_search(&id.index).is_err() && filter.only.is_none_or(|only| only(id, cell))
        };
        let filter = if absent.is_empty() { filter } else { filter.only(&is_there) };
        let mover = Mover::new((&shape).into(), shape.default_give(), self.up);
        let mut volley = Volley { bodies: self, bullets, mover, filter, hits: List::new() };
        (0..bullets.from.len()).step_by(BATCH).for_each(|first| volley.trace(first, &mut sweeps));
        Ok(volley.hits)
    }

    /// False if no fixed body, and no cell of one, is within `bounds`.
    #[inline(always)]
    fn may_have_fixed(&self, bounds: Box32, mask: u32) -> bool {
        self.tree(false, mask).is_some_and(|tree| {
            let found = tree.leaves_within(bounds, Some(mask), &mut |leaf| {
                let record = self.in_set(false, leaf.item());
                match record.shape.tiles() {
                    _ if record.layer & mask == 0 => ControlFlow::Continue(()),
                    Some(map) if f64::from(bounds.half_perimeter()) <= MOST_CELLS_ACROSS * record.shape.width() => map
                        .cells_within(map.range(record.pose.bounds_to_local(bounds.bounds())), &mut |_, _| {
                            ControlFlow::Break(())
                        }),
                    _ => ControlFlow::Break(()),
                }
            });
            found.is_break()
        })
    }
}

struct Volley<'a> {
    bodies: &'a Bodies,
    bullets: Bullets<'a>,
    mover: Mover<'a>,
    filter: Filter<'a>,
    hits: List<(usize, Hit)>,
}

#[inline(always)]
fn is_sooner(one: &Hit, other: &Hit) -> bool {
    (one.time, !one.inside, one.body) < (other.time, !other.inside, other.body)
}

impl Volley<'_> {
    /// Puts the mover at a bullet's place, and returns its movement.
    #[inline(always)]
    fn aim(&mut self, bullet: usize) -> DVec2 {
        self.mover.placed.pose.at = check::flushed_vector(self.bullets.from[bullet]);
        check::flushed_vector(self.bullets.by[bullet])
    }

    /// Adds the hits of a batch.
    fn trace(&mut self, first: usize, Sweeps { all, bands, boxes, found, .. }: &mut Sweeps) {
        let (Bullets { from, by, radius }, known) = (self.bullets, self.hits.len());
        let ways = from[first..].iter().zip(&by[first..]).take(BATCH);
        boxes.clear();
        boxes.extend(ways.map(|(&from, &by)| Box32::around(Bounds::new(from, from + by).grown(radius))));
        bands.within(boxes, found);
        // What is left of them are the mobile parts of the level, by their places.
        found.retain_mut(|[query, item]| {
            let (Sweep { home, by: its, is_listed }, bullet) = (all[*item as usize], first + *query as usize);
            let (record, by) = (self.bodies.at_home(home), self.aim(bullet));
            if !is_target(record, is_listed) {
                *item = Bodies::place_in_set(home) as u32;
                return true;
            }
            if let Some(Impact { time, point, normal, inside, cell }) = meeting(&self.mover, by, record, its) {
                let hit = Hit { body: record.id(), cell, point, normal, time, inside };
                match self.hits.last_mut().filter(|last| last.0 == bullet) {
                    Some(last) if is_sooner(&hit, &last.1) => last.1 = hit,
                    Some(_) => {}
                    None => self.hits.push((bullet, hit)),
                }
            }
            false
        });
        if !found.is_empty() || self.bodies.has_any(false, self.filter.mask) {
            self.meet_level(first, boxes, found, known);
        }
    }

    /// The batch's hits on targets are those from `known` on.
    fn meet_level(&mut self, first: usize, boxes: &[Box32], mut mobile: &[[u32; 2]], known: usize) {
        let (mut on_targets, mut places) = (List::new(), List::new());
        on_targets.items.extend(self.hits.items.drain(known..).rev());
        for (query, &bounds) in boxes.iter().enumerate() {
            let (bullet, count) = (first + query, mobile.iter().take_while(|pair| pair[0] as usize == query).count());
            let mut hit = on_targets.items.pop_if(|next| next.0 == bullet).map(|(_, hit)| hit);
            if count > 0 || self.bodies.may_have_fixed(bounds, self.filter.mask) {
                places.items.clear();
                places.items.extend(mobile[..count].iter().map(|pair| pair[1]));
                mobile = &mobile[count..];
                let (obstacles, by) =
                    (WorldObstacles::query(self.bodies, self.filter).among(&places), self.aim(bullet));
                let on_level = with_neighbourhood(&obstacles, self.mover, |near| cast(near, by, 0.0));
                hit = on_level.filter(|new| hit.is_none_or(|hit| is_sooner(new, &hit))).or(hit);
            }
            self.hits.items.extend(hit.map(|hit| (bullet, hit)));
        }
    }
}
