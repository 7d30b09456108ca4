//! Attachments on arguments, as one attachment of their function that also records its signature.

use foldhash::HashMap;

use crate::error::{Result, ensure};
use crate::ir::field::zigzag;
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::typing::carried::ARGUMENTS_KIND as KIND;
use crate::ir::word::{Tag, Word};
use crate::ir::{ConstId, Global, GlobalId, Module, NodeId, TypeId, constants, nodes, types};
use crate::llvm::import::ImportNote;

/// Ends the signature of a variadic function.
const VARIADIC: &[u8] = b"...";

/// The argument's position plus one or else null, the kind and the node.
type Attachment = [Word; 3];

fn attachments<'m>(global: &Global<'m>) -> &'m [Attachment] {
    global.attachment_words().as_chunks().0
}

fn has_any(global: &Global<'_>) -> bool {
    attachments(global).iter().any(|attachment| !attachment[0].is_null())
}

pub(super) fn are_present(module: &Module) -> bool {
    module.live(Tag::Global).any(|word| has_any(&module.global(GlobalId(word))))
}

fn set_attachments(module: &mut Module, global: GlobalId, attachments: &[Attachment]) {
    let view = module.global(global);
    let words = [&view.record.words[..view.code().schema().fields.len()], attachments.as_flattened()].concat();
    module.store_record(global.0, &words);
}

fn tuple(module: &mut Module, operands: &[Word]) -> Word {
    module.intern(Tag::Node, nodes::Kind::Tuple as u8, operands)
}

/// The result and the parameters, each as `poison` or `undef`, which the linker retypes along with the function. A
/// type without constants is its name.
fn signature_node(module: &mut Module, signature: TypeId, is_undef: bool) -> Word {
    use types::Kind::{Function, Label, Metadata, Token, Void, X86Amx};
    let Some(view) = module.ty(signature).as_function() else { return Word::NULL };
    let (parts, is_variadic) = ([view.result()].into_iter().chain(view.parameters()), view.is_variadic());
    let operand = |ty: TypeId| match module.ty(ty).code() {
        kind @ (Void | Label | Metadata | Token | X86Amx | Function) => Err(kind.schema().label.as_bytes()),
        _ => Ok(ty),
    };
    let parts: Vec<_> = parts.map(operand).chain(is_variadic.then_some(Err(VARIADIC))).collect();
    let word = |part: Result<TypeId, &[u8]>| match part {
        Ok(ty) if is_undef => module.intern_constant(constants::Kind::Undef, &[ty.0]).0,
        Ok(ty) => module.intern_poison(ty).0,
        Err(name) => module.string_word(name),
    };
    let operands: Vec<Word> = parts.into_iter().map(word).collect();
    tuple(module, &operands)
}

/// The signature nodes made so far. Many functions may share one long signature.
#[derive(Default)]
struct Signatures(HashMap<(TypeId, bool), Word>);

impl Signatures {
    fn of(&mut self, module: &mut Module, function: GlobalId, is_undef: bool) -> Word {
        let signature = module.global(function).value_type();
        *self.0.entry((signature, is_undef)).or_insert_with(|| signature_node(module, signature, is_undef))
    }
}

fn parameter_count(module: &Module, global: GlobalId) -> u64 {
    let signature = module.global(global).as_function().and_then(|view| module.ty(view.value_type()).as_function());
    signature.map_or(0, |signature| signature.parameters().len() as u64)
}

pub(super) fn lower(module: &mut Module) -> Result<()> {
    let (kind, mut signatures) = (module.kind_word(KIND), Signatures::default());
    let carriers: Vec<GlobalId> = module.globals().filter(has_any).map(|global| global.id()).collect();
    for id in carriers {
        let (mut own, carried): (Vec<Attachment>, Vec<Attachment>) =
            attachments(&module.global(id)).iter().partition(|attachment| attachment[0].is_null());
        let name = module.global(id).name().escape_ascii();
        let is_free = own.iter().all(|attachment| attachment[1] != kind);
        ensure!(is_free, Unexportable, "@{name}: the kind `irpack.arguments` is reserved for attachments on arguments");
        let exist = carried.iter().all(|attachment| module.int(attachment[0]) <= parameter_count(module, id));
        ensure!(exist, Unexportable, "@{name}: an attachment is on an argument that does not exist");

        let mut operands = vec![signatures.of(module, id, false)];
        for [argument, kind, node] in carried {
            let position = module.int_word(zigzag(module.int(argument) as i64 - 1));
            operands.extend([
                module.intern_constant(constants::Kind::Integer, &[TypeId::I32.0, position]).0,
                kind,
                node,
            ]);
        }
        own.push([Word::NULL, kind, tuple(module, &operands)]);
        set_attachments(module, id, &own);
    }
    Ok(())
}

/// The signature node and the attachments that a node carries, if it is in the form that `lower` makes.
fn parse(module: &Module, carrier: Word) -> Option<(Word, Vec<Attachment>)> {
    let (&signature, rest) = module.node(NodeId(carrier)).as_tuple()?.words().split_first()?;
    let (triples, []) = rest.as_chunks::<3>() else { return None };
    let attachment = |&[position, kind, node]: &[Word; 3]| {
        let position = position.is(Tag::Constant).then(|| module.constant(ConstId(position)).as_i64())??;
        let argument = u32::try_from(position).ok().filter(|&position| position < Word::INT_LIMIT - 1)? + 1;
        let is_sound = kind.is(Tag::String) && !module.bytes(kind).is_empty() && node.is(Tag::Node);
        is_sound.then_some([Word::small(argument), kind, node])
    };
    Some((signature.is(Tag::Node).then_some(signature)?, triples.iter().map(attachment).collect::<Option<_>>()?))
}

pub(super) fn restore(module: &mut Module, notes: &mut Vec<ImportNote>) {
    if !module.custom_metadata_kinds().any(|kind| kind == KIND) {
        return;
    }
    let (kind, mut signatures) = (module.bytes_word(KIND), Signatures::default());
    let fixed: Vec<Word> = fixed_kinds(module.release).map(|name| module.bytes_word(name)).collect();
    let mut ranks: HashMap<Word, usize> = fixed.iter().chain(&module.custom_kinds).copied().zip(0..).collect();
    // Functions may share a carrier, so what they copy from it is bounded by the size of the module.
    let mut allowance = 64 * (module.table(Tag::Node).words.len() + module.table(Tag::Global).words.len());
    let functions: Vec<GlobalId> = module.functions().map(|function| function.id()).collect();
    for id in functions {
        let mut own = attachments(&module.global(id)).to_vec();
        let Some(position) = own.iter().position(|attachment| attachment[1] == kind) else { continue };
        let carrier = own.remove(position)[2];
        let Some(left) = allowance.checked_sub(module.record(carrier).words.len()) else { continue };
        allowance = left;
        let Some((signature, carried)) = parse(module, carrier) else { continue };
        let count = parameter_count(module, id);
        // A later LLVM may have rewritten what was exported for a release without `poison`.
        if [false, true].into_iter().any(|is_undef| signature == signatures.of(module, id, is_undef))
            && carried.iter().all(|attachment| u64::from(attachment[0].0) <= count)
        {
            for &[_, kind, _] in &carried {
                let rank = ranks.len();
                if *ranks.entry(kind).or_insert(rank) == rank {
                    module.custom_kinds.push(kind);
                }
            }
            own.extend(carried);
            own.sort_by_key(|attachment| (attachment[0], ranks.get(&attachment[1]).copied()));
        } else {
            notes.push(ImportNote::DroppedArgumentAttachments { function: module.global(id).name().to_vec() });
        }
        set_attachments(module, id, &own);
    }
    if !is_attached(module, kind) {
        module.custom_kinds.retain(|&listed| listed != kind);
    }
}

fn is_attached(module: &Module, kind: Word) -> bool {
    let mut bodies = module.bodies.iter().flatten();
    module.globals().any(|global| global.attachment_words().contains(&kind))
        || bodies.any(|body| body.insts.iter().any(|inst| body.attachment_words(inst).contains(&kind)))
}
