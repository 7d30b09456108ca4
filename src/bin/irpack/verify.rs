//! `irpack verify`.

use irpack::ir::Value;
use irpack::text::{Numbering, TextOffsets};
use irpack::{Fault, TextPosition};
use serde::Serialize;

use crate::arguments::Verify;
use crate::console::GOOD;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader};
use crate::output::Format;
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
    /// Where the input is LLVM's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

/// The position of each fault in a text: that of its node, or else of its instruction, block or global.
fn positions(
    faults: &[Fault],
    module: &irpack::Module,
    offsets: &TextOffsets,
    text: &[u8],
) -> Vec<Option<TextPosition>> {
    let offset = |fault: &Fault| {
        let in_body = fault.function().and_then(|function| {
            let first = || Some(module.body(function)?.block(fault.block()?).instructions().next()?.id());
            offsets.of_instruction(function, fault.instruction().or_else(first)?)
        });
        fault.node().and_then(|node| offsets.of_node(node)).or(in_body).or_else(|| offsets.of_global(fault.global()?))
    };
    let offsets: Vec<Option<usize>> = faults.iter().map(offset).collect();
    let mut found = TextPosition::of_offsets(text, &Vec::from_iter(offsets.iter().flatten().copied())).into_iter();
    offsets.into_iter().map(|offset| offset.and_then(|_| found.next())).collect()
}

pub fn run(Verify { report: arguments, warnings }: &Verify, loader: &Loader) -> Outcome {
    let console = loader.console;
    loader.for_each(arguments.files.iter().map(|path| Input::read(path)), |unit, _| {
        let (module, offsets) = if unit.input.format() == Format::Ll {
            let parsed = loader.parse(unit, true)?;
            let offsets = parsed.offsets().clone();
            (parsed.into_module(), offsets)
        } else {
            (loader.load(unit)?.module, TextOffsets::default())
        };
        let (faults, warnings) = (module.faults(), if *warnings { module.warnings() } else { Vec::new() });
        let [faults, warnings] = [faults, warnings].map(|list| {
            let positions = positions(&list, &module, &offsets, &unit.input.bytes);
            Vec::from_iter(list.into_iter().zip(positions))
        });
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
                Vec::from_iter(list.iter().map(|(fault, position)| Finding {
                    text: fault.to_string(),
                    message: fault.message(),
                    global: fault.global().map(name),
                    function: fault.function().map(name),
                    block: fault.function().zip(fault.block()).map(label),
                    instruction: fault.function().zip(fault.instruction()).map(|at| numbering.display(at).to_string()),
                    debug_info: fault.is_debug_info(),
                    line: position.as_ref().map(TextPosition::line),
                    column: position.as_ref().map(TextPosition::column),
                }))
            });
            return console.print_json(&Report { module: &unit.label, valid: faults.is_empty(), faults, warnings });
        }
        for (warning, position) in &warnings {
            let position = position.as_ref().map(|position| format!(":{position}")).unwrap_or_default();
            console.warn(format_args!("{}{position}: {warning}", unit.label));
        }
        for (fault, position) in &faults {
            let in_text = |position| Failure::in_text(&unit.label, position, fault);
            console.report(&position.as_ref().map_or_else(|| unit.failure(fault), in_text));
        }
        if !faults.is_empty() || console.is_quiet() {
            return Ok(());
        }
        console.print(|out| writeln!(out, "{}: {GOOD}ok{GOOD:#}", escaped(&unit.label)))
    })
}
