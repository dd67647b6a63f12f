//! Node and the npm packages of `web/`.

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

const NEEDED: &str = "the web package needs Node.js 20.19 or newer, with npm: install it from https://nodejs.org";
/// A copy of the lock file from which `node_modules` was made.
const INSTALLED: &str = "web/node_modules/.installed-lock.json";

/// `npm`, in `web/`.
pub fn command(shell: &Shell) -> Cmd<'_> {
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    cmd!(shell, "{npm} --prefix web")
}

pub fn install(shell: &Shell) -> Result<()> {
    let version = cmd!(shell, "node --print process.versions.node").read().context(NEEDED)?;
    let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
    ensure!(numbers[..] >= [20, 19][..], "{NEEDED} (this is {version})");

    let lock = shell.read_file("web/package-lock.json")?;
    if shell.read_file(INSTALLED).ok().as_ref() != Some(&lock) {
        // npm reports on standard output, which `bench --json` keeps for its results.
        command(shell).arg("ci").ignore_stdout().run().context("the npm packages could not be installed")?;
        shell.write_file(INSTALLED, lock)?;
    }
    Ok(())
}
