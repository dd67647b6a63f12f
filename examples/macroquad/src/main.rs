//! A small platformer in a Tiled level: run, jump, ride the lift, fire bouncing bullets and take the coins.

mod art;
mod game;

use anyhow::Result;
use macroquad::prelude::*;
use snug2d_levels::{Level, Options};

use game::{Controls, Game, STEP};

const LEVELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../levels");

fn window() -> Conf {
    Conf { window_title: "Meadow".into(), window_width: 1024, window_height: 576, ..Default::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<()> {
    let map = format!("{LEVELS}/meadow.tmx");
    let mut game = Game::new(&Level::load(&map, &Options::new())?)?;

    // Picking every tile layer gives their cells for drawing. These bodies never join the world.
    let scenery = Level::load(&map, &Options::new().solid(["layer:Backdrop", "layer:Water", "layer:Terrain"]))?;
    let tileset = load_texture(&format!("{LEVELS}/meadow.png")).await?;
    tileset.set_filter(FilterMode::Nearest);

    let mut owed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        owed += f64::from(get_frame_time()).min(0.1);
        while owed >= STEP {
            owed -= STEP;
            game.step(controls())?;
        }
        art::draw(&game, &scenery, &tileset)?;
        next_frame().await;
    }
    Ok(())
}

fn controls() -> Controls {
    Controls {
        run: f64::from(is_key_down(KeyCode::Right)) - f64::from(is_key_down(KeyCode::Left)),
        jump: is_key_down(KeyCode::Space),
        drop: is_key_down(KeyCode::Down),
        fire: is_key_down(KeyCode::X),
    }
}
