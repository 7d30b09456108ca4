//! Merging what describes a module as a whole: its target, its data layout and its assembly.

use super::output::{Origin, Output};
use crate::error::{Result, bail};
use crate::ir::word::{GlobalId, Tag};
use crate::ir::{Module, nodes, types};

/// What libdevice has had. It suits every NVPTX target.
const LIBDEVICE_LAYOUTS: [&[u8]; 2] = [b"", b"e-i64:64-v16:16-v32:32-n16:32:64"];

#[derive(Default)]
pub(super) struct Header {
    is_started: bool,
    triple_origin: Origin,
    layout_origin: Origin,
    /// Whether pointers are typed, and the first input that showed it.
    pointers: Option<(bool, Origin)>,
    /// Each is a text, a CPU and features.
    assembly: Vec<(Vec<u8>, Vec<u8>, Vec<u8>)>,
}

/// The parts of a target triple.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Triple<'a> {
    architecture: &'a str,
    vendor: &'a str,
    system: &'a str,
    environment: &'a str,
}

impl<'a> Triple<'a> {
    fn of(module: &'a Module) -> Self {
        let mut parts = str::from_utf8(module.target_triple()).unwrap_or_default().splitn(4, '-');
        let [architecture, vendor, system, environment] = [(); 4].map(|()| parts.next().unwrap_or_default());
        Self { architecture, vendor, system, environment }
    }

    /// For 32-bit Arm: whether the code is Thumb, and the version of the architecture.
    fn arm(self) -> Option<(bool, &'a str)> {
        let arm = self.architecture.strip_prefix("arm").filter(|version| !version.starts_with("64"));
        arm.map(|version| (false, version)).or_else(|| Some((true, self.architecture.strip_prefix("thumb")?)))
    }

    /// For Apple's systems: the name, and the oldest version that the code runs on.
    fn apple(self) -> Option<(&'a str, Vec<u32>)> {
        let name = self.system.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        let version = self.system[name.len()..].split('.').map(|part| part.parse().unwrap_or(0));
        (self.vendor == "apple").then(|| (name, version.collect()))
    }

    /// Without what may differ between objects of one program.
    fn essence(self) -> Self {
        let architecture = self.arm().map_or(self.architecture, |(_, version)| version);
        Self { architecture, system: self.apple().map_or(self.system, |(name, _)| name), ..self }
    }

    fn is_libdevice_for(self, other: Self) -> bool {
        let is_generic = matches!((self.vendor, self.system), ("nvidia", "gpulibs") | ("unknown", "unknown"));
        is_generic && [self, other].iter().all(|triple| triple.architecture.starts_with("nvptx"))
    }
}

impl Header {
    pub(super) fn merge(&mut self, output: &mut Output, input: &Module) -> Result<()> {
        let (origin, module) = (output.origin(), &mut output.module);
        if !std::mem::replace(&mut self.is_started, true) {
            module.header.producer = input.header.producer.clone();
            module.set_source_filename(input.source_filename());
        }
        if module.target_triple().is_empty() {
            module.set_target_triple(input.target_triple());
            self.triple_origin = origin;
        }
        if module.data_layout().is_empty() {
            module.set_data_layout(input.data_layout());
            self.layout_origin = origin;
        }
        let longest = |&kind: &nodes::Kind| Some((kind, module.vendor_length(kind).max(input.vendor_length(kind))?));
        let lengths: Vec<_> = nodes::Kind::ALL.iter().filter_map(longest).collect();
        module.set_vendor_lengths(lengths.into_iter());
        self.compare_targets(output, input);
        self.add_assembly(input);
        self.check_pointers(output, input)
    }

    fn compare_targets(&mut self, output: &mut Output, input: &Module) {
        let module = &output.module;
        let (old, new) = (Triple::of(module), Triple::of(input));
        let (is_libdevice, is_compatible) = (new.is_libdevice_for(old), old.essence() == new.essence());
        let warning = |what: &str, origin: Origin, read: fn(&Module) -> &[u8]| {
            let ((earlier, later), [old, new]) =
                (output.both(origin), [module, input].map(|it| read(it).escape_ascii()));
            format!("the {what} of {later} is \"{new}\", but \"{old}\" of {earlier} is kept")
        };
        let mut warnings = Vec::new();
        if input.data_layout() != module.data_layout()
            && !(is_libdevice && LIBDEVICE_LAYOUTS.contains(&input.data_layout()))
        {
            warnings.push(warning("data layout", self.layout_origin, Module::data_layout));
        }
        if !is_compatible && !is_libdevice && !input.target_triple().is_empty() {
            warnings.push(warning("target triple", self.triple_origin, Module::target_triple));
        }
        if is_compatible && new.apple() > old.apple() {
            output.module.set_target_triple(input.target_triple());
            self.triple_origin = output.origin();
        }
        output.warnings.extend(warnings);
    }

    fn add_assembly(&mut self, input: &Module) {
        // Arm and Thumb code may be linked, so each input's assembly says which it is.
        let mut mode: &[u8] = match Triple::of(input).arm() {
            Some((true, _)) => b".text\n.balign 2\n.thumb\n",
            Some((false, _)) => b".text\n.balign 4\n.arm\n",
            None => b"",
        };
        for part in input.assembly_parts() {
            let text = [std::mem::take(&mut mode), part.text()].concat();
            self.assembly.push((text, part.target_cpu().to_vec(), part.target_features().to_vec()));
        }
    }

    fn check_pointers(&mut self, output: &Output, input: &Module) -> Result<()> {
        let Some(global) = input.live(Tag::Global).next() else { return Ok(()) };
        let is_typed = input.type_code(input.global(GlobalId(global)).ty()) == types::Kind::TypedPointer;
        let (was_typed, origin) = *self.pointers.get_or_insert((is_typed, output.origin()));
        if was_typed != is_typed {
            let (earlier, later) = output.both(origin);
            let (typed, opaque) = if is_typed { (later, earlier) } else { (earlier, later) };
            bail!(Conflict, "{typed} has typed pointers and {opaque} has opaque ones; convert both to a later release");
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, module: &mut Module) -> Result<()> {
        module.set_assembly_parts(std::mem::take(&mut self.assembly))
    }
}
