use url::Url;

/// Has no `Debug`, so that the token cannot reach a log.
pub struct Credentials {
    pub(super) host: Url,
    pub(super) token: String,
}

impl Credentials {
    /// Takes both values as an editor or `echo` leaves them. No error repeats either.
    pub fn parse(host: &[u8], token: &[u8]) -> Result<Self, String> {
        let (host, token) = (tidy(host, "host")?, tidy(token, "token")?);
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("the token has a space or a character that is not ASCII".into());
        }
        let url = if host.contains("://") { Url::parse(host) } else { Url::parse(&format!("https://{host}")) };
        let host = url.map_err(|error| format!("the host is not a URL: {error}"))?;
        if !matches!(host.scheme(), "http" | "https") {
            return Err("the host has to start with https:// or http://, or with neither".into());
        }
        if !host.username().is_empty() || host.password().is_some() || host.query().is_some() {
            return Err("the host may have no user name, password or query".into());
        }
        Ok(Self { host, token: token.to_owned() })
    }
}

fn tidy<'a>(value: &'a [u8], what: &str) -> Result<&'a str, String> {
    let text = str::from_utf8(value).map_err(|_| format!("the {what} is not UTF-8 text"))?;
    Some(text.trim_start_matches('\u{feff}').trim())
        .filter(|text| !text.is_empty())
        .ok_or_else(|| format!("the {what} is empty"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_users_save_them() {
        for (host, expected) in [
            ("silo.example\n", "https://silo.example/"),
            ("silo.example:8443", "https://silo.example:8443/"),
            ("\u{feff}http://silo.example/\r\n", "http://silo.example/"),
        ] {
            let read = Credentials::parse(host.as_bytes(), b"oxide-token-1\r\n").unwrap();
            assert_eq!((read.host.as_str(), read.token.as_str()), (expected, "oxide-token-1"));
        }
    }

    #[test]
    fn a_refusal_names_the_value_without_repeating_it() {
        for (host, token, expected) in [
            ("\n", "t", "the host is empty"),
            ("https://me:pw@silo", "t", "the host may have no user name, password or query"),
            ("silo", "a\nb", "the token has a space or a character that is not ASCII"),
        ] {
            assert_eq!(Credentials::parse(host.as_bytes(), token.as_bytes()).err().unwrap(), expected);
        }
    }
}
