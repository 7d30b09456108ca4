//! Variables, aliases, ifuncs, and the heads of functions.

use super::attributes::Place;
use super::cursor::Name;
use super::parser::Parser;
use crate::error::Result;
use crate::ir::globals::{Kind, at};
use crate::ir::release::{Feature, Rule};
use crate::ir::word::{Tag, TypeId, Word};
use crate::ir::{
    Align, AttributeName, CodeModel, DllStorage, Linkage, Sanitizers, ThreadLocal, UnnamedAddr, Visibility, types,
};
use crate::text::syntax::implied::is_dso_local_implied;

/// What comes first in every global.
#[derive(Clone, Copy)]
struct Head {
    linkage: Option<Linkage>,
    visibility: Visibility,
    dll_storage: DllStorage,
    is_dso_local: bool,
}

impl<'t> Parser<'t> {
    /// Reads the number of an alignment.
    #[inline(always)]
    pub(super) fn alignment(&mut self) -> Result<Word> {
        let (start, bytes) = (self.at, self.unsigned(1 << 32)?);
        if bytes >= Align::LARGE.bytes() {
            self.require_feature(Feature::LargeAlignments, start)?;
        }
        Align::new(bytes).map(Word::from).ok_or_else(|| self.error_at(start, "an alignment must be a power of two"))
    }

    fn head(&mut self) -> Result<Head> {
        let (start, linkage) = (self.at, self.eat_named(Linkage::NAMES, 0)?.map(Linkage));
        let is_dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        let visibility = Visibility(self.eat_named(Visibility::NAMES, 0)?.unwrap_or(0));
        let dll_storage = DllStorage(self.eat_named(DllStorage::NAMES, 1)?.unwrap_or(0));
        let is_local = matches!(linkage, Some(Linkage::INTERNAL | Linkage::PRIVATE));
        let is_hidden = visibility != Visibility::DEFAULT;
        self.ensure(!(is_local && is_hidden), start, "a global with local linkage cannot have a visibility")?;
        let is_shared = is_local && dll_storage != DllStorage::default() && self.module.has(Rule::DllVisibility);
        self.ensure(!is_shared, start, "a global with local linkage cannot have DLL storage")?;
        let is_imported = dll_storage == DllStorage::DLLIMPORT;
        self.ensure(!(is_dso_local && is_imported), start, "a global cannot be both `dso_local` and `dllimport`")?;
        let is_dso_local = is_dso_local || is_dso_local_implied(linkage.unwrap_or_default(), visibility);
        Ok(Head { linkage, visibility, dll_storage, is_dso_local })
    }

    /// Starts a global's record on the stack.
    fn begin_global(&mut self, kind: Kind, head: Head) {
        self.words.resize(kind.schema().fields.len(), Word::NULL);
        self.words[at::Variable::linkage] = Word::small(head.linkage.unwrap_or_default().0);
        self.words[at::Variable::visibility] = Word::small(head.visibility.0);
        self.words[at::Variable::dll_storage] = Word::small(head.dll_storage.0);
        self.words[at::Variable::is_dso_local] = head.is_dso_local.into();
    }

    fn set_types(&mut self, value_type: TypeId, space: u32) {
        self.words[at::Variable::value_type] = value_type.0;
        self.words[at::Variable::ty] = self.pointer_to(value_type, space).0;
    }

    fn unnamed_addr(&mut self) -> Result<Word> {
        Ok(Word::small(self.eat_named(UnnamedAddr::NAMES, 1)?.unwrap_or(0)))
    }

    /// Reads `keyword "string"` into a field, if it comes next.
    fn string_field(&mut self, keyword: &str, position: usize) -> Result<bool> {
        let (start, is_next) = (self.at, self.eat_word(keyword));
        if is_next {
            if position == at::Variable::partition {
                self.require_feature(Feature::Partitions, start)?;
            }
            self.words[position] = self.bytes_word()?;
        }
        Ok(is_next)
    }

    pub(super) fn push_global_attachment(&mut self, argument: Word) -> Result<()> {
        let (kind, node) = (self.attachment_kind()?.word, self.node_reference()?);
        self.words.extend([argument, kind, node]);
        self.tick()
    }

    fn end_global(&mut self, kind: Kind, name: Name<'t>, start: usize) -> Result<Word> {
        let attachments = self.words[kind.schema().fields.len()..].as_chunks_mut::<3>().0;
        attachments.sort_by_key(|&[argument, kind, _]| (argument, self.metadata.rank_of(kind)));
        self.define_global(kind, name, start)
    }

    /// `@name = ...`
    pub(super) fn global_definition(&mut self) -> Result<()> {
        let (start, name) = (self.at, self.name()?);
        self.expect(b'=')?;
        let head = self.head()?;
        let thread_local = match self.eat_word("thread_local") {
            true if self.peek() == b'(' => self.in_parentheses(|this| {
                this.named(ThreadLocal::NAMES, ThreadLocal::LOCAL_DYNAMIC.0, "a model of thread-local storage")
            })?,
            is_local => Word::small(if is_local { ThreadLocal::GENERAL_DYNAMIC } else { ThreadLocal::NONE }.0),
        };
        let unnamed_addr = self.unnamed_addr()?;
        let indirect = [("alias", Kind::Alias), ("ifunc", Kind::IFunc)].into_iter().find(|row| self.eat_word(row.0));
        let kind = indirect.map_or(Kind::Variable, |row| row.1);
        let can_be_alias = match head.linkage.unwrap_or_default() {
            Linkage::AVAILABLE_EXTERNALLY => self.module.has(Rule::AvailableAliasee),
            linkage => !matches!(linkage, Linkage::APPENDING | Linkage::COMMON | Linkage::EXTERN_WEAK),
        };
        self.ensure(kind != Kind::Alias || can_be_alias, start, "an alias cannot have this linkage")?;
        self.begin_global(kind, head);
        (self.words[at::Variable::thread_local], self.words[at::Variable::unnamed_addr]) = (thread_local, unnamed_addr);
        if kind == Kind::Variable {
            self.variable(head)?
        } else {
            self.indirect_symbol(kind)?
        }
        while self.eat(b',') {
            if self.peek() == b'!' && kind != Kind::Alias {
                self.push_global_attachment(Word::NULL)?;
            } else if !self.string_field("partition", at::Variable::partition)? {
                self.ensure(kind == Kind::Variable, self.at, "expected `partition`")?;
                self.variable_property(&name, start)?;
            }
            self.tick()?;
        }
        if kind == Kind::Variable {
            self.words[at::Variable::attributes] = self.attribute_set(Place::Function)?;
        }
        self.end_global(kind, name, start).map(drop)
    }

    fn variable(&mut self, head: Head) -> Result<()> {
        let space = self.address_space()?.unwrap_or(0);
        self.words[at::Variable::is_externally_initialized] = self.eat_word("externally_initialized").into();
        let is_constant = self.eat_word("constant");
        if !is_constant && !self.eat_word("global") {
            return Err(self.expected_among("`global` or `constant`", &["global", "constant", "alias", "ifunc"]));
        }
        self.words[at::Variable::is_constant] = is_constant.into();
        let (start, ty) = (self.at, self.ty()?);
        self.ensure(self.module.is_storable(ty), start, "a variable cannot have this type")?;
        self.set_types(ty, space);
        if !matches!(head.linkage, Some(Linkage::EXTERNAL | Linkage::EXTERN_WEAK)) {
            self.words[at::Variable::initializer] = self.constant(ty)?;
        }
        Ok(())
    }

    fn variable_property(&mut self, name: &Name<'t>, start: usize) -> Result<()> {
        let keyword = self.at;
        if self.eat_word("align") {
            self.words[at::Variable::align] = self.alignment()?;
        } else if let Some(comdat) = self.comdat_use(name, start)? {
            self.words[at::Variable::comdat] = comdat;
        } else if self.eat_word("code_model") {
            self.require_keyword(Feature::GlobalCodeModel, keyword)?;
            let (start, model) = (self.at, self.string()?);
            let model = str::from_utf8(&model).ok().and_then(|model| CodeModel::NAMES.value_of(model));
            let model = model.filter(|&model| model != CodeModel::DEFAULT.0).map(Word::small);
            self.words[at::Variable::code_model] = model.ok_or_else(|| self.error_at(start, "no such code model"))?;
        } else if let Some(sanitizer) = self.eat_named(Sanitizers::NAMES, 0)? {
            self.require_keyword(Feature::GlobalSanitizer, keyword)?;
            self.words[at::Variable::sanitizers].0 |= sanitizer;
        } else if self.string_field("section", at::Variable::section)? {
            self.tidy_category_section();
        } else {
            return Err(self.expected_among("a property of a variable", &["code_model"]));
        }
        Ok(())
    }

    /// LLVM's parser takes the spaces out of the one section that Clang once wrote with them. Its bitcode reader does not.
    fn tidy_category_section(&mut self) {
        let section = self.module.bytes(self.words[at::Variable::section]);
        if section.starts_with(b"__DATA, __objc_catlist") {
            let tidy = Vec::from_iter(section.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)).join(&b',');
            self.words[at::Variable::section] = self.module.bytes_word(&tidy);
        }
    }

    fn indirect_symbol(&mut self, kind: Kind) -> Result<()> {
        let ty = self.ty()?;
        self.expect(b',')?;
        let start = self.at;
        let is_bare = matches!(self.word(), b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr");
        let target = if is_bare { self.any_constant(None)? } else { self.typed_constant()? };
        let pointer = self.constant_type(target);
        let space =
            self.module.ty(pointer).address_space().ok_or_else(|| self.error_at(start, "expected a pointer"))?;
        let fits = kind == Kind::IFunc || self.module.may_point_to(pointer, ty);
        self.ensure(fits, start, "this does not point to the type of the alias")?;
        self.words[at::Alias::aliasee] = target;
        self.set_types(ty, space);
        Ok(())
    }

    /// What follows `declare` or `define`, which stands at `keyword`.
    pub(super) fn function(&mut self, is_defined: bool, keyword: usize) -> Result<()> {
        self.words.resize(at::Function::FIELDS, Word::NULL);
        self.push_argument_attachments(keyword)?;
        while !is_defined && self.peek() == b'!' {
            self.push_global_attachment(Word::NULL)?;
        }
        let (attachments, first) = (self.words.split_off(at::Function::FIELDS), self.at);
        let head = self.head()?;
        let fits = match head.linkage.unwrap_or_default() {
            Linkage::EXTERNAL => true,
            Linkage::APPENDING | Linkage::COMMON => false,
            linkage => (linkage == Linkage::EXTERN_WEAK) != is_defined,
        };
        let why =
            if is_defined { "a function cannot have this linkage" } else { "a declaration cannot have this linkage" };
        self.ensure(fits, first, why)?;
        self.begin_global(Kind::Function, head);
        self.words[at::Function::calling_convention] = self.calling_convention()?;
        let of_result = self.attribute_set(Place::Result)?;
        let (type_start, result) = (self.at, self.any_type()?);
        let (start, name) = (self.at, self.name_after(b'@', "the name of a function")?);
        self.attributes.list.clear();
        self.attributes.list.extend([Word::NULL, of_result]);
        let signature = self.parameters(result, type_start)?;
        let first_set = self.attributes.list.get(2).copied().filter(|_| result != TypeId::VOID).unwrap_or_default();
        let why = "a function whose first parameter is `sret` must return `void`";
        self.ensure(!self.has_attribute(first_set, AttributeName::SRET), type_start, why)?;
        self.words[at::Function::unnamed_addr] = self.unnamed_addr()?;
        let (stated, space) = (self.at, self.address_space()?.unwrap_or(self.spaces.program));
        if space != 0 {
            self.require_feature(Feature::FunctionAddressSpace, stated)?;
        }
        self.set_types(signature, space);
        let (set_start, own) = (self.at, self.attribute_set(Place::Function)?);
        self.ensure(!self.has_attribute(own, AttributeName::BUILTIN), set_start, "only a call can be `builtin`")?;
        self.attributes.list[0] = own;
        self.words[at::Function::attributes] = self.attribute_list();
        self.function_properties(&name, start)?;
        self.words.extend(attachments);
        while is_defined && self.peek() == b'!' {
            self.push_global_attachment(Word::NULL)?;
        }
        let function = self.end_global(Kind::Function, name, start)?;
        if is_defined { self.function_body(function, result) } else { Ok(()) }
    }

    /// Reads the parameters, names them for a body, and gives the function's type.
    fn parameters(&mut self, result: TypeId, start: usize) -> Result<TypeId> {
        let base = self.words.len();
        self.words.extend([result.0, Word::NULL]);
        self.begin_locals();
        self.list(*b"()", |this| {
            if this.eat_ellipsis() {
                this.words[base + types::at::Function::is_variadic] = true.into();
                this.locals.is_variadic = true;
                return if this.peek() == b')' { Ok(()) } else { Err(this.expected_mark(b')')) };
            }
            let (ty, set) = (this.ty()?, this.attribute_set(Place::Parameter)?);
            let argument = Word::new(Tag::Argument, this.locals.arguments.len());
            this.words.push(ty.0);
            this.attributes.list.push(set);
            this.locals.arguments.push(ty);
            let (start, name) = (this.at, (this.peek() == b'%').then(|| this.name()).transpose()?);
            let name = this.define_local(name, argument, ty, start)?;
            this.body.argument_names.push(name);
            Ok(())
        })?;
        self.make_type(types::Kind::Function, base, start)
    }

    fn function_properties(&mut self, name: &Name<'t>, start: usize) -> Result<()> {
        use at::Function as at;
        self.string_field("section", at::section)?;
        self.string_field("partition", at::partition)?;
        self.words[at::comdat] = self.comdat_use(name, start)?.into();
        if self.eat_word("align") {
            self.words[at::align] = self.alignment()?;
        }
        let keyword = self.at;
        if self.eat_word("prefalign") {
            self.require_keyword(Feature::PreferredAlignment, keyword)?;
            self.words[at::preferred_align] = self.in_parentheses(Self::alignment)?;
        }
        self.string_field("gc", at::garbage_collector)?;
        for (keyword, position) in
            [("prefix", at::prefix), ("prologue", at::prologue), ("personality", at::personality)]
        {
            if self.eat_word(keyword) {
                self.words[position] = self.typed_constant()?;
            }
        }
        Ok(())
    }
}
