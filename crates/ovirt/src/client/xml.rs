//! The engine's XML, as JSON trees.
//!
//! Attributes and children both become members, a repeated child becomes an array, and every scalar that is
//! read is a string. The API has no mixed content and no child named like an attribute, so nothing is lost,
//! and the elements that a newer engine adds are carried along unread.

use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value};

/// Far deeper than any reply. Dropping a tree recurses, so its depth needs a bound.
const MAX_DEPTH: usize = 64;

/// Returns an object whose one member is the root element.
pub fn parse(bytes: &[u8]) -> Result<Value, String> {
    let text = str::from_utf8(bytes).map_err(|error| error.to_string())?;
    parse_text(text).map_err(|error| error.to_string())
}

#[derive(Default)]
struct Element {
    name: String,
    members: Map<String, Value>,
    text: String,
}

impl Element {
    fn open(start: &BytesStart<'_>) -> Result<Self, quick_xml::Error> {
        let mut element = Self { name: start.name().as_ref().to_owned(), ..Self::default() };
        for attribute in start.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.members.insert(attribute.key.as_ref().to_owned(), value.into_owned().into());
        }
        Ok(element)
    }

    fn add(&mut self, Self { name, members, text }: Self) {
        let child = if members.is_empty() { Value::String(text) } else { Value::Object(members) };
        match self.members.get_mut(&name) {
            Some(Value::Array(siblings)) => siblings.push(child),
            Some(first) => *first = Value::Array(vec![first.take(), child]),
            None => drop(self.members.insert(name, child)),
        }
    }
}

fn parse_text(text: &str) -> Result<Value, Box<dyn std::error::Error>> {
    let mut reader = Reader::from_str(text);
    let (mut current, mut ancestors) = (Element::default(), Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(_) if ancestors.len() == MAX_DEPTH => return Err("elements are nested too deeply".into()),
            Event::Start(start) => ancestors.push(std::mem::replace(&mut current, Element::open(&start)?)),
            Event::Empty(start) => current.add(Element::open(&start)?),
            Event::End(_) => {
                let parent = ancestors.pop().ok_or("an end tag has no start")?;
                let child = std::mem::replace(&mut current, parent);
                current.add(child);
            }
            Event::Text(text) => current.text += &text.xml10_content(),
            Event::CData(text) => current.text += &text.xml10_content(),
            Event::GeneralRef(name) => current.text += &unescape(&format!("&{};", &*name))?,
            Event::Eof if ancestors.is_empty() && current.members.len() == 1 => return Ok(current.members.into()),
            Event::Eof => return Err("it is not one whole element".into()),
            _ => {}
        }
    }
}

/// Writes an object whose one member is the root element. Nulls and empty lists are left out, and so is an
/// element with nothing else in it, since the engine takes an empty element as an order to clear it.
pub fn write(document: &Value) -> Result<String, String> {
    let (name, root) = document.as_object().and_then(|root| root.iter().next()).ok_or("the body has no root")?;
    let xml = element(name, root)?;
    Ok(if xml.is_empty() { format!("<{name}/>") } else { xml })
}

fn element(name: &str, value: &Value) -> Result<String, String> {
    Ok(match value {
        Value::Null => String::new(),
        Value::Array(items) => items.iter().map(|item| element(name, item)).collect::<Result<_, _>>()?,
        Value::String(text) => format!("<{name}>{}</{name}>", escaped(name, text)?),
        Value::Bool(_) | Value::Number(_) => format!("<{name}>{value}</{name}>"),
        Value::Object(members) => {
            let children = members.iter().filter(|(key, _)| *key != "id").map(|(key, child)| element(key, child));
            let children: String = children.collect::<Result<_, _>>()?;
            match value["id"].as_str() {
                Some(id) => format!("<{name} id=\"{}\">{children}</{name}>", escaped(name, id)?),
                None if children.is_empty() => children,
                None => format!("<{name}>{children}</{name}>"),
            }
        }
    })
}

fn escaped(name: &str, text: &str) -> Result<String, String> {
    let forbidden = |c: &char| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    match text.chars().find(forbidden) {
        Some(c) => Err(format!("{name} holds the character U+{:04X}, which XML cannot carry", u32::from(c))),
        // A parser would turn a bare carriage return into a line feed.
        None => Ok(escape(text).replace('\r', "&#13;")),
    }
}

/// Reads a parsed tree by paths such as `cpu/topology/cores`.
pub trait Tree {
    fn at(&self, path: &str) -> &Value;

    /// Empty when unset.
    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    fn filled(&self, path: &str) -> Option<String> {
        Some(self.text(path)).filter(|text| !text.is_empty()).map(str::to_owned)
    }

    fn number(&self, path: &str) -> Option<i64> {
        self.text(path).trim().parse().ok()
    }

    fn flag(&self, path: &str) -> bool {
        self.text(path).trim() == "true"
    }

    /// The elements at a path, however many there are.
    fn all(&self, path: &str) -> &[Value] {
        match self.at(path) {
            Value::Null => &[],
            Value::Array(items) => items,
            only => std::slice::from_ref(only),
        }
    }
}

impl Tree for Value {
    fn at(&self, path: &str) -> &Value {
        path.split('/').fold(self, |node, name| &node[name])
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_reply_is_read_whatever_its_order_and_extras() {
        let reply = br#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
            <vms>
              <vm href="/vms/1" id="1">
                <link rel="nics" href="a"/><memory>8589934592</memory><link rel="tags" href="b"/>
                <description/><stateless>true</stateless><cluster id="c"/>
              </vm>
            </vms>"#;
        let document = parse(reply).unwrap();
        let [vm] = document.all("vms/vm") else { panic!("{document}") };
        assert_eq!((vm.text("id"), vm.text("cluster/id"), vm.number("memory")), ("1", "c", Some(8 << 30)));
        assert_eq!((vm.flag("stateless"), vm.filled("description"), vm.all("link").len()), (true, None, 2));
        assert!(parse(b"<vms>\n</vms>").unwrap().all("vms/vm").is_empty());
    }

    #[test]
    fn text_survives_a_round_trip_untrimmed() {
        for text in ["  #cloud-config\r\nruncmd:\n  - a && b <c> \"d\" 'e' ]]>\n\n", "&amp;", " ", "é☃"] {
            let document = json!({"vm": {"comment": text}});
            assert_eq!(parse(write(&document).unwrap().as_bytes()), Ok(document));
        }
    }

    #[test]
    fn what_is_unset_is_not_written() {
        let vm = json!({"vm": {"id": "1", "initialization": {"host_name": null}, "hosts": {"host": []}, "memory": 5}});
        assert_eq!(write(&vm).unwrap(), r#"<vm id="1"><memory>5</memory></vm>"#);
        assert_eq!(write(&json!({"action": {}})).unwrap(), "<action/>");
    }

    #[test]
    fn a_control_character_is_refused_by_name() {
        let error = write(&json!({"vm": {"comment": "a\u{1b}"}})).unwrap_err();
        assert_eq!(error, "comment holds the character U+001B, which XML cannot carry");
    }

    #[test]
    fn broken_replies_are_errors() {
        let deep = "<a>".repeat(100) + &"</a>".repeat(100);
        for reply in ["", "plain", "<vms><vm id=\"1\"/>", "<a></b>", "<a>&custom;</a>", &deep] {
            assert!(parse(reply.as_bytes()).is_err(), "{reply}");
        }
    }
}
