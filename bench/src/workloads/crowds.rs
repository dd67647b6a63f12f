//! Whole frames of a crowd: all pairs, and the cases that hurt an index.

use fastrand::Rng;
use snug2d::DVec2;

use crate::harness::{Answer, Clock, Lineup, Race, Row};
use crate::scene::{Crowd, in_square};
use crate::sides::Space;
use crate::sides::box2d::{Box2dSpace, DynamicTree};
use crate::sides::dimforge::{OptimisedTree, RebuiltTree};
use crate::sides::floor::GridPairs;
use crate::sides::ours::OurSpace;
use crate::sides::tree_space::{Tree, TreeSpace};

const WARM_UP: usize = 10;
/// Half the side of a query's square.
const QUERY_REACH: f64 = 24.0;
/// The margins that suit the peers' trees, in pixels: narrow for single updates, wide for many at once.
const NARROW: f64 = 4.0;
const WIDE: f64 = 20.0;
/// How far the counts may differ: the peers work in f32, and Box2D's world counts near misses too.
const ROUNDING: f64 = 0.002;
const NEAR_MISSES: f64 = 0.1;

/// What happens in a frame, in this order.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// So many members are removed, and as many added elsewhere.
    replaced: usize,
    /// Every mover is placed, at once.
    places_all: bool,
    /// So many movers take their turn to be placed, one by one, each followed by a query around it.
    placed_and_queried: usize,
    /// So many queries are made in a square of at least 1,024 px that holds the crowd.
    queries: usize,
    finds_pairs: bool,
}

const PAIRS: Frame = Frame { replaced: 0, places_all: true, placed_and_queried: 0, queries: 0, finds_pairs: true };

pub struct Script {
    crowd: Crowd,
    frames: usize,
    frame: Frame,
}

impl Script {
    /// Bodies of one size, all moving.
    pub fn even_pairs(count: usize) -> Self {
        Self { crowd: Crowd::even(count, count), frames: if count > 10_000 { 32 } else { 96 }, frame: PAIRS }
    }

    fn play(&self, clock: &mut Clock, space: &mut dyn Space, tolerance: f64) -> Answer {
        let (mut crowd, work) = (self.crowd.clone(), self.frame);
        let mut rng = Rng::with_seed(12);
        let (mut pairs, mut found) = (0, 0);
        for frame in 0..WARM_UP + self.frames {
            let newcomers = Vec::from_iter((0..work.replaced).map(|_| crowd.respawn(frame, &mut rng)));
            let positions = if work.places_all { crowd.positions(frame) } else { Vec::new() };
            let turns =
                (0..work.placed_and_queried).map(|turn| (frame * work.placed_and_queried + turn) % crowd.movers);
            let singles = Vec::from_iter(turns.map(|index| (index, crowd.position(index, frame))));
            let area = crowd.side.max(1024.0);
            let queries = Vec::from_iter((0..work.queries).map(|_| in_square(&mut rng, area)));
            clock.frame(|| {
                newcomers.iter().for_each(|&(index, member)| space.replace(index, member));
                if work.places_all {
                    space.place_all(&positions);
                }
                for &(index, at) in &singles {
                    space.place(index, at);
                    found += space.query(at, QUERY_REACH);
                }
                found += queries.iter().map(|&center| space.query(center, QUERY_REACH)).sum::<usize>();
                if work.finds_pairs {
                    pairs += space.pairs();
                }
            });
        }
        answer(pairs, found, tolerance)
    }

    pub fn play_ours(&self, clock: &mut Clock) -> Answer {
        self.play(clock, &mut OurSpace::new(&self.crowd), ROUNDING)
    }

    fn play_tree<T: Tree>(&self, clock: &mut Clock, margin: f64) -> Answer {
        self.play(clock, &mut TreeSpace::<T>::new(&self.crowd, margin), ROUNDING)
    }

    fn play_floor(&self, clock: &mut Clock) -> Answer {
        let mut grid = GridPairs::new(&self.crowd);
        let frames = (0..WARM_UP + self.frames).map(|frame| self.crowd.positions(frame));
        answer(frames.map(|positions| clock.frame(|| grid.pairs_at(&positions))).sum(), 0, ROUNDING)
    }

    /// Against the peers' bare trees.
    fn tree_race(&self, lineup: Lineup) -> Race<'_> {
        let race = race(lineup, |clock| self.play_ours(clock));
        if self.frame.places_all {
            race.peer("parry/rebuilt", |clock| self.play_tree::<RebuiltTree>(clock, 0.0))
                .peer("parry/optimised", |clock| self.play_tree::<OptimisedTree>(clock, 0.0))
                .peer("parry/margin", |clock| self.play_tree::<OptimisedTree>(clock, WIDE))
                .peer("box2d/tree", |clock| self.play_tree::<DynamicTree>(clock, WIDE))
        } else {
            race.peer("parry", |clock| self.play_tree::<OptimisedTree>(clock, NARROW))
                .peer("box2d/tree", |clock| self.play_tree::<DynamicTree>(clock, NARROW))
        }
    }

    /// Against Box2D's world too.
    fn full_race(&self, lineup: Lineup) -> Race<'_> {
        self.tree_race(lineup)
            .peer("box2d/world", |clock| self.play(clock, &mut Box2dSpace::new(&self.crowd), NEAR_MISSES))
    }
}

fn answer(pairs: usize, found: usize, tolerance: f64) -> Answer {
    Answer::default().near("pairs", pairs as f64, tolerance).near("bodies found", found as f64, ROUNDING)
}

pub fn race<'a>(lineup: Lineup, ours: impl Fn(&mut Clock) -> Answer + 'a) -> Race<'a> {
    Race::new(lineup, ours).warm_up(WARM_UP).rounds(3)
}

pub fn pairs_10k(lineup: Lineup) -> Row {
    let script = Script::even_pairs(10_000);
    script.full_race(lineup).floor(|clock| script.play_floor(clock)).rounds(5).run()
}

pub fn pairs_100k(lineup: Lineup) -> Row {
    let script = Script::even_pairs(100_000);
    script.full_race(lineup).floor(|clock| script.play_floor(clock)).run()
}

pub fn pairs_mixed(lineup: Lineup) -> Row {
    Script { crowd: Crowd::mixed(100_000, 10_000), frames: 32, frame: PAIRS }.full_race(lineup).run()
}

/// Too fast for anything that a side remembers from frame to frame.
pub fn pairs_mixed_fast(lineup: Lineup) -> Row {
    Script { crowd: Crowd::mixed(100_000, 10_000).paced(30.0), frames: 16, frame: PAIRS }.tree_race(lineup).run()
}

pub fn churn_fixed(lineup: Lineup) -> Row {
    let frame = Frame { replaced: 500, queries: 500, ..Frame::default() };
    Script { crowd: Crowd::even(10_000, 0), frames: 200, frame }.full_race(lineup).run()
}

pub fn churn_movers(lineup: Lineup) -> Row {
    let frame = Frame { replaced: 1_000, ..PAIRS };
    Script { crowd: Crowd::even(10_000, 10_000), frames: 48, frame }.full_race(lineup).run()
}

pub fn query_each_move(lineup: Lineup) -> Row {
    let frame = Frame { placed_and_queried: 10_000, ..Frame::default() };
    Script { crowd: Crowd::even(10_000, 10_000), frames: 32, frame }.full_race(lineup).run()
}

/// The queries need an index that the pairs alone may not.
pub fn pairs_and_queries(lineup: Lineup) -> Row {
    Script { frame: Frame { queries: 100, ..PAIRS }, ..Script::even_pairs(10_000) }.tree_race(lineup).run()
}

pub fn one_giant(lineup: Lineup) -> Row {
    Script { crowd: Crowd::even(10_000, 10_000).with_giant(), frames: 48, frame: PAIRS }.full_race(lineup).run()
}

pub fn one_spot(lineup: Lineup) -> Row {
    Script { crowd: Crowd::within(0.01, 1_000, 1_000), frames: 8, frame: PAIRS }.tree_race(lineup).run()
}

pub fn one_spot_queries(lineup: Lineup) -> Row {
    let frame = Frame { places_all: true, queries: 1_000, ..Frame::default() };
    Script { crowd: Crowd::within(0.01, 10_000, 10_000), frames: 32, frame }.tree_race(lineup).run()
}

pub fn hour_of_drift(lineup: Lineup) -> Row {
    let crowd = Crowd { current: DVec2::new(0.5, 0.2), ..Crowd::even(1_000, 1_000) }.paced(0.05);
    let frame = Frame { placed_and_queried: 10, ..Frame::default() };
    Script { crowd, frames: 60 * 60 * 60, frame }.tree_race(lineup).run()
}

fn million_bodies() -> Crowd {
    Crowd::even(1_000_000, 10_000)
}

/// The peers take seconds to build each tree, so only the set-ups that did best on smaller crowds enter.
pub fn million(lineup: Lineup) -> Row {
    let script = Script { crowd: million_bodies(), frames: 32, frame: Frame { queries: 1_000, ..PAIRS } };
    race(lineup, |clock| script.play_ours(clock))
        .rounds(2)
        .peer("parry/margin", |clock| script.play_tree::<OptimisedTree>(clock, WIDE))
        .peer("box2d/tree", |clock| script.play_tree::<DynamicTree>(clock, WIDE))
        .run()
}

/// From nothing to the first answer, so that an index built on first use is paid for.
pub fn million_build(lineup: Lineup) -> Row {
    fn build<S: Space>(clock: &mut Clock, crowd: &Crowd, new: impl Fn(&Crowd) -> S) -> Answer {
        let (found, _space) = clock.frame(|| {
            let mut space = new(crowd);
            (space.query(DVec2::splat(crowd.side / 2.0), 500.0), space)
        });
        answer(0, found, ROUNDING)
    }
    let crowd = million_bodies();
    Race::new(lineup, |clock| build(clock, &crowd, OurSpace::new))
        .rounds(2)
        .peer("parry", |clock| build(clock, &crowd, |crowd| TreeSpace::<OptimisedTree>::new(crowd, 0.0)))
        .peer("box2d", |clock| build(clock, &crowd, |crowd| TreeSpace::<DynamicTree>::new(crowd, 0.0)))
        .run()
}
