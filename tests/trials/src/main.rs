//! The programs behind `make chaos` and `make bench`.

mod bench;
mod chaos;
mod cluster;
mod openstack;

use std::process::ExitCode;

use clap::Parser;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Puts the real operator through faults and load, and judges it from outside
#[derive(Parser)]
#[command(name = "keelson-trials", version)]
enum Cli {
    /// Cut each cloud's example at every call, and judge what is left in the cloud
    Chaos(chaos::Args),
    /// Measure speed, memory and cloud calls against floors from the same run
    Bench(bench::Args),
}

#[tokio::main]
async fn main() -> ExitCode {
    // Every operator holds a connection for each kind, and so does its proxy.
    let files = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
    let passed = match Cli::parse() {
        Cli::Chaos(args) => chaos::run(args).await,
        Cli::Bench(args) => bench::run(&args).await.map(|()| true),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("keelson-trials: {error:#}");
            ExitCode::FAILURE
        }
    }
}
