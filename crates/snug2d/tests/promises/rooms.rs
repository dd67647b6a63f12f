//! Nothing tunnels, and nothing sinks: random moves in closed rooms with wedges and thin walls.

use fastrand::Rng;
use snug2d::{Body, DVec2, Response, Shape, Walk, World};

use crate::figures::*;
use crate::oracle::{Lump, encloses, gap, plunges};
use crate::support::*;

/// Pixels and metres, near the origin and far from it.
const SETTINGS: [(f64, f64); 4] = [(1.0, 0.0), (1.0, 1e6), (1.0 / 32.0, 0.0), (1.0 / 32.0, 1e6)];
const MOVES_IN_A_ROOM: u64 = 50;
/// A thin mover steps round a corner that it skims, by less than its path shows and less than it keeps from a wall.
const SIDESTEP: f64 = 2e-7;

/// Walls along a spiky outline, as one chain, separate segments or thick slabs, and some clutter.
fn walls(rng: &mut Rng, outline: &[DVec2], unit: f64) -> Vec<Figure> {
    let closed: Vec<DVec2> = outline.iter().chain(&outline[..1]).copied().collect();
    let slab = |ends: &[DVec2]| Figure::convex(&[ends[0], ends[1], ends[1] * 1.1, ends[0] * 1.1]);
    let mut walls = match rng.u8(..3) {
        0 => vec![Figure::chain(&closed)],
        1 => closed.windows(2).map(Figure::chain).collect(),
        _ => closed.windows(2).map(slab).collect(),
    };
    // A wedge of as little as a fiftieth of a degree.
    let (tip, arm) = (rng.vector(80.0 * unit), rng.heading() * 200.0 * unit);
    walls.push(Figure::chain(&[tip + arm, tip, tip + DVec2::from_angle(rng.magnitude(3e-4, 1.0)).rotate(arm)]));
    walls.extend((0..rng.usize(..4)).map(|_| Figure::any(rng, KINDS, 25.0 * unit, 90.0 * unit)));
    walls
}

/// Makes `MOVES_IN_A_ROOM` moves, and checks every leg of each.
fn rattle(rng: &mut Rng, (unit, distance): (f64, f64)) {
    let middle = rng.heading() * distance;
    let (outline, walls, mut mover) = loop {
        let outline = star(rng, 5..12, 30.0 * unit, 250.0 * unit);
        let (walls, mover) = (walls(rng, &outline, unit), Figure::any(rng, MOVERS, 8.0 * unit, 5.0 * unit));
        let is_clear = walls.iter().all(|wall| gap(&mover.lumps(), &wall.lumps()) > 0.0);
        if is_clear && mover.lumps().iter().all(|lump| encloses(&outline, lump.points[0])) {
            break (outline, walls, mover);
        }
    };
    let (mut world, mut solid) = (World::new(), Vec::<Lump>::new());
    for wall in walls {
        world.add(wall.body().at(wall.at + middle)).unwrap();
        solid.extend(wall.lumps());
    }
    let id = world.add(mover.body().at(mover.at + middle).actor()).unwrap();
    let give = world.body(id).unwrap().give();
    let sidestep = if mover.lumps().iter().any(Lump::is_thin) { SIDESTEP } else { 0.0 };
    let mut by = DVec2::ZERO;
    for count in 0..MOVES_IN_A_ROOM {
        by = match rng.u8(..4) {
            0 => by,
            1 => (rng.pick(&outline) - mover.at) * rng.magnitude(0.5, 100.0),
            _ => rng.heading() * rng.magnitude(0.01, 1e5) * unit,
        };
        let (path, stuck) = match rng.u8(..8) {
            0 => world.move_with(id, by, |_, _| Response::Bounce).map(|moved| (moved.path().to_vec(), moved.stuck)),
            1 => {
                let walk = Walk::new().step(3.0 * unit).snap(3.0 * unit).nudge(2.0 * unit);
                world.walk(id, by, walk).map(|walked| (walked.path().to_vec(), walked.stuck))
            }
            _ => world.move_by(id, by).map(|moved| (moved.path().to_vec(), moved.stuck)),
        }
        .unwrap();
        assert!(!stuck, "move {count} began stuck: {mover:?}");
        for leg in path.windows(2) {
            let aside = (leg[1] - leg[0]).normalize_or_zero().perp() * sidestep;
            let is_clear =
                |shift| !plunges(&mover.lumps_at(leg[0] - middle + shift), leg[1] - leg[0], &solid, give, EXACT);
            let sank = ![DVec2::ZERO, aside, -aside].into_iter().any(is_clear);
            assert!(!sank, "move {count}, by {by}, sank on the leg {leg:?}: {mover:?}");
        }
        mover.at = world.body(id).unwrap().position() - middle;
        let middle_of = |lump: &Lump| lump.points.iter().sum::<DVec2>() / lump.points.len() as f64;
        assert!(
            mover.lumps().iter().all(|lump| encloses(&outline, middle_of(lump))),
            "move {count} escaped: {mover:?}"
        );
    }
}

#[test]
fn nothing_escapes_or_sinks() {
    for setting in SETTINGS {
        cases(60, |rng| rattle(rng, setting));
    }
}

#[test]
fn a_thin_wall_does_not_cut_a_mover_along_the_seam_between_its_parts() {
    let notched = Shape::polygon([[0, 0], [10, 0], [20, 0], [20, 20], [10, 10], [0, 20]]).unwrap();
    let twins = Shape::compound([rect(0.0, 0.0, 10.0, 10.0), rect(10.0, 0.0, 10.0, 10.0)]).unwrap();
    let uneven = Shape::compound([rect(0.0, -5.0, 10.0, 15.0), rect(10.0, 0.0, 7.0, 10.0)]).unwrap();
    for mover in [notched, twins, uneven] {
        for (thickness, angle) in [(0.0, 0.0), (0.002, 0.0), (0.0, 0.7), (0.002, 0.7)] {
            let (mut world, down) = (World::new(), DVec2::from_angle(angle).perp());
            world.add(Body::new(rect(10.0 - thickness / 2.0, 30.0, thickness, 20.0)).angle(angle)).unwrap();
            let id = world.add(Body::new(&mover).angle(angle).actor()).unwrap();
            let moved = world.move_by(id, down * 100.0).unwrap();
            assert!(moved.at.distance(down * 20.0) < thickness + EXACT, "{} {:?}", moved.at, mover.view());
        }
    }
}

#[test]
#[ignore = "takes minutes: cargo xtask soak"]
fn soak() {
    const ROOMS: u64 = 10_000_000 / MOVES_IN_A_ROOM / SETTINGS.len() as u64;
    let mut all_failed = 0;
    for setting @ (unit, distance) in SETTINGS {
        let fails = |&seed: &u64| std::panic::catch_unwind(|| rattle(&mut Rng::with_seed(seed), setting)).is_err();
        let failed: Vec<u64> = (0..ROOMS).filter(fails).collect();
        println!("{} moves in units of {unit}, {distance} away: failed seeds {failed:?}", ROOMS * MOVES_IN_A_ROOM);
        all_failed += failed.len();
    }
    assert_eq!(all_failed, 0);
}
