//! Sizes, which users write as Kubernetes quantities and the rack takes in whole GiB.

use std::borrow::Cow;

use keelson_engine::Halt;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

const GIB: u64 = 1 << 30;

/// From 1 to `MAX` GiB. It is checked when it is used, so that an object with a bad one can still be deleted.
#[derive(Clone, Debug, Deserialize)]
pub struct Size<const MAX: u64>(pub Value);

impl<const MAX: u64> Size<MAX> {
    pub fn bytes(&self, field: &str) -> Result<u64, Halt> {
        let text = self.0.as_str().map_or_else(|| self.0.to_string(), str::to_owned);
        parse(&text)
            .filter(|bytes| bytes.is_multiple_of(GIB) && (1..=MAX).contains(&(bytes / GIB)))
            .ok_or_else(|| Halt::invalid(format!("{field} is {text}, and {}", Self::requirement())))
    }

    fn requirement() -> String {
        format!("must be a whole number of GiB, from 1Gi to {MAX}Gi")
    }
}

impl<const MAX: u64> JsonSchema for Size<MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("Size{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        // `asInteger` refuses whole numbers that were written with a fraction, such as 1.5Ti.
        let bytes = "type(self) == int ? int(self) : int(quantity(self).asApproximateFloat())";
        let rule = format!("[{bytes}].all(b, b % {GIB} == 0 && b >= {GIB} && b <= {})", MAX * GIB);
        json_schema!({
            "x-kubernetes-int-or-string": true,
            "maxLength": 32,
            "pattern": r"^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[mkMGTPE]|[eE][-+]?[0-9]{1,2})?$",
            "x-kubernetes-validations": [{"rule": rule, "message": Self::requirement()}],
        })
    }
}

/// `None` unless it is a whole number of bytes.
fn parse(text: &str) -> Option<u64> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (number, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let rank = |units: [&str; 7]| units.iter().position(|unit| *unit == suffix).and_then(|it| u8::try_from(it).ok());
    let (twos, tens) = match (rank(["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]), rank(["", "k", "M", "G", "T", "P", "E"]))
    {
        (Some(rank), _) => (10 * rank, 0),
        (_, Some(rank)) => (0, 3 * i32::from(rank)),
        _ if suffix == "m" => (0, -3),
        _ => (0, suffix.strip_prefix(['e', 'E'])?.parse().ok()?),
    };
    let tens = tens.checked_sub(fraction.len().try_into().ok()?)?;
    let digits = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(1 << twos)?;
    let scale = 10_u128.checked_pow(tens.unsigned_abs())?;
    let bytes = if tens < 0 { digits.is_multiple_of(scale).then(|| digits / scale) } else { digits.checked_mul(scale) };
    bytes?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_spelling_of_whole_gib_is_read() {
        let eight = [json!("8Gi"), json!("8192Mi"), json!(8 * GIB), json!("8589934592"), json!("8.589934592G")];
        for size in eight.into_iter().chain([json!("8.589934592e9"), json!("8589934592000m")]) {
            assert_eq!(Size::<1536>(size).bytes("memory"), Ok(8 * GIB));
        }
        assert_eq!(Size::<1536>(json!("1.5Ti")).bytes("memory"), Ok(1536 * GIB));
    }

    #[test]
    fn the_rest_is_refused_by_name() {
        for text in ["8G", "1.5Gi", "0", "-1Gi", "1024Gi", "1e99", "Gi", "", "1.2.3Gi"] {
            let expected = format!("size is {text}, and must be a whole number of GiB, from 1Gi to 1023Gi");
            assert_eq!(Size::<1023>(json!(text)).bytes("size"), Err(Halt::invalid(expected)));
        }
    }
}
