//! Runs the game with no window, and holds the right arrow.
//!
//! To play it, depend on `bevy`, copy `examples/levels` to `assets`, add `game::plugin` and `CollisionDebugPlugin` to
//! `DefaultPlugins`, and spawn a `Camera2d` in the middle of the level, at (480, -192).

mod game;
#[cfg(test)]
mod tests;

use std::time::Instant;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_snug2d::prelude::*;

use crate::game::Coin;

const STEPS_PER_SECOND: u32 = 64;
const SECONDS_TO_LOAD: f32 = 30.0;

fn main() -> Result {
    let (mut app, hero) = start(LogPlugin::default())?;
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowRight);
    for second in 1..=5 {
        let at = play(&mut app, hero, 1);
        println!("{second} s: the hero is at {at:.1}, and {} coins are left", coins(&mut app));
    }
    Ok(())
}

/// Waits for the level, and returns the hero too. From then on, each update is one step. A process can have only one log.
fn start(log: impl Plugin) -> Result<(App, Entity)> {
    let mut app = App::new();
    let levels = AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../levels").into(), ..default() };
    app.add_plugins((MinimalPlugins, log, levels, game::plugin)).init_resource::<ButtonInput<KeyCode>>();
    let began = Instant::now();
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    while began.elapsed().as_secs_f32() < SECONDS_TO_LOAD {
        app.update();
        if let Ok(hero) = app.world_mut().query_filtered::<Entity, With<Character>>().single(app.world()) {
            app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
            app.world_mut().entity_mut(hero).insert(NoInterpolation);
            return Ok((app, hero));
        }
    }
    Err("the level did not load".into())
}

fn play(app: &mut App, hero: Entity, seconds: u32) -> Vec2 {
    (0..seconds * STEPS_PER_SECOND).for_each(|_| app.update());
    app.world().get::<Transform>(hero).expect("the hero is never despawned").translation.xy()
}

fn coins(app: &mut App) -> usize {
    app.world_mut().query::<&Coin>().iter(app.world()).count()
}
