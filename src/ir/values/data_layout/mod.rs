//! What a module's data layout string says: the only reader of it.

mod offsets;
mod parts;
mod sizes;
mod target_types;

use std::collections::BTreeMap;
use std::sync::Mutex;

use foldhash::{HashMap, HashSet};
pub use sizes::TypeLayout;

pub(crate) use self::parts::Mangling;
use self::parts::{Alignments, Class, Part, Pointer};
use crate::error::{Result, error};
use crate::ir::release::Feature;
use crate::ir::release::{Releases, until};
use crate::ir::typing::{Abridged, Checked};
use crate::ir::{Align, Module, Release, TypeId};

/// What is listed before the string is read. A float that is not listed is aligned to its size, so none needs a row.
const DEFAULT_ALIGNMENTS: &[(Class, u32, Alignments, Releases)] = &[
    (Class::Integer, 1, Alignments::of_bytes(1, 1), until(21)),
    (Class::Integer, 8, Alignments::of_bytes(1, 1), Releases::ALL),
    (Class::Integer, 16, Alignments::of_bytes(2, 2), Releases::ALL),
    (Class::Integer, 32, Alignments::of_bytes(4, 4), Releases::ALL),
    (Class::Integer, 64, Alignments::of_bytes(4, 8), Releases::ALL),
    (Class::Vector, 64, Alignments::of_bytes(8, 8), until(22)),
    (Class::Vector, 128, Alignments::of_bytes(16, 16), until(22)),
];

/// The releases that read one part of a data layout, unless it is malformed.
#[cfg(feature = "retarget")]
pub(crate) fn part_releases(text: &[u8]) -> Option<Releases> {
    Part::parse(text).map(|(_, releases)| releases)
}

/// The address spaces that things are in unless they say otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DefaultSpaces {
    /// Of an `alloca`.
    pub(crate) stack: u32,
    /// Of a function.
    pub(crate) program: u32,
    /// Of a global variable.
    pub(crate) globals: u32,
}

fn lack(part: &[u8], releases: Releases, module: &Module) -> Option<String> {
    releases.lack(format_args!("\"{}\" in a data layout", Abridged(part)), module.release)
}

impl DefaultSpaces {
    /// Much quicker than a whole [`DataLayout`]. Malformed parts are passed over.
    pub(crate) fn of(module: &Module) -> Self {
        let mut spaces = Self::default();
        let texts = parts::split(module.data_layout()).filter(|text| matches!(text, [b'A' | b'P' | b'G', ..]));
        texts.filter_map(Part::parse).for_each(|(part, _)| spaces.apply(&part));
        if module.has(Feature::FunctionAddressSpace) { spaces } else { Self { program: 0, ..spaces } }
    }

    fn apply(&mut self, part: &Part<'_>) {
        match *part {
            Part::StackSpace(space) => self.stack = space,
            Part::ProgramSpace(space) => self.program = space,
            Part::GlobalSpace(space) => self.globals = space,
            _ => {}
        }
    }
}

/// The sizes, alignments and offsets that a module's [data layout string](Module::data_layout) gives its types.
///
/// It does not borrow the module, so it can be kept across edits. It remembers the types that it has measured, and
/// so belongs to its module, as an id does. What the string leaves out takes LLVM's defaults, whatever the triple.
///
/// ```
/// use irpack::ir::{DataLayout, TypeId};
///
/// let mut module = irpack::Module::new(irpack::Release::LLVM_22);
/// module.set_data_layout("e-p:32:32-i64:64");
/// let layout = DataLayout::new(&module)?;
///
/// let entry = module.struct_type(&[TypeId::I8, TypeId::I64, TypeId::PTR])?;
/// assert_eq!(layout.of_type(&module, entry)?.size(), 24);
/// assert_eq!(layout.of_type(&module, entry)?.align().bytes(), 8);
/// assert_eq!(layout.field_offset(&module, entry, 2)?, 16);
/// assert_eq!(layout.pointer_bits(0), 32);
/// # Ok::<(), irpack::Error>(())
/// ```
#[derive(Debug)]
pub struct DataLayout {
    is_big_endian: bool,
    #[cfg_attr(not(feature = "containers"), allow(dead_code))]
    pub(crate) mangling: Mangling,
    spaces: DefaultSpaces,
    space_names: HashMap<Box<[u8]>, u32>,
    stack_align: Option<Align>,
    native_integers: Vec<u32>,
    non_integral: HashSet<u32>,
    /// By address space. It always has 0, which stands for those that it lacks.
    pointers: HashMap<u32, Pointer>,
    /// By class and width in bits.
    listed: BTreeMap<(Class, u32), Alignments>,
    aggregates: Alignments,
    vectors_align_as_elements: bool,
    measured: Mutex<HashMap<TypeId, sizes::Measured>>,
}

impl DataLayout {
    /// Reads the module's data layout string.
    ///
    /// # Errors
    /// [`ErrorKind::Invalid`](crate::ErrorKind::Invalid) if a part of it is malformed, or of a later release.
    pub fn new(module: &Module) -> Result<Self> {
        let (layout, checked) = Self::with_first_fault(module);
        checked.map(|()| layout).map_err(|cause| error!(Invalid, "{cause}"))
    }

    /// What the well-formed parts say, and what is wrong with the first of the others.
    pub(crate) fn with_first_fault(module: &Module) -> (Self, Checked) {
        let (mut layout, mut fault) = (Self::defaults(module.release), None);
        for text in parts::split(module.data_layout()) {
            let shown = Abridged(text);
            match Part::parse(text) {
                Some((part, releases)) => {
                    layout.apply(part);
                    fault = fault.or_else(|| lack(text, releases, module));
                }
                None => fault = fault.or_else(|| Some(format!("the data layout has a malformed part, \"{shown}\""))),
            }
        }
        (layout, fault.map_or(Ok(()), Err))
    }

    /// The well-formed parts of a module's layout, each with the releases that read it.
    pub(crate) fn dated_parts(module: &Module) -> impl Iterator<Item = (&[u8], Releases)> {
        parts::split(module.data_layout()).filter_map(|text| Some((text, Part::parse(text)?.1)))
    }

    /// Checks that no part is later than the module's release, whose reader would abort.
    pub(crate) fn check_release(module: &Module) -> Checked {
        Self::dated_parts(module).find_map(|(text, releases)| lack(text, releases, module)).map_or(Ok(()), Err)
    }

    fn defaults(release: Release) -> Self {
        let listed = DEFAULT_ALIGNMENTS.iter().filter(|row| release.has(row.3));
        let pointer = Pointer { bits: 64, index_bits: 64, alignments: Alignments::of_bytes(8, 8), is_integral: true };
        Self {
            is_big_endian: false,
            mangling: Mangling::Plain,
            spaces: DefaultSpaces::default(),
            space_names: HashMap::default(),
            stack_align: None,
            native_integers: Vec::new(),
            non_integral: HashSet::default(),
            pointers: HashMap::from_iter([(0, pointer)]),
            listed: listed.map(|&(class, bits, alignments, _)| ((class, bits), alignments)).collect(),
            aggregates: Alignments::of_bytes(1, 8),
            vectors_align_as_elements: false,
            measured: Mutex::default(),
        }
    }

    fn apply(&mut self, part: Part<'_>) {
        match part {
            Part::BigEndian(is_big) => self.is_big_endian = is_big,
            Part::StackSpace(_) | Part::ProgramSpace(_) | Part::GlobalSpace(_) => self.spaces.apply(&part),
            Part::StackAlign(align) => self.stack_align = align,
            Part::NativeIntegers(widths) => self.native_integers.extend(widths),
            Part::NonIntegral(spaces) => self.non_integral.extend(spaces),
            Part::Aligned(class, bits, alignments) => self.listed.extend([((class, bits), alignments)]),
            Part::Aggregates(alignments) => self.aggregates = alignments,
            Part::VectorsAlignAsElements => self.vectors_align_as_elements = true,
            Part::Pointer { space, name, pointer } => {
                self.pointers.insert(space, pointer);
                self.space_names.extend(name.map(|name| (name.as_bytes().into(), space)));
            }
            Part::Mangling(mangling) => self.mangling = mangling,
            Part::Other => {}
        }
    }

    fn pointer(&self, address_space: u32) -> Pointer {
        self.pointers.get(&address_space).copied().unwrap_or_else(|| self.pointers[&0])
    }

    /// Whether the most significant byte of a number comes first in memory.
    pub fn is_big_endian(&self) -> bool {
        self.is_big_endian
    }

    /// The width of a pointer.
    pub fn pointer_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).bits
    }

    /// The width that a `getelementptr` computes in. It is less than a pointer's where that holds more than an address.
    pub fn index_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).index_bits
    }

    /// Whether a pointer keeps its meaning when it is turned into an integer and back.
    pub fn is_integral(&self, address_space: u32) -> bool {
        self.pointer(address_space).is_integral && !self.non_integral.contains(&address_space)
    }

    /// The address space of an `alloca` that states none.
    pub fn alloca_address_space(&self) -> u32 {
        self.spaces.stack
    }

    /// The address space of a function that states none.
    pub fn program_address_space(&self) -> u32 {
        self.spaces.program
    }

    /// The address space that new global variables go in.
    pub fn globals_address_space(&self) -> u32 {
        self.spaces.globals
    }

    /// The address space that `addrspace("name")` means: `A`, `P`, `G`, or a name that the string gives.
    pub fn address_space_named(&self, name: impl AsRef<[u8]>) -> Option<u32> {
        match name.as_ref() {
            b"A" => Some(self.spaces.stack),
            b"P" => Some(self.spaces.program),
            b"G" => Some(self.spaces.globals),
            name => self.space_names.get(name).copied(),
        }
    }

    /// The alignment that the stack has by itself, if the string gives one.
    pub fn stack_align(&self) -> Option<Align> {
        self.stack_align
    }

    /// The widths of the integers that the target has registers for.
    pub fn native_integer_bits(&self) -> &[u32] {
        &self.native_integers
    }
}
