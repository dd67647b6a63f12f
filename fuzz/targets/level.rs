//! Loads a Tiled or LDtk level. Lines of `====` part its files, which are served in turn, whatever name is asked for.
#![no_main]

use snug2d::World;
use snug2d_levels::{Level, Options};

fn files(mut bytes: &[u8]) -> Vec<&[u8]> {
    const DIVIDER: &[u8] = b"\n====\n";
    let mut files = Vec::new();
    while let Some(end) = bytes.windows(DIVIDER.len()).position(|window| window == DIVIDER) {
        files.push(&bytes[..end]);
        bytes = &bytes[end + DIVIDER.len()..];
    }
    files.push(bytes);
    files
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for options in [Options::new(), Options::new().solid(["layer:walls"]).sensor(["class:coin"])] {
        let mut files = files(bytes).into_iter().cycle();
        if let Ok(level) = Level::read("level", &options, |_| Ok(files.next().unwrap_or_default().to_vec())) {
            let mut world: World = World::new();
            level.add_to(&mut world).expect("a level that loads can be added");
            snug2d_fuzz::exercise(&mut world);
        }
    }
});
