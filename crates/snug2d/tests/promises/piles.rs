//! Nobody is forced into anything: pushes, shoves, turns and new shapes among piles of every kind of actor.

use fastrand::Rng;
use snug2d::{Body, BodyId, DVec2, Move, Moved, Push, Walk, World};

use crate::figures::*;
use crate::oracle::{Lump, encloses, gap};
use crate::support::*;

const ACTS_IN_A_PEN: usize = 60;

/// A closed room with some clutter, one solid to push, and actors that have fallen into a pile.
struct Pen {
    world: World,
    outline: Vec<DVec2>,
    walls: Vec<Lump>,
    ram: (BodyId, Figure),
    actors: Vec<(BodyId, Figure)>,
    unit: f64,
}

impl Pen {
    fn new(rng: &mut Rng) -> Self {
        let (unit, mut world) = (rng.pick(&[1.0, 1.0 / 32.0]), World::new());
        let outline = match rng.bool() {
            true => star(rng, 5..9, 40.0 * unit, 80.0 * unit),
            false => corners(v(-45.0, -45.0) * unit, v(90.0, 90.0) * unit).to_vec(),
        };
        let mut walls = vec![Figure::chain(&[&outline[..], &outline[..1]].concat())];
        walls.extend((0..rng.usize(..3)).map(|_| Figure::any(rng, KINDS, 12.0 * unit, 40.0 * unit)));
        walls.iter().for_each(|wall| _ = world.add(wall.body()).unwrap());
        let ram = Figure::any(rng, KINDS, 25.0 * unit, 30.0 * unit);
        let body = if rng.u8(..6) == 0 { ram.body().one_way([0, -1]) } else { ram.body() };
        let (ram, walls) = ((world.add(body).unwrap(), ram), walls.iter().flat_map(Figure::lumps).collect());
        let mut pen = Self { world, outline, walls, ram, actors: Vec::new(), unit };
        let kinds = rng.pick(&[0..MOVERS, 2..3, 2..6, 4..5].each_ref()).clone();
        for _ in 0..rng.usize(2..30) {
            let kind = rng.usize(kinds.clone());
            let figure = Figure::of_kind(rng, kind, 9.0 * unit).posed(rng.vector(40.0 * unit), rng.angle());
            let others = pen.actors.iter().chain([&pen.ram]).flat_map(|other| other.1.lumps());
            let others: Vec<_> = others.chain(pen.walls.clone()).collect();
            if pen.holds(&figure) && gap(&figure.lumps(), &others) > 0.0 {
                pen.actors.push((pen.world.add(figure.body().actor()).unwrap(), figure));
            }
        }
        pen.settle();
        pen
    }

    fn holds(&self, figure: &Figure) -> bool {
        let middle_of = |lump: &Lump| lump.points.iter().sum::<DVec2>() / lump.points.len() as f64;
        figure.lumps().iter().all(|lump| encloses(&self.outline, middle_of(lump)))
    }

    fn settle(&mut self) {
        for id in self.actors.iter().map(|actor| actor.0).cycle().take(2 * self.actors.len()) {
            self.world.move_by(id, [0.0, 60.0 * self.unit]).unwrap();
        }
        self.look();
    }

    /// Learns where all are, and lists the actors that have moved.
    fn look(&mut self) -> Vec<(BodyId, DVec2)> {
        let mut moved = Vec::new();
        for (id, figure) in self.actors.iter_mut().chain([&mut self.ram]) {
            let body = self.world.body(*id).unwrap();
            moved.extend((body.is_actor() && body.position() != figure.at).then_some((*id, body.position())));
            (figure.at, figure.angle) = (body.position(), body.angle());
        }
        moved
    }

    fn check(&self, crushed: &[BodyId], act: &str) {
        let give = |id| self.world.body(id).unwrap().give();
        for (number, (id, figure)) in self.actors.iter().enumerate() {
            let check = |other: &[Lump], give: f64, name: &str| {
                let depth = -gap(&figure.lumps(), other);
                assert!(depth <= give + EXACT, "after {act}, {id:?} is {depth} deep in {name}, give {give}");
            };
            assert!(self.holds(figure), "after {act}, {figure:?} has left {:?}", self.outline);
            check(&self.walls, give(*id), "a wall");
            if !crushed.contains(id) && self.world.body(self.ram.0).unwrap().one_way().is_none() {
                check(&self.ram.1.lumps(), give(*id), "the ram");
            }
            for (other, theirs) in &self.actors[..number] {
                check(&theirs.lumps(), give(*id).max(give(*other)), &format!("{other:?}"));
            }
        }
    }

    fn push(&mut self, rng: &mut Rng) {
        let goal = rng.pick(&self.actors.iter().map(|actor| actor.1.at).collect::<Vec<_>>());
        let towards = (goal - self.ram.1.at).normalize_or_zero();
        let heading = [towards, towards, rng.heading(), DVec2::NEG_Y][rng.usize(..4)];
        let by = heading * rng.magnitude(0.1, 40.0) * self.unit;
        let how = Push::new().turn(rng.angle() * rng.magnitude(0.002, 0.3)).in_place(rng.u8(..8) == 0);
        let pushed = self.world.push_as(self.ram.0, by, how).unwrap();
        assert_eq!(pushed.moved(), self.look());
        self.check(pushed.crushed(), &format!("a push by {by}, {how:?}"));
        pushed.crushed().iter().for_each(|&id| self.world.remove(id).unwrap());
        self.actors.retain(|actor| !pushed.crushed().contains(&actor.0));
    }

    fn go(&mut self, rng: &mut Rng, turns: bool, shoves: bool) {
        let id = self.actors[rng.usize(..self.actors.len())].0;
        let by = [rng.heading(), v(1.0, 0.1), v(-1.0, 0.1), DVec2::ZERO][rng.usize(..3 + usize::from(turns))];
        let by = by * rng.magnitude(0.1, 100.0) * self.unit;
        let turn = if turns { rng.pick(&[-1.0, 1.0]) * rng.magnitude(0.01, 4.0) } else { 0.0 };
        let [shove, carry] = if shoves { rng.pick(&[[1, 0], [0, 1], [1, 1]]) } else { [0, 0] };
        let how = Move::new().turn(turn).shove(shove).carry(carry);
        let walk = rng.bool().then_some(Walk::new().step(2.0 * self.unit).snap(2.0 * self.unit));
        let (mut twin, angle) = (self.world.clone(), self.world.body(id).unwrap().angle());
        let [moved, previewed]: [Moved; 2] = match walk {
            Some(walk) => [self.world.walk_as(id, by, walk, how), twin.preview_walk_as(id, by, walk, how)]
                .map(|walked| walked.unwrap().as_move().clone()),
            None => [self.world.move_as(id, by, how), twin.preview_move_as(id, by, how)].map(Result::unwrap),
        };
        twin.arrive(id, &previewed).unwrap();
        assert_eq!((&previewed, twin.state_hash()), (&moved, self.world.state_hash()));
        assert_eq!(self.world.body(id).unwrap().angle(), angle + moved.turned());
        assert!((0.0..=turn * turn).contains(&(moved.turned() * turn)));
        // Each slip along a surface can double a way, but nobody is thrown.
        let way: f64 = moved.path().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        let way = way + (moved.turned().abs() * 20.0 + 0.1) * self.unit;
        for &(other, at) in moved.moved() {
            let gone = at.distance(self.actors.iter().find(|actor| actor.0 == other).unwrap().1.at);
            assert!(gone <= 4.0 * way, "{id:?} went {way} by {by}, {how:?}, and threw {other:?} {gone}");
        }
        let others: Vec<_> = self.look().into_iter().filter(|other| other.0 != id).collect();
        assert_eq!(moved.moved(), others);
        self.check(&[], &format!("{id:?} went by {by}, {how:?}, as a walk: {}", walk.is_some()));
    }

    fn reshape(&mut self, rng: &mut Rng) {
        let number = rng.usize(..self.actors.len());
        let ((id, old), within) = (&mut self.actors[number], rng.between(0.0, 8.0) * self.unit);
        // Both shapes have the body's position in them, so the new one starts on the same side of every wall.
        let new = Figure::of_kind(rng, 6, 9.0 * self.unit).posed(old.at, old.angle);
        if gap(&[Lump::new([old.at], 0.0)], &old.lumps()) >= 0.0 {
            return;
        }
        let hash = self.world.state_hash();
        match self.world.reshape(*id, &new.shape, within).unwrap() {
            Some(at) => {
                assert!(at.distance(old.at) <= within + EXACT);
                *old = new.posed(at, old.angle);
                self.check(&[], "a new shape");
            }
            None => assert_eq!(self.world.state_hash(), hash),
        }
    }
}

fn play(count: u64, act: impl Fn(&mut Pen, &mut Rng)) {
    cases(count, |rng| {
        let mut pen = Pen::new(rng);
        for _ in 0..ACTS_IN_A_PEN {
            if pen.actors.is_empty() {
                break;
            }
            if rng.u8(..10) == 0 { pen.settle() } else { act(&mut pen, rng) }
        }
    });
}

#[test]
fn a_push_forces_nobody_into_anything() {
    play(30, Pen::push);
}

#[test]
fn a_shove_crushes_nobody() {
    play(20, |pen, rng| pen.go(rng, false, true));
}

#[test]
fn a_turn_enters_nothing() {
    play(20, |pen, rng| pen.go(rng, true, false));
}

#[test]
fn a_turning_shove_crushes_nobody() {
    play(10, |pen, rng| pen.go(rng, true, true));
}

#[test]
fn a_new_shape_enters_nothing() {
    play(20, Pen::reshape);
}

#[test]
fn a_point_that_is_carried_by_a_hair_stays_in_its_room() {
    cases(200, |rng| {
        let (outline, mut world) = (star(rng, 5..9, 1.0, 2.0), World::new());
        world.add(Figure::chain(&[&outline[..], &outline[..1]].concat()).body()).unwrap();
        let raft = world.add(Body::new(ball(1e3)).sensor()).unwrap();
        let point = world.add(Body::new(ball(0.0)).actor()).unwrap();
        for _ in 0..10 {
            let corner = rng.pick(&outline);
            world.move_by(point, corner - world.body(point).unwrap().position()).unwrap();
            for _ in 0..20 {
                world.push_as(raft, rng.heading() * rng.magnitude(1e-7, 1e-4), Push::new().aboard(true)).unwrap();
                assert!(encloses(&outline, world.body(point).unwrap().position()));
            }
        }
    });
}
