//! The checks that take too long for CI: fuzzing, the soak, another processor, and mutation testing.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    /// Sequences of calls with extreme numbers.
    Calls,
    /// The Tiled and LDtk readers.
    Level,
    /// The reader of saved worlds.
    Saved,
    /// The scene reader and player.
    Scene,
}

#[derive(clap::Args)]
pub struct FuzzOptions {
    /// What to fuzz, one after another.
    #[arg(default_values = ["calls", "level", "saved", "scene"])]
    targets: Vec<Target>,
    /// How long to run each.
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

#[derive(clap::Args)]
pub struct Aarch64Options {
    /// A compiler that has the aarch64 library, if the usual one has not.
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct MutantsOptions {
    /// Try only one share of the mutants, such as 0/50. All of them take hours.
    #[arg(long, value_name = "K/N")]
    shard: Option<String>,
}

fn install(shell: &Shell, subcommand: &str) -> Result<()> {
    if cmd!(shell, "cargo {subcommand} --version").quiet().ignore_stdout().ignore_stderr().run().is_err() {
        cmd!(shell, "cargo install --locked cargo-{subcommand}").run()?;
    }
    Ok(())
}

pub fn fuzz(shell: &Shell, options: &FuzzOptions) -> Result<()> {
    install(shell, "fuzz")?;
    let seconds = options.seconds.to_string();
    for target in &options.targets {
        // Calls have no seeds, and left to itself the fuzzer keeps them too short to build a world.
        let lengths: &[&str] =
            if matches!(target, Target::Calls) { &["-max_len=600", "-len_control=0"] } else { &["-max_len=4096"] };
        let target = format!("{target:?}").to_lowercase();
        // New inputs go to the first folder, which git ignores.
        let corpus = shell.create_dir(format!("fuzz/corpus/{target}"))?;
        let seeds = Some(format!("fuzz/seeds/{target}")).filter(|seeds| shell.path_exists(seeds));
        // Sanitizers need a nightly compiler, and find little where there is no unsafe code.
        cmd!(shell, "cargo fuzz run --sanitizer none {target} {corpus} {seeds...}")
            .args(["--", "-timeout=25", &format!("-max_total_time={seconds}")])
            .args(lengths)
            .run()?;
    }
    Ok(())
}

pub fn check_fuzz_targets(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("fuzz");
    cmd!(shell, "cargo fmt --check").run()?;
    // Clippy links nothing, so naming a library spares it the C++ build of libFuzzer. The crates that the
    // workspace has checked already serve again.
    let clippy = cmd!(shell, "cargo clippy --all-targets --target-dir ../target -- -D warnings");
    Ok(clippy.env("CUSTOM_LIBFUZZER_PATH", "unused/libfuzzer.a").run()?)
}

pub fn soak(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo test --package snug2d --test promises -- soak --ignored --nocapture").run()?)
}

pub fn aarch64(shell: &Shell, options: &Aarch64Options) -> Result<()> {
    const TARGET: &str = "aarch64-unknown-linux-gnu";
    const SCENE: &str = "import { longScene } from './web/test/support/long-scene.mjs';
        console.log(JSON.stringify(longScene()));";
    cmd!(shell, "cargo build --package snug2d-cli --target {TARGET} --target-dir target/aarch64")
        .envs(options.rustc.iter().map(|rustc| ("RUSTC", rustc)))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        // Optimised as users get it, since that is where operations could be fused.
        .args(["--config", "profile.dev.package.snug2d.opt-level=3", "--config", "profile.dev.debug=false"])
        .run()
        .context(
            "this needs `rustup target add aarch64-unknown-linux-gnu` (or --rustc), and Debian's qemu-user, \
             gcc-aarch64-linux-gnu and libc6-dev-arm64-cross",
        )?;
    cmd!(shell, "cargo build --package snug2d-cli --target-dir target").run()?;
    let scene = cmd!(shell, "node --input-type=module --eval {SCENE}").read()?;
    let play = |program: Cmd<'_>| {
        // The scene has steps that are refused on purpose, which gives the status 1.
        let played = program.args(["run", "-"]).stdin(&scene).ignore_status().output()?;
        ensure!(played.stderr.is_empty() && !played.stdout.is_empty(), "{}", String::from_utf8_lossy(&played.stderr));
        Ok(String::from_utf8(played.stdout)?)
    };
    let native = play(cmd!(shell, "target/debug/snug2d"))?;
    let emulated = play(cmd!(shell, "qemu-aarch64 -L /usr/aarch64-linux-gnu target/aarch64/{TARGET}/debug/snug2d"))?;
    if let Some((here, there)) = native.lines().zip(emulated.lines()).find(|(here, there)| here != there) {
        bail!("the answers differ.\nnative:  {here}\naarch64: {there}");
    }
    ensure!(native == emulated, "one of the two stopped early");
    let hash = cmd!(shell, "sha256sum").stdin(&emulated).read()?;
    println!("aarch64 gives the same {} answers as this machine. SHA-256: {hash}", emulated.lines().count());
    Ok(())
}

pub fn mutants(shell: &Shell, options: &MutantsOptions) -> Result<()> {
    install(shell, "mutants")?;
    let shard = options.shard.as_ref().map(|shard| format!("--shard={shard}"));
    let files = ["kernel/**/*.rs", "neighbourhood/*.rs", "motion/*.rs", "world/push/*.rs"]
        .map(|file| format!("--file=crates/snug2d/src/{file}"));
    cmd!(shell, "cargo mutants --package snug2d --output target --sharding round-robin {shard...} {files...}")
        .args(["--cargo-arg=--lib", "--cargo-arg=--test=promises", "--cargo-arg=--test=characters"])
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .run()?;
    Ok(())
}
