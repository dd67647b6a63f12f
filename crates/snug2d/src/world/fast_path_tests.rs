//! Holds the fast paths for moves, walks and rays to the general ones.

use fastrand::Rng;
use glam::DVec2;

use super::around::Around;
use super::{Body, Filter, World};
use crate::motion::{Moved, Walk, Walked, walk};
use crate::report::{BodyId, Contact, Response};
use crate::shape::Shape;
use crate::shape::tiles::{TileId, TileMap};
use crate::{Bounds, pair};

struct Level {
    world: World,
    area: Bounds,
    unit: f64,
    whole: bool,
}

impl Level {
    /// Cells round a corner where four chunks meet, as a map or as bodies, in pixels or in awkward metres.
    fn new(rng: &mut Rng, as_bodies: bool) -> Self {
        let (unit, whole) = ([1.0, 1.0, 0.1 / 16.0][rng.usize(..3)], rng.bool());
        let size = DVec2::new(16.0, [16.0, 10.0][rng.usize(..2)]) * unit;
        let origin = [DVec2::ZERO, DVec2::new(-37.0, 1000.0)][rng.usize(..2)] * unit;
        let (mut world, mut map) = (World::new(), TileMap::new(size).unwrap());
        for cell in (-10..10).flat_map(|row| (-10..10).map(move |column| [column, row])) {
            match rng.u8(..100) {
                0 if !as_bodies => map.set(cell, TileId(rng.u16(2..5))).unwrap(),
                1..18 if as_bodies => {
                    let at = origin + map.corner(cell) + if whole { 0.0 } else { rng.f64() * 0.03 * unit };
                    world
                        .add(Body::new(Shape::rect(0.0, 0.0, size.x * f64::from(rng.u8(1..3)), size.y).unwrap()).at(at))
                        .unwrap();
                }
                1..24 if !as_bodies => map.set(cell, TileId::SOLID).unwrap(),
                _ => {}
            }
        }
        if !as_bodies {
            world.add(Body::new(map).at(origin)).unwrap();
        }
        Self { world, area: Bounds::new(origin - size * 10.0, origin + size * 10.0), unit, whole }
    }

    fn vector(&self, rng: &mut Rng, reach: f64) -> DVec2 {
        let vector = (DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * reach;
        (if self.whole { vector.round() } else { vector }) * self.unit
    }

    fn place(&self, rng: &mut Rng) -> DVec2 {
        self.area.center() + self.vector(rng, 100.0)
    }

    fn assert_real(&self, mover: BodyId, moved: &Moved, contact: &Contact) {
        let (body, near) = (self.world.body(mover).unwrap(), Shape::circle(contact.point, 1e-7).unwrap());
        let placed = |at: DVec2| body.shape().at(at).unwrap().turned(body.angle()).unwrap();
        assert!(moved.path().iter().any(|&at| pair::intersects(&near, placed(at))), "{moved:?}");
        assert!(self.world.query(&near, Filter::new()).contains(&contact.body), "{moved:?}");
        let cells = self.world.query_cells(&near, Filter::new());
        assert!(contact.cell.is_none_or(|cell| cells.contains(&(contact.body, cell))), "{moved:?}");
    }
}

#[test]
fn box_moves_end_where_the_general_slide_does() {
    let (mut moves, mut fast_moves) = (0, 0);
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let mut level = Level::new(&mut rng, seed % 2 == 0);
        let size = DVec2::from([[12.0, 24.0], [16.0, 16.0], [5.0, 3.0], [20.0, 45.0]][rng.usize(..4)]) * level.unit;
        let mover =
            level.world.add(Body::new(Shape::rect(-size.x / 2.0, -size.y, size.x, size.y).unwrap()).actor()).unwrap();
        let mut by = DVec2::ZERO;
        for frame in 0..400 {
            if frame % 50 == 0 {
                level.world.place(mover, level.place(&mut rng)).unwrap();
            }
            if rng.u8(..4) == 0 {
                let reach = [2.0, 8.0, 8.0, 30.0][rng.usize(..4)];
                by = level.vector(&mut rng, reach);
            }
            let entry = level.world.bodies.entry(mover).unwrap();
            let mut fast = Moved::starting(entry.pose.at, by);
            let answered = level.world.bodies.slide_box(entry, &mut fast).is_ok();
            let general = level.world.move_with(mover, by, |_, _| Response::Slide).unwrap();
            moves += 1;
            if !answered {
                continue;
            }
            fast_moves += 1;
            assert!(
                fast.at.abs_diff_eq(general.at, 1e-8) && !general.stuck,
                "seed {seed}, by {by}: {fast:?} {general:?}"
            );
            // A face that is reached just as the move ends may or may not count, by rounding.
            let blocking = |moved: &Moved| {
                let lost = moved.path()[0] + by - moved.at;
                let mut normals: Vec<_> =
                    moved.contacts().iter().map(|c| c.normal).filter(|n| n.dot(lost) < -1e-8).collect();
                normals.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
                normals
            };
            assert_eq!(blocking(&fast), blocking(&general), "seed {seed}, by {by}: {fast:?} {general:?}");
            fast.contacts().iter().for_each(|contact| level.assert_real(mover, &fast, contact));
        }
    }
    assert!(fast_moves > moves / 2, "only {fast_moves} of {moves} moves took a fast path");
}

#[test]
fn glides_end_where_the_general_slide_does() {
    let mut by_contacts = [0; 3];
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut level = Level::new(&mut rng, seed % 2 == 0);
        for _ in 0..60 {
            let (at, [a, b, c]) = (level.place(&mut rng), [(); 3].map(|()| level.vector(&mut rng, 20.0)));
            let shape = match rng.u8(..6) {
                0 => Shape::capsule(a, b, c.x.abs() / 4.0),
                1 => Shape::polyline([a, b, c]),
                2 => Shape::circle(a, b.x.abs() * f64::from(rng.u8(..2))),
                _ => Shape::polygon([a, b, c]),
            };
            let body = Body::new(shape.unwrap()).at(at).angle(if rng.bool() { 0.0 } else { rng.f64() * 6.0 });
            level.world.add(if rng.u8(..20) == 0 { body.sensor() } else { body }).unwrap();
        }
        let end = [DVec2::ZERO, DVec2::new(0.0, 6.0), DVec2::new(4.0, 1.0)][rng.usize(..3)] * level.unit;
        let body =
            Body::new(Shape::capsule(-end, end, 4.0 * level.unit).unwrap()).angle([0.0, 0.0, 1.0][rng.usize(..3)]);
        let (mover, mut by) = (level.world.add(body.actor()).unwrap(), DVec2::ZERO);
        for frame in 0..400 {
            if frame % 50 == 0 {
                level.world.place(mover, level.place(&mut rng)).unwrap();
            }
            if rng.u8(..10) == 0 {
                by = level.vector(&mut rng, 3.0);
            }
            let entry = level.world.bodies.entry(mover).unwrap();
            let mut fast = Moved::starting(entry.pose.at, by);
            let answered = level.world.bodies.glide(entry, &mut fast).is_ok();
            let general = level.world.move_with(mover, by, |_, _| Response::Slide).unwrap();
            if !answered {
                continue;
            }
            let case = || format!("seed {seed}, by {by}: {fast:?} {general:?}");
            assert!(
                fast.at.abs_diff_eq(general.at, 1e-8) && fast.velocity.abs_diff_eq(general.velocity, 1e-8),
                "{}",
                case()
            );
            assert!(!general.stuck && general.crossed().is_empty(), "{}", case());
            assert_eq!(fast.contacts().len(), general.contacts().len(), "{}", case());
            for contact in fast.contacts() {
                assert!(
                    general.contacts().iter().any(|other| other.normal.abs_diff_eq(contact.normal, 1e-7)),
                    "{}",
                    case()
                );
                level.assert_real(mover, &fast, contact);
            }
            by_contacts[fast.contacts().len()] += 1;
        }
    }
    assert!(by_contacts.iter().all(|&count| count > 1000), "{by_contacts:?}");
}

#[test]
fn strolls_end_where_the_general_walk_does() {
    let (mut in_the_air, mut on_the_ground) = (0, 0);
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let mut level = Level::new(&mut rng, seed % 2 == 0);
        let (unit, up) = (level.unit, [DVec2::NEG_Y, DVec2::Y][rng.usize(..2)]);
        let shape = match rng.u8(..4) {
            0 => Shape::circle([0.0, 0.0], 3.0 * unit),
            1 => Shape::capsule([0.0, -4.0 * unit], [f64::from(rng.u8(..2)) * unit, 3.0 * unit], 4.0 * unit),
            _ => Shape::rect(-3.0 * unit, -9.0 * unit, 7.0 * unit, 9.0 * unit),
        };
        let settings = Walk::new().step(f64::from(rng.u8(..9)) * unit).snap(f64::from(rng.u8(..9)) * unit);
        let mut settings = settings.nudge(rng.f64() * unit);
        (settings.top_down, settings.even_speed) = (seed % 7 == 0, rng.bool());
        level.world.set_up(up).unwrap();
        let mover = level.world.add(Body::new(shape.unwrap()).actor()).unwrap();
        for frame in 0..400 {
            if frame % 40 == 0 {
                level.world.place(mover, level.place(&mut rng)).unwrap();
            }
            let by = level.vector(&mut rng, 3.0) - up * 2.0 * unit;
            let (bodies, entry) = (&level.world.bodies, level.world.bodies.entry(mover).unwrap());
            let [mut fast, mut general] = [(); 2].map(|()| Walked::unstarted(by, up, &settings));
            [&mut fast, &mut general].into_iter().for_each(|walked| walked.moved.restart(entry.pose.at, by));
            walk(&mut Around::mover(bodies, entry, None).field(entry), &mut general, &settings);
            if bodies.stroll(entry, &mut fast, &settings).is_ok() {
                *[&mut in_the_air, &mut on_the_ground][usize::from(fast.grounded)] += 1;
                let summary = |walked: &Walked| {
                    let normals = Vec::from_iter(
                        walked.contacts().iter().chain(&walked.ground).map(|contact| contact.normal.round()),
                    );
                    (walked.grounded, walked.stuck, walked.wall, walked.ceiling, normals)
                };
                assert!(fast.at.abs_diff_eq(general.at, 1e-8), "seed {seed}, by {by}: {fast:?} {general:?}");
                assert_eq!(summary(&fast), summary(&general), "seed {seed}, by {by}: {fast:?} {general:?}");
                fast.contacts()
                    .iter()
                    .chain(&fast.ground)
                    .for_each(|contact| level.assert_real(mover, &fast.moved, contact));
            }
            level.world.place(mover, general.at).unwrap();
        }
    }
    assert!(in_the_air > 5000 && on_the_ground > 5000, "{in_the_air} {on_the_ground}");
}

#[test]
fn the_path_taken_does_not_depend_on_the_index() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut level = Level::new(&mut rng, false);
        let map = level.world.bodies().next().unwrap();
        let (first, origin, shape) = (map.id(), map.position(), map.shape().clone());
        if seed % 2 == 0 {
            level.world.add(Body::new(shape).at(origin + level.vector(&mut rng, 40.0))).unwrap();
        }
        let shapes =
            [Shape::rect(0.0, 0.0, 9.0 * level.unit, 12.0 * level.unit), Shape::circle([0, 0], 5.0 * level.unit)];
        let mover = level
            .world
            .add(Body::new(shapes[seed as usize / 2 % 2].clone().unwrap()).mask(1).layer(2).actor())
            .unwrap();
        // Once placed, a body is in the other tree, and is found last.
        let mut twin = level.world.clone();
        twin.place(first, origin).unwrap();
        for frame in 0..300 {
            let (at, by) = (level.place(&mut rng), level.vector(&mut rng, 4.0) + DVec2::Y * 2.0 * level.unit);
            let [ours, theirs] = [&mut level.world, &mut twin].map(|world| {
                if frame % 30 == 0 {
                    world.place(mover, at).unwrap();
                }
                (world.preview_walk(mover, by, Walk::new()).unwrap(), world.move_by(mover, by).unwrap())
            });
            assert_eq!(ours, theirs, "seed {seed}");
        }
    }
}

#[test]
fn tile_rays_hit_what_the_general_ray_does() {
    let mut hits = 0;
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut level = Level::new(&mut rng, false);
        if seed % 4 == 0 {
            let map = level.world.bodies().next().unwrap().id();
            level.world.set_angle(map, rng.f64()).unwrap();
        }
        for _ in 0..300 {
            let reach = [0.0, 3.0, 3.0, 50.0][rng.usize(..4)];
            let (from, by) = (level.place(&mut rng), level.vector(&mut rng, reach) * 24.0);
            let fast = level.world.ray(from, by, Filter::new()).unwrap();
            // A closure must be asked about each cell, which only the general path does.
            let general = level.world.ray(from, by, Filter::new().only(&|_, _| true)).unwrap();
            let at_the_end = |hit: crate::Hit| hit.time > 1.0 - 1e-9;
            match (fast, general) {
                (Some(fast), Some(general)) => {
                    assert_eq!((fast.cell, fast.inside), (general.cell, general.inside), "{from} {by}");
                    assert!(
                        fast.point.abs_diff_eq(general.point, 1e-9) && (fast.time - general.time).abs() < 1e-9,
                        "{from} {by}"
                    );
                    assert!(fast.inside || fast.normal.abs_diff_eq(general.normal, 1e-9), "{from} {by}");
                    hits += 1;
                }
                _ => assert!(fast.or(general).is_none_or(at_the_end), "{from} {by}: {fast:?} {general:?}"),
            }
        }
    }
    assert!(hits > 5000);
}
