//! Hides secrets in text that may repeat them. A cloud repeats a secret as it received it or as it prints it:
//! encoded, escaped, folded onto one line or cut short.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use url::form_urlencoded;

/// A shorter value would be found in any text.
const SHORTEST_SECRET: usize = 4;
/// This many bytes in common are taken for a part of the secret.
const SHORTEST_PART: usize = 16;
/// The rest of a longer text is dropped. No message has room for it.
const LONGEST_TEXT: usize = 64 << 10;

pub fn redact<'a>(text: &str, secrets: impl IntoIterator<Item = &'a [u8]>) -> String {
    let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
    let mut parts: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (start, part) in text.as_bytes().windows(SHORTEST_PART).enumerate() {
        parts.entry(part).or_default().push(start);
    }
    let mut hidden = vec![false; text.len()];
    for secret in secrets.into_iter().filter(|secret| secret.trim_ascii().len() >= SHORTEST_SECRET) {
        for spelling in spellings(secret) {
            for (start, whole) in text.match_indices(&spelling) {
                hidden[start..start + whole.len()].fill(true);
            }
            for start in spelling.as_bytes().windows(SHORTEST_PART).filter_map(|part| parts.remove(part)).flatten() {
                hidden[start..start + SHORTEST_PART].fill(true);
            }
        }
    }
    let (mut shown, mut hiding) = (String::new(), false);
    for (index, character) in text.char_indices() {
        match (std::mem::replace(&mut hiding, hidden[index]), hidden[index]) {
            (_, false) => shown.push(character),
            (false, true) => shown.push_str("[redacted]"),
            (true, true) => {}
        }
    }
    shown
}

fn spellings(secret: &[u8]) -> Vec<String> {
    let plain = String::from_utf8_lossy(secret.strip_prefix("\u{feff}".as_bytes()).unwrap_or(secret).trim_ascii());
    let quoted = serde_json::Value::from(&*plain).to_string();
    let mut spellings = vec![
        plain.to_string(),
        plain.split_whitespace().collect::<Vec<_>>().join(" "),
        quoted[1..quoted.len() - 1].to_owned(),
        plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        form_urlencoded::byte_serialize(plain.as_bytes()).collect(),
        BASE64.encode(secret),
        BASE64.encode(secret.trim_ascii()),
    ];
    // Inside a longer encoded text, the secret can begin at any place of a three-byte group.
    spellings
        .extend([1, 2].map(|skip| BASE64.encode(&secret[skip..])).into_iter().filter(|it| it.len() >= SHORTEST_PART));
    spellings.retain(|spelling| !spelling.is_empty());
    spellings.sort();
    spellings.dedup();
    spellings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hide(text: &str, secret: &str) -> String {
        redact(text, [secret.as_bytes()])
    }

    #[test]
    fn a_secret_is_hidden_in_every_spelling() {
        for echo in ["p&\"s w<", "p&\\\"s w<", "p&amp;\"s w&lt;", "p%26%22s+w%3C", "cCYicyB3PA", "cCYicyB3PAo"] {
            assert_eq!(hide(&format!("bad: {echo}."), "p&\"s w<\n"), "bad: [redacted].", "{echo}");
        }
    }

    #[test]
    fn a_part_of_a_long_secret_is_hidden_when_folded_or_cut() {
        let user_data = "#cloud-config\nusers:\n  - name: ops\n    passwd: hunter2\nruncmd: [reboot]\n";
        assert_eq!(
            hide("bad value '#cloud-config users: - name: ops passwd: hun...'", user_data),
            "bad value '[redacted]...'"
        );
        assert_eq!(hide(&format!("bad: {}...", &BASE64.encode(user_data)[..40]), user_data), "bad: [redacted]...");
    }

    #[test]
    fn a_secret_is_hidden_without_the_marks_of_its_file() {
        assert_eq!(hide("bad: hunter2.", "\u{feff}hunter2\r\n"), "bad: [redacted].");
    }

    #[test]
    fn other_text_is_left_whole() {
        assert_eq!(hide("größer als 10: a", "a"), "größer als 10: a");
        assert_eq!(hide("größer als: pässword, ja", "pässword"), "größer als: [redacted], ja");
        assert_eq!(redact("no secrets", []), "no secrets");
    }
}
