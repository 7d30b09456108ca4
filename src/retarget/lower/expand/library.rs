//! Intrinsics that a code generator only turns into a call of a library.

use super::{Lowerer, Site, vectors};
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{AttributeName, CastOp, GlobalId, TypeId, globals, types};
use crate::retarget::history::layouts::{X86, is_of};
use crate::retarget::lower::declarations::function_record;

/// The starts of the triples of targets that have no C library to link with.
const WITHOUT_LIBRARY: &[&str] = &["air", "amdgcn", "amdgpu", "bpf", "dxil", "nvptx", "r600", "spir"];

/// Calls a function that is declared if the module has none of that name.
fn call(e: &mut Lowerer<'_>, name: String, ty: TypeId, arguments: &[Word]) -> Option<Word> {
    // Within a funclet a call needs a bundle, which that of an intrinsic need not have.
    (!e.frame.has_funclets && !is_of(e.module.target_triple(), WITHOUT_LIBRARY)).then_some(())?;
    let signature = e.signature(ty, arguments);
    let known = e.intrinsics.library.get(&name).copied().or_else(|| Some(e.module.global_named(&name)?.id().0));
    let function = match known {
        Some(known) => known,
        None => {
            let pointer = e.pointer_to(signature, e.layout.program_address_space());
            let mut words = function_record(e.module, name.as_bytes(), signature, pointer);
            let never_unwinds = e.module.flag_attribute(AttributeName::NOUNWIND).ok()?;
            let set = e.module.attribute_set_word(&[never_unwinds.0]);
            words[globals::at::Function::attributes] = e.module.attribute_list_word(&[set]);
            e.module.push_record(Tag::Global, globals::Kind::Function as u8, Storage::Distinct, &words)
        }
    };
    e.intrinsics.library.insert(name, function);
    let global = e.module.global(GlobalId(function));
    let is_plain = global.as_function().is_some_and(|function| function.calling_convention().0 == 0);
    let is_the_library = is_plain && global.value_type() == signature && !global.linkage().is_local();
    is_the_library.then(|| e.call(function, signature, ty, arguments))
}

pub(super) fn math(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let triple = String::from_utf8_lossy(e.module.target_triple()).into_owned();
    let suffix = match e.module.type_code(site.ty) {
        types::Kind::Vector => return vectors::by_lane(e, site),
        types::Kind::Half | types::Kind::BFloat => {
            let arguments: Vec<Word> =
                site.arguments.iter().map(|&it| e.cast(CastOp::FPEXT, it, TypeId::FLOAT)).collect();
            let wide = math(e, &Site { ty: TypeId::FLOAT, arguments: &arguments, ..*site })?;
            return Some(e.cast(CastOp::FPTRUNC, wide, site.ty));
        }
        types::Kind::Float => "f",
        types::Kind::Double => "",
        types::Kind::Fp128 if is_of(triple.as_bytes(), X86) || is_of(triple.as_bytes(), &["powerpc", "ppc"]) => "f128",
        _ => "l",
    };
    // It is not in the C standard of the libraries that old releases link with.
    let prefix = match site.name {
        "exp10" if triple.contains("windows") => return None,
        "exp10" if triple.contains("apple") => "__",
        _ => "",
    };
    call(e, format!("{prefix}{}{suffix}", site.name), site.ty, site.arguments)
}

pub(super) fn objective_c(e: &mut Lowerer<'_>, site: &Site<'_>) -> Option<Word> {
    let name = site.name.strip_prefix("objc.").filter(|name| !name.contains("arc.") && !name.starts_with("claim"))?;
    call(e, format!("objc_{}", name.replace('.', "_")), site.ty, site.arguments)
}
