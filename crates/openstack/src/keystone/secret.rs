//! A password or a credential's secret, as a user put it in a Secret.

use crate::framework::prelude::*;

pub(super) struct SecretKey {
    pub key: &'static str,
    /// What ORC's message calls the Secret.
    pub noun: &'static str,
}

impl SecretKey {
    /// The value, less the marks of having been a file.
    pub fn read<'a>(&self, inputs: &'a Inputs, secret: &str) -> Result<&'a str, Halt> {
        let text = self.verbatim(inputs, secret)?.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        // Keystone would take an empty password, and make up a secret that nobody knows.
        if text.is_empty() { Err(self.fault(secret, "is empty")) } else { Ok(text) }
    }

    pub fn verbatim<'a>(&self, inputs: &'a Inputs, secret: &str) -> Result<&'a str, Halt> {
        let missing = || Halt::until_event(format!("{} secret does not contain \"{}\" key", self.noun, self.key));
        let bytes = inputs.secret(secret)?.get(self.key).ok_or_else(missing)?;
        str::from_utf8(bytes).map_err(|_| self.fault(secret, "is not UTF-8 text"))
    }

    fn fault(&self, secret: &str, what: &str) -> Halt {
        Halt::transient(format!("the key {} of Secret/{secret} {what}", self.key))
    }
}
