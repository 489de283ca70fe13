//! Hides the credentials that people write into a spec. Those in Secrets never get as far as a plan.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

pub const SENSITIVE: &str = "(sensitive value)";

pub fn hide_in_value(name: &str, value: &mut Value) {
    match value {
        Value::Object(fields) => {
            // A list of pairs has the name beside the value.
            let label = ["name", "key"].iter().find_map(|it| fields.get(*it)?.as_str()).unwrap_or_default().to_owned();
            for (name, field) in fields {
                hide_in_value(if name == "value" { &label } else { name }, field);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| hide_in_value(name, item)),
        Value::String(_) | Value::Number(_) if is_sensitive(name) => *value = SENSITIVE.into(),
        Value::String(text) => *text = hide_in_text(text),
        _ => {}
    }
}

fn is_sensitive(name: &str) -> bool {
    let name = name.to_lowercase().replace(['_', '-'], "");
    let words = ["password", "passwd", "passphrase", "pwd", "secret", "token", "apikey", "accesskey", "privatekey"];
    let names_another = ["ref", "refs", "name"].iter().any(|ending| name.ends_with(ending));
    (words.iter().any(|word| name.contains(word)) || name.ends_with("pass")) && !names_another
}

/// Drops from each URL the user, the password and the query, where a signature goes.
pub fn hide_in_text(text: &str) -> String {
    static URL: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"(\w://)([^\s/"]*@)?([^\s?"]*)(\?[^\s"]+)?"#).ok());
    let Some(url) = &*URL else { return SENSITIVE.into() };
    let hidden = url.replace_all(text, |url: &regex::Captures<'_>| {
        let [user, query] = [(2, "***@"), (4, "?***")].map(|(part, mask)| url.get(part).map_or("", |_| mask));
        format!("{}{user}{}{query}", &url[1], &url[3])
    });
    hidden.into_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn credentials_go_and_the_names_of_secrets_stay() {
        let spec = |url: &str, password: &str| {
            json!({
                "url": url,
                "config": {"san_password": password, "san_login": "ops"},
                "metadata": [{"key": "API-Token", "value": password}, {"key": "role", "value": "web"}],
                "cloudInit": {"secretRef": "init", "secretName": "init"},
            })
        };
        let mut value = spec("https://me:p@ss@images.test/a.raw?sig=abc", "hunter2");
        hide_in_value("resource", &mut value);
        assert_eq!(value, spec("https://***@images.test/a.raw?***", SENSITIVE));
    }
}
