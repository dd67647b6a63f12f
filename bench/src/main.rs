//! snug2d's benchmark. docs/performance.md gives the method.
//!
//! `scene` makes the inputs, `sides` does the work once in each library, `workloads` pairs the two,
//! `harness` measures and `output` reports. Lengths are pixels and y points down, except inside the peers.

mod harness;
mod output;
mod scene;
mod sides;
mod workloads;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;

use harness::Lineup;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", about = "Measure snug2d beside Box2D, Rapier and Parry")]
struct Options {
    /// Print one line of JSON for each workload.
    #[arg(long)]
    json: bool,
    /// Run only these workloads or groups.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Skip the peers and the floors, for tuning and profiling.
    #[arg(long)]
    ours: bool,
    /// Rewrite the tables in docs/performance.md, and the chart beside it.
    #[arg(long, conflicts_with_all = ["only", "ours"])]
    report: bool,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    ensure!(
        options.ours || option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")),
        "Box2D was built with its assertions on: run `cargo xtask bench`, or start Cargo in bench/"
    );
    // One thread, unless a workload brings a pool of its own.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let chosen = workloads::choose(&options.only)?;
    let lineup = if options.ours { Lineup::Ours } else { Lineup::Everyone };

    if !options.json {
        output::text::print_heading();
    }
    let mut results = Vec::new();
    for workload in chosen {
        let result = workload.measure(lineup);
        if options.json {
            println!("{}", output::json::line(&result));
        } else {
            output::text::print(&result);
        }
        for fault in &result.row.faults {
            eprintln!("error: {}: {fault}", result.name);
        }
        results.push(result);
    }

    ensure!(results.iter().all(|result| result.row.faults.is_empty()), "the answers differ, so the times mean nothing");
    if options.report {
        output::report::write(&results)?;
    }
    Ok(())
}
