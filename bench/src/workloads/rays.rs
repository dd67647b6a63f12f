//! The first hit of each ray, with its normal.

use fastrand::Rng;
use snug2d::DVec2;

use crate::harness::{Answer, Clock, Lineup, Race, Row};
use crate::scene::{Figure, Grid, Level, Referee, direction};
use crate::sides::box2d::{BareBox2d, Box2dWorld};
use crate::sides::dimforge::{BareParry, Cells, RapierWorld};
use crate::sides::floor::GridRays;
use crate::sides::ours::OurRays;
use crate::sides::{Ray, RayTally, Rays, Start};

const RAYS_A_FRAME: usize = 5_000;
const WARM_UP: usize = 1;

pub struct Volley {
    pub level: Level,
    rays: Vec<Ray>,
    rays_a_frame: usize,
    /// They stand in snug2d's world, and the rays pass through them.
    characters: Vec<Start>,
}

impl Volley {
    fn new(level: Level, frames: usize, rays_a_frame: usize, mut aim: impl FnMut(DVec2) -> DVec2) -> Self {
        let starts = Referee::new(&level).free_places((WARM_UP + frames) * rays_a_frame, DVec2::splat(0.25));
        let rays = starts.into_iter().map(|from| (from, aim(from))).collect();
        Self { level, rays, rays_a_frame, characters: Vec::new() }
    }

    /// Rays of 200 px, any way.
    pub fn short(level: Level) -> Self {
        let mut rng = Rng::with_seed(11);
        Self::new(level, 20, RAYS_A_FRAME, |_| direction(&mut rng) * 200.0)
    }

    /// As many rays of 200 px in each frame as there are characters.
    pub fn among(level: Level, count: usize) -> Self {
        let mut rng = Rng::with_seed(11);
        let characters = Referee::new(&level).starts(count).into_iter().map(|at| (Figure::BOX_HERO, at)).collect();
        Self { characters, ..Self::new(level, 200, count, |_| direction(&mut rng) * 200.0) }
    }

    /// Rays to the farthest corner of the level.
    fn diagonal(level: Level) -> Self {
        let side = level.side;
        Self::new(level, 4, RAYS_A_FRAME, |from| (1.0 - (from / side).round()) * (side - 100.0) + 50.0 - from)
    }

    pub fn cast(&self, clock: &mut Clock, side: &mut dyn Rays) -> Answer {
        let mut tally = RayTally::default();
        for (frame, rays) in self.rays.chunks(self.rays_a_frame).enumerate() {
            let lift = self.level.lift.map(|lift| lift.after(frame + 1).at);
            clock.frame(|| {
                if let Some(to) = lift {
                    side.move_lift(to);
                }
                side.cast_all(rays, &mut tally);
            });
        }
        Answer::default().near("hits", tally.hits.into(), 0.002).near("sum of times", tally.time, 0.002).near(
            "sum of normals along the ray",
            tally.facing,
            0.002,
        )
    }

    pub fn cast_ours(&self, clock: &mut Clock) -> Answer {
        self.cast(clock, &mut OurRays::new(&self.level, &self.characters))
    }

    pub fn run(&self, lineup: Lineup) -> Row {
        let level = &self.level;
        let race = race(lineup, |clock| self.cast_ours(clock))
            .per_call(self.rays_a_frame)
            .peer("box2d/world", |clock| self.cast(clock, &mut Box2dWorld::new(level)))
            .peer("box2d/tree", |clock| self.cast(clock, &mut BareBox2d::new(level)))
            .peer("rapier", |clock| self.cast(clock, &mut RapierWorld::new(level, Cells::Merged)))
            .peer("parry", |clock| self.cast(clock, &mut BareParry::new(level)));
        let Some(grid) = &level.grid else { return race.run() };
        let race = race.peer("rapier/voxels", |clock| self.cast(clock, &mut RapierWorld::new(level, Cells::Voxels)));
        // The floor knows only full cells.
        let is_plain = level.lift.is_none() && grid.shaped_cells().is_empty();
        if is_plain { race.floor(|clock| self.cast(clock, &mut GridRays(grid))) } else { race }.run()
    }
}

pub fn race<'a>(lineup: Lineup, ours: impl Fn(&mut Clock) -> Answer + 'a) -> Race<'a> {
    Race::new(lineup, ours).warm_up(WARM_UP).per_call(RAYS_A_FRAME)
}

pub fn tile_rays(lineup: Lineup) -> Row {
    Volley::short(Level::tiles(1)).run(lineup)
}

pub fn field_rays(lineup: Lineup) -> Row {
    Volley::short(Level::field(1)).run(lineup)
}

pub fn long_rays(lineup: Lineup) -> Row {
    Volley::diagonal(Level::polygons(10_000, 65_536.0)).run(lineup)
}

pub fn long_tile_rays(lineup: Lineup) -> Row {
    Volley::diagonal(Level::from_grid(Grid::platforms(1024, 0.01))).run(lineup)
}

pub fn plank_rays(lineup: Lineup) -> Row {
    Volley::short(Level::field(1).with_planks(100)).run(lineup)
}
