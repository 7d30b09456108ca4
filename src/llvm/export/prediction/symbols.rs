//! Predicting the symbol table that spares a linker from reading the module, and the string table after it.

use foldhash::HashMap;

use crate::bitstream::BlockFormat;
use crate::ir::globals::{Kind, at};
use crate::ir::word::Word;
use crate::ir::{Global, Linkage, ThreadLocal, UnnamedAddr};
use crate::llvm::codes::{ONLY_RECORD, block};
use crate::llvm::export::Exporter;

const VERSION: u32 = 3;
const HEADER_WORDS: usize = 19;

static SYMBOL_TABLE: BlockFormat = BlockFormat::new(block::SYMTAB);

/// The strings that the symbol table adds to the string table, each once.
struct Added {
    bytes: Vec<u8>,
    start: u32,
    offsets: HashMap<Vec<u8>, u32>,
}

impl Added {
    fn add(&mut self, text: &[u8]) -> [u32; 2] {
        let offset = *self.offsets.entry(text.to_vec()).or_insert_with(|| {
            self.bytes.extend(text);
            self.start.wrapping_add((self.bytes.len() - text.len()) as u32)
        });
        [offset, text.len() as u32]
    }
}

/// What the linker's names start with: all of them, and before that the private ones.
fn prefixes(data_layout: &[u8]) -> (&'static [u8], &'static [u8]) {
    match data_layout.split(|&byte| byte == b'-').find_map(|part| part.strip_prefix(b"m:")) {
        Some(b"e") => (b"", b".L"),
        Some(b"o" | b"x") => (b"_", b"L"),
        _ => (b"", b""),
    }
}

fn section_of(global: Global<'_>) -> &[u8] {
    global
        .as_function()
        .map(|function| function.section())
        .or_else(|| Some(global.as_variable()?.section()))
        .unwrap_or(b"")
}

impl Exporter<'_> {
    pub(super) fn predict_symbols(&mut self) {
        let module = self.module;
        let mut added = Added { bytes: Vec::new(), start: self.strings.len() as u32, offsets: HashMap::default() };
        let version = module.producer().strip_prefix(b"LLVM").unwrap_or_default();
        let [producer, triple, source] =
            [version, module.target_triple(), module.source_filename()].map(|text| added.add(text));
        let (common_prefix, private_prefix) = prefixes(module.data_layout());
        let (mut comdats, mut symbols, mut extras) = (Vec::new(), Vec::new(), Vec::new());
        let mut comdat_numbers = HashMap::default();
        let others = module.globals().filter(|global| global.as_function().is_none());
        for global in module.functions().chain(others) {
            let name = self.place_of_name(global.record.word(at::Variable::name));
            let private_prefix = if global.linkage() == Linkage::PRIVATE { private_prefix } else { b"" };
            symbols.extend(match global.name() {
                [1, bare @ ..] => added.add(bare),
                _ if private_prefix.is_empty() && common_prefix.is_empty() => name,
                text => added.add(&[private_prefix, common_prefix, text].concat()),
            });
            symbols.extend(name);
            symbols.push(global.comdat().map_or(u32::MAX, |id| {
                *comdat_numbers.entry(id).or_insert_with(|| {
                    comdats.extend(self.place_of_name(module.comdat(id).0.word(0)));
                    comdats.push(module.comdat(id).selection().number());
                    comdats.len() as u32 / 3 - 1
                })
            }));
            let has_extras = !section_of(global).is_empty() || global.linkage() == Linkage::COMMON;
            symbols.push(self.symbol_flags(global, has_extras));
            if has_extras {
                extras.extend([[0, 0], [0, 0], added.add(section_of(global))].as_flattened());
            }
        }

        let modules = [0, symbols.len() as u32 / 6, 0];
        let tables: [(&[u32], usize); 4] = [(&modules, 3), (&comdats, 3), (&symbols, 6), (&extras, 6)];
        let (mut words, mut end) = (vec![VERSION, producer[0], producer[1]], HEADER_WORDS);
        for (table, width) in tables {
            words.extend([4 * end, table.len() / width].map(|number| number as u32));
            end += table.len();
        }
        words.extend([triple, source, [0, 0], [(4 * end) as u32, 0]].as_flattened());
        words.extend(tables.into_iter().flat_map(|(table, _)| table));
        let blob: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        self.out.enter(&SYMBOL_TABLE);
        self.out.record_with_blob(ONLY_RECORD, &[], std::iter::once(&blob[..]));
        self.out.exit();
        self.out.enter(&self.formats.string_table);
        self.out.record_with_blob(ONLY_RECORD, &[], self.strings.parts(module).chain([&added.bytes[..]]));
        self.out.exit();
    }

    /// The offset and size of a name that a record has put in the string table.
    fn place_of_name(&mut self, name: Word) -> [u32; 2] {
        self.push_symbol(name);
        let place = [self.record[0] as u32, self.record[1] as u32];
        self.record.clear();
        place
    }

    fn symbol_flags(&self, global: Global<'_>, has_extras: bool) -> u32 {
        use Linkage as L;
        let (linkage, unnamed, variable) = (global.linkage(), global.unnamed_addr(), global.as_variable());
        let is_declared = match global.code() {
            Kind::Variable => global.record.word(at::Variable::initializer).is_null(),
            Kind::Function => self.module.body_data(global.id()).is_none(),
            Kind::Alias | Kind::IFunc => false,
        };
        let is_unnamed_here = unnamed == UnnamedAddr::LOCAL && variable.is_none_or(|variable| variable.is_constant());
        let flags = [
            (2, has_extras),
            (3, is_declared || linkage == L::AVAILABLE_EXTERNALLY),
            (4, [L::LINKONCE, L::LINKONCE_ODR, L::WEAK, L::WEAK_ODR, L::EXTERN_WEAK].contains(&linkage)),
            (5, linkage == L::COMMON),
            (6, global.code() == Kind::Alias),
            (8, global.thread_local() != ThreadLocal::NONE),
            (9, linkage == L::LINKONCE_ODR && (unnamed == UnnamedAddr::GLOBAL || is_unnamed_here)),
            (10, linkage != L::INTERNAL && linkage != L::PRIVATE),
            (
                11,
                linkage == L::PRIVATE || global.name().starts_with(b"llvm.") || section_of(global) == b"llvm.metadata",
            ),
            (12, unnamed == UnnamedAddr::GLOBAL),
            (13, self.module.ty(global.value_type()).as_function().is_some()),
        ];
        flags.into_iter().fold(global.visibility().number(), |flags, (bit, is_set)| flags | u32::from(is_set) << bit)
    }
}
