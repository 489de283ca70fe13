//! `keelson plan`.

mod diff;
mod dry_run;
mod manifests;
mod report;
mod scenario;
mod secrecy;
mod text;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use ipnet::IpNet;
use keelson_engine::preview::{Action, Scenario, preview};
use keelson_engine::{Key, Options};
use keelson_http::{AddressPolicy, Fence, Settings, Transport};

use self::report::Report;
use self::scenario::{Wanted, doomed};
use crate::cli::terminal::{self, Progress};
use crate::cli::{Catalog, Connection, Inventory, Reach, Selection};

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 for no changes, 2 for changes, 1 for an error or an object that cannot go ahead."
)]
pub struct Args {
    /// Manifests: a file, a folder, or - for standard input; repeatable [default: report drift]
    #[arg(short, long, value_name = "PATH", conflicts_with_all = ["targets", "all_namespaces"])]
    filename: Vec<PathBuf>,
    /// Read subfolders too
    #[arg(short = 'R', long, requires = "filename")]
    recursive: bool,
    /// Show what deleting the objects would destroy, and what it would keep
    #[arg(long)]
    delete: bool,
    /// The form of the output
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    operator: OperatorFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "As given to the operator")]
struct OperatorFlags {
    /// Adopt any resource that matches an object's adoption key
    #[arg(long)]
    adopt_by_name: bool,
    /// Let an object use a Secret in another namespace even if the Secret does not allow it
    #[arg(long)]
    allow_cross_namespace_secrets: bool,
    /// PEM roots for credentials that bring none [default: the system's]
    #[arg(long, value_name = "FILE")]
    default_ca_certs: Option<PathBuf>,
    /// Permit calls to this address or range, though it is link-local, for metadata or denied; repeatable
    #[arg(long, value_name = "CIDR", value_delimiter = ',', value_parser = crate::run::address_range)]
    allow_address: Vec<IpNet>,
    /// Refuse calls to this address or range, besides the link-local and metadata ones; repeatable
    #[arg(long, value_name = "CIDR", value_delimiter = ',', value_parser = crate::run::address_range)]
    deny_address: Vec<IpNet>,
    /// How long a cloud may take to answer
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = crate::run::positive_duration)]
    request_timeout: Duration,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[tokio::main]
pub async fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let report = plan(args).await?;
    report.warnings.iter().for_each(|warning| terminal::warn(warning));
    match args.output {
        Format::Text => terminal::print(&text::render(&report)?)?,
        Format::Json => terminal::print_json(&report.to_json())?,
    }
    Ok(report.exit_status().into())
}

async fn plan(args: &Args) -> anyhow::Result<Report> {
    let from_files = !args.filename.is_empty();
    let manifests = if from_files { manifests::read(&args.filename, args.recursive)? } else { Vec::new() };
    let (catalog, client) = (read_only_kinds(&args.operator)?, args.connection.open().await?);
    let (chooser, home) = (args.selection.chooser(&catalog, &client)?, args.selection.namespace(&client));
    let mut wanted = Wanted::sort(&manifests, &catalog, &args.selection, home)?;

    // An object in any namespace may hold a resource that these would otherwise adopt or delete.
    let mut reach = Reach { everywhere: true, namespaces: wanted.namespaces_used().collect(), secrets: false };
    if reach.namespaces.is_empty() {
        reach.namespaces.insert(home.to_owned());
    }
    let mut inventory = Inventory::take(&client, &catalog, &reach).await?;
    chooser.check(&inventory)?;
    wanted.find_unlisted(&client, &catalog, &mut inventory).await?;

    let mut chosen: BTreeSet<Key> =
        if from_files { wanted.objects.keys().cloned().collect() } else { chooser.choose(&inventory.objects) };
    let mut scenario = if args.delete {
        Scenario { deleted: doomed(&catalog, &inventory.objects, &chosen, &wanted.namespaces), ..Scenario::default() }
    } else if from_files {
        wanted.apply(&client, &catalog, &inventory).await?
    } else {
        chosen.retain(|key| catalog.has_resources(key.kind));
        Scenario { examined: chosen, ..Scenario::default() }
    };
    if !from_files && scenario.examined.is_empty() && scenario.deleted.is_empty() {
        wanted.warnings.push(format!("found no objects in {}", chooser.place()));
    }
    scenario.live = std::mem::take(&mut inventory.objects);
    scenario.hidden = inventory.hidden_kinds().into_iter().collect();

    let options = Options {
        namespaces: if inventory.is_narrowed() { reach.namespaces.iter().cloned().collect() } else { Vec::new() },
        adopt_by_name: args.operator.adopt_by_name,
        allow_cross_namespace_secrets: args.operator.allow_cross_namespace_secrets,
        default_resync: Duration::ZERO,
        lost_create_wait: Duration::ZERO,
    };
    let progress = Progress::start("Reading the cloud");
    let count = |done, total| progress.count(done, total);
    let preview = preview(client.clone(), catalog.kinds.clone(), options, scenario, count).await;

    let hangs_on_others = preview.forecasts.iter().any(|it| matches!(it.action, Action::Adopt | Action::Blocked));
    wanted.warnings.extend(inventory.warnings(&reach, args.selection.all_namespaces || hangs_on_others));
    Ok(Report::new(preview, wanted, &inventory.hidden_kinds(), args.delete))
}

/// The kinds, behind a fence that is never opened: no request that could change a cloud is sent.
fn read_only_kinds(flags: &OperatorFlags) -> anyhow::Result<Catalog> {
    let read = |path: &PathBuf| std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let transport = Transport::new(Settings {
        fence: Fence::closed(),
        request_timeout: flags.request_timeout,
        default_roots: flags.default_ca_certs.as_ref().map(read).transpose()?,
        addresses: AddressPolicy { allowed: flags.allow_address.clone(), denied: flags.deny_address.clone() },
        ..Settings::default()
    });
    Ok(Catalog::new(crate::kinds(&transport, keelson_oxide::Settings::default())))
}
