//! `cargo xtask test`: every check and test.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn all(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --all-features -- -D warnings").run()?;
    cmd!(shell, "cargo test --workspace --all-features").run()?;
    crate::examples::link_canvas(shell)?;
    crate::web::check(shell)?;
    crate::examples::check_canvas(shell)?;
    crate::harden::check_fuzz_targets(shell)?;
    crate::bench::check(shell)?;
    crate::examples::check_rust(shell)?;
    Ok(())
}
