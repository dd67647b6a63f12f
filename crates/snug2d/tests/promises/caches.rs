//! What a world remembers never shows: a world with a long past answers as one that was built a moment ago.

use std::collections::BTreeMap;

use fastrand::Rng;
use snug2d::{
    Body, BodyId, Cell, DVec2, Filter, Hit, Moved, Response, Shape, ShapeView, Snapshot, Tile, TileId, TileMap, Walk,
    World,
};

use crate::figures::*;
use crate::ground::foot;
use crate::support::*;

/// Half the size of the room, in cells.
const ROOM: [i32; 2] = [8, 5];

/// A closed room with clutter, round the cell `middle`.
fn room(rng: &mut Rng, middle: Cell) -> TileMap {
    let mut map = TileMap::new([16, 16]).unwrap();
    let shallow = Shape::polygon([[0, 16], [16, 8], [16, 16]]).unwrap();
    let plank = Tile::shaped(Shape::segment([0, 16], [16, 0]).unwrap()).one_way([0, -1]);
    for tile in [Tile::shaped(shallow), Tile::shaped(rect(0.0, 8.0, 16.0, 8.0)), plank, Tile::full().sensor()] {
        map.add_tile(tile).unwrap();
    }
    for (x, y) in (-ROOM[0]..=ROOM[0]).flat_map(|x| (-ROOM[1]..=ROOM[1]).map(move |y| (x, y))) {
        let is_wall = x.abs() == ROOM[0] || y.abs() == ROOM[1] || (y == 0 && x.abs() < 3);
        let tile = if is_wall { TileId::SOLID } else { any_tile(rng, &map) };
        if is_wall || rng.u8(..6) == 0 {
            map.set([middle[0] + x, middle[1] + y], tile).unwrap();
        }
    }
    map
}

/// A cell at which four chunks meet.
fn any_middle(rng: &mut Rng) -> Cell {
    [(); 2].map(|()| 64 * rng.i32(-1..=1))
}

fn any_tile(rng: &mut Rng, map: &TileMap) -> TileId {
    if rng.u8(..3) == 0 { TileId::SOLID } else { TileId(rng.u16(1..=map.tiles().count() as u16)) }
}

fn any_mover(rng: &mut Rng) -> Shape {
    match rng.u8(..3) {
        0 => rect(-5.0, -12.0, 10.0, 12.0),
        1 => foot(rng, 0.0),
        _ => Figure::any(rng, MOVERS, 8.0, 0.0).shape,
    }
}

fn corner([column, row]: Cell) -> DVec2 {
    v(column.into(), row.into()) * 16.0
}

fn anywhere(rng: &mut Rng, middle: Cell) -> DVec2 {
    let at = corner(middle) + rng.vector(1.0) * (corner(ROOM) - 24.0);
    if rng.bool() { at.round() } else { at }
}

/// Mostly short, so that an actor stays among the same surfaces for many calls.
fn any_settings(rng: &mut Rng) -> Walk {
    let settings =
        rng.pick(&[Walk::new(), Walk::new().step(5.0).snap(5.0), Walk::new().step(5.0).snap(5.0).nudge(3.0)]);
    match rng.u8(..10) {
        0 => settings.max_slope(rng.pick(&[0.0, 0.4, 1.3])),
        1 => settings.even_speed(true),
        2 => settings.top_down(true),
        3 => settings.drop_through(true),
        _ => settings,
    }
}

fn any_stride(rng: &mut Rng) -> DVec2 {
    match rng.u8(..10) {
        0 => DVec2::ZERO,
        1 => rng.heading() * rng.magnitude(5.0, 300.0),
        _ => v(rng.between(-4.0, 4.0), rng.between(-1.0, 7.0)),
    }
}

/// The cells that `keep` accepts, in a map that shares nothing with the old one.
fn copy(map: &TileMap, keep: impl Fn(Cell) -> bool) -> TileMap {
    let mut fresh = TileMap::new(map.cell_size()).unwrap();
    for (_, tile) in map.tiles().skip(fresh.tiles().count()) {
        fresh.add_tile(tile.clone()).unwrap();
    }
    map.cells().filter(|(cell, _)| keep(*cell)).for_each(|(cell, tile)| fresh.set(cell, tile).unwrap());
    fresh
}

/// What it takes to build a world again, beyond what the world will tell.
#[derive(Clone)]
struct Recipe {
    /// Each handle as it was added, and again as it was removed. The same order gives the same handles.
    handles: Vec<BodyId>,
    gives: BTreeMap<BodyId, f64>,
    up: DVec2,
}

struct Game {
    world: World,
    recipe: Recipe,
    saves: Vec<(Snapshot, Recipe)>,
    middle: Cell,
    map: BodyId,
    lift: BodyId,
    /// Every edit so far, for the message of a failure.
    story: Vec<String>,
}

impl Game {
    fn new(rng: &mut Rng) -> Self {
        let (mut world, middle) = (World::new(), any_middle(rng));
        let map = world.add(Body::new(room(rng, middle))).unwrap();
        let lift = world.add(Body::new(rect(-24.0, 0.0, 48.0, 6.0)).at(anywhere(rng, middle))).unwrap();
        let recipe = Recipe { handles: vec![map, lift], gives: BTreeMap::new(), up: DVec2::NEG_Y };
        let mut game = Self { world, recipe, saves: Vec::new(), middle, map, lift, story: Vec::new() };
        let on_lift = game.world.body(lift).unwrap().position();
        game.add(Body::new(rect(-5.0, -12.0, 10.0, 12.0)).at(on_lift).actor());
        for _ in 0..4 {
            game.add(Body::new(any_mover(rng)).at(anywhere(rng, middle)).actor());
            game.add(Body::new(ball(4.0)).at(anywhere(rng, middle)).sensor());
            game.add(Figure::any(rng, MOVERS, 14.0, 0.0).body().at(anywhere(rng, middle)));
        }
        game
    }

    fn add(&mut self, body: Body) -> BodyId {
        let id = self.world.add(body).unwrap();
        self.recipe.handles.push(id);
        id
    }

    fn actors(&self) -> Vec<BodyId> {
        self.world.bodies().filter(|body| body.is_actor()).map(|body| body.id()).collect()
    }

    /// The same bodies under the same handles, in a world that has never been asked anything.
    fn afresh(&self) -> World {
        let mut fresh = World::new();
        fresh.set_up(self.recipe.up).unwrap();
        for &id in &self.recipe.handles {
            if fresh.contains(id) {
                fresh.remove(id).unwrap();
                continue;
            }
            let body = self.world.body(id).map_or(Body::new(ball(1.0)), |old| {
                let mut body = match old.shape().view() {
                    ShapeView::Tiles(map) => Body::new(copy(map, |_| true)),
                    _ => Body::new(old.shape()),
                };
                body = body.at(old.position()).angle(old.angle()).layer(old.layer()).mask(old.mask());
                body = if old.is_actor() { body.actor() } else { body };
                body = if old.is_sensor() { body.sensor() } else { body };
                body = old.one_way().into_iter().fold(body, Body::one_way);
                self.recipe.gives.get(&id).copied().into_iter().fold(body, Body::give)
            });
            assert_eq!(fresh.add(body), Ok(id));
        }
        fresh
    }

    fn save(&mut self) {
        self.story.push(format!("snapshot {}", self.saves.len()));
        self.saves.push((self.world.snapshot(), self.recipe.clone()));
    }

    fn restore(&mut self, index: usize) {
        self.story.push(format!("restore {index}"));
        self.world.restore(&self.saves[index].0);
        self.recipe = self.saves[index].1.clone();
    }

    /// Makes one edit, as a rule next to an actor, where it matters.
    fn edit(&mut self, rng: &mut Rng) {
        let (actors, map) = (self.actors(), self.map);
        let actor = rng.pick(&actors);
        let near = self.world.body(actor).unwrap().position() + rng.vector(20.0);
        let nearest = self.world.bodies().filter(|body| ![map, actor].contains(&body.id()));
        let nearest = nearest.min_by(|a, b| a.position().distance(near).total_cmp(&b.position().distance(near)));
        let other = nearest.unwrap().id();
        let (small, any) = (rng.pick(&[actor, other]), rng.pick(&[actor, other, other, map]));
        let ShapeView::Tiles(tiles) = self.world.body(map).unwrap().shape().view() else { unreachable!() };
        let (tile, cell) = (any_tile(rng, tiles), (near / 16.0).floor().to_array().map(|index| index as i32));
        macro_rules! call {
            ($name:ident($($argument:expr),*)) => {{
                let arguments = ($($argument,)*);
                self.story.push(format!("{}{arguments:?}", stringify!($name)));
                self.world.$name($($argument),*).unwrap()
            }};
        }
        let (is_on, bits, angle) = (rng.u8(..3) == 0, rng.pick(&[1, 1, 2, 3]), rng.angle());
        match rng.u8(..22) {
            0..3 => call!(set_tile(map, cell, tile)),
            3..6 => call!(set_tile(map, cell, TileId::EMPTY)),
            6 => {
                // It may overhang, and so reach into another chunk.
                let shaped = Tile::shaped(Figure::any(rng, MOVERS, 14.0, 0.0).shape);
                let added = call!(add_tile(map, shaped.clone()));
                call!(set_tile(map, cell, added));
            }
            7 | 8 => {
                let body = Body::new(any_mover(rng)).at(near).angle(angle);
                let body = if is_on && actors.len() < 7 { body.actor() } else { body };
                self.story.push(format!("add({body:?})"));
                self.add(body);
            }
            9 | 10 if small != self.lift && (actors.len() > 3 || !actors.contains(&small)) => {
                call!(remove(small));
                self.recipe.handles.push(small);
            }
            11 => call!(place(other, near)),
            12 => {
                let (shift, inside) = (rng.vector(3.0), anywhere(rng, self.middle));
                if is_on { call!(place(map, shift)) } else { call!(place(actor, inside)) }
            }
            13 => call!(set_angle(any, if any == map { angle / 500.0 } else { angle })),
            14 if is_on => {
                let rebuilt = room(rng, self.middle);
                self.story.push("set_shape(map, another room)".into());
                self.world.set_shape(map, rebuilt).unwrap();
            }
            14 | 15 => {
                let shape = any_mover(rng);
                if self.recipe.gives.remove(&small).is_some() {
                    call!(set_give(small, None::<f64>));
                }
                call!(set_shape(small, &shape));
            }
            16 => call!(set_layer(any, bits)),
            17 => call!(set_mask(actor, bits)),
            18 => call!(set_sensor(small, is_on)),
            19 => {
                let normal = rng.pick(&[None, Some(DVec2::NEG_Y), Some(DVec2::X)]);
                call!(set_one_way(other, normal));
            }
            20 if !self.recipe.gives.contains_key(&actor) => {
                let give = self.world.body(actor).unwrap().give() * rng.pick(&[0.0, 10.0, 100.0]);
                self.recipe.gives.insert(actor, give);
                call!(set_give(actor, Some(give)));
            }
            _ => {
                let up = if is_on { rng.heading() } else { DVec2::NEG_Y };
                self.recipe.up = up;
                call!(set_up(up));
            }
        }
    }

    fn push_lift(&mut self, rng: &mut Rng) {
        let by = rng.vector(2.0);
        self.story.push(format!("push({:?}, {by})", self.lift));
        self.world.push(self.lift, by).unwrap();
    }

    /// Every actor asks and moves once, here and in a world built afresh.
    fn frame(&mut self, rng: &mut Rng) {
        let mut cold = self.afresh();
        for id in self.actors() {
            let (by, body) = (any_stride(rng), self.world.body(id).unwrap());
            let (from, angle, shape) = (body.position(), body.angle(), body.shape().clone());
            let settings = any_settings(rng);
            let (kind, ignored) = (rng.u8(..5), [id]);
            let filter = Filter::new().ignore(&ignored);
            let respond =
                |other: BodyId| [Response::Slide, Response::Bounce, Response::Ignore][other.index() as usize % 3];
            // `Debug` prints every bit of a number, and the sign of a zero.
            let preview = |world: &World| match kind {
                0 | 1 => format!("{:?}", world.preview_move(id, by)),
                2 | 3 => format!("{:?}", world.preview_walk(id, by, settings)),
                _ => format!("{:?}", world.preview_move_with(id, by, |other, _| respond(other.id()))),
            };
            let go = |world: &mut World| match kind {
                0 | 1 => format!("{:?}", world.move_by(id, by)),
                2 | 3 => format!("{:?}", world.walk(id, by, settings)),
                _ => format!("{:?}", world.move_with(id, by, |other, _| respond(other.id()))),
            };
            let ask = |world: &World| {
                let cast = world.cast(world.body(id).unwrap(), by * 5.0, filter);
                let ray = world.ray(from, by * 30.0, filter);
                format!("{:?}", (world.ground(id, settings), world.cast_body(id, by), cast, ray))
            };
            let (before, previewed) = (rng.bool().then(|| (ask(&self.world), ask(&cold))), preview(&self.world));
            let (warm_move, cold_move) = (go(&mut self.world), go(&mut cold));
            let checks = [
                ("queries before the move, warm and cold", before.unwrap_or_default()),
                ("the preview and the move", (previewed, warm_move.clone())),
                ("the move, warm and cold", (warm_move, cold_move)),
                ("queries after the move, warm and cold", (ask(&self.world), ask(&cold))),
            ];
            for (what, (first, second)) in checks {
                assert!(
                    first == second,
                    "{what}, differ\n{first}\n{second}\n{id:?}, {:?} turned {angle}, from {from} by {by}, {}, \
                     {settings:?}\nafter:\n{}",
                    shape.view(),
                    ["move_by", "walk", "move_with"][usize::from(kind / 2)],
                    self.story.join("\n"),
                );
            }
        }
        // A world that is built afresh cannot know what an actor is dropping through. One that is put elsewhere forgets.
        for id in self.actors() {
            let at = self.world.body(id).unwrap().position();
            self.world.place(id, at + 100.0).and_then(|()| self.world.place(id, at)).unwrap();
        }
        self.story.push("every actor moves".into());
    }
}

#[test]
fn a_warm_world_answers_with_the_bits_of_a_cold_one() {
    cases(40, |rng| {
        let mut game = Game::new(rng);
        game.save();
        for _ in 0..80 {
            match rng.u8(..16) {
                0 => game.save(),
                1 => game.restore(rng.usize(..game.saves.len())),
                2..8 => game.push_lift(rng),
                _ => {}
            }
            (0..rng.pick(&[0, 0, 1, 1, 4])).for_each(|_| game.edit(rng));
            game.frame(rng);
        }
    });
}

/// Actors that are alike share what they have found, in a store that a level of this size overflows many times.
#[test]
fn what_other_actors_have_found_never_shows() {
    cases(6, |rng| {
        let (mut world, shapes) = (World::new(), [(); 2].map(|()| any_mover(rng)));
        let mut actors = Vec::new();
        for middle in [[0, 0], [64, 0], [-64, 64], [4000, 0]] {
            world.add(Body::new(room(rng, middle))).unwrap();
            for layer in [1, 1, 2, 2] {
                world.add(Figure::any(rng, MOVERS, 14.0, 0.0).body().at(anywhere(rng, middle)).layer(layer)).unwrap();
            }
            for _ in 0..20 {
                let body = Body::new(&shapes[rng.usize(..2)]).at(anywhere(rng, middle)).actor().layer(4);
                let body = body.mask(rng.pick(&[1, 1, 3])).angle(rng.pick(&[0.0, 0.0, 0.5]));
                let id = world.add(body).unwrap();
                let give = world.body(id).unwrap().give() * 10.0;
                world.set_give(id, rng.pick(&[None, None, Some(give)])).unwrap();
                actors.push(id);
            }
        }
        for _ in 0..60 {
            let moves = Vec::from_iter(actors.iter().map(|&id| (id, any_stride(rng))));
            if rng.u8(..4) == 0 {
                let previews = Vec::from_iter(moves.iter().map(|&(id, by)| world.preview_move(id, by).unwrap()));
                assert_eq!(world.move_batch(&moves).unwrap(), previews);
                continue;
            }
            for (id, by) in moves {
                let settings = any_settings(rng);
                let preview = world.preview_walk(id, by, settings);
                assert_eq!(world.walk(id, by, settings), preview, "{:?} by {by}", world.body(id).unwrap());
            }
        }
    });
}

/// A yard of loose blocks: floors with joints and slits, low steps, and walls that are sheer or lean either way.
fn yard(rng: &mut Rng, turn: DVec2) -> World {
    let mut world = World::new();
    let mut add = |body: Body, at: DVec2, lean: f64| {
        world.add(body.at(turn.rotate(at)).angle(turn.to_angle() + lean)).unwrap();
    };
    let mut left = -160.0;
    while left < 160.0 {
        let (width, top) = (rng.pick(&[4.0, 16.0, 16.0, 50.0]), rng.pick(&[0.0, 0.0, 0.0, 0.0, 0.004, -3.0]));
        let block = Body::new(rect(0.0, 0.0, width, 30.0));
        let block = if rng.u8(..8) == 0 { block.one_way(turn.rotate(DVec2::NEG_Y)) } else { block };
        add(block, v(left, top), rng.pick(&[0.0, 0.0, 0.0, 0.0, 0.0, -0.1]));
        left += width + rng.pick(&[0.0, 0.0, 0.0, -2.0, 2.0]);
    }
    for x in [-130.0, rng.between(-90.0, 90.0), 130.0] {
        let height = if x.abs() < 100.0 { rng.pick(&[4.0, 5.0, 9.0, 30.0]) } else { 90.0 };
        add(Body::new(rect(-10.0, -height, 20.0, 120.0)), v(x, 0.0), rng.pick(&[0.0, 0.0, 0.0, 0.2, -0.2]));
        add(Body::new(rect(-30.0, -4.0, 60.0, 4.0)), v(x / 2.0, -rng.between(10.0, 50.0)), rng.pick(&[0.0, 0.0, 0.3]));
        add(Body::new(ball(6.0)).sensor(), v(rng.between(-40.0, 40.0), -8.0), 0.0);
        add(Body::new(ball(9.0)).sensor(), v(rng.between(-40.0, 40.0), -8.0), 0.0);
    }
    world.set_up(turn.rotate(DVec2::NEG_Y)).unwrap();
    world
}

/// With nobody else near, most calls are answered from the cache at a glance. A preview has no cache.
#[test]
fn a_lone_runner_goes_as_it_was_previewed() {
    cases(150, |rng| {
        let turn = if rng.u8(..4) == 0 { rng.heading() } else { DVec2::X };
        let (mut world, mut settings) = (yard(rng, turn), any_settings(rng));
        let start = turn.rotate(v(rng.between(-100.0, 100.0), -70.0));
        let id = world.add(Body::new(any_mover(rng)).at(start).angle(turn.to_angle()).actor()).unwrap();
        let (mut velocity, mut twin, mostly_walks) = (v(3.0, 0.0), world.clone(), rng.u8(..3) > 0);
        for _ in 0..400 {
            let (by, from) = (turn.rotate(velocity), world.body(id).unwrap().position());
            let story = |world: &World| format!("{:?} from {from} by {by}, {settings:?}", world.body(id).unwrap());
            let (preview, is_grounded) = if (rng.u8(..5) == 0) == mostly_walks {
                let preview = world.preview_move(id, by).unwrap();
                assert_eq!(
                    format!("{:?}", world.move_by(id, by).unwrap()),
                    format!("{preview:?}"),
                    "{}",
                    story(&world)
                );
                (preview, false)
            } else {
                let preview = world.preview_walk(id, by, settings).unwrap();
                let walked = world.walk(id, by, settings).unwrap();
                assert_eq!(format!("{walked:?}"), format!("{preview:?}"), "{}", story(&world));
                velocity.x *= if walked.wall.is_some() && rng.u8(..3) == 0 { -1.0 } else { 1.0 };
                (preview.as_move().clone(), walked.grounded)
            };
            twin.arrive(id, &preview).unwrap();
            velocity.y = if is_grounded { 0.5 } else { (velocity.y + 0.5).min(6.0) };
            match rng.u8(..100) {
                0..3 => velocity.y = -rng.between(1.0, 7.0),
                3..6 => velocity.x = rng.pick(&[0.0, 1.0, 2.0, -4.0]) * rng.pick(&[1.0, -1.0, 0.77]),
                6 => settings = any_settings(rng),
                7..10 => assert_eq!(world.events(), twin.events()),
                _ if preview.at.length() > 200.0 => [&mut world, &mut twin].map(|it| it.place(id, start).unwrap())[0],
                _ => {}
            }
        }
    });
}

/// Only a body that is not known to be clear of the wire looks at it. That must not decide what its whisker does.
#[test]
fn resting_on_a_wire_does_not_keep_a_whisker_from_taking_a_side() {
    let mut world = world_of([Shape::segment([-5, 10], [12, 10]).unwrap()]);
    let whisker = Shape::segment([20, 0], [20, 8]).unwrap();
    let id = actor(&mut world, Shape::compound([rect(0.0, 0.0, 10.0, 10.0), whisker]).unwrap(), DVec2::ZERO);
    (0..2).for_each(|_| _ = world.move_by(id, [0, 0]).unwrap());
    actor(&mut world, rect(20.0 + 1e-7, -5.0, 10.0, 10.0), DVec2::ZERO);
    let preview = world.preview_move(id, [0, -3]).unwrap();
    assert!((-1e-6..0.0).contains(&preview.path()[1].x), "{preview:?}");
    assert_eq!(world.move_by(id, [0, -3]).unwrap(), preview);
}

/// Two futures of equal length look alike to anything that only counts edits.
#[test]
fn a_future_that_was_undone_leaves_no_trace() {
    cases(80, |rng| {
        let mut game = Game::new(rng);
        (0..6).for_each(|_| game.frame(rng));
        game.save();
        let edits = rng.usize(1..4);
        for _ in 0..10 {
            (0..edits).for_each(|_| game.edit(rng));
            game.frame(rng);
            game.restore(0);
        }
    });
}

#[test]
fn a_callback_that_always_slides_gives_the_bits_of_a_plain_move() {
    cases(30, |rng| {
        let mut game = Game::new(rng);
        // Also a bare map of whole cells, which invites a shortcut.
        let mut bare = world_of([tiles(&["#......#", "#..#...#", "#.....##", "########"])]);
        actor(&mut bare, rect(-5.0, -12.0, 10.0, 12.0), v(30.0, 20.0));
        for world in [&mut game.world, &mut bare] {
            let actors = Vec::from_iter(world.bodies().filter(|body| body.is_actor()).map(|body| body.id()));
            for &id in actors.iter().cycle().take(100) {
                let (by, from) = (any_stride(rng), world.body(id).unwrap().position());
                let plain = format!("{:?}", world.move_by(id, by));
                world.place(id, from).unwrap();
                let asked = format!("{:?}", world.move_with(id, by, |_, _| Response::Slide));
                assert_eq!(plain, asked, "{:?} from {from} by {by}", world.body(id).unwrap().shape().view());
            }
        }
    });
}

fn same_moves(a: &Moved, b: &Moved) -> bool {
    // Surfaces that are met at the same moment have no order.
    let is_met = |normal| b.contacts().iter().any(|contact| contact.normal.distance(normal) <= EXACT);
    (a.stuck, a.crossed(), a.contacts().len()) == (b.stuck, b.crossed(), b.contacts().len())
        && a.at.distance(b.at) <= EXACT
        && a.contacts().iter().all(|contact| is_met(contact.normal))
}

fn same_hits(a: Option<Hit>, b: Option<Hit>, by: DVec2) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| {
        a.inside == b.inside
            && (a.time - b.time).abs() * by.length() <= EXACT
            && (a.inside || a.normal.distance(b.normal) <= EXACT)
    })
}

/// Ignores a third of the cells, and another third after every `patience` calls.
fn ignore_cells(rng: &mut Rng, patience: usize) {
    let middle = any_middle(rng);
    let mut map = room(rng, middle);
    // A solid mass, whose inner faces are hidden until a neighbour is ignored.
    for (x, y) in (-5..5).flat_map(|x| (-1..3).map(move |y| (x, y))) {
        map.set([middle[0] + x, middle[1] + y], TileId::SOLID).unwrap();
    }
    let (shape, mut world) = (any_mover(rng), world_of([map.clone().into()]));
    let hero = Body::new(&shape).layer(2).actor();
    let id = world.add(hero.clone().at(anywhere(rng, middle))).unwrap();
    for _ in 0..24 / patience {
        let ignored = Vec::from_iter(map.cells().map(|(cell, _)| cell).filter(|_| rng.u8(..3) == 0));
        let counts = |cell: Option<Cell>| cell.is_none_or(|cell| !ignored.contains(&cell));
        let mut emptied = world_of([copy(&map, |cell| counts(Some(cell))).into()]);
        assert_eq!(emptied.add(hero.clone()), Ok(id));
        let only = |_, cell| counts(cell);
        let (all, some) = (Filter::new().mask(1), Filter::new().mask(1).only(&only));
        for _ in 0..patience {
            if rng.u8(..6) == 0 {
                world.place(id, anywhere(rng, middle)).unwrap();
            }
            let (from, by) = (world.body(id).unwrap().position(), any_stride(rng) * 4.0);
            let story = || format!("{:?} from {from} by {by}, round {middle:?}, without {ignored:?}", shape.view());
            let (found, expected) = (world.ray(from, by, some).unwrap(), emptied.ray(from, by, all).unwrap());
            assert!(same_hits(found, expected, by), "ray\n{found:?}\nemptied: {expected:?}\n{}", story());
            let placed = shape.at(from).unwrap();
            let (found, expected) = (world.cast(placed, by, some).unwrap(), emptied.cast(placed, by, all).unwrap());
            assert!(same_hits(found, expected, by), "cast\n{found:?}\nemptied: {expected:?}\n{}", story());
            if rng.u8(..4) == 0 {
                // A plain move meets every cell, and must not leave that behind.
                world.move_by(id, by).and_then(|_| world.place(id, from)).unwrap();
            }
            let respond = |cell| if counts(cell) { Response::Slide } else { Response::Ignore };
            let found = world.move_with(id, by, |_, cell| respond(cell)).unwrap();
            let expected = emptied.place(id, from).and_then(|()| emptied.move_by(id, by)).unwrap();
            // What holds back a body that is stuck inside a mass of cells is no promise.
            assert!(
                (found.stuck && expected.stuck) || same_moves(&found, &expected),
                "move\n{found:?}\nemptied: {expected:?}\n{}",
                story()
            );
        }
    }
}

#[test]
fn an_ignored_cell_is_as_good_as_empty() {
    cases(200, |rng| ignore_cells(rng, 24));
}

#[test]
fn the_cells_that_are_ignored_may_change_with_every_call() {
    cases(30, |rng| ignore_cells(rng, 1));
}

#[test]
fn a_callback_is_obeyed_anew_on_every_call() {
    let answers = [(Response::Slide, v(12.0, 18.0)), (Response::Stop, v(12.0, 17.0))];
    let answers = [&answers[..], &[(Response::Bounce, v(10.0, 18.0)), (Response::Ignore, v(14.0, 18.0))]].concat();
    cases(10, |rng| {
        for door in [tiles(&[".#", ".#"]), rect(16.0, 0.0, 16.0, 32.0)] {
            let mut world = world_of([door.clone()]);
            let id = actor(&mut world, rect(-4.0, -4.0, 8.0, 8.0), DVec2::ZERO);
            for _ in 0..20 {
                let (response, end) = rng.pick(&answers);
                world.place(id, [10, 16]).unwrap();
                let moved = world.move_with(id, [4, 2], |_, _| response).unwrap();
                assert!(moved.at.distance(end) <= EXACT, "{response:?} at {:?}: {moved:?}", door.view());
            }
        }
    });
}
