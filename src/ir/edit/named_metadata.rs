//! Changing named metadata, and the module flags among it.

use super::uses::Site;
use crate::error::{Result, ensure};
use crate::ir::build::IntoField;
use crate::ir::build::fields::Operands;
use crate::ir::module::NamedData;
use crate::ir::word::{NodeId, Word};
use crate::ir::{Metadata, Module};

pub(crate) const FLAGS: &str = "llvm.module.flags";

crate::ir::named::named! {
    /// What the linker does with two module flags of one key.
    enum FlagBehavior {
        ERROR = 1, "Error";
        WARNING = 2, "Warning";
        REQUIRE = 3, "Require";
        OVERRIDE = 4, "Override";
        APPEND = 5, "Append";
        APPEND_UNIQUE = 6, "AppendUnique";
        MAX = 7, "Max";
        MIN = 8, "Min";
    }
}

/// # Named metadata
impl Module {
    /// Sets `!name = !{nodes}`, in place of any of that name.
    pub fn set_named_metadata(&mut self, name: impl AsRef<[u8]>, nodes: &[NodeId]) -> Result<()> {
        let nodes = self.own_all(nodes)?;
        let index = self.named_metadata_index(name.as_ref())?;
        self.named_metadata[index].nodes.clear();
        nodes.into_iter().for_each(|node| self.push_named(index, node));
        Ok(())
    }

    /// Appends a node to `!name`, which is made if there is none.
    pub fn append_named_metadata(&mut self, name: impl AsRef<[u8]>, node: NodeId) -> Result<()> {
        let node = self.own(node)?;
        let index = self.named_metadata_index(name.as_ref())?;
        self.push_named(index, node.0);
        Ok(())
    }

    /// Removes `!name`, and tells whether there was one.
    pub fn remove_named_metadata(&mut self, name: impl AsRef<[u8]>) -> bool {
        let (name, count) = (self.bytes_word(name.as_ref()), self.named_metadata.len());
        self.named_metadata.retain(|named| named.name != name);
        self.named_metadata.len() < count
    }

    fn named_metadata_index(&mut self, name: &[u8]) -> Result<usize> {
        ensure!(!name.is_empty(), Misuse, "named metadata needs a name");
        let name = self.bytes_word(name);
        Ok(self.named_metadata.iter().position(|named| named.name == name).unwrap_or_else(|| {
            self.named_metadata.push(NamedData { name, nodes: Vec::new() });
            self.named_metadata.len() - 1
        }))
    }

    fn push_named(&mut self, index: usize, node: Word) {
        let named = &mut self.named_metadata[index];
        let site = Site::Named { name: named.name, position: named.nodes.len() as u32 };
        named.nodes.push(node);
        self.note_uses([site]);
    }

    /// The key and node of each entry of `!llvm.module.flags`.
    pub(super) fn flag_nodes(&self) -> impl Iterator<Item = (Option<&[u8]>, NodeId)> {
        let key = |flag: NodeId| Some(self.string(self.node(flag).as_tuple()?.get(1)??.as_string()?));
        self.metadata_named(FLAGS).into_iter().flat_map(|flags| flags.nodes()).map(move |flag| (key(flag), flag))
    }

    /// The value of a module flag, such as `Dwarf Version`.
    pub fn module_flag(&self, key: impl AsRef<[u8]>) -> Option<Metadata> {
        let (_, flag) = self.flag_nodes().find(|flag| flag.0 == Some(key.as_ref()))?;
        self.node(flag).as_tuple()?.get(2)?
    }

    /// Sets a module flag, in place of one with that key. Most flags want an `i32` constant.
    pub fn set_module_flag(
        &mut self,
        behavior: FlagBehavior,
        key: impl AsRef<[u8]>,
        value: impl IntoField<Option<Metadata>>,
    ) -> Result<()> {
        let mut operands = Operands::default();
        value.push_to(&mut operands);
        let value = Metadata::from_word(self.operand_word(crate::ir::nodes::Kind::Tuple.schema(), 0, &operands.0[0]));
        let head = [self.const_i32(behavior.0 as i32).into(), self.add_string(&key).into()];
        let flag = self.add_tuple(head.map(Some).into_iter().chain([value]))?;
        let mut flags: Vec<NodeId> = self.flag_nodes().map(|(_, node)| node).collect();
        // Requirements may share a key.
        let old = self.flag_nodes().position(|flag| flag.0 == Some(key.as_ref()));
        match old.filter(|_| behavior != FlagBehavior::REQUIRE) {
            Some(position) => flags[position] = flag,
            None => flags.push(flag),
        }
        self.set_named_metadata(FLAGS, &flags)
    }

    /// Lists a compile unit in `!llvm.dbg.cu`, and sets the flag `Debug Info Version`, without which LLVM discards
    /// all debug info.
    pub fn register_compile_unit(&mut self, unit: NodeId) -> Result<()> {
        let unit = self.own(unit)?;
        let is_unit = self.node(unit).code() == crate::ir::nodes::Kind::CompileUnit;
        ensure!(is_unit, Misuse, "{unit:?} is not a compile unit");
        if self.module_flag("Debug Info Version").is_none() {
            let version = self.const_i32(3);
            self.set_module_flag(FlagBehavior::WARNING, "Debug Info Version", version)?;
        }
        let is_listed =
            self.metadata_named("llvm.dbg.cu").is_some_and(|units| units.nodes().any(|other| other == unit));
        if is_listed { Ok(()) } else { self.append_named_metadata("llvm.dbg.cu", unit) }
    }
}
