//! `cargo xtask bench`: the benchmarks, beside the peers.

use anyhow::Result;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Options {
    /// Run the workloads of the npm package, in Node.
    #[arg(long)]
    web: bool,
    /// Print one line of JSON for each workload.
    #[arg(long)]
    json: bool,
    /// Run only these workloads or groups, with commas between them.
    #[arg(long, value_name = "NAMES")]
    only: Option<String>,
    /// Skip the peers and the floors, for tuning and profiling.
    #[arg(long)]
    ours: bool,
    /// Rewrite the tables in docs/performance.md, and the chart beside it.
    #[arg(long, conflicts_with_all = ["only", "ours"])]
    report: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let switches = [("--json", options.json), ("--ours", options.ours), ("--report", options.report)];
    let switches = switches.into_iter().filter_map(|(name, is_on)| is_on.then_some(name));
    let only = options.only.as_ref().map(|names| format!("--only={names}"));
    if options.web {
        return crate::web::bench(shell, &Vec::from_iter(switches.map(String::from).chain(only)));
    }
    // Cargo reads Box2D's compiler flags from bench/.cargo only when it starts there.
    let _inside = shell.push_dir("bench");
    Ok(cmd!(shell, "cargo run --release -- {switches...} {only...}").quiet().run()?)
}

pub fn check(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("bench");
    cmd!(shell, "cargo fmt --check").run()?;
    // Clippy runs none of Box2D, so that need not be optimised.
    let flags = r#"--config=env.CFLAGS.value="-O0""#;
    cmd!(shell, "cargo clippy {flags} --all-targets -- -D warnings").run()?;
    Ok(())
}
