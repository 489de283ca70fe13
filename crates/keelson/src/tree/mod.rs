//! `keelson tree`.

mod causes;
mod export;
mod graph;
mod state;
mod text;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;

use self::graph::Graph;
use self::text::Drawing;
use crate::cli::{Catalog, Connection, Inventory, Reach, Selection, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Follow changes until interrupted
    #[arg(short, long)]
    watch: bool,
    /// Stop watching once every object is ready or gone
    #[arg(long, requires = "watch")]
    until_ready: bool,
    /// Fail if that takes longer than this, such as 5m
    #[arg(long, value_name = "DURATION", requires = "until_ready", value_parser = crate::run::positive_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Mermaid,
    Dot,
}

#[tokio::main]
pub async fn run(args: &Args) -> anyhow::Result<()> {
    if args.watch && matches!(args.output, Format::Mermaid | Format::Dot) {
        bail!("--watch goes with -o text or -o json");
    }
    let client = args.connection.open().await?;
    let catalog = Catalog::new(crate::kinds(&Arc::default(), keelson_oxide::Settings::default()));
    let (selection, chooser) = (&args.selection, args.selection.chooser(&catalog, &client)?);
    let namespaces = [selection.namespace(&client).to_owned()].into();
    let reach = Reach { everywhere: selection.all_namespaces, namespaces, secrets: true };
    let inventory = Inventory::take(&client, &catalog, &reach).await?;
    chooser.check(&inventory)?;
    inventory.warnings(&reach, reach.everywhere).iter().for_each(|warning| terminal::warn(warning));

    let view = |inventory: &Inventory| {
        Graph::of(&catalog, inventory).around(chooser.choose(&inventory.objects), selection.is_narrow())
    };
    if args.watch {
        return watch::follow(args, inventory, view).await;
    }
    let graph = view(&inventory);
    let lines = match args.output {
        Format::Json => return terminal::print_json(&export::json(&graph)),
        Format::Text if graph.nodes.is_empty() => vec![format!("No objects found in {}.", chooser.place())],
        Format::Text => Drawing::of(&graph).whole(),
        Format::Mermaid => export::mermaid(&graph),
        Format::Dot => export::dot(&graph),
    };
    Ok(terminal::print(&(lines.join("\n") + "\n"))?)
}
