//! `kubectl keelson`, which is this binary under the name `kubectl-keelson`.

use std::ffi::OsString;
use std::path::Path;

pub const NAME: &str = "kubectl keelson";

pub fn is_invoked(arguments: &[OsString]) -> bool {
    arguments.first().and_then(|program| Path::new(program).file_stem()).is_some_and(|name| name == "kubectl-keelson")
}

/// kubectl takes `-n demo get pods` as well as `get pods -n demo`, so the command is moved before its flags.
pub fn with_command_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let takes_value = |flag: &OsString| {
        ["-n", "--namespace", "--context", "--kubeconfig", "-l", "--selector", "-o", "--output", "-f", "--filename"]
            .iter()
            .any(|name| flag == name)
    };
    let mut index = 1;
    while let Some(flag) = arguments.get(index).filter(|argument| argument.as_encoded_bytes().starts_with(b"-")) {
        index += if takes_value(flag) { 2 } else { 1 };
    }
    if let Some(flags_and_command) = arguments.get_mut(1..=index) {
        flags_and_command.rotate_right(1);
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_may_come_before_the_command() {
        for (given, expected) in [
            ("k -n plan -A --context=c tree Vm/a", "k tree -n plan -A --context=c Vm/a"),
            ("k tree -n a", "k tree -n a"),
            ("k --help", "k --help"),
            ("k -n", "k -n"),
        ] {
            let moved = with_command_first(given.split(' ').map(OsString::from).collect());
            assert_eq!(moved.join(std::ffi::OsStr::new(" ")), expected);
        }
    }
}
