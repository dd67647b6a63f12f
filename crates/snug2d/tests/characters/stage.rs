//! Plays one story with every kind of hero, and in every kind of world.
//!
//! Stories are told in pixels, with y down. A stage turns, scales and shifts them. Every hero is 12 wide, and its
//! position is the middle of its sole.

use std::panic::{AssertUnwindSafe, catch_unwind};

use snug2d::{Body, BodyId, Contact, DVec2, Move, Pushed, Shape, Tile, TileId, TileMap, Walk, Walked, World, pair};

pub type Point = [f64; 2];

pub const SPEEDS: [f64; 5] = [0.125, 1.0, 2.5, 10.0, 40.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hero {
    Box,
    Capsule,
    Circle,
    /// A box whose lower corners are cut off steeply.
    Polygon,
    /// A round head on a box.
    Compound,
}

pub const ALL: &[Hero] = &[Hero::Box, Hero::Capsule, Hero::Circle, Hero::Polygon, Hero::Compound];
pub const FLAT_FOOTED: &[Hero] = &[Hero::Box, Hero::Compound];
pub const ROUND_FOOTED: &[Hero] = &[Hero::Capsule, Hero::Circle];

/// The angle, the size of a pixel, and the origin.
const FRAMES: [(f64, f64, Point); 4] = [
    (0.0, 1.0, [0.0, 0.0]),
    (std::f64::consts::PI, 0.03, [0.0, 0.0]),
    (0.7, 1.0, [5000.0, -3000.0]),
    (-2.0, 0.03, [7.0, 11.0]),
];

pub fn play(heroes: &[Hero], story: impl Fn(&mut Stage)) {
    play_each(heroes, &[()], |stage, ()| story(stage));
}

/// Plays a story once for each of `variants`, and names all that fail.
pub fn play_each<V: Copy + std::fmt::Debug>(heroes: &[Hero], variants: &[V], story: impl Fn(&mut Stage, V)) {
    let mut failed = Vec::new();
    for &kind in heroes {
        for (number, (angle, pixel, origin)) in FRAMES.into_iter().enumerate() {
            for &variant in variants {
                let mut stage = Stage::new(kind, angle, pixel, origin.into());
                if let Err(panic) = catch_unwind(AssertUnwindSafe(|| story(&mut stage, variant))) {
                    let why = panic.downcast_ref::<String>().map_or("", String::as_str);
                    failed.push(format!("* {kind:?}, frame {number}, {variant:?}: {why}"));
                }
            }
        }
    }
    assert!(failed.is_empty(), "{} failed:\n{}", failed.len(), failed.join("\n"));
}

#[track_caller]
pub fn assert_near(found: DVec2, wanted: Point) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-5), "{found:.6} is not {wanted:?}");
}

#[track_caller]
pub fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() <= 1e-5, "{found:.6} is not {wanted}");
}

pub struct Stage {
    pub world: World,
    pub hero: BodyId,
    pub kind: Hero,
    pub settings: Walk,
    angle: f64,
    pixel: f64,
    origin: DVec2,
}

impl Stage {
    fn new(kind: Hero, angle: f64, pixel: f64, origin: DVec2) -> Self {
        let hero = BodyId::from_bits(0);
        let mut stage = Self { world: World::new(), hero, kind, settings: Walk::new(), angle, pixel, origin };
        stage.world.set_up(stage.vector([0.0, -1.0])).unwrap();
        stage.hero = stage.twin([0.0, 0.0]);
        stage
    }

    /// In pixels, upright and at the origin, with a box for a hero.
    pub fn plain() -> Self {
        Self::new(Hero::Box, 0.0, 1.0, DVec2::ZERO)
    }

    pub fn height(&self) -> f64 {
        if self.kind == Hero::Circle { 12.0 } else { 24.0 }
    }

    pub fn vector(&self, vector: Point) -> DVec2 {
        DVec2::from_angle(self.angle).rotate(vector.into()) * self.pixel
    }

    pub fn in_pixels(&self, vector: DVec2) -> DVec2 {
        DVec2::from_angle(-self.angle).rotate(vector) / self.pixel
    }

    pub fn direction(&self, normal: DVec2) -> DVec2 {
        self.in_pixels(normal) * self.pixel
    }

    fn scaled<'a>(&self, points: &'a [Point]) -> impl Iterator<Item = DVec2> + use<'a> {
        let pixel = self.pixel;
        points.iter().map(move |&point| DVec2::from(point) * pixel)
    }

    fn rect_shape(&self, rect: [f64; 4]) -> Shape {
        let [x, y, width, height] = rect.map(|length| length * self.pixel);
        Shape::rect(x, y, width, height).unwrap()
    }

    fn add(&mut self, body: Body, at: Point) -> BodyId {
        self.world.add(body.at(self.origin + self.vector(at)).angle(self.angle)).unwrap()
    }

    /// Another actor with the hero's shape.
    pub fn twin(&mut self, at: Point) -> BodyId {
        let pixel = self.pixel;
        let ball = |y| Shape::circle([0.0, y * pixel], 6.0 * pixel).unwrap();
        let bevelled = [[-4.0, 0.0], [4.0, 0.0], [6.0, -3.0], [6.0, -24.0], [-6.0, -24.0], [-6.0, -3.0]];
        let shape = match self.kind {
            Hero::Box => self.rect_shape([-6.0, -24.0, 12.0, 24.0]),
            Hero::Capsule => Shape::capsule([0.0, -6.0 * pixel], [0.0, -18.0 * pixel], 6.0 * pixel).unwrap(),
            Hero::Circle => ball(-6.0),
            Hero::Polygon => Shape::polygon(self.scaled(&bevelled)).unwrap(),
            Hero::Compound => Shape::compound([self.rect_shape([-6.0, -16.0, 12.0, 16.0]), ball(-18.0)]).unwrap(),
        };
        self.actor(shape, at)
    }

    pub fn actor(&mut self, shape: Shape, at: Point) -> BodyId {
        self.add(Body::new(shape).actor(), at)
    }

    /// A square actor, as wide as the hero.
    pub fn crate_at(&mut self, at: Point) -> BodyId {
        self.actor(self.rect_shape([-6.0, -12.0, 12.0, 12.0]), at)
    }

    pub fn ball_at(&mut self, at: Point, radius: f64) -> BodyId {
        self.actor(Shape::circle([0.0, 0.0], radius * self.pixel).unwrap(), at)
    }

    pub fn rect(&mut self, rect: [f64; 4]) -> BodyId {
        self.add(Body::new(self.rect_shape(rect)), [0.0, 0.0])
    }

    pub fn floor(&mut self) -> BodyId {
        self.rect([-1000.0, 0.0, 2000.0, 16.0])
    }

    pub fn polygon(&mut self, corners: &[Point]) -> BodyId {
        self.add(Body::new(Shape::polygon(self.scaled(corners)).unwrap()), [0.0, 0.0])
    }

    pub fn polyline(&mut self, corners: &[Point]) -> BodyId {
        self.add(Body::new(Shape::polyline(self.scaled(corners)).unwrap()), [0.0, 0.0])
    }

    pub fn disc(&mut self, at: Point, radius: f64) -> BodyId {
        self.add(Body::new(Shape::circle([0.0, 0.0], radius * self.pixel).unwrap()), at)
    }

    /// Ground with this outline, as one body for each stretch.
    pub fn columns(&mut self, outline: &[Point]) {
        for ends in outline.windows(2) {
            self.polygon(&[ends[0], ends[1], [ends[1][0], 500.0], [ends[0][0], 500.0]]);
        }
    }

    /// Cells of 16 pixels. Besides the usual ones, `_` is a slab 4 high, and `r` a one-way `/`.
    pub fn tiles(&mut self, at: Point, rows: &[&str]) -> BodyId {
        let mut map = TileMap::new([16.0 * self.pixel; 2]).unwrap();
        let slab = map.add_tile(Tile::shaped(self.rect_shape([0.0, 12.0, 16.0, 4.0]))).unwrap();
        let slant = Shape::polyline(self.scaled(&[[0.0, 16.0], [16.0, 0.0]])).unwrap();
        let ramp = map.add_tile(Tile::shaped(slant).one_way([0.0, -1.0])).unwrap();
        let ladder = map.add_tile(Tile::full().sensor().one_way([0.0, -1.0])).unwrap();
        for (row, y) in rows.iter().zip(0..) {
            for (letter, x) in row.chars().zip(0..) {
                let tile = match letter {
                    '_' => slab,
                    'r' => ramp,
                    'H' => ladder,
                    _ => TileId::from_char(letter).unwrap(),
                };
                map.set([x, y], tile).unwrap();
            }
        }
        self.add(Body::new(map), at)
    }

    pub fn make_one_way(&mut self, id: BodyId, normal: Point) -> BodyId {
        self.world.set_one_way(id, Some(self.vector(normal))).unwrap();
        id
    }

    /// A rectangle that can be jumped through from below.
    pub fn plank(&mut self, rect: [f64; 4]) -> BodyId {
        let id = self.rect(rect);
        self.make_one_way(id, [0.0, -1.0])
    }

    pub fn allow(&mut self, step: f64, snap: f64, nudge: f64) {
        self.settings = self.settings.step(step * self.pixel).snap(snap * self.pixel).nudge(nudge * self.pixel);
    }

    pub fn place(&mut self, at: Point) {
        self.world.place(self.hero, self.origin + self.vector(at)).unwrap();
    }

    /// Sets the hero down on what is under a point.
    #[track_caller]
    pub fn stand(&mut self, above: Point) -> DVec2 {
        self.place(above);
        assert!(self.walk([0.0, 1000.0]).grounded, "nothing to stand on under {above:?}");
        self.at()
    }

    pub fn position(&self, id: BodyId) -> DVec2 {
        self.in_pixels(self.world.body(id).unwrap().position() - self.origin)
    }

    pub fn at(&self) -> DVec2 {
        self.position(self.hero)
    }

    pub fn is_grounded(&self, id: BodyId) -> bool {
        !self.world.ground(id, self.settings).unwrap().is_empty()
    }

    /// Walks, and checks what holds after every walk.
    #[track_caller]
    pub fn walk(&mut self, by: Point) -> Walked {
        self.walk_as(by, Move::new())
    }

    #[track_caller]
    pub fn walk_as(&mut self, by: Point, how: Move<'_>) -> Walked {
        let (from, wish) = (self.at(), self.vector(by));
        let previewed = self.world.preview_walk_as(self.hero, wish, self.settings, how).unwrap();
        let walked = self.world.walk_as(self.hero, wish, self.settings, how).unwrap();
        assert_eq!(previewed, walked);
        assert!(!walked.stuck, "stuck at {:.6}", self.at());
        self.assert_clear(self.hero, &[]);
        walked.as_move().moved().iter().for_each(|&(id, _)| self.assert_clear(id, &[]));
        // `ground` cannot know that the hero is on its way up through a one-way surface.
        let is_passed = |ground: &Contact| {
            let body = self.world.body(ground.body).unwrap();
            let one_way = body.one_way().or_else(|| body.tile(ground.cell?)?.one_way_normal());
            one_way.is_some() && by[1] < 0.0 && self.at().y < from.y
        };
        let ground = self.world.ground(self.hero, self.settings).unwrap();
        let agrees = if walked.grounded { !ground.is_empty() } else { ground.iter().all(is_passed) };
        assert!(agrees, "`ground` disagrees at {:.6}", self.at());
        walked
    }

    /// Walks with gravity, and returns the last walk.
    #[track_caller]
    pub fn run(&mut self, distance: f64, speed: f64) -> Walked {
        let by = [speed.copysign(distance), 0.5];
        for _ in 1..(distance.abs() / speed).round() as usize {
            self.walk(by);
        }
        self.walk(by)
    }

    /// Runs, at full pace and on the ground all the way.
    #[track_caller]
    pub fn stroll(&mut self, distance: f64, speed: f64) {
        for _ in 0..(distance.abs() / speed).round() as usize {
            let (from, pace) = (self.at(), speed.copysign(distance));
            let walked = self.walk([pace, 0.5]);
            assert!(walked.grounded, "left the ground between {from:.6} and {:.6}", self.at());
            assert!((self.at().x - from.x - pace).abs() < 1e-5, "lost pace between {from:.6} and {:.6}", self.at());
            assert_eq!(walked.wall.or(walked.ceiling), None, "between {from:.6} and {:.6}", self.at());
        }
    }

    /// Pushes, and checks that no actor is left inside anything, unless the solid has crushed it.
    #[track_caller]
    pub fn push_turning(&mut self, solid: BodyId, by: Point, turn: f64) -> Pushed {
        let pushed = self.world.push_turning(solid, self.vector(by), turn).unwrap();
        for actor in self.world.bodies().filter(|body| body.is_actor()) {
            self.assert_clear(actor.id(), pushed.crushed().contains(&actor.id()).then_some(solid).as_slice());
        }
        pushed
    }

    #[track_caller]
    pub fn push(&mut self, solid: BodyId, by: Point) -> Pushed {
        self.push_turning(solid, by, 0.0)
    }

    /// Pushes in equal parts, and crushes nobody.
    #[track_caller]
    pub fn push_gently(&mut self, solid: BodyId, by: Point, turn: f64, parts: u32) {
        for _ in 0..parts {
            let pushed = self.push_turning(solid, by.map(|length| length / f64::from(parts)), turn / f64::from(parts));
            assert_eq!(pushed.crushed(), [], "crushed, with the solid at {:.6}", self.position(solid));
        }
    }

    #[track_caller]
    fn assert_clear(&self, id: BodyId, excused: &[BodyId]) {
        let actor = self.world.body(id).unwrap();
        for other in self.world.bodies().filter(|other| other.id() != id && !excused.contains(&other.id())) {
            let has_one_way_cells = matches!(other.shape().view(), snug2d::ShapeView::Tiles(map)
                if map.cells().any(|(_, tile)| map.tile(tile).unwrap().one_way_normal().is_some()));
            let blocks = other.one_way().is_none() && !has_one_way_cells && !other.is_sensor();
            if blocks && actor.mask() & other.layer() != 0 {
                let depth = pair::contact(actor.placed(), other.placed()).map_or(0.0, |overlap| overlap.depth);
                let (number, at) = (other.id().index(), self.position(id));
                // In a crease, two grazes add up.
                assert!(depth <= 2.0 * actor.give(), "{at:.6} is {:.6} deep in body {number}", depth / self.pixel);
            }
        }
    }
}
