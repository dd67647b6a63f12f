//! Bytes kept, and allocations made once warm, as the allocator counts them.

use snug2d::DVec2;

use super::crowds::{self, Script};
use super::moves::{self, Game};
use super::rays::{self, Volley};
use crate::harness::{Lineup, Race, Row, Score, Unit, heap};
use crate::scene::{Grid, Level};
use crate::sides::box2d::{BareBox2d, Box2dWorld};
use crate::sides::dimforge::{BareParry, Cells, RapierWorld};
use crate::sides::ours::{Call, OurRays};
use crate::sides::{RayTally, Rays};

/// The bytes that a level keeps once it has answered a ray, and so has its index.
fn kept_bytes<R: Rays>(level: &Level, build: impl FnOnce(&Level) -> R) -> f64 {
    let in_c_before = Box2dWorld::allocated_bytes();
    let mut in_c = 0.0;
    let in_rust = heap::usage(|| {
        let built = build(level);
        built.cast_all(&[(DVec2::splat(100.0), DVec2::splat(level.side))], &mut RayTally::default());
        in_c = Box2dWorld::allocated_bytes() - in_c_before;
        built
    });
    in_rust.kept + in_c
}

fn bytes_for_each(lineup: Lineup, level: &Level, count: usize) -> Row {
    let each = |name: &'static str, bytes: f64| Score::new(name, bytes / count as f64);
    let mut row = Row::new(Unit::Bytes, each("snug2d", kept_bytes(level, OurRays::new)));
    if lineup == Lineup::Everyone {
        row.peers = vec![
            each("box2d/world", kept_bytes(level, Box2dWorld::new)),
            each("box2d/tree", kept_bytes(level, BareBox2d::new)),
            each("rapier", kept_bytes(level, |level| RapierWorld::new(level, Cells::Merged))),
            each("parry", kept_bytes(level, BareParry::new)),
        ];
        if level.grid.is_some() {
            row.peers.push(each("rapier/voxels", kept_bytes(level, |level| RapierWorld::new(level, Cells::Voxels))));
        }
    }
    row
}

pub fn polygon_bytes(lineup: Lineup) -> Row {
    let level = Level::field(1);
    bytes_for_each(lineup, &level, level.solids.len())
}

pub fn cell_bytes(lineup: Lineup) -> Row {
    bytes_for_each(lineup, &Level::from_grid(Grid::platforms(1024, 0.3).with_ramps()), 1024 * 1024)
}

/// All the allocations in the timed frames of these races. The first round warms the thread's pooled lists.
fn allocations<const N: usize>(races: [Race; N]) -> Row {
    let rows = races.map(|race| race.rounds(2).run());
    let total: u64 = rows.iter().filter_map(|row| row.ours.allocations).sum();
    Row { faults: rows.into_iter().flat_map(|row| row.faults).collect(), ..Row::alone(Unit::Allocations, total as f64) }
}

pub fn move_allocations(lineup: Lineup) -> Row {
    let tiles = || Level::tiles(1);
    let games = [Game::platformer(tiles()), Game::platformer(tiles().without_grid()), Game::top_down(Level::field(1))];
    allocations(games.each_ref().map(|game| moves::race(lineup, |clock| game.play_ours(clock, Call::Move))))
}

pub fn walk_allocations(lineup: Lineup) -> Row {
    let game = Game::ramps();
    allocations([moves::race(lineup, |clock| game.play_ours(clock, Call::Walk))])
}

pub fn ray_allocations(lineup: Lineup) -> Row {
    let volleys = [Level::tiles(1), Level::field(1)].map(Volley::short);
    allocations(volleys.each_ref().map(|volley| rays::race(lineup, |clock| volley.cast_ours(clock))))
}

pub fn pairs_allocations(lineup: Lineup) -> Row {
    let script = Script::even_pairs(10_000);
    allocations([crowds::race(lineup, |clock| script.play_ours(clock))])
}
