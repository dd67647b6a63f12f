//! `snug2d run`: from a file to lines of answers and a picture.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use snug2d::Bounds;

use crate::files::{self, Output};
use crate::picture::parse_view;
use crate::play::Player;
use crate::progress::Progress;
use crate::scene::Scene;
use crate::{limits, text};

const MORE_HELP: &str = r##"Examples:
  snug2d run scene.json
  snug2d run scene.json --quiet --svg scene.svg --view 0,0,320,180
  echo '{"bodies": [{"id": "floor", "rect": [0, 100, 400, 16]},
                    {"id": "hero", "rect": [0, 0, 12, 24], "at": [32, 0], "actor": true}],
         "steps": [{"move": "hero", "by": [3, 500]}]}' | snug2d run -

`snug2d schema` describes every shape and step.

Exit status:
  0  every step was answered
  1  some step was refused: its line is {"error": ...}, and the run went on
  2  the scene could not be read, or the output could not be written

Limits: 64 MiB a scene, 100,000,000 steps with their repeats, 1,000 saved names, coordinates up to 1e9,
2,000,000 lines in a picture."##;

#[derive(clap::Args)]
#[command(after_help = MORE_HELP)]
pub struct Options {
    /// The scene file, or - for standard input
    scene: PathBuf,
    /// Draw the bodies, paths and contacts to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw only this rectangle of the world
    #[arg(long, value_name = "X,Y,W,H", requires = "svg", allow_hyphen_values = true, value_parser = parse_view)]
    view: Option<Bounds>,
    /// Print no answers; refused steps go to standard error
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let svg = options.svg.as_deref().map(|path| Output::new(path, &options.scene)).transpose()?;
    let (scene, mut player) = open(&options.scene).with_context(|| match files::is_standard_input(&options.scene) {
        true => "standard input".to_owned(),
        false => options.scene.display().to_string(),
    })?;
    for warning in &player.warnings {
        let _ = writeln!(io::stderr(), "snug2d: warning: {}", text::printable(&warning.to_string()));
    }
    if svg.is_some() {
        player.start_picture(options.view)?;
    }
    let refused = play(&scene, &mut player, options).context("cannot write the answers")?;
    if let Some(svg) = svg {
        svg.write(&player.finish_picture()?)?;
    }
    Ok(ExitCode::from(u8::from(refused)))
}

fn open(path: &Path) -> Result<(Scene, Player)> {
    if files::is_standard_input(path) && io::stdin().is_terminal() {
        bail!("it is a terminal; pipe a scene in, or name a file");
    }
    let scene = Scene::read(&files::read(path, limits::SCENE_BYTES)?)?;
    let player = Player::new(&scene, path.parent().unwrap_or(Path::new("")))?;
    Ok((scene, player))
}

/// Whether any step was refused.
fn play(scene: &Scene, player: &mut Player, options: &Options) -> io::Result<bool> {
    let to_terminal = !options.quiet && io::stdout().is_terminal();
    // Answers that scroll past are their own sign of progress, and must not wait in a buffer.
    let mut progress = Progress::new(scene.answer_count(), io::stderr().is_terminal() && !to_terminal);
    let mut out =
        (!options.quiet).then(|| BufWriter::with_capacity(if to_terminal { 0 } else { 1 << 16 }, io::stdout()));
    let mut refused = false;
    for step in &scene.steps {
        for _ in 0..step.value.repeat() {
            let answer = player.play(&step.value).unwrap_or_else(|error| {
                refused = true;
                if options.quiet {
                    progress.clear();
                    let _ = writeln!(io::stderr(), "{}", text::printable(&format!("{}: {error:#}", step.place)));
                }
                json!({"error": format!("{error:#}"), "line": step.place.line})
            });
            let printed = out.as_mut().map_or(Ok(()), |out| print(out, &answer));
            if reader_left(printed)? {
                if options.svg.is_none() {
                    return Ok(refused);
                }
                out = None;
            }
            progress.advance();
        }
    }
    reader_left(out.map_or(Ok(()), |mut out| out.flush()))?;
    Ok(refused)
}

fn print(out: &mut impl Write, answer: &Value) -> io::Result<()> {
    writeln!(out, "{}", text::printable(&answer.to_string()))
}

/// A closed pipe is no fault: the reader has all that it wanted.
fn reader_left(written: io::Result<()>) -> io::Result<bool> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(true),
        other => other.map(|()| false),
    }
}
