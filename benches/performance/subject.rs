//! A module to measure, as files that other processes can read.

use std::path::{Path, PathBuf};
use std::process::Command;

use irpack::{BitcodeFile, Module};

use crate::figures::Figures;
use crate::{Result, tools};

pub struct Subject {
    pub name: String,
    pub bitcode: PathBuf,
    pub irp: PathBuf,
    /// The one function to read, if any is defined.
    pub function: Option<String>,
    pub figures: Figures,
}

impl Subject {
    /// Converts a `.bc` file into `folder`, and checks that nothing is lost.
    pub fn new(bitcode: &Path, folder: &Path) -> Result<Self> {
        let name = bitcode.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = tools::read(bitcode)?;
        let module = import(bitcode, &bytes)?;
        let saved = module.to_bytes()?;
        if Module::from_bytes(&saved)? != module {
            return Err(format!("{name} does not load as it was saved").into());
        }
        let irp = folder.join(format!("{name}.irp"));
        std::fs::write(&irp, &saved)?;
        let exact = BitcodeFile::parse(&bytes)?.import_exact(&Default::default())?.module().to_bytes()?;
        if Module::from_bytes(&exact)?.to_bitcode()? != bytes {
            return Err(format!("{name} does not come back byte for byte").into());
        }
        std::fs::write(exact_path(&irp), &exact)?;

        let mut figures = Figures::default();
        figures.put("bc.bytes", bytes.len() as f64);
        figures.put("irp.bytes", saved.len() as f64);
        figures.put("exact.bytes", (exact.len() - saved.len()) as f64);
        Ok(Self { name, bitcode: bitcode.into(), irp, function: middle_function(&module), figures })
    }

    /// This program again, to run an operation of `operations.rs`.
    ///
    /// A new process has a heap that no earlier work has shaped, and a thread pool of its own.
    pub fn worker(&self, operation: &str, runs: usize, threads: usize) -> Result<Command> {
        let mut worker = Command::new(std::env::current_exe()?);
        worker.env("RAYON_NUM_THREADS", threads.to_string()).args(["worker", operation, &runs.to_string()]);
        worker.args([&self.bitcode, &self.irp]).args(&self.function);
        Ok(worker)
    }

    /// Times an operation on one thread. With no runs, it counts the operation's heap instead.
    pub fn measure(&mut self, operation: &str, runs: usize) -> Result<()> {
        let mut worker = self.worker(operation, runs, 1)?;
        self.figures.collect("", &mut worker)
    }

    /// Times an operation on two threads, where there are two, and then on one.
    pub fn measure_threads(&mut self, operation: &str, runs: usize) -> Result<()> {
        if std::thread::available_parallelism()?.get() > 1 {
            let mut worker = self.worker(operation, runs, 2)?;
            self.figures.collect("two.", &mut worker)?;
        }
        self.measure(operation, runs)
    }

    pub fn count_heap(&mut self, operation: &str) -> Result<()> {
        self.measure(operation, 0)
    }
}

/// Where the module of an `.irp` file is saved with its exact bytes.
pub fn exact_path(irp: &Path) -> PathBuf {
    irp.with_extension("exact")
}

/// Where it is saved with `--best`.
pub fn best_path(irp: &Path) -> PathBuf {
    irp.with_extension("best")
}

pub fn import(path: &Path, bitcode: &[u8]) -> Result<Module> {
    Ok(Module::from_bitcode(bitcode).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn middle_function(module: &Module) -> Option<String> {
    let defined = module.functions().filter(|function| module.body(function.id()).is_some());
    let names = defined.filter_map(|function| str::from_utf8(function.name()).ok());
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    names.get(names.len() / 2).map(|&name| name.to_owned())
}
