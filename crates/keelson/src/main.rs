//! The `keelson` command.

mod clouds;
mod crds;
mod rbac;
mod reference;
mod run;

use std::ffi::OsString;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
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
    Run(Box<run::Args>),
    /// Print the CustomResourceDefinitions.
    Crds(crds::Args),
}

fn main() -> anyhow::Result<()> {
    match parse(std::env::args_os()).unwrap_or_else(|error| error.exit()) {
        Command::Run(args) => run::run(*args),
        Command::Crds(args) => crds::print(&args),
    }
}

fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    let cli = Cli::command().mut_subcommand("run", run::with_go_switches);
    Ok(Cli::from_arg_matches(&cli.try_get_matches_from(run::from_go_style(arguments))?)?.command)
}

/// Every kind of every cloud.
fn kinds(transport: &Arc<Transport>, oxide: keelson_oxide::Settings) -> Vec<Arc<dyn Kind>> {
    let openstack = Sessions::new(transport.clone());
    [
        keelson_openstack::kinds(&openstack),
        keelson_pcd::kinds(&openstack),
        keelson_oxide::kinds(transport, oxide),
        keelson_ovirt::kinds(transport),
    ]
    .concat()
}
