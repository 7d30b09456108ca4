//! Named measurements, of which the lowest is kept.

use std::collections::BTreeMap;
use std::fmt;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use cpu_time::ProcessTime;

use crate::{Result, tools};

/// A name's ending gives its unit: `.ms` of wall time, `.cpu` for milliseconds of CPU time, and otherwise bytes or
/// a count. Processes hand them over as lines of a name and a number.
#[derive(Default)]
pub struct Figures(BTreeMap<String, f64>);

impl Figures {
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).copied()
    }

    pub fn ratio(&self, above: &str, below: &str) -> Option<f64> {
        Some(self.get(above)? / self.get(below)?)
    }

    pub fn put(&mut self, name: impl Into<String>, value: f64) {
        let best = self.0.entry(name.into()).or_insert(value);
        *best = best.min(value);
    }

    /// Times one run. The result is handed back, so dropping it is not timed.
    pub fn time<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> T {
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        let result = black_box(work());
        let (wall, cpu) = (wall.elapsed(), cpu.elapsed());
        self.put(format!("{name}.ms"), wall.as_secs_f64() * 1e3);
        self.put(format!("{name}.cpu"), cpu.as_secs_f64() * 1e3);
        result
    }

    /// Runs a command, and takes in the figures that it prints.
    pub fn collect(&mut self, prefix: &str, command: &mut Command) -> Result<()> {
        for line in String::from_utf8(tools::output(command)?)?.lines() {
            let (name, value) = line.split_once(' ').ok_or_else(|| format!("{command:?} printed {line:?}"))?;
            self.put(format!("{prefix}{name}"), value.parse()?);
        }
        Ok(())
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, value)| writeln!(f, "{name} {value}"))
    }
}

pub fn geometric_mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp())
}
