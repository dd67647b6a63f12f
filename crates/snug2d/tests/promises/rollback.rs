//! In a level that is far larger than any one edit, what is shared, mended or remembered across edits and restores
//! never shows: the world answers as one in which only the edits that stand were ever made.

use fastrand::Rng;
use snug2d::{Body, BodyId, Cell, DVec2, Filter, TileId, TileMap, Walk, World};

use crate::support::*;

const COLUMNS: i32 = 96;
const WIDTH: f64 = 16.0 * COLUMNS as f64;

#[derive(Clone, Copy, Debug)]
enum Edit {
    Add(DVec2, bool),
    Remove(BodyId),
    Resize(BodyId, f64),
    Sense(BodyId, bool),
    Place(BodyId, DVec2),
    Tile(Cell, TileId),
}

/// The map's floor is one straight run, which an edit cuts far from where an actor stands on it.
fn replay(edits: &[Edit]) -> (World, Vec<BodyId>) {
    let mut map = TileMap::new([16, 16]).unwrap();
    map.set_row([0, 0], &[TileId::SOLID; COLUMNS as usize]).unwrap();
    let mut world = world_of([map.into()]);
    let hero = Body::new(rect(-5.0, -12.0, 10.0, 12.0)).actor().layer(2).mask(1);
    let actors = Vec::from_iter((0..12).map(|index| world.add(hero.clone().at([index * 120 + 40, 0])).unwrap()));
    edits.iter().for_each(|&edit| apply(&mut world, edit));
    (world, actors)
}

fn apply(world: &mut World, edit: Edit) {
    let map = world.bodies().next().unwrap().id();
    match edit {
        Edit::Add(at, false) => world.add(Body::new(rect(0.0, 0.0, 7.0, 5.0)).at(at)).map(drop),
        Edit::Add(at, true) => world.add(Body::new(ball(4.0)).at(at).sensor()).map(drop),
        Edit::Remove(id) => world.remove(id),
        Edit::Resize(id, size) => world.set_shape(id, rect(0.0, 0.0, size, size)),
        Edit::Sense(id, is_on) => world.set_sensor(id, is_on),
        Edit::Place(id, at) => world.place(id, at),
        Edit::Tile(cell, tile) => world.set_tile(map, cell, tile),
    }
    .unwrap();
}

fn any_addition(rng: &mut Rng) -> Edit {
    Edit::Add(v(rng.between(0.0, WIDTH), -rng.between(0.0, 150.0)), rng.bool())
}

fn any_edit(rng: &mut Rng, world: &World, actors: &[BodyId]) -> Edit {
    let near = world.body(rng.pick(actors)).unwrap().position() + rng.vector(12.0);
    let found = world.nearest(near, 3, f64::INFINITY, Filter::new().mask(1)).unwrap();
    let Some(id) = found.iter().find(|found| found.cell.is_none()).map(|found| found.body) else {
        return any_addition(rng);
    };
    match rng.u8(..10) {
        0 => any_addition(rng),
        1 => Edit::Add(near, rng.bool()),
        2 | 3 => Edit::Remove(id),
        4 => Edit::Resize(id, rng.between(1.0, 30.0)),
        5 => Edit::Sense(id, rng.bool()),
        6 => Edit::Place(id, near),
        _ => Edit::Tile([rng.i32(0..COLUMNS), rng.i32(-1..=0)], rng.pick(&[TileId::EMPTY, TileId::SOLID])),
    }
}

fn frame(world: &mut World, moves: &[(BodyId, DVec2)]) -> String {
    let walks = Vec::from_iter(moves.iter().map(|&(id, by)| world.walk(id, by, Walk::new().step(4.0)).unwrap()));
    let rays = Vec::from_iter(walks.iter().map(|walked| world.ray(walked.at - 5.0, [90, -70], Filter::new().mask(1))));
    let all = world.query(&rect(-99.0, -999.0, 2.0 * WIDTH, 2000.0), Filter::new());
    assert!(all.len() > 12);
    format!("{walks:?}\n{rays:?}\n{:?}\n{all:?}", world.pairs())
}

#[test]
fn edits_and_restores_leave_no_trace() {
    cases(12, |rng| {
        let mut edits = Vec::from_iter((0..rng.usize(100..400)).map(|_| any_addition(rng)));
        let (mut world, actors) = replay(&edits);
        let mut saves = vec![(world.snapshot(), edits.clone())];
        for _ in 0..120 {
            match rng.u8(..12) {
                0 | 1 => saves.push((world.snapshot(), edits.clone())),
                2 => {
                    let (snapshot, past) = &saves[rng.usize(..saves.len())];
                    world.restore(snapshot);
                    edits.clone_from(past);
                }
                _ => {}
            }
            // Now and then there are more than a log holds, or a restore mends.
            for _ in 0..if rng.u8(..40) == 0 { 300 } else { rng.usize(..3) } {
                let edit = any_edit(rng, &world, &actors);
                apply(&mut world, edit);
                edits.push(edit);
            }
            let (mut fresh, _) = replay(&edits);
            // Polling empties what only a past of moves has: the sensors that were crossed.
            let mut copy = world.clone();
            _ = (copy.events(), fresh.events());
            assert_eq!(copy.state_hash(), fresh.state_hash());

            let moves = Vec::from_iter(actors.iter().map(|&id| (id, v(rng.between(-3.0, 3.0), 0.1))));
            assert_eq!(frame(&mut world, &moves), frame(&mut fresh, &moves), "after {:?}", edits.last());
            edits.extend(actors.iter().map(|&id| Edit::Place(id, world.body(id).unwrap().position())));
        }
    });
}

#[test]
fn a_snapshot_serves_another_world_before_and_after_its_own_has_changed() {
    let (mut rng, moves) =
        (Rng::with_seed(1), |actors: &[BodyId]| Vec::from_iter(actors.iter().map(|&id| (id, v(30.0, 1.0)))));
    let edits = Vec::from_iter((0..300).map(|_| any_addition(&mut rng)));
    let (mut world, actors) = replay(&edits);
    let (snapshot, hash) = (world.snapshot(), world.state_hash());
    let expected = frame(&mut world, &moves(&actors));
    for others in [0, 3, 900, 0] {
        let (mut other, _) = replay(&Vec::from_iter((0..others).map(|_| any_addition(&mut rng))));
        frame(&mut other, &moves(&actors));
        other.restore(&snapshot);
        assert_eq!((other.state_hash(), frame(&mut other, &moves(&actors))), (hash, expected.clone()));
        apply(&mut world, any_addition(&mut rng));
    }
}
