//! `keelson completions`.

use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn print(args: &Args) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "keelson", &mut script);
    Ok(crate::cli::terminal::print(&String::from_utf8(script)?)?)
}
