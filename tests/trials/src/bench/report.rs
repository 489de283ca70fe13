//! The table, and the same as JSON.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
struct Row {
    work: String,
    value: f64,
    at_most: f64,
    unit: &'static str,
    met: bool,
    /// The figures that the value comes from.
    detail: String,
}

#[derive(Default)]
pub struct Report(Vec<Row>);

impl Report {
    pub fn add(&mut self, work: &str, value: f64, at_most: f64, unit: &'static str, detail: String) {
        eprintln!("measured: {work}: {value:.2} {unit} ({detail})");
        self.0.push(Row { work: work.into(), value, at_most, unit, met: value <= at_most, detail });
    }

    pub fn publish(&self, operator: &str, path: &Path) -> Result<()> {
        let (met, cores) = (self.0.iter().filter(|row| row.met).count(), std::thread::available_parallelism()?);
        let json = json!({"operator": operator, "cores": cores, "met": met, "targets": self.0});
        std::fs::write(path, format!("{json:#}\n")).with_context(|| format!("cannot write {}", path.display()))?;
        println!("\n{:44}{:>9}{:>9}  {:7}{:8}from", "work", "measured", "at most", "", "");
        for Row { work, value, at_most, unit, met, detail } in &self.0 {
            println!("{work:44}{value:9.2}{at_most:9.2}  {unit:7}{:8}{detail}", if *met { "met" } else { "MISSED" });
        }
        println!("{met} of {} targets met", self.0.len());
        Ok(())
    }
}
