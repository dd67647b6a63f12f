//! `cargo xtask demo`: bodies run, jump and slide through the example level.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn run(shell: &Shell) -> Result<()> {
    let picture = shell.create_dir("target")?.canonicalize()?.join("meadow.svg");
    cmd!(shell, "cargo run --package snug2d-cli -- run examples/meadow.json --quiet --svg target/meadow.svg").run()?;
    println!("The picture is {}; a browser opens it.", picture.display());
    Ok(())
}
