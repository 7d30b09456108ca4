//! Taking modules to older releases.

mod code;
mod metadata;
mod pointers;
mod reports;

use irpack::retarget::{Report, Retarget};
use irpack::text::ParseOptions;
use irpack::{Module, Release};

const X86: &str = r#"
    target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
    target triple = "x86_64-unknown-linux-gnu"
"#;

fn release(number: u32) -> Release {
    Release::new(number).unwrap()
}

fn parse(from: u32, text: &str) -> Module {
    let options = ParseOptions::default().with_release(Some(release(from)));
    let module = Module::from_text_with(text.as_bytes(), &options).unwrap().into_module();
    module.verify().unwrap();
    module
}

/// A module that was lowered, is valid and can be exported.
struct Lowered {
    module: Module,
    report: Report,
    text: String,
}

impl Lowered {
    #[track_caller]
    fn by(retarget: Retarget, module: Module) -> Self {
        let (module, report) = retarget.run(module).unwrap().into_parts();
        let text = module.to_string();
        module.verify().unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(Module::from_bitcode(&module.to_bitcode().unwrap()).unwrap().release(), report.target_release());
        Self { module, report, text }
    }

    #[track_caller]
    fn has(&self, pieces: &[&str]) -> &Self {
        for piece in pieces {
            assert!(self.text.contains(piece), "no `{piece}` in\n{}", self.text);
        }
        self
    }

    #[track_caller]
    fn lacks(&self, pieces: &[&str]) -> &Self {
        for piece in pieces {
            assert!(!self.text.contains(piece), "`{piece}` is in\n{}", self.text);
        }
        self
    }

    /// The rules of the losses, each with its total.
    #[track_caller]
    fn loses(&self, expected: &[(&str, u64)]) -> &Self {
        let losses: Vec<_> = self.report.losses().collect();
        let runs = losses.chunk_by(|a, b| a.rule() == b.rule());
        let totals: Vec<(&str, u64)> =
            runs.map(|run| (run[0].rule(), run.iter().map(|loss| loss.count()).sum())).collect();
        assert_eq!(totals, expected, "{losses:?}");
        self
    }
}

#[track_caller]
fn lower(from: u32, to: u32, text: &str) -> Lowered {
    Lowered::by(Retarget::new(release(to)), parse(from, text))
}

fn refusals(from: u32, to: u32, text: &str) -> Vec<String> {
    let report = Retarget::new(release(to)).check(&parse(from, text)).unwrap();
    report.refusals().iter().map(ToString::to_string).collect()
}
