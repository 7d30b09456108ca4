//! Making and changing globals and comdats.

use super::fields::Fields;
use super::ids::check_complete;
use super::{GlobalFields, global};
use crate::error::{Result, ensure, error};
use crate::ir::globals::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::*;
use crate::ir::{ComdatSelection, DefaultSpaces, DllStorage, Linkage, Module, Visibility, types};

/// # Making globals
///
/// A global can be used as soon as it is added, and be given its initializer or body later.
impl Module {
    /// Declares a function. [`Builder::append_block`](super::Builder::append_block) makes it a definition.
    pub fn add_function(&mut self, name: impl AsRef<[u8]>, signature: TypeId) -> Result<GlobalId> {
        self.add_global(global::Function::new().name(name).value_type(signature))
    }

    /// The function of this name and signature, which is declared if there is none.
    pub fn declare_function(&mut self, name: impl AsRef<[u8]>, signature: TypeId) -> Result<GlobalId> {
        let signature = self.own(signature)?;
        let Some(found) = self.global_named(&name) else { return self.add_function(name, signature) };
        let is_alike = found.code() == Kind::Function && found.value_type() == signature;
        ensure!(is_alike, Misuse, "{} is not a function of type {}", self.at(found.id()), self.brief(signature));
        Ok(found.id())
    }

    /// Declares a variable. [`set_initializer`](Self::set_initializer) makes it a definition.
    pub fn add_variable(&mut self, name: impl AsRef<[u8]>, value_type: TypeId) -> Result<GlobalId> {
        self.add_global(global::Variable::new().name(name).value_type(value_type))
    }

    /// Adds a variable, function, alias or ifunc, whose name must be free or empty.
    ///
    /// A variable's `value_type` is inferred from its initializer, and an alias's from a global aliasee. As in LLVM,
    /// a global that is internal, private, hidden or protected is also `dso_local`, and one that is internal or
    /// private has the default visibility and no DLL storage.
    pub fn add_global(&mut self, description: impl Into<GlobalFields>) -> Result<GlobalId> {
        self.ensure_interner();
        let fields = description.into().0;
        let kind = Kind::of(fields.kind);
        let mut words = self.apply_fields(None, kind.schema(), &[], &fields)?;
        if words[at::Variable::value_type].is_null() {
            words[at::Variable::value_type] = self.inferred_value_type(kind, &words).into();
        }
        let value_type = TypeId(words[at::Variable::value_type]);
        ensure!(!value_type.0.is_null(), Misuse, "a {} needs its `value_type`", kind.schema().name);
        if words[at::Variable::ty].is_null() {
            let address_space = fields.address_space.unwrap_or_else(|| self.inferred_address_space(kind, &words));
            words[at::Variable::ty] = self.pointer_to(value_type, address_space)?.0;
        }
        self.finish_global(None, kind, &mut words)?;
        let id = self.give(|module| module.push_record(Tag::Global, kind as u8, Storage::Distinct, &words));
        self.list_symbol(id);
        Ok(id)
    }

    fn inferred_value_type(&self, kind: Kind, words: &[Word]) -> Option<TypeId> {
        let constant = |position: usize| Some(ConstId(words[position])).filter(|constant| !constant.0.is_null());
        match kind {
            Kind::Variable => Some(self.constant(constant(at::Variable::initializer)?).ty()),
            Kind::Alias => Some(self.global(constant(at::Alias::aliasee)?.as_global()?).value_type()),
            Kind::Function | Kind::IFunc => None,
        }
    }

    fn inferred_address_space(&self, kind: Kind, words: &[Word]) -> u32 {
        match kind {
            Kind::Variable => DefaultSpaces::of(self).globals,
            Kind::Alias if !words[at::Alias::aliasee].is_null() => {
                self.ty(self.constant(ConstId(words[at::Alias::aliasee])).ty()).address_space().unwrap_or(0)
            }
            _ => DefaultSpaces::of(self).program,
        }
    }

    /// Checks a global's record, and only then completes it, since that may list new kinds of attachment.
    fn finish_global(&mut self, id: Option<GlobalId>, kind: Kind, words: &mut [Word]) -> Result<()> {
        check_complete(kind.schema(), words)?;
        let name = self.bytes(words[at::Variable::name]);
        let is_renamed = id.is_none_or(|id| self.global(id).name() != name);
        ensure!(
            !is_renamed || self.global_named(name).is_none(),
            Misuse,
            "there is already a @{}",
            name.escape_ascii()
        );
        let place = format!("@{}", name.escape_ascii());
        self.check_global_types(kind, words).map_err(|error| error.within(&place))?;

        let value_type = TypeId(words[at::Variable::value_type]);
        let signature = self.ty(value_type).as_function().filter(|_| kind == Kind::Function);
        let arguments = signature.map_or(0, |signature| signature.parameters().len());
        let attachments = &mut words[kind.schema().fields.len()..];
        for attachment in attachments.chunks_exact(3) {
            ensure!(self.int(attachment[0]) <= arguments as u64, Misuse, "{place} has no such argument to attach to");
            ensure!(!attachment[1].is_null(), Misuse, "the kind of an attachment cannot be empty");
        }
        self.sort_attachments::<3>(attachments);

        let linkage = Linkage(self.int(words[at::Variable::linkage]) as u32);
        let is_visible = words[at::Variable::visibility] == Word::small(Visibility::DEFAULT.0);
        if linkage.is_local() {
            words[at::Variable::visibility] = Word::small(Visibility::DEFAULT.0);
            words[at::Variable::dll_storage] = Word::small(DllStorage::default().0);
        }
        if linkage.is_local() || !is_visible && linkage != Linkage::EXTERN_WEAK {
            words[at::Variable::is_dso_local] = true.into();
        }
        Ok(())
    }

    fn check_global_types(&mut self, kind: Kind, words: &[Word]) -> Result<()> {
        use types::Kind::*;
        let (ty, value_type) = (TypeId(words[at::Variable::ty]), TypeId(words[at::Variable::value_type]));
        self.part(value_type, &format!("the type of a {}", kind.schema().name), |code| match kind {
            Kind::Function | Kind::IFunc => code == Function,
            Kind::Variable | Kind::Alias => {
                !matches!(code, Void | Label | Metadata | Token) && (code != Function || kind == Kind::Alias)
            }
        })?;
        let address_space = self.ty(ty).address_space().ok_or_else(|| error!(Misuse, "its `ty` is not a pointer"))?;
        let address = self.pointer_to(value_type, address_space)?;
        self.check_same_type("its address", ty, address)?;
        let (role, constant, expected) = match kind {
            Kind::Variable => ("the initializer", words[at::Variable::initializer], value_type),
            Kind::Alias => ("the aliasee", words[at::Alias::aliasee], ty),
            Kind::Function | Kind::IFunc => return Ok(()),
        };
        if constant.is_null() {
            Ok(())
        } else {
            self.check_same_type(role, self.constant(ConstId(constant)).ty(), expected)
        }
    }

    pub(crate) fn check_same_type(&self, role: &str, found: TypeId, expected: TypeId) -> Result<()> {
        self.expect_type(role, found, expected).map_err(|cause| error!(Misuse, "{cause}"))
    }

    /// Sets the fields that a description of the global's own kind names.
    ///
    /// The type of its address cannot change, nor the signature of a function with a body. For that, add another
    /// global and use [`replace_global`](Self::replace_global).
    pub fn update_global(&mut self, id: GlobalId, description: impl Into<GlobalFields>) -> Result<()> {
        self.own(id)?;
        let (fields, kind) = (description.into().0, self.global(id).code());
        ensure!(fields.kind == kind as u8, Misuse, "{} is not a {}", self.at(id), Kind::of(fields.kind).schema().name);
        let old = self.record(id.0).words.to_vec();
        let mut words = self.apply_fields(None, kind.schema(), &old, &fields)?;
        let is_kept = |position: usize| words[position] == old[position];
        let address_space = self.ty(self.global(id).ty()).address_space();
        let stays = is_kept(at::Variable::ty) && fields.address_space.is_none_or(|new| Some(new) == address_space);
        ensure!(stays, Misuse, "the type of the address of {} cannot change", self.at(id));
        let keeps_arguments = is_kept(at::Variable::value_type) || self.body_data(id).is_none();
        ensure!(keeps_arguments, Misuse, "{} has a body, so its signature cannot change", self.at(id));
        self.finish_global(Some(id), kind, &mut words)?;
        self.unlist_symbol(id);
        self.store_record(id.0, &words);
        self.list_symbol(id);
        Ok(())
    }

    fn update_any_global(&mut self, id: GlobalId, set: impl FnOnce(&mut Fields)) -> Result<()> {
        self.own(id)?;
        let mut fields = Fields::of_kind(self.global(id).code() as u8);
        set(&mut fields);
        self.update_global(id, GlobalFields(fields))
    }

    /// Gives a global another name, which must be free or empty.
    pub fn rename_global(&mut self, id: GlobalId, name: impl AsRef<[u8]>) -> Result<()> {
        self.update_any_global(id, |fields| fields.set::<&[u8]>(at::Variable::name, name))
    }

    /// Sets the linkage of any global. One that becomes internal or private loses its visibility and DLL storage.
    pub fn set_linkage(&mut self, id: GlobalId, linkage: Linkage) -> Result<()> {
        self.update_any_global(id, |fields| fields.set(at::Variable::linkage, linkage))
    }

    /// Sets the initializer of a variable.
    pub fn set_initializer(&mut self, variable: GlobalId, initializer: impl Into<ConstId>) -> Result<()> {
        self.update_global(variable, global::Variable::new().initializer(initializer.into()))
    }

    pub(crate) fn list_symbol(&mut self, id: GlobalId) {
        let name: Box<[u8]> = self.global(id).name().into();
        if let Some(symbols) = self.symbols.get_mut().filter(|_| !name.is_empty()) {
            symbols.entry(name).or_insert(id);
        }
    }

    pub(crate) fn unlist_symbol(&mut self, id: GlobalId) {
        let name = self.global(id).name().to_vec();
        if let Some(symbols) = self.symbols.get_mut().filter(|symbols| symbols.get(&name[..]) == Some(&id)) {
            symbols.remove(&name[..]);
        }
    }

    /// `$name = comdat selection`. If there is one of this name and selection, that is returned.
    pub fn add_comdat(&mut self, name: impl AsRef<[u8]>, selection: ComdatSelection) -> Result<ComdatId> {
        ensure!(!name.as_ref().is_empty(), Misuse, "a comdat needs a name");
        let words = [self.bytes_word(name.as_ref()), self.int_word(selection.0.into())];
        let Some(found) = self.named_entry(Tag::Comdat, words[0]).map(|word| self.marked(ComdatId(word))) else {
            return Ok(self.give(|module| module.push_record(Tag::Comdat, 0, Storage::Distinct, &words)));
        };
        let other = self.comdat(found).selection();
        ensure!(other == selection, Misuse, "there is already a comdat ${} {other:?}", name.as_ref().escape_ascii());
        Ok(found)
    }
}
