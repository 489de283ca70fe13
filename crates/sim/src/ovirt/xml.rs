//! XML to and from the JSON values in which the simulator keeps its documents. A list's wrapper element is an array.

use roxmltree::{Document, Node};
use serde_json::{Map, Value};

use super::{API, schema};

const ATTRIBUTES: [&str; 3] = ["href", "id", "rel"];

/// Reads a request strictly, or says what is wrong with it.
pub fn parse(body: &[u8], root: &str) -> Result<Value, String> {
    let text = str::from_utf8(body).map_err(|error| error.to_string())?;
    let document = Document::parse(text).map_err(|error| error.to_string())?;
    let element = document.root_element();
    if element.has_tag_name(root) { read(element, root) } else { Err(unexpected(element)) }
}

fn unexpected(element: Node) -> String {
    format!("unexpected element <{}>", element.tag_name().name())
}

fn read(element: Node, type_: &str) -> Result<Value, String> {
    let name = element.tag_name().name();
    let mut children = element.children().filter(Node::is_element);
    if let Some(item) = type_.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let singular = singular(name);
        return children
            .map(|child| if child.has_tag_name(&*singular) { read(child, item) } else { Err(unexpected(child)) })
            .collect();
    }
    let text: String = element.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
    let invalid = || format!("Invalid value {text:?} for <{name}>");
    if schema::is_structure(type_) {
        let mut fields = Map::from_iter(element.attribute("id").map(|id| ("id".to_owned(), id.into())));
        for child in children {
            let name = child.tag_name().name();
            fields.insert(name.into(), read(child, schema::child(type_, name).ok_or_else(|| unexpected(child))?)?);
        }
        return if text.trim().is_empty() { Ok(fields.into()) } else { Err(invalid()) };
    }
    if let Some(child) = children.next() {
        return Err(unexpected(child));
    }
    let value = match type_ {
        "text" => Some(text.as_str().into()),
        "bool" => text.parse::<bool>().ok().map(Value::from),
        "int" => text.parse::<i64>().ok().map(Value::from),
        "decimal" => text.parse::<f64>().ok().map(Value::from),
        choices => choices.split('|').find(|choice| *choice == text).map(Value::from),
    };
    value.ok_or_else(invalid)
}

fn singular(plural: &str) -> String {
    plural.strip_suffix("ies").map_or_else(|| plural.trim_end_matches('s').into(), |stem| format!("{stem}y"))
}

pub fn render(root: &str, value: &Value) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{}", element(root, value, ""))
}

fn element(name: &str, value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}    ");
    let mut attributes = Vec::new();
    let content: String = match value {
        Value::Null => return String::new(),
        // Links are the one list without a wrapper.
        Value::Array(links) if name == "link" => return links.iter().map(|it| element(name, it, indent)).collect(),
        Value::Array(items) => items.iter().map(|item| element(&singular(name), item, &deeper)).collect(),
        Value::Object(fields) => {
            attributes.extend(href(name, value).map(|href| format!(" href=\"{href}\"")));
            let present = ATTRIBUTES.iter().filter_map(|key| Some((key, value[key].as_str()?)));
            attributes.extend(present.map(|(key, text)| format!(" {key}=\"{}\"", escape(text))));
            let children = fields.iter().filter(|(key, _)| !ATTRIBUTES.contains(&key.as_str()));
            children.map(|(key, child)| element(key, child, &deeper)).collect()
        }
        Value::String(text) => escape(text),
        scalar => scalar.to_string(),
    };
    let tag = format!("{indent}<{name}{}", attributes.concat());
    if content.is_empty() {
        format!("{tag}/>\n")
    } else if value.is_array() || value.is_object() {
        format!("{tag}>\n{content}{indent}</{name}>\n")
    } else {
        format!("{tag}>{content}</{name}>\n")
    }
}

/// Where the entity or reference in an element lives.
pub fn href(name: &str, entity: &Value) -> Option<String> {
    let id = entity["id"].as_str()?;
    let parent = |kind| href(kind, &entity[kind]);
    let (base, kind) = match name {
        "nic" | "disk_attachment" | "reported_device" => (parent("vm").or_else(|| parent("template"))?, name),
        "affinity_group" => (parent("cluster")?, name),
        "original_template" | "base_template" => (API.into(), "template"),
        "parent" => (API.into(), "tag"),
        "image" => return None,
        _ => (API.into(), name),
    };
    Some(format!("{base}/{}s/{id}", kind.replace('_', "")))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\r', "&#xD;")
}

/// Reading and merging documents. What is absent reads as empty, false or zero.
pub trait Doc {
    fn text(&self) -> &str;
    fn id(&self) -> &str;
    fn is_true(&self) -> bool;
    fn number(&self) -> i64;
    fn items(&self) -> &[Value];
    /// A partial update: structures are merged, and lists are replaced.
    fn merge(&mut self, update: &Value);
    /// A structure with only these of its children.
    fn only(&self, keys: &[&str]) -> Value;
    fn take_child(&mut self, key: &str) -> Value;
}

impl Doc for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn id(&self) -> &str {
        self["id"].text()
    }

    fn is_true(&self) -> bool {
        *self == true
    }

    fn number(&self) -> i64 {
        self.as_i64().unwrap_or_default()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn merge(&mut self, update: &Value) {
        match update {
            Value::Object(fields) if self.is_object() => fields.iter().for_each(|(key, new)| self[key].merge(new)),
            _ => self.clone_from(update),
        }
    }

    fn only(&self, keys: &[&str]) -> Value {
        Value::Object(keys.iter().filter_map(|key| Some(((*key).to_owned(), self.get(key)?.clone()))).collect())
    }

    fn take_child(&mut self, key: &str) -> Value {
        self.as_object_mut().and_then(|fields| fields.remove(key)).unwrap_or_default()
    }
}
