//! The `snug2d` command.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use snug2d_cli::{inspect, run, scene, text};

const EXAMPLES: &str = "\
Examples:
  snug2d run scene.json                    print what each step of a scene does
  snug2d run scene.json --svg scene.svg    and draw it
  snug2d inspect level.tmx                 see what collides in a level, and what would trip a player
  snug2d schema > scene.schema.json        let an editor check and complete scenes";

/// 2D collision for games: try an idea, report a bug or keep a regression test, without writing a program.
#[derive(Parser)]
#[command(name = "snug2d", version, after_help = EXAMPLES)]
enum Command {
    /// Play a scene file, printing one line of JSON for each step
    Run(run::Options),
    /// Report what a Tiled or LDtk level holds, and warn of gaps and lips
    Inspect(inspect::Options),
    /// Print the JSON Schema of scene files
    Schema,
}

fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run(options) => run::run(&options),
        Command::Inspect(options) => inspect::run(&options),
        Command::Schema => Ok(io::stdout().write_all(scene::SCHEMA.as_bytes()).map(|()| ExitCode::SUCCESS)?),
    }
}

fn main() -> ExitCode {
    dispatch(Command::parse()).unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "snug2d: {}", text::printable(&format!("{error:#}")));
        ExitCode::from(2)
    })
}
