//! Cloning a function within its module.

use foldhash::{HashMap, HashSet};

use super::clone::Original;
use super::identities::Identities;
use super::uses::Site;
use crate::error::{Result, bail, ensure};
use crate::ir::nodes::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::{GlobalId, NodeId, Tag, Word};
use crate::ir::{DllStorage, Linkage, Module, Node, Visibility, constants, globals};

/// # Cloning a function
impl Module {
    /// Adds a copy of a defined function, under a name that is free or empty.
    ///
    /// The copy is `internal` and in no comdat. Its instructions, blocks and arguments have the ids of the original's.
    /// It has its own subprogram, scopes, variables, labels, alias scopes, loop ids and assignment ids, and shares
    /// types and the compile unit. Where the original names itself, the copy names the original too.
    ///
    /// # Errors
    /// If the function has no body, the name is taken, or the address of one of its blocks is used outside it, since
    /// the copy could then jump into the original.
    pub fn clone_function(&mut self, function: GlobalId, name: impl AsRef<[u8]>) -> Result<GlobalId> {
        use globals::at::Function as field;
        let (function, name) = (self.own_function(function)?, name.as_ref());
        let mut body = self.defined_body(function)?.clone();
        ensure!(self.global_named(name).is_none(), Misuse, "there is already a @{}", name.escape_ascii());
        let addresses = self.constants_of_blocks(function)?;

        let mut copies = self.own_nodes_afresh(function, name);
        let global = self.global(function);
        // It is a hash of the name.
        let attachments = global.attachment_words().chunks_exact(3).filter(|it| self.bytes(it[1]) != b"guid");
        let old = global.record.words[..field::FIELDS].iter().chain(attachments.flatten());
        let mut words: Vec<Word> = old.map(|word| *copies.get(word).unwrap_or(word)).collect();
        words[field::name] = self.bytes_word(name);
        words[field::linkage] = Word::small(Linkage::INTERNAL.0);
        words[field::visibility] = Word::small(Visibility::DEFAULT.0);
        words[field::dll_storage] = Word::small(DllStorage::default().0);
        (words[field::is_dso_local], words[field::comdat]) = (true.into(), Word::NULL);
        let copy: GlobalId = self
            .give(|module| module.push_record(Tag::Global, globals::Kind::Function as u8, Storage::Distinct, &words));
        self.list_symbol(copy);

        let mut originals: Vec<Original> = addresses.into_iter().map(|word| Original::of(self, word)).collect();
        for address in originals.iter_mut().filter(|original| self.is_block_address(original.word)) {
            address.words[constants::at::BlockAddress::function] = copy.0;
        }
        self.copy_records(&originals, &mut copies);
        body.for_each_word_mut(|word| *word = *copies.get(word).unwrap_or(word));
        body.unpack();
        self.set_body_data(copy, Some(Box::new(body)));
        self.note_uses(self.sites_of_body(copy));
        Ok(copy)
    }

    /// The addresses of a function's blocks, and the constants that are made from them.
    fn constants_of_blocks(&mut self, function: GlobalId) -> Result<Vec<Word>> {
        let (mut pending, mut found, mut seen) = (self.block_addresses(function), Vec::new(), HashSet::default());
        while let Some(constant) = pending.pop() {
            if !seen.insert(constant) {
                continue;
            }
            found.push(constant);
            for site in self.sites(constant) {
                match site {
                    Site::Record { owner, .. } if owner.is(Tag::Constant) => pending.push(owner),
                    Site::Record { owner, .. } if owner.is(Tag::Node) => {}
                    Site::Inst { function: user, .. } if user == function => {}
                    _ => bail!(
                        Misuse,
                        "the address of a block of {} is used by {}",
                        self.at(function),
                        self.describe(site)
                    ),
                }
            }
        }
        Ok(found)
    }

    /// Copies the nodes that belong to a function alone.
    fn own_nodes_afresh(&mut self, function: GlobalId, name: &[u8]) -> HashMap<Word, Word> {
        let Some(body) = self.body(function) else { return HashMap::default() };
        let subprogram = self.global(function).attachment("dbg");
        let mut roots: Vec<Word> = subprogram.into_iter().map(Word::from).collect();
        for inst in body.blocks().flat_map(|block| block.entries()) {
            let location = inst.location().into_iter().flat_map(|at| [at.scope, at.inlined_at]);
            let nodes = location.chain(inst.record().words.iter().copied()).filter(|word| word.is(Tag::Node));
            // Other tuples, such as the ids of types, mean the same in the copy.
            roots.extend(nodes.filter(|&node| self.node(NodeId(node)).code() != Kind::Tuple));
        }
        let mut owners: HashMap<NodeId, Option<NodeId>> = HashMap::default();
        let is_copied = |module: &Self, node: Node<'_>| match node.code() {
            Kind::Location => true,
            Kind::Subprogram => Some(node.id()) == subprogram,
            Kind::LexicalBlock | Kind::LexicalBlockFile | Kind::LocalVariable | Kind::Label | Kind::ImportedEntity => {
                subprogram.is_some() && module.owner_of(node.id(), &mut owners) == subprogram
            }
            _ => false,
        };
        let mut copies = HashMap::default();
        Identities::of(self, body).renew(self, &roots, is_copied, &mut copies);
        let copy = subprogram.and_then(|subprogram| copies.get(&subprogram.0).copied());
        if let Some(copy) = copy.filter(|&copy| self.record(copy).kind == Kind::Subprogram as u8) {
            self.finish_subprogram(copy, name, &copies.values().copied().collect());
        }
        copies
    }

    /// The subprogram around a node. `known` keeps deep scopes from being walked again.
    pub(crate) fn owner_of(&self, node: NodeId, known: &mut HashMap<NodeId, Option<NodeId>>) -> Option<NodeId> {
        let (mut path, mut next) = (Vec::new(), Some(node));
        while let Some(scope) = next.filter(|&scope| self.node(scope).code() != Kind::Subprogram) {
            if let Some(&owner) = known.get(&scope) {
                next = owner;
                break;
            }
            // On a cycle there is none.
            known.insert(scope, None);
            path.push(scope);
            next = self.node(scope).scope();
        }
        known.extend(path.into_iter().map(|scope| (scope, next)));
        next
    }

    /// Gives the copy of a subprogram its linkage name, and takes from its retained nodes those that stayed behind.
    fn finish_subprogram(&mut self, subprogram: Word, name: &[u8], copies: &HashSet<Word>) {
        let mut words = self.record(subprogram).words.to_vec();
        words.resize(at::Subprogram::FIELDS, Word::NULL);
        words[at::Subprogram::linkage_name] = self.bytes_word(name);
        let retained = words[at::Subprogram::retained_nodes];
        if retained.is(Tag::Node) {
            let own: Vec<Word> = self.record(retained).words.iter().copied().filter(|it| copies.contains(it)).collect();
            words[at::Subprogram::retained_nodes] = self.intern(Tag::Node, Kind::Tuple as u8, &own);
        }
        self.store_node(subprogram, &words);
    }
}
