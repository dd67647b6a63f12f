//! `cargo xtask play`: the playground, served or built as static files.

use std::path::{PathBuf, absolute};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::web;

#[derive(clap::Args)]
pub struct Options {
    /// Write static files to this folder, instead of serving.
    #[arg(long, value_name = "FOLDER", conflicts_with = "port")]
    build: Option<PathBuf>,
    /// The port to serve on. If it is taken, the next free one is used.
    #[arg(long, default_value_t = 5173)]
    port: u16,
}

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    web::build(shell)?;
    let vite = cmd!(shell, "node web/node_modules/vite/bin/vite.js");
    match options.build {
        // Vite would take a relative path from the playground's folder, not from the user's.
        Some(folder) => vite.args(["build", "web/playground", "--outDir"]).arg(absolute(folder)?).run()?,
        None => vite.args(["web/playground", "--port", &options.port.to_string()]).run()?,
    }
    Ok(())
}
