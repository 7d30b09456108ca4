//! `irpack verify`.

use irpack::Fault;
use irpack::ir::Value;
use irpack::text::Numbering;
use serde::Serialize;

use crate::arguments::Verify;
use crate::console::GOOD;
use crate::failure::Outcome;
use crate::input::{Input, Loader};
use crate::text::{Name, escaped};

#[derive(Serialize)]
struct Report<'a> {
    module: &'a str,
    valid: bool,
    faults: Vec<Finding<'a>>,
    warnings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    /// The place and the message, as the command prints them.
    text: String,
    message: &'a str,
    global: Option<Name>,
    function: Option<Name>,
    block: Option<String>,
    instruction: Option<String>,
    debug_info: bool,
}

pub fn run(Verify { report: arguments, warnings }: &Verify, loader: &Loader) -> Outcome {
    let console = loader.console;
    loader.for_each(arguments.files.iter().map(|path| Input::read(path)), |unit, _| {
        let module = loader.load(unit)?.module;
        let (faults, warnings) = (module.faults(), if *warnings { module.warnings() } else { Vec::new() });
        if arguments.json {
            if !faults.is_empty() {
                console.fail();
            }
            let numbering = Numbering::new(&module);
            let name = |global| Name::new(module.global(global).name());
            let label = |(function, block)| {
                numbering.display((function, Value::Block(block))).to_string().replacen("label ", "", 1)
            };
            let [faults, warnings] = [&faults, &warnings].map(|list| {
                Vec::from_iter(list.iter().map(|fault: &Fault| Finding {
                    text: fault.to_string(),
                    message: fault.message(),
                    global: fault.global().map(name),
                    function: fault.function().map(name),
                    block: fault.function().zip(fault.block()).map(label),
                    instruction: fault.function().zip(fault.instruction()).map(|at| numbering.display(at).to_string()),
                    debug_info: fault.is_debug_info(),
                }))
            });
            return console.print_json(&Report { module: &unit.label, valid: faults.is_empty(), faults, warnings });
        }
        warnings.iter().for_each(|warning| console.warn(format_args!("{}: {warning}", unit.label)));
        faults.iter().for_each(|fault| console.report(&unit.failure(fault)));
        if !faults.is_empty() || console.is_quiet() {
            return Ok(());
        }
        console.print(|out| writeln!(out, "{}: {GOOD}ok{GOOD:#}", escaped(&unit.label)))
    })
}
