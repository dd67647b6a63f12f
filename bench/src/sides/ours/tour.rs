use snug2d::{Filter, Walk, World};

use crate::scene::Figure;
use crate::sides::{Ray, STEP};

/// Uses a level along each trip, so that it builds all that it has put off. No body is left behind.
pub fn tour(world: &mut World, trips: &[Ray]) {
    let Some(&(first, _)) = trips.first() else { return };
    let ids = super::add_characters(world, &[(Figure::BOX_HERO, first), (Figure::CAPSULE_HERO, first)]);
    for (&(from, by), &id) in trips.iter().zip(ids.iter().cycle()) {
        world.ray(from, by, Filter::new().mask(super::SOLIDS)).unwrap();
        world.place(id, from).unwrap();
        world.move_by(id, by).unwrap();
        world.walk(id, -by.normalize() * STEP, Walk::new().step(STEP).snap(STEP)).unwrap();
    }
    ids.into_iter().for_each(|id| world.remove(id).unwrap());
}
