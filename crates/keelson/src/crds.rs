//! `keelson crds`.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use serde_json::Value;

#[derive(clap::Args)]
pub struct Args {
    /// Write a file for each CRD into this folder
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
    /// Print a reference of their fields in Markdown
    #[arg(long, conflicts_with = "output_dir")]
    markdown: bool,
    /// Print the permissions that the operator needs on each cloud's kinds, for the chart
    #[arg(long, hide = true, conflicts_with_all = ["output_dir", "markdown"])]
    rbac: bool,
    #[command(flatten)]
    clouds: crate::clouds::Selection,
}

pub fn print(args: &Args) -> anyhow::Result<()> {
    let kinds = args.clouds.apply(crate::kinds(&Arc::default(), keelson_oxide::Settings::default()));
    let crds: Vec<Value> = kinds.iter().map(|kind| kind.crd()).filter(|crd| !crd.is_null()).collect();
    if let Some(folder) = &args.output_dir {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        for crd in &crds {
            let [group, plural] =
                [&crd["spec"]["group"], &crd["spec"]["names"]["plural"]].map(|it| it.as_str().unwrap_or_default());
            let path = folder.join(format!("{group}_{plural}.yaml"));
            fs::write(&path, document(crd)?).with_context(|| format!("cannot write {}", path.display()))?;
        }
        return Ok(());
    }
    let text = if args.markdown {
        crate::reference::markdown(&crds)?
    } else if args.rbac {
        serde_saphyr::to_string(&crate::rbac::by_cloud(&kinds))?
    } else {
        crds.iter().map(document).collect::<Result<_, _>>()?
    };
    Ok(crate::cli::terminal::print(&text)?)
}

fn document(crd: &Value) -> anyhow::Result<String> {
    Ok(format!("---\n{}", serde_saphyr::to_string(crd)?))
}
