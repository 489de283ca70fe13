//! Field types that several kinds have.

use keelson_engine::text_type;

pub const MIB: i64 = 1 << 20;
pub const GIB: i64 = 1 << 30;

text_type!(
    /// The name in oVirt. When unset, a new resource gets the object's name, and an adopted one keeps its own.
    Name, "minLength": 1, "maxLength": 255
);
text_type!(
    /// The exact name in oVirt.
    ExactName, "minLength": 1, "maxLength": 255
);
text_type!(
    /// An exact name, or an ID.
    NameOrId, "minLength": 1, "maxLength": 255
);
text_type!(
    /// Free text.
    Text, "maxLength": 4000
);

pub fn yes() -> bool {
    true
}
