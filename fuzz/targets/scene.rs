//! Reads, plays and draws a scene.
#![no_main]

use std::path::Path;

use snug2d_cli::play::Player;
use snug2d_cli::scene::Scene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut scene) = Scene::read(bytes) else { return };
    // A made-up path must not be opened. Levels have a target of their own.
    scene.level = None;
    let Ok(mut player) = Player::new(&scene, Path::new("")) else { return };
    let draws = bytes.len().is_multiple_of(4) && player.start_picture(None).is_ok();
    for step in &scene.steps {
        for _ in 0..step.value.repeat().min(2) {
            let _ = player.play(&step.value);
        }
    }
    if draws {
        let _ = player.finish_picture();
    }
});
