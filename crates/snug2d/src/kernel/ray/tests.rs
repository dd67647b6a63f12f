//! Holds the searches and the slab test to a ray that is offered every piece.

use fastrand::Rng;
use glam::DVec2;

use super::Ray;
use crate::{Body, BodyId, Cell, Filter, Hit, Shape, Tile, TileId, TileMap, World};

/// Numbers that are often whole, so that rays meet seams and corners, in pixels or in awkward metres.
struct Dice {
    rng: Rng,
    unit: f64,
    whole: bool,
}

impl Dice {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn vector(&mut self, reach: f64) -> DVec2 {
        let vector = (DVec2::new(self.rng.f64(), self.rng.f64()) * 2.0 - 1.0) * reach;
        (if self.whole { (vector / 4.0).round() * 4.0 } else { vector }) * self.unit
    }

    fn shape(&mut self, reach: f64) -> Shape {
        let middle = DVec2::splat(8.0 * self.unit);
        let [a, b, c] = [(); 3].map(|()| middle + self.vector(reach));
        match self.rng.u8(..9) {
            0 => Shape::polygon([a, b, c]),
            1 => Shape::segment(a, [b.x, a.y]),
            2 => Shape::polyline([a, DVec2::new(a.x, b.y), b, c]),
            3 => Shape::capsule(a, b, 2.0 * self.unit),
            4 => Shape::compound((0..self.rng.u8(2..7)).map(|_| self.shape(reach.min(8.0)))),
            _ => Shape::from_corners(a.min(b), a.max(b)),
        }
        .unwrap_or_else(|_| Shape::point(a).unwrap())
    }

    /// Cells round a corner where four chunks meet, and some much further off.
    fn map(&mut self) -> Shape {
        let mut map = TileMap::new(DVec2::new(16.0, self.pick(&[16.0, 12.0])) * self.unit).unwrap();
        let (reach, spread) = (self.pick(&[8.0, 8.0, 9.0, 60.0]), self.pick(&[6, 12, 100]));
        for _ in 0..6 {
            let tile = Tile::shaped(self.shape(reach));
            let tile = match self.rng.u8(..6) {
                0 => tile.sensor(),
                1 => tile.one_way([0, -1]),
                _ => tile,
            };
            map.add_tile(tile).unwrap();
        }
        for _ in 0..80 {
            let scale = if self.rng.u8(..20) == 0 { self.pick(&[1, 300]) } else { 1 };
            let cell = [(); 2].map(|()| self.rng.i32(-spread..spread) * scale);
            let tile = if self.rng.bool() { TileId::SOLID } else { TileId(self.rng.u16(..11)) };
            map.set_row(cell, &[tile; 3][..self.rng.usize(1..4)]).unwrap();
        }
        map.into()
    }

    fn body(&mut self, shape: Shape, origin: DVec2) -> Body {
        let angle = self.pick(&[0.0, 0.0, 0.0, std::f64::consts::FRAC_PI_2, 0.7]);
        let body = Body::new(shape).at(origin + self.vector(150.0)).angle(angle).layer(self.rng.u32(1..4));
        match self.rng.u8(..10) {
            0 => body.sensor(),
            1 => body.one_way([0, -1]),
            2 => body.actor(),
            _ => body,
        }
    }
}

fn offered_everything(world: &World, mut ray: Ray, filter: Filter<'_>) -> Ray {
    world.each_obstacle(filter, |piece, role| {
        if role.blocks() {
            ray.meet(piece, &role);
        }
    });
    ray
}

#[test]
fn a_ray_hits_what_it_would_if_it_were_offered_every_piece() {
    let mut hits = 0;
    for seed in 0..150 {
        let mut dice = Dice { rng: Rng::with_seed(seed), unit: 1.0, whole: seed % 2 == 0 };
        dice.unit = dice.pick(&[1.0, 1.0, 0.1 / 16.0]);
        let (mut world, origin) = (World::new(), dice.pick(&[DVec2::ZERO, DVec2::new(-36.0, 1e5)]) * dice.unit);
        let (maps, others) = (dice.rng.usize(..3), dice.pick(&[0, 3, 40, 200]));
        let mut ids = Vec::new();
        for index in 0..maps + others {
            let shape = if index < maps { dice.map() } else { dice.shape(20.0) };
            ids.push(world.add(dice.body(shape, origin)).unwrap());
        }
        for round in 0..150 {
            if round % 50 == 49 && ids.len() > 1 {
                world.remove(ids.swap_remove(dice.rng.usize(..ids.len()))).unwrap();
            }
            let (near, reach) = (dice.pick(&[150.0, 150.0, 2000.0]), dice.pick(&[0.0, 100.0, 300.0, 4000.0, 1e6]));
            let slant =
                dice.pick(&[[1.0, 1.0], [1.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1e-8], [1.0, 0.01]]);
            let (from, by) = (origin + dice.vector(near), dice.vector(reach) * DVec2::from(slant));
            let odd = |body: BodyId, cell: Option<Cell>| cell.map_or(body.index() as i32, |[x, y]| x + y) % 3 != 0;
            let filter = match dice.rng.u8(..8) {
                0 => Filter::new().sensors(true),
                1 => Filter::new().mask(1),
                2 => Filter::new().only(&odd),
                3 => Filter::new().ignore(&ids[..ids.len().min(1)]),
                _ => Filter::new(),
            };
            let ray = || Ray::new(from, by, world.up());
            let same = |a: &Hit, b: &Hit| {
                (a.body, a.cell, a.inside, a.normal) == (b.body, b.cell, b.inside, b.normal)
                    && a.point.abs_diff_eq(b.point, 1e-7)
            };
            // Rounding decides between slanted faces through one point, and whether a ray reaches a face that it ends on.
            let is_slanted = |hit: &Hit| hit.normal.x * hit.normal.y != 0.0 && hit.time > 0.0;
            let ties = |a: &Hit, b: &Hit| {
                (a.time != b.time || is_slanted(a) || is_slanted(b)) && a.point.abs_diff_eq(b.point, 1e-9)
            };
            let is_in = |a: &Hit, list: &[Hit]| a.time > 1.0 - 1e-12 || list.iter().any(|b| same(a, b) || ties(a, b));
            let agree = |got: &[Hit], wanted: &[Hit]| {
                let agree = got.iter().all(|a| is_in(a, wanted)) && wanted.iter().all(|a| is_in(a, got));
                assert!(agree, "seed {seed}: {from} {by} {got:?} {wanted:?}");
            };
            let (first, all) = (world.ray(from, by, filter).unwrap(), world.ray_all(from, by, filter).unwrap());
            agree(first.as_slice(), offered_everything(&world, ray(), filter).first_hit().as_slice());
            agree(&all, &offered_everything(&world, ray().wanting_all(), filter).all_hits());
            assert_eq!(world.ray_any(from, by, filter), Ok(first.is_some()), "seed {seed}: {from} {by}");
            hits += all.len();
        }
    }
    assert!(hits > 10_000, "{hits}");
}
