//! The `keelson` command.

mod crds;
mod reference;
mod run;

use std::sync::Arc;

use clap::{Parser, Subcommand};
use keelson_engine::Kind;
use keelson_http::Transport;
use keelson_openstack::client::Sessions;

/// A Kubernetes operator for private clouds.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the operator.
    Run(run::Args),
    /// Print the CustomResourceDefinitions.
    Crds(crds::Args),
}

fn main() -> anyhow::Result<()> {
    match Cli::parse().command {
        Command::Run(args) => run::run(args),
        Command::Crds(args) => crds::print(&args),
    }
}

/// Every kind of every cloud.
fn kinds(transport: &Arc<Transport>) -> Vec<Arc<dyn Kind>> {
    let openstack = Sessions::new(transport.clone());
    keelson_openstack::kinds(&openstack)
}
