//! How a level is built makes no difference: one outline, built in many ways, and asked the same things.

use fastrand::Rng;
use snug2d::{BodyId, Contact, DVec2, Filter, Hit, Shape, Sight, Walk, World};

use crate::ground::Build::*;
use crate::ground::*;
use crate::oracle::{Lump, gap_to_point};
use crate::support::*;

/// The first of each list is the one that the others are held to.
const ON_GRID: &[Build] = &[Polygon, Tiles, Cells, ShuffledCells, Columns];
const OFF_GRID: &[Build] = &[Polygon, Columns, Compound, Polyline, Segments];
const ONE_WAY_ON_GRID: &[Build] = &[OneWayPolyline, OneWaySegments, OneWayTiles];
const ONE_WAY_OFF_GRID: &[Build] = &[OneWayPolyline, OneWaySegments];

/// How far a face of 2 px can turn within a give of 12/512 px.
const SAME_NORMAL: f64 = 0.012;
const SIGHT_RANGE: f64 = 150.0;

#[derive(Clone, Copy, Debug)]
enum Call {
    Walk(Walk),
    Move,
    Cast,
    Ray,
}

/// All of an answer that does not name a body or a cell.
#[derive(Debug, Default)]
struct Answer {
    at: DVec2,
    stuck: bool,
    grounded: bool,
    inside: bool,
    /// The normals of the ground, the wall and the ceiling, or of a hit.
    named: [Option<DVec2>; 3],
    contacts: Vec<DVec2>,
}

impl Answer {
    fn agrees(&self, other: &Self, give: f64) -> bool {
        let same = |a: &DVec2, b: &DVec2| a.distance(*b) <= SAME_NORMAL;
        let covers = |a: &Self, b: &Self| a.contacts.iter().all(|a| b.contacts.iter().any(|b| same(a, b)));
        let same_named = |(a, b): (&Option<DVec2>, Option<DVec2>)| a.zip(b).map_or(*a == b, |(a, b)| same(&a, &b));
        self.at.distance(other.at) <= give
            && (self.stuck, self.grounded, self.inside) == (other.stuck, other.grounded, other.inside)
            && self.named.iter().zip(other.named).all(same_named)
            && covers(self, other)
            && covers(other, self)
    }
}

struct Level {
    build: Build,
    world: World,
    hero: BodyId,
}

impl Level {
    fn enters_another(&mut self, from: DVec2, by: DVec2) -> bool {
        self.world.place(self.hero, from).unwrap();
        let hits = self.world.cast_all(self.world.body(self.hero).unwrap(), by, Filter::new().mask(1)).unwrap();
        hits.iter().any(|hit| !hits.iter().any(|other| other.inside && other.body == hit.body))
    }

    fn ask(&mut self, call: Call, from: DVec2, by: DVec2) -> Answer {
        let Self { world, hero, .. } = self;
        let normals = |contacts: &[Contact]| contacts.iter().map(|contact| contact.normal).collect();
        let of_hit = |hit: Option<Hit>| Answer {
            at: from + by * hit.map_or(1.0, |hit| hit.time),
            inside: hit.is_some_and(|hit| hit.inside),
            named: [hit.filter(|hit| !hit.inside).map(|hit| hit.normal), None, None],
            ..Answer::default()
        };
        world.place(*hero, from).unwrap();
        match call {
            Call::Walk(settings) => {
                let walked = world.walk(*hero, by, settings).unwrap();
                let named = [walked.ground, walked.wall, walked.ceiling].map(|contact| Some(contact?.normal));
                let contacts = normals(walked.contacts());
                Answer { at: walked.at, stuck: walked.stuck, grounded: walked.grounded, inside: false, named, contacts }
            }
            Call::Move => {
                let moved = world.move_by(*hero, by).unwrap();
                Answer { at: moved.at, stuck: moved.stuck, contacts: normals(moved.contacts()), ..Answer::default() }
            }
            Call::Cast => of_hit(world.cast(world.body(*hero).unwrap(), by, Filter::new().mask(1)).unwrap()),
            Call::Ray => of_hit(world.ray(from, by, Filter::new().mask(1)).unwrap()),
        }
    }
}

struct Trial {
    ground: Ground,
    frame: Frame,
    foot: Shape,
    give: f64,
    levels: Vec<Level>,
}

impl std::fmt::Display for Trial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let top = Vec::from_iter(self.ground.top.iter().map(DVec2::to_array));
        write!(f, "mover {:?}\nground {top:?}\nboth in {:?}, as is up", self.foot.view(), self.frame)
    }
}

impl Trial {
    fn new(rng: &mut Rng, relief: Relief, builds: &[Build]) -> Self {
        let on_grid = builds.contains(&Tiles) || builds.contains(&OneWayTiles);
        let (ground, frame) = (Ground::any(rng, relief, on_grid), Frame::any(rng));
        let slope = ground.slope(rng);
        let foot = foot(rng, slope);
        let levels = Vec::from_iter(builds.iter().map(|&build| {
            let mut world = ground.build(rng, build, frame);
            let hero = world.add(frame.body(&foot, DVec2::ZERO).layer(2).actor()).unwrap();
            Level { build, world, hero }
        }));
        let give = levels[0].world.body(levels[0].hero).unwrap().give();
        Self { ground, frame, foot, give, levels }
    }

    /// Makes one call in every build, and returns where it ends in the first.
    fn compare(&mut self, call: Call, from: DVec2, by: DVec2) -> DVec2 {
        let expected = self.levels[0].ask(call, from, by);
        for index in 1..self.levels.len() {
            let found = self.levels[index].ask(call, from, by);
            // A way out enters no other body, so that alone depends on where one body ends and the next begins.
            if by == DVec2::ZERO && self.levels[index].enters_another(from, expected.at - from) {
                assert!(
                    found.stuck || found.at.distance(from) >= expected.at.distance(from) - self.give,
                    "{found:?}\n{self}"
                );
                continue;
            }
            // On a knife's edge, rounding decides. Then the first build gives the other answer too, from a hair away.
            let hairs = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|way| self.frame.vector(way) * EXACT);
            let is_close_call = |hair| self.levels[0].ask(call, from + hair, by).agrees(&found, self.give);
            let agrees = found.agrees(&expected, self.give) || hairs.into_iter().any(is_close_call);
            let (first, other) = (self.levels[0].build, self.levels[index].build);
            assert!(agrees, "{call:?} from {from} by {by}\n{first:?}: {expected:?}\n{other:?}: {found:?}\n{self}");
        }
        expected.at
    }

    /// Drops the mover somewhere, often with its middle right over a joint.
    fn land(&mut self, rng: &mut Rng) -> DVec2 {
        let (left, right) = self.ground.span();
        let x = if rng.bool() { self.ground.joint(rng).x.clamp(left, right) } else { rng.between(left, right) };
        let from = self.frame.point(self.ground.above(x));
        self.compare(Call::Walk(Walk::new()), from, self.frame.vector(v(0.0, 1000.0)))
    }

    /// Runs and jumps about. Every build starts each call where the first build ended the last.
    fn roam(&mut self, rng: &mut Rng, call: impl Fn(&mut Rng) -> Call) {
        let (left, right) = self.ground.span();
        for _ in 0..4 {
            let (mut at, speed, call) = (self.land(rng), speed(rng), call(rng));
            for _ in 0..15 {
                let by = match rng.u8(..10) {
                    0 => rng.heading() * rng.magnitude(0.1, 50.0),
                    1 => v(speed, -rng.between(0.0, 30.0)),
                    2 => v(rng.pick(&[0.0, speed]), 0.0),
                    _ => v(speed, rng.pick(&[0.5, 1.0, 4.0, 20.0])),
                };
                let by = self.frame.vector(by);
                self.compare(Call::Cast, at, by);
                at = self.compare(call, at, by);
                if !(left..=right).contains(&self.frame.local(at).x) {
                    break;
                }
            }
        }
    }

    /// Looks about from the middle of a mover that has landed.
    fn look(&mut self, rng: &mut Rng) {
        let (left, right) = self.ground.span();
        let from = self.frame.point(self.ground.above(rng.between(left, right)));
        let landed = self.levels[0].ask(Call::Cast, from, self.frame.vector(v(0.0, 1000.0))).at;
        let eye = landed + self.frame.vector(HEART);
        for _ in 0..12 {
            let joint = self.ground.joint(rng);
            let from_above = self.frame.point(self.ground.above(joint.x));
            self.compare(Call::Ray, eye, rng.heading() * rng.magnitude(5.0, 500.0));
            self.compare(Call::Ray, eye, (self.frame.point(joint) - eye) * 1.5);
            self.compare(Call::Ray, from_above, self.frame.vector(v(0.0, 1000.0)));
        }
        let sight = Sight::new(SIGHT_RANGE);
        let sight = if rng.bool() { sight } else { sight.cone(rng.between(-3.0, 3.0), rng.between(0.5, 5.0)) };
        let see = |level: &Level| level.world.visibility(eye, sight, Filter::new().mask(1)).unwrap().to_vec();
        let (first, expected) = (self.levels[0].build, see(&self.levels[0]));
        for level in &self.levels[1..] {
            let (other, found) = (level.build, see(level));
            let stray = self.stray(eye, &found, &expected).or(self.stray(eye, &expected, &found));
            assert_eq!(stray, None, "{sight:?} from {eye}\n{first:?}: {expected:?}\n{other:?}: {found:?}\n{self}");
        }
    }

    /// A corner of one field of view that is off the rim of another.
    fn stray(&self, eye: DVec2, corners: &[DVec2], rim: &[DVec2]) -> Option<DVec2> {
        let sides = Vec::from_iter(rim.iter().zip(rim.iter().cycle().skip(1)).map(|(&a, &b)| Lump::new([a, b], 0.0)));
        corners.iter().copied().filter(|corner| !rim.iter().any(|twin| twin.distance(*corner) <= EXACT)).find(
            |&corner| {
                // The end of the range comes as chords, each within 0.1% of it.
                let slack = if corner.distance(eye) > 0.998 * SIGHT_RANGE { 0.002 * SIGHT_RANGE } else { self.give };
                gap_to_point(corner, &sides) > slack
            },
        )
    }

    /// Crosses the hills in each build, held to what a walk promises instead of to another build.
    fn stroll(&mut self, rng: &mut Rng) {
        let ((left, right), speed) = (self.ground.span(), speed(rng));
        let settings = Walk::new().snap(1.2 * speed.abs() + 1.0).step(rng.pick(&[0.0, 5.0]));
        let (by, fall) = (self.frame.vector(v(speed, rng.pick(&[0.5, 3.0]))), self.frame.vector(v(0.0, 1000.0)));
        let start = if rng.bool() { rng.between(left, right).round() } else { rng.between(left, right) };
        for index in 0..self.levels.len() {
            let from = self.frame.point(self.ground.above(start));
            let mut at = self.levels[index].ask(Call::Walk(settings), from, fall).at;
            for _ in 0..50 {
                let found = self.levels[index].ask(Call::Walk(settings), at, by);
                let (x, build) = (self.frame.local(found.at).x, self.levels[index].build);
                let sky = self.frame.point(self.ground.above(x));
                let surface = self.levels[0].ask(Call::Cast, sky, fall).at;
                let faults = [
                    ((x - self.frame.local(at).x - speed).abs() > self.give, "lost pace"),
                    (!found.grounded || found.stuck, "lost its footing"),
                    (found.named[1].or(found.named[2]).is_some(), "met a wall or a ceiling"),
                    // Measured upright, the give is longer on a slope.
                    (found.at.distance(surface) > 1.5 * self.give, "left the surface"),
                ];
                for (is_so, fault) in faults {
                    assert!(!is_so, "{build:?}: {fault} in {settings:?} from {at} by {by}\n{found:?}\n{self}");
                }
                at = found.at;
                if !(left..=right).contains(&x) {
                    break;
                }
            }
        }
    }
}

/// Whole speeds land right on the joints of a grid.
fn speed(rng: &mut Rng) -> f64 {
    let speed = if rng.bool() { rng.pick(&[1.0, 2.0, 4.0, 8.0, 16.0]) } else { rng.magnitude(0.3, 30.0) };
    speed * rng.pick(&[-1.0, 1.0])
}

fn any_walk(rng: &mut Rng) -> Call {
    let [step, snap, nudge] = [(); 3].map(|()| rng.pick(&[0.0, 0.0, 4.0, 9.0]));
    Call::Walk(if rng.bool() { Walk::new() } else { Walk::new().step(step).snap(snap).nudge(nudge / 2.0) })
}

fn solid(rng: &mut Rng, builds: &[Build]) -> Trial {
    let relief = rng.pick(&[Relief::Hills, Relief::Rough, Relief::Rough]);
    Trial::new(rng, relief, builds)
}

fn one_way(rng: &mut Rng) -> Trial {
    let builds = rng.pick(&[ONE_WAY_ON_GRID, ONE_WAY_OFF_GRID]);
    Trial::new(rng, Relief::Hills, builds)
}

#[test]
fn moves_and_casts_agree_on_a_grid() {
    cases(200, |rng| solid(rng, ON_GRID).roam(rng, |_| Call::Move));
}

#[test]
fn moves_and_casts_agree_off_the_grid() {
    cases(200, |rng| solid(rng, OFF_GRID).roam(rng, |_| Call::Move));
}

#[test]
fn moves_and_casts_agree_on_one_way_hills() {
    cases(200, |rng| one_way(rng).roam(rng, |_| Call::Move));
}

#[test]
fn walks_agree_on_a_grid() {
    cases(200, |rng| solid(rng, ON_GRID).roam(rng, any_walk));
}

#[test]
fn walks_agree_off_the_grid() {
    cases(200, |rng| solid(rng, OFF_GRID).roam(rng, any_walk));
}

#[test]
fn walks_agree_on_one_way_hills() {
    cases(200, |rng| one_way(rng).roam(rng, any_walk));
}

#[test]
fn rays_and_sight_agree() {
    cases(120, |rng| {
        solid(rng, ON_GRID).look(rng);
        solid(rng, OFF_GRID).look(rng);
        one_way(rng).look(rng);
    });
}

#[test]
fn ways_out_agree() {
    cases(120, |rng| {
        // Lines have no inside to start in.
        let builds = rng.pick(&[ON_GRID, &[Polygon, Columns, Compound]]);
        let mut trial = solid(rng, builds);
        for _ in 0..5 {
            let from = trial.frame.point(trial.ground.joint(rng) + rng.vector(12.0));
            trial.compare(Call::Cast, from, rng.vector(9.0));
            trial.compare(Call::Move, from, DVec2::ZERO);
        }
    });
}

#[test]
fn every_foot_crosses_solid_hills_at_full_pace() {
    cases(150, |rng| {
        Trial::new(rng, Relief::Hills, ON_GRID).stroll(rng);
        Trial::new(rng, Relief::Hills, OFF_GRID).stroll(rng);
    });
}

#[test]
fn every_foot_crosses_one_way_hills_at_full_pace() {
    cases(200, |rng| one_way(rng).stroll(rng));
}
