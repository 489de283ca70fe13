//! Reading manifests, as kubectl would.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use kube::api::{DynamicObject, ObjectMeta, TypeMeta};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_saphyr::{Options, Spanned, UserMessageFormatter};

const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub struct Manifest {
    /// `file:line`.
    pub place: String,
    pub group: String,
    pub kind: String,
    pub body: Value,
}

impl Manifest {
    /// The object to apply, without what only a server may set.
    pub fn object(&self) -> anyhow::Result<DynamicObject> {
        let (place, mut data) = (&self.place, self.body.clone());
        for field in ["labels", "annotations"] {
            let mut entries = data["metadata"][field].as_object().into_iter().flatten();
            if let Some((name, _)) = entries.find(|(_, value)| !value.is_string() && !value.is_null()) {
                bail!("{place}: metadata.{field}.{name} has to be a string; put it in quotes");
            }
        }
        for field in ["name", "namespace"] {
            if data["metadata"][field].is_number() || data["metadata"][field].is_boolean() {
                bail!("{place}: metadata.{field} has to be a string; put it in quotes");
            }
        }
        let mut take = |field: &str| data.as_object_mut().and_then(|fields| fields.remove(field)).unwrap_or_default();
        let ([api_version, _, mut metadata, _], kind) =
            (["apiVersion", "kind", "metadata", "status"].map(&mut take), self.kind.clone());
        metadata.as_object_mut().into_iter().for_each(keelson_engine::status::prune);
        let given = Option::<ObjectMeta>::deserialize(metadata).with_context(|| format!("{place}: bad metadata"))?;
        let ObjectMeta { name, namespace, labels, annotations, finalizers, owner_references, .. } =
            given.unwrap_or_default();
        let name = name.filter(|name| !name.is_empty());
        let name = Some(name.with_context(|| format!("{place}: this {kind} has no metadata.name"))?);
        let namespace = namespace.filter(|namespace| !namespace.is_empty());
        Ok(DynamicObject {
            types: Some(TypeMeta { api_version: api_version.as_str().unwrap_or_default().into(), kind }),
            metadata: ObjectMeta {
                name,
                namespace,
                labels,
                annotations,
                finalizers,
                owner_references,
                ..ObjectMeta::default()
            },
            data,
        })
    }
}

/// Each path is a file, a folder or `-`.
pub fn read(paths: &[PathBuf], recursive: bool) -> anyhow::Result<Vec<Manifest>> {
    let mut manifests = Vec::new();
    for path in paths {
        if path.as_os_str() == "-" {
            manifests.extend(read_one("<stdin>", io::stdin().lock())?);
            continue;
        }
        for path in if path.is_dir() { files_in(path, recursive)? } else { vec![path.clone()] } {
            let name = path.display().to_string();
            manifests.extend(read_one(&name, File::open(&path).with_context(|| format!("cannot read {name}"))?)?);
        }
    }
    if manifests.is_empty() {
        let hint = if !recursive && paths.iter().any(|path| path.is_dir()) { "; -R reads subfolders too" } else { "" };
        bail!("found no manifest{hint}");
    }
    Ok(manifests)
}

fn files_in(folder: &Path, recursive: bool) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.path();
        // A link to a folder is not followed, since it could lead in a circle.
        if recursive && entry.file_type()?.is_dir() {
            files.extend(files_in(&path, true)?);
        } else if path.extension().is_some_and(|it| it == "yaml" || it == "yml" || it == "json") && !path.is_dir() {
            files.push(path);
        }
    }
    Ok(files)
}

fn read_one(name: &str, source: impl Read) -> anyhow::Result<Vec<Manifest>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    if bytes.len() > MAX_FILE_BYTES {
        bail!("{name} is over {} MiB; split it", MAX_FILE_BYTES >> 20);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        bail!("{name}:{line}: this is not UTF-8; save the file as that");
    }
    let mut manifests = Vec::new();
    for (line, body) in documents(&text).map_err(|(line, cause)| anyhow!("{name}:{line}: {cause}"))? {
        add(&mut manifests, format!("{name}:{line}"), body)?;
    }
    Ok(manifests)
}

/// Each document, or each item of one that is a List, with its line.
fn documents(text: &str) -> Result<Vec<(u64, Value)>, (u64, String)> {
    #[derive(Deserialize)]
    struct List {
        items: Option<Vec<Spanned<IgnoredAny>>>,
    }

    let documents: Vec<Spanned<Value>> = match serde_saphyr::from_multiple_with_options(text, options()) {
        Ok(documents) => documents,
        Err(error) => {
            let line = error.location().map_or(1, |location| location.line());
            return json_stream(text).ok_or_else(|| (line, error.render_with_formatter(&UserMessageFormatter)));
        }
    };
    let mut lists: Vec<List> = Vec::new();
    if documents.iter().any(|document| is_list(&document.value)) {
        lists = serde_saphyr::from_multiple_with_options(text, options()).unwrap_or_default();
    }
    let (mut lists, mut found) = (lists.into_iter(), Vec::new());
    for Spanned { mut value, referenced, .. } in documents {
        match (lists.next().and_then(|list| list.items).filter(|_| is_list(&value)), &mut value) {
            (Some(items), list) => {
                let bodies = list["items"].as_array_mut().map(std::mem::take).unwrap_or_default();
                found.extend(items.iter().map(|item| item.referenced.line()).zip(bodies));
            }
            (None, _) => found.push((referenced.line(), value)),
        }
    }
    Ok(found)
}

/// JSON objects one after another, as jq prints them, which is not YAML.
fn json_stream(text: &str) -> Option<Vec<(u64, Value)>> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let (mut found, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        let start = text.len() - text[stream.byte_offset()..].trim_start().len();
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        let Some(value) = stream.next() else { return Some(found) };
        found.push((line, value.ok()?));
    }
}

fn options() -> Options {
    let mut options = Options::default();
    // The lines around an error may be a Secret's.
    options.with_snippet = false;
    options.legacy_octal_numbers = true;
    // The size of the file bounds these. Depth and the expansion of aliases keep their own limits.
    if let Some(budget) = &mut options.budget {
        (budget.max_documents, budget.max_nodes, budget.max_events) = (usize::MAX, usize::MAX, usize::MAX);
        budget.enforce_alias_anchor_ratio = false;
    }
    options
}

fn is_list(body: &Value) -> bool {
    body["kind"].as_str().is_some_and(|kind| kind == "List" || (kind.ends_with("List") && body["items"].is_array()))
}

fn add(manifests: &mut Vec<Manifest>, place: String, mut body: Value) -> anyhow::Result<()> {
    if body.is_null() {
        return Ok(());
    }
    if !body.is_object() {
        bail!("{place}: expected an object with apiVersion and kind; several go in a List, or between lines of ---");
    }
    if is_list(&body) {
        let items = body["items"].as_array_mut().map(std::mem::take).unwrap_or_default();
        return items.into_iter().try_for_each(|item| add(manifests, place.clone(), item));
    }
    let text = |field: &str| body[field].as_str().filter(|text| !text.is_empty());
    let [api_version, kind] =
        ["apiVersion", "kind"].map(|field| text(field).with_context(|| format!("{place}: {field} is missing")));
    let (group, kind) = (api_version?.rsplit_once('/').unwrap_or_default().0.to_owned(), kind?.to_owned());
    manifests.push(Manifest { place, group, kind, body });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: &str = "apiVersion: g/v1\nkind: A\nmetadata: {name: a}\n";
    const B: &str = r#"{"apiVersion": "v1", "kind": "B", "metadata": {"name": "b"}}"#;

    fn places(bytes: impl AsRef<[u8]>) -> String {
        match read_one("f", bytes.as_ref()) {
            Ok(manifests) => {
                manifests.iter().map(|it| format!("{}@{}", it.kind, it.place)).collect::<Vec<_>>().join(" ")
            }
            Err(error) => format!("{error:#}"),
        }
    }

    #[test]
    fn every_way_of_saving_gives_the_same_objects_and_their_lines() {
        let yaml = format!("---\n# nothing\n---\n{A}---\n---\n{B}\n...\n");
        let utf_16: Vec<u8> = format!("\u{feff}{yaml}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(places(&yaml), "A@f:4 B@f:9");
        assert_eq!(places(format!("\u{feff}{}", yaml.replace('\n', "\r\n"))), "A@f:4 B@f:9");
        assert_eq!(places(utf_16), "A@f:4 B@f:9");
        assert_eq!(places(format!("{A}---\napiVersion: v1\nkind: List\nitems:\n- {B}\n- {B}")), "A@f:1 B@f:8 B@f:9");
        assert_eq!(places(format!("{{\n\t\"kind\": \"List\",\n\t\"items\": [\n\t\t{B}\n\t]\n}}")), "B@f:4");
        assert_eq!(places(format!("{B}\n\n{B}\n")), "B@f:1 B@f:3");
        assert_eq!(places(format!("{A}---\n").repeat(2000)).split(' ').count(), 2000);
    }

    #[test]
    fn a_broken_manifest_is_reported_with_its_line_and_none_of_its_text() {
        assert_eq!(places(format!("{A}---\nkind: A\n")), "f:5: apiVersion is missing");
        assert_eq!(places(b"a: b\nc: \xe9\n"), "f:2: this is not UTF-8; save the file as that");
        assert!(places(format!("[{B}]")).starts_with("f:1: expected an object"));
        let error = places(format!("{A}stringData:\n  password: hunter2\n bad: indent\n"));
        assert!(error.starts_with("f:6: ") && !error.contains("hunter2"), "{error}");
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        assert_eq!(read_one("f", io::repeat(b' ')).unwrap_err().to_string(), "f is over 64 MiB; split it");
    }

    #[test]
    fn an_exported_object_loses_what_only_the_server_sets() {
        let exported = "apiVersion: g/v1\nkind: A\nmetadata: {name: a, uid: u, resourceVersion: '7', labels: }\n\
                        spec: {x: 1}\nstatus: {id: i}";
        let object = read_one("f", exported.as_bytes()).unwrap()[0].object().unwrap();
        let expected =
            serde_json::json!({"apiVersion": "g/v1", "kind": "A", "metadata": {"name": "a"}, "spec": {"x": 1}});
        assert_eq!(serde_json::json!(object), expected);
    }
}
