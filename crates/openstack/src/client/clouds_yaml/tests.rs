use std::fmt::Write;

use proptest::prelude::*;

use super::*;

const PLAIN: &str = "clouds:\n  c:\n    auth:\n      auth_url: http://k\n      password: pw\n    region_name: one\n";

fn parse(text: &str) -> CloudConfig {
    CloudConfig::parse(text.as_bytes(), "c").unwrap()
}

fn error(text: &str) -> String {
    CloudConfig::parse(text.as_bytes(), "c").unwrap_err().to_string()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
    let json = r#"{"clouds": {"c": {"auth": {"auth_url": "http://k", "password": "pw"}, "region_name": "one"}}}"#;
    for variant in [&windows, &format!("---\n{PLAIN}\n\n"), PLAIN.trim_end(), json, &PLAIN.replace('_', "-")] {
        assert_eq!(parse(variant), parse(PLAIN), "{variant:?}");
    }
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(CloudConfig::parse(&utf16, "c").unwrap(), parse(PLAIN));
}

#[test]
fn a_value_is_the_text_that_was_typed() {
    for typed in ["007", "1e3", "1.50", "0x1F", "1_000", "true", "no", "123456789012345678901234567890123"] {
        let config = parse(&format!("clouds:\n  c:\n    auth: {{password: {typed}, project_id: {typed}}}"));
        assert_eq!([config.get(&["password"]), config.get(&["project_id"])], [Some(typed); 2]);
    }
}

#[test]
fn anchors_and_merge_keys_apply() {
    let text = "base: &base\n  auth_url: http://k\n  password: 010\nclouds:\n  a: &a\n    interface: admin\n    \
                auth:\n      <<: *base\n      username: u\n  c:\n    <<: *a\n    interface: internal\n";
    let config = parse(text);
    let values = ["auth_url", "password", "username", "interface"].map(|key| config.get(&[key]).unwrap());
    assert_eq!(values, ["http://k", "010", "u", "internal"]);
}

#[test]
fn unknown_keys_file_paths_and_other_clouds_are_passed_over() {
    let extra = "    cacert: /etc/ca.pem\n    cache: {a: [1]}\n  broken: 7\nclient: {x: y}\n";
    assert_eq!(parse(&format!("{PLAIN}{extra}")), parse(PLAIN));
}

#[test]
fn the_named_region_or_else_the_first_brings_its_values() {
    let regions = "clouds:\n  c:\n    regions:\n    - one\n    - name: two\n      values: {interface: admin}\n";
    let first = parse(regions);
    assert_eq!((first.get(&["region_name"]), first.get(&["interface"])), (Some("one"), None));
    assert_eq!(parse(&format!("{regions}    region_name: two\n")).get(&["interface"]), Some("admin"));
}

#[test]
fn only_a_clear_no_turns_verification_off() {
    for (line, verifies) in [("verify: false", false), ("verify: 'False'", false), ("verify: /ca.pem", true)] {
        assert_eq!(parse(&format!("{PLAIN}    {line}\n")).verifies_certificates(), verifies, "{line}");
    }
}

#[test]
fn errors_name_the_cause() {
    assert_eq!(error(""), "clouds.yaml has no entries under `clouds`");
    assert_eq!(error("clouds: {a: {}, b: {}}"), "clouds.yaml has no cloud named \"c\"; it has a, b");
    assert_eq!(error(&"#".repeat(MAX_BYTES + 1)), "clouds.yaml is over the limit of 1 MiB");
    assert!(error("clouds:\n  c:\n\tauth: {}\n").contains("line 3"));
}

#[test]
fn errors_quote_no_value() {
    for line in ["password: *canary", "password: \"canary", "password: [canary]", "password: canary: x", "auth: canary"]
    {
        let message = error(&format!("clouds:\n  c:\n    {line}\n"));
        assert!(!message.contains("canary"), "{message}");
    }
}

#[test]
fn an_alias_bomb_is_refused() {
    let mut bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..30 {
        writeln!(bomb, "a{level}: &a{level} [{}]", vec![format!("*a{}", level - 1); 9].join(", ")).unwrap();
    }
    assert!(error(&format!("{bomb}{PLAIN}")).starts_with("clouds.yaml cannot be read"));
}

proptest! {
    #[test]
    fn any_quoted_password_survives(password in "[ -~¡-ÿ]{1,40}") {
        let config = parse(&format!("clouds:\n  c:\n    auth:\n      password: '{}'\n", password.replace('\'', "''")));
        prop_assert_eq!(config.get(&["password"]), Some(&*password));
    }
}
