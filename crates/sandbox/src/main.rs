use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use keelson_sandbox::{Options, exec, programs};

/// The status when the sandbox fails and not the command, as with `env` and `timeout`.
const SANDBOX_FAILED: u8 = 125;

/// A local Kubernetes control plane, simulated clouds and the Keelson operator
#[derive(Parser)]
#[command(name = "keelson-sandbox", version)]
enum Cli {
    /// Start a sandbox, run a command in it, stop it, and exit with the command's status
    ///
    /// The command gets KUBECONFIG, kubectl on its PATH, OS_CLIENT_CONFIG_FILE (also in the Secret
    /// default/openstack-clouds), KEELSON_IMAGE_URL, KEELSON_IMAGE_SHA256, KEELSON_OPERATOR_LOG and KEELSON_SIM_URL.
    /// For the simulated rack it gets OXIDE_HOST and OXIDE_TOKEN (also in default/oxide-credentials) and OXIDE_IMAGE_ID.
    /// The cloud `pcd` in that file is a simulated PCD region, at KEELSON_PCD_SIM_URL.
    /// The oVirt simulator is at KEELSON_OVIRT_SIM_URL, and its login in the Secret default/ovirt-credentials.
    /// The status is 125 if the sandbox cannot start, if one of its processes dies, or if the operator is refused
    /// a permission.
    Exec {
        #[command(flatten)]
        options: Options,
        /// The program to run
        command: OsString,
        /// Its arguments
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Print the path of a program that the sandbox or the checks use, fetching it if it is missing
    Fetch {
        #[arg(value_parser = PossibleValuesParser::new(programs::names()))]
        program: String,
    },
}

async fn run(cli: Cli) -> Result<u8> {
    match cli {
        Cli::Exec { options, command, arguments } => exec(&options, &command, &arguments).await,
        Cli::Fetch { program } => {
            println!("{}", programs::get(&program).await?.display());
            Ok(0)
        }
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    ExitCode::from(run(Cli::parse()).await.unwrap_or_else(|error| {
        eprintln!("keelson-sandbox: {error:#}");
        SANDBOX_FAILED
    }))
}
