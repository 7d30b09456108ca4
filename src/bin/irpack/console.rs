//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{Failure, Outcome};
use crate::text::{SafeJson, escaped};

pub const HEADING: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
const WARNING: Style = AnsiColor::Yellow.on_default();

pub struct Console {
    is_quiet: bool,
    status: AtomicU8,
    progress: OnceLock<ProgressBar>,
}

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, status: AtomicU8::new(0), progress: OnceLock::new() }
    }

    pub fn is_quiet(&self) -> bool {
        self.is_quiet
    }

    pub fn exit_code(self) -> ExitCode {
        self.status.into_inner().into()
    }

    /// Makes the exit status 1. A check does so before it prints, since the pipe may close.
    pub fn fail(&self) {
        self.status.fetch_max(1, Ordering::Relaxed);
    }

    pub fn report(&self, failure: &Failure) {
        let (message, status) = match failure {
            Failure::Usage(message) => (message, 2),
            Failure::Error(message) => (message, 1),
            Failure::InText { message, excerpt } => {
                self.fail();
                return self.write_lines(BAD.bold(), "error: ", message, &format!("{excerpt}\n"));
            }
            Failure::ClosedPipe => return,
        };
        self.status.fetch_max(status, Ordering::Relaxed);
        self.say(BAD.bold(), "error: ", message);
    }

    /// Reports the failure of one input, so that the command can go on to the next.
    pub fn survive<T>(&self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match outcome {
            Err(failure @ (Failure::Error(_) | Failure::InText { .. })) => {
                self.report(&failure);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    pub fn warn(&self, message: impl Display) {
        self.say(WARNING.bold(), "warning: ", message);
    }

    pub fn note(&self, message: impl Display) {
        if !self.is_quiet {
            self.say(ACCENT.bold(), "note: ", message);
        }
    }

    pub fn summarize(&self, message: impl Display) {
        if !self.is_quiet {
            self.say(Style::new(), "", message);
        }
    }

    fn say(&self, style: Style, level: &str, message: impl Display) {
        self.write_lines(style, level, message, "");
    }

    /// `more` is whole lines that are safe to print.
    fn write_lines(&self, style: Style, level: &str, message: impl Display, more: &str) {
        let line = format!("{style}{level}{style:#}{}\n{more}", escaped(message.to_string()));
        // There is nowhere left to report a failure of standard error.
        let write = || drop(anstream::stderr().write_all(line.as_bytes()));
        match self.progress.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// A bar that counts bytes of input on standard error, if that is a terminal.
    pub fn progress(&self, total: u64) -> &ProgressBar {
        self.progress.get_or_init(|| {
            if self.is_quiet || !io::stderr().is_terminal() {
                return ProgressBar::hidden();
            }
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% of {binary_total_bytes}, {eta} left");
            ProgressBar::new(total).with_style(style.expect("a valid template")).with_finish(ProgressFinish::AndClear)
        })
    }

    /// Writes to standard output. Styles reach it only if it takes colour.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        write_standard_output(anstream::stdout().lock(), |out| Ok(write(out)?))
    }

    /// Writes to standard output, byte for byte.
    pub fn print_plain<T>(&self, write: impl FnOnce(&mut dyn Write) -> irpack::Result<T>) -> Outcome<T> {
        write_standard_output(io::stdout().lock(), write)
    }

    /// Writes a value to standard output as one line of JSON.
    pub fn print_json(&self, value: &impl serde::Serialize) -> Outcome {
        self.print_plain(|out| {
            let mut out = SafeJson::new(out);
            serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
            Ok(writeln!(out)?)
        })
    }
}

fn write_standard_output<T>(out: impl Write, write: impl FnOnce(&mut dyn Write) -> irpack::Result<T>) -> Outcome<T> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    let outcome = write(&mut out).and_then(|value| Ok(out.flush().map(|()| value)?));
    outcome.map_err(|error| Failure::of_writing("standard output", error))
}
