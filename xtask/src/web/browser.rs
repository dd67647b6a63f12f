//! The Chromium that the browser tests drive.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// The environment variable that names the browser's program.
pub const SETTING: &str = "SNUG2D_CHROMIUM";

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES: [&str; 3] = [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];

pub fn find_or_install(shell: &Shell) -> Result<PathBuf> {
    if let Some(path) = env::var_os(SETTING).map(PathBuf::from) {
        ensure!(path.is_file(), "{SETTING} is {}, which is not a program", path.display());
        return Ok(path);
    }
    if find().is_none() && cmd!(shell, "id -u").read().is_ok_and(|user| user == "0") {
        let apt =
            |arguments: &[&str]| cmd!(shell, "apt-get -qq {arguments...}").env("DEBIAN_FRONTEND", "noninteractive");
        let installed =
            apt(&["update"]).run().and_then(|()| apt(&["install", "--no-install-recommends", "chromium"]).run());
        if let Err(error) = installed {
            eprintln!("{error}");
        }
    }
    find().with_context(|| {
        format!("the browser tests need Chromium or Chrome: install it (`apt install chromium`), or set {SETTING} to its path")
    })
}

fn find() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = PROGRAMS.iter().flat_map(|program| env::split_paths(&path).map(move |folder| folder.join(program)));
    on_path.chain(USUAL_PLACES.map(PathBuf::from)).find(|program| program.is_file())
}
