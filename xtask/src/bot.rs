//! `cargo xtask bot`: the long run of the bot in `crates/snug2d-cli/tests/bot`.

use anyhow::Result;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Options {
    /// Chooses the run.
    #[arg(long, default_value_t = 2)]
    seed: u32,
    /// How long it is.
    #[arg(long, default_value_t = 1_000_000)]
    frames: u32,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let settings = [("BOT_SEED", options.seed.to_string()), ("BOT_FRAMES", options.frames.to_string())];
    Ok(cmd!(shell, "cargo test --package snug2d-cli --test bot -- --ignored --nocapture").envs(settings).run()?)
}
