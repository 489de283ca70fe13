//! The `keelson` command.

mod cli;
mod clouds;
mod completions;
mod crds;
mod import;
mod plan;
mod rbac;
mod reference;
mod run;
mod tree;

use std::ffi::OsString;
use std::process::ExitCode;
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
    /// Show what applying or deleting manifests would do to the cloud, or what has drifted.
    Plan(Box<plan::Args>),
    /// Draw what each object needs, and say why it is not ready.
    Tree(Box<tree::Args>),
    /// Print manifests for what a cloud already holds.
    Import(Box<import::Args>),
    /// Run the operator.
    Run(Box<run::Args>),
    /// Print the CustomResourceDefinitions.
    Crds(crds::Args),
    /// Print the completion script for a shell.
    Completions(completions::Args),
}

fn main() -> ExitCode {
    cli::terminal::choose_colours();
    let command = match parse(std::env::args_os()) {
        Ok(command) => command,
        Err(usage) => {
            let _ = usage.print();
            // Not clap's 2, with which `plan` says that there are changes.
            return u8::from(usage.use_stderr()).into();
        }
    };
    execute(command).unwrap_or_else(|error| {
        cli::terminal::fail(&error);
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Plan(args) => return plan::run(&args),
        Command::Tree(args) => tree::run(&args)?,
        Command::Import(args) => import::run(&args)?,
        Command::Run(args) => run::run(*args)?,
        Command::Crds(args) => crds::print(&args)?,
        Command::Completions(args) => completions::print(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let command = Cli::command().mut_subcommand("run", run::with_go_switches);
    let matches = if cli::plugin::is_invoked(&arguments) {
        command.bin_name(cli::plugin::NAME).try_get_matches_from(cli::plugin::with_command_first(arguments))
    } else {
        command.try_get_matches_from(run::from_go_style(arguments))
    };
    Ok(Cli::from_arg_matches(&matches?)?.command)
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
