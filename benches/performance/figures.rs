//! Named measurements: the lowest of each process, and the median of those.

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
pub struct Figures(BTreeMap<String, Vec<f64>>);

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

impl Figures {
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).cloned().map(median)
    }

    pub fn ratio(&self, above: &str, below: &str) -> Option<f64> {
        self.ratio_to(above, self, below)
    }

    /// The median of each round's own ratio, since the machine's speed drifts between rounds.
    pub fn ratio_to(&self, above: &str, other: &Self, below: &str) -> Option<f64> {
        let (above, below) = (self.0.get(above)?, other.0.get(below)?);
        let rounds = 0..above.len().max(below.len());
        Some(median(rounds.map(|round| above[round % above.len()] / below[round % below.len()]).collect()))
    }

    /// Keeps the lowest value of the latest round.
    pub fn put(&mut self, name: impl Into<String>, value: f64) {
        if let Some(best) = self.0.entry(name.into()).or_insert_with(|| vec![value]).last_mut() {
            *best = best.min(value);
        }
    }

    /// Adds a round that is the sum of the latest of others.
    pub fn add_latest(&mut self, name: &str, parts: [&str; 2]) {
        let sum: Option<f64> = parts.iter().map(|&part| self.0.get(part)?.last().copied()).sum();
        self.0.entry(name.into()).or_default().extend(sum);
    }

    pub fn add_round(&mut self, round: Self) {
        round.0.into_iter().for_each(|(name, values)| self.0.entry(name).or_default().extend(values));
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

    /// Runs a command, and takes the figures that it prints as a round.
    pub fn collect(&mut self, prefix: &str, command: &mut Command) -> Result<()> {
        let mut round = Self::default();
        for line in String::from_utf8(tools::output(command)?)?.lines() {
            let (name, value) = line.split_once(' ').ok_or_else(|| format!("{command:?} printed {line:?}"))?;
            round.put(format!("{prefix}{name}"), value.parse()?);
        }
        self.add_round(round);
        Ok(())
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, values)| writeln!(f, "{name} {}", median(values.clone())))
    }
}

pub fn geometric_mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp())
}
