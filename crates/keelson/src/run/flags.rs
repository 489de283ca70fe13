//! The flags of `keelson run`, which include those of ORC's manager.

use std::ffi::OsString;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::ArgAction;
use clap::builder::BoolishValueParser;
use ipnet::IpNet;

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    /// The kubeconfig to use [default: $KUBECONFIG, ~/.kube/config, or the pod's service account]
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    #[command(flatten)]
    pub clouds: crate::clouds::Selection,
    /// Watch only this namespace; repeatable [default: all]
    #[arg(long = "namespace", value_name = "NAME")]
    pub namespaces: Vec<String>,
    /// How often to read a settled resource again, unless its object says; 0 is never
    #[arg(long, value_name = "DURATION", default_value = "0", value_parser = duration)]
    pub default_resync_period: Duration,
    /// Adopt any resource that matches an object's adoption key, as ORC does
    #[arg(long, default_value_t = false)]
    pub adopt_by_name: bool,
    /// How long to look for a create whose reply was lost before sending another
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = duration)]
    pub lost_create_wait: Duration,
    /// How long a cloud may take to answer, and a transfer may stall
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = positive_duration)]
    pub request_timeout: Duration,
    /// PEM roots for credentials that bring none [default: the system's]
    #[arg(long, value_name = "FILE")]
    pub default_ca_certs: Option<PathBuf>,
    /// Permit calls to this address or range, though it is link-local, for metadata or denied; repeatable
    #[arg(long = "allow-address", value_name = "CIDR", value_delimiter = ',', value_parser = address_range)]
    pub allowed_addresses: Vec<IpNet>,
    /// Refuse calls to this address or range, besides the link-local and metadata ones; repeatable
    #[arg(long = "deny-address", value_name = "CIDR", value_delimiter = ',', value_parser = address_range)]
    pub denied_addresses: Vec<IpNet>,
    /// The most that an OpenStack image may hold, before and after it is decompressed
    #[arg(long, value_name = "SIZE", default_value = "1Ti", value_parser = size)]
    pub max_image_size: u64,
    /// Let an object use a Secret in another namespace even if the Secret does not allow it
    #[arg(long, default_value_t = false)]
    pub allow_cross_namespace_secrets: bool,
    /// Reconcile only the Cluster API objects whose label cluster.x-k8s.io/watch-filter has this value
    #[arg(long, value_name = "VALUE")]
    pub watch_filter: Option<String>,
    /// How often to read each Oxide cluster and machine; bounds how long an endpoint stays on a dead machine
    #[arg(long, value_name = "DURATION", default_value = "15s", value_parser = positive_duration)]
    pub oxide_poll_period: Duration,

    /// Act only while holding the Lease `keelson`
    #[arg(long, default_value_t = false)]
    pub leader_elect: bool,
    /// Where that Lease is [default: the pod's or the kubeconfig's namespace]
    #[arg(long, value_name = "NAME")]
    pub leader_elect_namespace: Option<String>,
    /// How long a Lease stands without renewal, in whole seconds
    #[arg(long, value_name = "DURATION", default_value = "15s", value_parser = whole_seconds)]
    pub leader_elect_lease_duration: Duration,
    /// Also hold ORC's Lease in this namespace, which keeps a leftover ORC from acting
    #[arg(long, value_name = "NAME")]
    pub orc_lease_namespace: Option<String>,

    /// Where to serve /healthz and /readyz, such as :8081; 0 is nowhere
    #[arg(long, value_name = "ADDRESS", default_value = "0", value_parser = bind_address)]
    pub health_probe_bind_address: BindAddress,
    /// Where to serve /metrics, such as :8443; 0 is nowhere
    #[arg(long, value_name = "ADDRESS", default_value = "0", value_parser = bind_address)]
    pub metrics_bind_address: BindAddress,
    /// Serve metrics over HTTPS, and only to callers whom Kubernetes allows to get /metrics
    #[arg(long, default_value_t = true)]
    pub metrics_secure: bool,

    /// The least severe level to log; a number above 0 is debug [default: $RUST_LOG, or info]
    #[arg(long, alias = "zap-log-level", value_name = "LEVEL", value_parser = log_level)]
    pub log_level: Option<&'static str>,
    /// The form of log lines
    #[arg(long, alias = "zap-encoder", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    #[command(flatten)]
    _without_effect: OrcOnly,
}

/// Accepted so that ORC's Deployment runs with only its image changed.
#[derive(clap::Args)]
struct OrcOnly {
    #[arg(long, hide = true, default_value_t = false)]
    enable_http2: bool,
    #[arg(long, hide = true)]
    scope_cache_max_size: Option<u32>,
    #[arg(long, hide = true, default_value_t = false)]
    zap_devel: bool,
    #[arg(long, hide = true)]
    zap_stacktrace_level: Option<String>,
    #[arg(long, hide = true)]
    zap_time_encoding: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum LogFormat {
    #[value(alias = "console")]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BindAddress(pub Option<SocketAddr>);

/// Lets a switch be written `--flag` or `--flag=false`, as in Go.
pub fn with_go_switches(command: clap::Command) -> clap::Command {
    command.mut_args(|arg| {
        if !matches!(arg.get_action(), ArgAction::SetTrue) {
            return arg;
        }
        let switch = arg.action(ArgAction::Set).num_args(0..=1).require_equals(true).default_missing_value("true");
        switch.value_parser(BoolishValueParser::new()).value_name("BOOL").hide_possible_values(true)
    })
}

/// ORC's manager takes no subcommand, and its flags may have one dash.
pub fn from_go_style(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.into_iter().collect();
    let is_flag = |text: &str| text.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&text);
    if arguments.get(1).and_then(|first| first.to_str()).is_some_and(is_flag) {
        arguments.insert(1, "run".into());
    }
    if arguments.get(1).is_some_and(|command| command == "run") {
        for argument in &mut arguments[2..] {
            if let [b'-', b'a'..=b'z', _, ..] = argument.as_encoded_bytes() {
                *argument = [OsString::from("-"), argument.clone()].into_iter().collect();
            }
        }
    }
    arguments
}

fn duration(text: &str) -> Result<Duration, String> {
    let parsed = keelson_engine::schema::resync_period(Some(text));
    parsed.map(Option::unwrap_or_default).map_err(|_| "expected a duration such as 30s, 10m or 1h30m".into())
}

pub fn positive_duration(text: &str) -> Result<Duration, String> {
    Some(duration(text)?).filter(|duration| !duration.is_zero()).ok_or_else(|| "has to be above zero".into())
}

fn whole_seconds(text: &str) -> Result<Duration, String> {
    let fits = |duration: &Duration| duration.subsec_nanos() == 0 && duration.as_secs() <= 3600;
    Some(positive_duration(text)?).filter(fits).ok_or_else(|| "has to be whole seconds, and at most an hour".into())
}

fn bind_address(text: &str) -> Result<BindAddress, String> {
    if text == "0" {
        return Ok(BindAddress(None));
    }
    let address = if text.starts_with(':') { format!("0.0.0.0{text}") } else { text.into() };
    let mut resolved = address.to_socket_addrs().map_err(|error| format!("{error}; expected HOST:PORT, :PORT or 0"))?;
    Ok(BindAddress(resolved.next()))
}

pub fn address_range(text: &str) -> Result<IpNet, String> {
    let range = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    range.map_err(|_| "expected an address, or a range such as 10.0.0.0/8".into())
}

fn size(text: &str) -> Result<u64, String> {
    let units = [("Ki", 1_u64 << 10), ("Mi", 1 << 20), ("Gi", 1 << 30), ("Ti", 1 << 40), ("", 1)];
    let bytes = units.iter().find_map(|(suffix, unit)| unit.checked_mul(text.strip_suffix(suffix)?.parse().ok()?));
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| "expected a size such as 512Mi, 100Gi or 1Ti".into())
}

fn log_level(text: &str) -> Result<&'static str, String> {
    match &*text.to_lowercase() {
        "trace" => Ok("info,keelson=trace"),
        "info" => Ok("info"),
        "warn" => Ok("warn"),
        "error" | "panic" => Ok("error"),
        level if level == "debug" || level.parse::<u8>().is_ok_and(|verbosity| verbosity > 0) => {
            Ok("info,keelson=debug")
        }
        _ => Err("expected trace, debug, info, warn, error or a number above 0".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Command, parse};

    fn args(line: &str) -> Args {
        match parse(line.split_whitespace().map(OsString::from)).unwrap() {
            Command::Run(args) => *args,
            _ => panic!("{line} is not `run`"),
        }
    }

    #[test]
    fn orcs_command_line_runs_the_operator() {
        let args = args(
            "/manager --metrics-bind-address=:8443 -leader-elect --health-probe-bind-address :8081 -namespace a \
             --namespace=b --metrics-secure=false --enable-http2 --scope-cache-max-size 0 -default-resync-period=10m \
             --zap-log-level 5 --zap-devel=false --zap-encoder json --zap-stacktrace-level error --zap-time-encoding iso8601",
        );
        assert_eq!((args.leader_elect, args.metrics_secure, args.log_format), (true, false, LogFormat::Json));
        assert_eq!(args.metrics_bind_address.0.unwrap().to_string(), "0.0.0.0:8443");
        assert_eq!(
            (args.namespaces, args.default_resync_period),
            (vec!["a".into(), "b".into()], Duration::from_mins(10))
        );
    }

    #[test]
    fn limits_take_addresses_ranges_and_sizes() {
        let args = args("keelson run --deny-address 10.0.0.0/8,::1 --deny-address 10.9.9.9 --max-image-size 3Gi");
        let denied: Vec<_> = args.denied_addresses.iter().map(IpNet::to_string).collect();
        assert_eq!(denied, ["10.0.0.0/8", "::1/128", "10.9.9.9/32"]);
        assert_eq!(args.max_image_size, 3 << 30);
        assert!(["0", "1GB", "-1Mi", "99999999999Ti"].iter().all(|text| size(text).is_err()));
    }

    #[test]
    fn by_default_nothing_listens_and_no_lease_is_held() {
        let args = args("keelson run");
        assert_eq!((args.metrics_bind_address.0, args.health_probe_bind_address.0), (None, None));
        assert_eq!((args.leader_elect, args.adopt_by_name, args.metrics_secure), (false, false, true));
    }
}
