//! The checks of the example games, which are outside the default build.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn check_rust(shell: &Shell) -> Result<()> {
    let _folder = shell.push_dir("examples");
    cmd!(shell, "cargo fmt --check").run()?;
    // Clippy compiles the games for their tests. A run of its own would go through both engines a second time.
    let with_clippy = [("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"), ("CLIPPY_ARGS", "-Dwarnings")];
    Ok(cmd!(shell, "cargo test --all-targets").envs(with_clippy).run()?)
}
