//! The specification against the code.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::Module;
use crate::format::container::BlockKind;
use crate::format::family::{Family, lane};
use crate::format::{prediction, strings};
use crate::ir::field::Sort;
use crate::ir::named::Names;
use crate::ir::word::{Tag, Word};
use crate::ir::{groups, types};

const FORMAT: &str = include_str!("../../../spec/format.md");
const EXAMPLES: &str = include_str!("../../../spec/example.md");

/// The cells of the table that follows `<!-- name -->`.
fn table(page: &str, name: &str) -> Vec<Vec<String>> {
    let rows = page.split_once(&format!("<!-- {name} -->")).unwrap().1.trim_start().lines().skip(2);
    let cells = |row: &str| row.trim_matches('|').split('|').map(|cell| cell.trim().replace('`', "")).collect();
    rows.take_while(|row| row.starts_with('|')).map(cells).collect()
}

fn columns<const N: usize>(name: &str) -> Vec<[String; N]> {
    table(FORMAT, name).into_iter().map(|row| row.first_chunk().unwrap().clone()).collect()
}

#[test]
fn blocks_tags_and_lanes_have_their_numbers() {
    assert_eq!(columns("blocks"), BlockKind::ALL.map(|(kind, name)| [kind.number().to_string(), name.into()]));
    let top = |tag: Tag| if tag == Tag::Int { "0 to 7".into() } else { (tag as u8).to_string() };
    assert_eq!(
        columns("tags"),
        Tag::ALL.map(|tag| [
            prediction::class_and_index((tag as u32) << Word::INDEX_BITS).0.to_string(),
            top(tag),
            format!("{tag:?}")
        ])
    );
    let lanes = {
        use lane::*;
        [
            NEXT_SHAPE,
            FIELD_COUNT,
            TAIL_COUNT,
            EXTRA,
            LOCATION_MODE,
            TYPE,
            ATTACHMENT_KIND,
            ATTACHMENT_NODE,
            NAME,
            TAIL,
            FIELD,
        ]
    };
    assert_eq!(columns("lanes"), lanes.map(|lane| [lane.to_string()]));
}

#[test]
fn the_built_in_types_and_the_dictionary_are_those_stated() {
    let module = Module::new(crate::Release::LLVM_22);
    let name = |index| format!("`{}`", module.display(crate::ir::TypeId::at(index)));
    let names: Vec<String> = (0..types::BUILTIN.len()).map(name).collect();
    assert!(FORMAT.replace('\n', " ").contains(&format!("types are {} and {}.", names[..12].join(", "), names[12])));
    assert!(FORMAT.contains(&format!("CRC-32 is `{:08x}`", crc32fast::hash(strings::DICTIONARY))));
}

fn sort_name(sort: Sort, named: &mut BTreeMap<&'static str, &'static Names>) -> String {
    match sort {
        Sort::Named(names) => named.entry(names.type_name).or_insert(names).type_name.into(),
        Sort::Reference { tags, optional, .. } => {
            let mut parts: Vec<String> =
                Tag::ALL.iter().filter(|tag| tags & tag.bit() != 0).map(|tag| format!("{tag:?}")).collect();
            if parts.pop_if(|last| last == "Group").is_some() {
                let kinds = groups::Kind::ALL.into_iter().filter(|&kind| sort.allows_group(kind));
                parts.extend(kinds.map(|kind| groups::SCHEMAS[kind as usize].name.to_string()));
            }
            let name = match parts.join("/").as_str() {
                "String/Constant/Global/Node/Instruction/Argument/Block/ValueAsMetadata/ArgList" => "value".into(),
                "String/Constant/Global/Node" => "metadata".into(),
                "Constant/Global" => "constant".into(),
                other => other.to_string(),
            };
            name + if optional { "?" } else { "" }
        }
        Sort::OptionalU32 => "u32?".into(),
        plain => format!("{plain:?}").to_lowercase(),
    }
}

fn record_tables() -> String {
    let (mut text, mut named) = (String::new(), BTreeMap::new());
    for &(block, name) in &BlockKind::ALL[BlockKind::Table(0).number()..=BlockKind::Annotations.number()] {
        write!(text, "\n## Block {}: {name}\n\n| Kind | Name | Fields | List |\n|---|---|---|---|\n", block.number())
            .unwrap();
        for (kind, schema) in Family::of(block).schemas.iter().enumerate().filter(|(_, schema)| !schema.name.is_empty())
        {
            let fields: Vec<String> = schema
                .fields
                .iter()
                .map(|field| format!("`{}` {}", field.name, sort_name(field.sort, &mut named)))
                .collect();
            let list = schema.tail.as_ref().map_or(String::new(), |tail| {
                let sorts: Vec<String> = tail.sorts.iter().map(|&sort| sort_name(sort, &mut named)).collect();
                format!("`{}` {}", tail.name, sorts.join(", "))
            });
            writeln!(text, "| {kind} | `{}` | {} | {list} |", schema.name, fields.join(", ")).unwrap();
        }
    }
    text += "\n## Named values\n\n| Sort | Values |\n|---|---|\n";
    for (name, names) in named {
        let number = |value: u32| if names.is_flags { format!("{value:#x}") } else { value.to_string() };
        let values: Vec<String> =
            names.values.iter().map(|&(value, text)| format!("{} `{text}`", number(value))).collect();
        let is_dwarf = names.values[0].1.starts_with("DW_");
        let values = if is_dwarf { format!("DWARF's numbers, such as {}", values[0]) } else { values.join(", ") };
        writeln!(text, "| {name} | {}{values} |", if names.is_flags { "Any of: " } else { "" }).unwrap();
    }
    text
}

#[test]
fn every_kind_and_field_is_specified() {
    let stated = include_str!("../../../spec/records.md").replace('\r', "");
    let expected = record_tables();
    assert!(stated.ends_with(&expected), "spec/records.md should end in:\n{expected}<end>");
}

/// Each row of the example gives bytes in hexadecimal, or bits in the order in which they are read.
fn example_bytes(name: &str) -> Vec<u8> {
    let mut bits: Vec<bool> = Vec::new();
    for row in table(EXAMPLES, name) {
        for byte in row[1].split_whitespace() {
            let byte = u8::from_str_radix(byte, 16).unwrap();
            bits.extend((0..8).map(|bit| byte >> bit & 1 == 1));
        }
        bits.extend(row[2].chars().filter(|&bit| bit != ' ').map(|bit| bit == '1'));
    }
    bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |sum, &bit| sum << 1 | u8::from(bit))).collect()
}

#[test]
fn the_example_with_a_codebook_reads_as_its_text() {
    let page = EXAMPLES.replace('\r', "");
    let stated = page.split_once("<!-- coded text -->\n```llvm\n").unwrap().1.split_once("```").unwrap().0;
    let module = Module::from_bytes(&example_bytes("coded example")).unwrap();
    assert_eq!(module.to_string(), format!("; ModuleID = ''\n\n{stated}"));
}

#[test]
fn the_example_without_codes_reads_as_its_module() {
    assert!(Module::from_bytes(&example_bytes("example")).unwrap() == super::increment());
}

#[test]
fn the_built_in_codebooks_and_the_lanes_of_strings_are_those_stated() {
    let page = include_str!("../../../spec/encodings.md");
    assert!(page.contains(&format!("CRC-32 is `{:08x}`", crc32fast::hash(crate::format::built_in::CODEBOOKS))));
    let lanes = Family::of(BlockKind::Strings).schemas[0].fields.iter().zip(lane::FIELD..);
    let stated: Vec<Vec<String>> = table(page, "strings").into_iter().map(|row| row[..2].to_vec()).collect();
    assert_eq!(stated, Vec::from_iter(lanes.map(|(field, lane)| [lane.to_string(), field.name.into()])));
}

#[test]
fn every_part_and_value_of_a_summary_is_specified() {
    use crate::ir::module::riders::summary::*;

    fn sort(ty: &str) -> String {
        match ty.strip_suffix('>').and_then(|ty| ty.split_once('<')) {
            Some(("Vec", inner)) => format!("[{}]", sort(inner)),
            Some(("Option", inner)) => format!("{}?", sort(inner)),
            Some((_, inner)) => sort(inner),
            None => ty.into(),
        }
    }
    macro_rules! rows {
        ($($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $ty:ty,)* })*) => {
            [$([
                stringify!($name).to_owned(),
                [$(format!("{} {}", stringify!($field), sort(&stringify!($ty).replace(' ', "")))),*].join(", "),
            ]),*]
        };
    }
    let page = include_str!("../../../spec/summary.md");
    assert_eq!(table(page, "parts"), summary_table!(rows));
    let row = |names: &Names| {
        let values: Vec<String> = names.values.iter().map(|(number, name)| format!("{number} {name}")).collect();
        [names.type_name.to_owned(), values.join(", ")]
    };
    let flags = [EntryFlags::NAMES, FunctionFlags::NAMES, VariableFlags::NAMES];
    let choices = [Hotness::NAMES, ReferenceAccess::NAMES, AllocationKind::NAMES];
    assert_eq!(table(page, "values"), Vec::from_iter(flags.into_iter().chain(choices).map(row)));
}
