//! Casts as users ask for them: the first hit, every hit, and the sensors on the way.

use glam::DVec2;

use super::entry::Passage;
use super::field::Field;
use super::obstacle::{Face, Obstacle};
use super::one_way::FACING;
use super::region::Region;
use super::sweep::Stop;
use crate::geometry::Bounds;
use crate::order::sort_by;
use crate::pool::List;
use crate::report::{Contact, Hit, Response};

/// Deeper than this, a cast starts inside.
fn inside_depth(obstacle: &Obstacle) -> f64 {
    obstacle.graze() + obstacle.sliver
}

/// Puts hits in the order of time, and keeps the first for each body or cell.
pub(crate) fn first_of_each(hits: &mut List<Hit>) {
    let sooner = |a: &Hit, b: &Hit| a.time.total_cmp(&b.time).then(b.inside.cmp(&a.inside));
    // The normal settles ties between parts of one body, which an index may offer in any order.
    let facing = |hit: &Hit| -> [u64; 4] { [hit.normal.x, hit.normal.y, hit.point.x, hit.point.y].map(f64::to_bits) };
    sort_by(hits, |a, b| (a.body, a.cell).cmp(&(b.body, b.cell)).then(sooner(a, b)).then(facing(a).cmp(&facing(b))));
    hits.items.dedup_by_key(|hit| (hit.body, hit.cell));
    sort_by(hits, sooner);
}

impl Field<'_> {
    pub fn hit_from_inside(&mut self, from: DVec2) -> Option<Hit> {
        self.cover(Bounds::at(from));
        self.deepest(from, inside_depth).map(|(face, _)| Hit::new(self.contact(&face, from), 0.0, true))
    }

    pub fn cast(&mut self, from: DVec2, by: DVec2) -> Option<Hit> {
        let places: Bounds = Bounds::new(from, from + by);
        if self.is_short(places) {
            self.cover(places);
        }
        self.hit_from_inside(from).or_else(|| {
            let Stop { at, time, face } = self.sweep(from, by);
            let face: Face = self.surface_hit(at, face?, by);
            Some(Hit::new(self.contact(&face, at), time, false))
        })
    }

    /// The first hit on each solid body or cell, each taken by itself.
    pub fn cast_all(&mut self, from: DVec2, by: DVec2) -> List<Hit> {
        self.hits_along(from, by, false)
    }

    /// Where the line first overlaps each body or cell that does not block.
    pub fn sensors_along(&mut self, from: DVec2, by: DVec2) -> List<Hit> {
        self.hits_along(from, by, true)
    }

    fn hits_along(&mut self, from: DVec2, by: DVec2, sensors: bool) -> List<Hit> {
        let mut hits: List<Hit> = List::new();
        self.source.along(&self.track(from, by), 1.0, &mut |piece, role| {
            if if sensors { role.response == Response::Cross } else { role.blocks() } {
                self.try_piece(piece, &role, Bounds::new(from, from + by), false, |field, index| {
                    hits.items.extend(if sensors {
                        field.overlap(index, from, by)
                    } else {
                        field.lone_hit(index, from, by)
                    });
                });
            }
            1.0
        });
        first_of_each(&mut hits);
        hits
    }

    fn lone_hit(&self, index: usize, from: DVec2, by: DVec2) -> Option<Hit> {
        let obstacle: &Obstacle = self.obstacle(index);
        let hit: Hit = self.enter(index, from, by, inside_depth(obstacle), obstacle.give)?;
        obstacle.one_way.is_none_or(|side| !hit.inside && side.dot(hit.normal) > FACING).then_some(hit)
    }

    fn overlap(&self, index: usize, from: DVec2, by: DVec2) -> Option<Hit> {
        let region: Region<'_> = self.region(index);
        let hit: Hit = self.enter(index, from, by, region.touch(), region.touch())?;
        // A move that ends just touching the sensor has not overlapped it.
        let ends_on_it: bool = !hit.inside && hit.normal.dot(by) * (1.0 - hit.time) > -region.touch();
        (!ends_on_it).then_some(hit)
    }

    fn enter(&self, index: usize, from: DVec2, by: DVec2, inside: f64, give: f64) -> Option<Hit> {
        let region: Region<'_> = self.region(index);
        if let Some(surface) = region.surface_within(from, -inside) {
            return Some(Hit::new(self.contact(&Face::on(index, &surface), from), 0.0, true));
        }
        let Passage::Blocked(entry) = (by != DVec2::ZERO).then(|| region.passage(from, by, give))? else { return None };
        let contact: Contact = self.contact(&Face::entered(index, &entry), entry.at);
        Some(Hit::new(contact, entry.time, false))
    }
}
