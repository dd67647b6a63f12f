//! The rules of the game. Nothing here draws or reads the keyboard.

use std::f64::consts::PI;

use anyhow::{Context, Result};
use snug2d::{Body, BodyId, DVec2, Response, Shape, Walk, World};
use snug2d_levels::Level;

/// The length of a step, in seconds. Speeds are in pixels a second.
pub const STEP: f64 = 1.0 / 120.0;
const RUN_SPEED: f64 = 130.0;
const JUMP_SPEED: f64 = 340.0;
const GRAVITY: f64 = 1000.0;
const BULLET_SPEED: f64 = 420.0;
const BULLET_SECONDS: f64 = 2.0;

/// The level's bodies are on layer 1. The hero and the bullets are on this one, and so pass through each other.
const MOVERS: u32 = 2;

/// The data of each body.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Land,
    Lift,
    Hero,
    Coin,
    Bullet,
}

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From -1 (left) to 1 (right).
    pub run: f64,
    pub jump: bool,
    pub drop: bool,
    pub fire: bool,
}

pub struct Game {
    pub world: World<Kind>,
    pub hero: BodyId,
    pub facing: f64,
    pub coins_left: usize,
    velocity: DVec2,
    grounded: bool,
    spawn: DVec2,
    lift: Lift,
    bullets: Vec<Bullet>,
    time: f64,
    next_shot: f64,
}

struct Lift {
    body: BodyId,
    start: DVec2,
    travel: DVec2,
    seconds: f64,
}

struct Bullet {
    body: BodyId,
    /// Its movement in one step.
    by: DVec2,
    ends: f64,
}

impl Game {
    pub fn new(level: &Level) -> Result<Self> {
        let mut world = World::new();
        level.add_to_with(&mut world, |item| if item.name == "lift" { Kind::Lift } else { Kind::Land })?;
        for coin in level.find("coin") {
            world.add(coin.body().sensor().data(Kind::Coin))?;
        }

        let lift = level.find("lift").next().context("the level has no lift")?;
        let number = |name: &str| {
            lift.properties
                .get(name)
                .and_then(|value| value.as_f64())
                .with_context(|| format!("the lift has no {name}"))
        };
        let lift = Lift {
            body: world.bodies().find(|body| *body.data() == Kind::Lift).context("the lift is not solid")?.id(),
            start: lift.at,
            travel: DVec2::new(number("dx")?, number("dy")?),
            seconds: number("seconds")?,
        };

        let spawn = level.find("spawn").next().context("the level has no spawn point")?.at;
        let hero = world.add(mover(Shape::rect(-5.0, -14.0, 10.0, 14.0)?, spawn, Kind::Hero))?;
        Ok(Self {
            world,
            hero,
            facing: 1.0,
            coins_left: level.find("coin").count(),
            velocity: DVec2::ZERO,
            grounded: false,
            spawn,
            lift,
            bullets: Vec::new(),
            time: 0.0,
            next_shot: 0.0,
        })
    }

    pub fn step(&mut self, controls: Controls) -> Result<()> {
        self.time += STEP;
        self.move_lift()?;
        self.move_hero(controls)?;
        if controls.fire && self.time >= self.next_shot {
            self.fire()?;
        }
        self.move_bullets()
    }

    fn move_lift(&mut self) -> Result<()> {
        let Lift { body, start, travel, seconds } = self.lift;
        let goal = start + travel * (1.0 - (self.time * PI / seconds).cos()) / 2.0;
        let by = goal - self.world.body(body)?.position();
        if self.world.push(body, by)?.crushed().contains(&self.hero) {
            self.world.place(self.hero, self.spawn)?;
        }
        Ok(())
    }

    fn move_hero(&mut self, controls: Controls) -> Result<()> {
        if controls.run != 0.0 {
            self.facing = controls.run.signum();
        }
        if controls.jump && self.grounded {
            self.velocity.y = -JUMP_SPEED;
        }
        // Letting go of the button cuts a jump short.
        let gravity = if self.velocity.y < 0.0 && !controls.jump { 2.5 * GRAVITY } else { GRAVITY };
        self.velocity = DVec2::new(controls.run * RUN_SPEED, self.velocity.y + gravity * STEP);

        let walk = Walk::new().step(8.0).snap(8.0).nudge(3.0).drop_through(controls.drop);
        let walked = self.world.walk(self.hero, self.velocity * STEP, walk)?;
        self.velocity = walked.clip(self.velocity);
        self.grounded = walked.grounded;

        // Water is a sensor too.
        for crossed in walked.crossed() {
            if *self.world.body(crossed.body)?.data() == Kind::Coin {
                self.world.remove(crossed.body)?;
                self.coins_left -= 1;
            }
        }
        Ok(())
    }

    fn fire(&mut self) -> Result<()> {
        let muzzle = self.world.body(self.hero)?.bounds().center();
        self.bullets.push(Bullet {
            body: self.world.add(mover(Shape::circle([0.0, 0.0], 1.5)?, muzzle, Kind::Bullet))?,
            by: DVec2::new(self.facing * BULLET_SPEED * STEP, 0.0),
            ends: self.time + BULLET_SECONDS,
        });
        self.next_shot = self.time + 0.15;
        Ok(())
    }

    fn move_bullets(&mut self) -> Result<()> {
        for spent in self.bullets.extract_if(.., |bullet| bullet.ends < self.time) {
            self.world.remove(spent.body)?;
        }
        for bullet in &mut self.bullets {
            bullet.by = self.world.move_with(bullet.body, bullet.by, |_, _| Response::Bounce)?.velocity;
        }
        Ok(())
    }
}

fn mover(shape: Shape, at: DVec2, kind: Kind) -> Body<Kind> {
    Body::new(shape).at(at).actor().layer(MOVERS).mask(!MOVERS).data(kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meadow() -> Game {
        Game::new(&Level::load(format!("{}/meadow.tmx", crate::LEVELS), &Default::default()).unwrap()).unwrap()
    }

    fn play(game: &mut Game, seconds: f64, controls: Controls) -> DVec2 {
        for _ in 0..(seconds / STEP).round() as u32 {
            game.step(controls).unwrap();
        }
        game.world.body(game.hero).unwrap().position()
    }

    #[test]
    fn running_right_crosses_ramps_pond_and_stairs_and_takes_coins() {
        let mut game = meadow();
        let coins = game.coins_left;
        let at = play(&mut game, 4.0, Controls { run: 1.0, ..Default::default() });
        assert_eq!(at.y, 240.0);
        assert!((at.x - (72.0 + 4.0 * RUN_SPEED)).abs() < 1.0, "{at}");
        assert!(game.coins_left < coins);
    }

    #[test]
    fn the_lift_carries_the_hero_up() {
        let mut game = meadow();
        game.world.place(game.hero, [792.0, 304.0]).unwrap();
        let at = play(&mut game, 3.0, Controls::default());
        assert!(at.distance(DVec2::new(792.0, 128.0)) < 1e-6, "{at}");
    }

    #[test]
    fn a_bullet_bounces_back_and_is_spent() {
        let mut game = meadow();
        let bodies = game.world.len();
        play(&mut game, STEP, Controls { run: -1.0, fire: true, ..Default::default() });
        assert!(game.bullets[0].by.x < 0.0);
        play(&mut game, 0.2, Controls::default());
        assert!(game.bullets[0].by.x > 0.0);
        play(&mut game, BULLET_SECONDS, Controls::default());
        assert_eq!(game.world.len(), bodies);
    }
}
