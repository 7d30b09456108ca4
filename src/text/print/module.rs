//! The sections of a module's text.

use super::node_order::Numbered;
use super::numbering::Sequence;
use super::printer::Printer;
use crate::ir::globals::Kind;
use crate::ir::module::NamedData;
use crate::ir::release::Spelling;
use crate::ir::word::Word;
use crate::ir::{AnnotationMap, ComdatId, GlobalId, TypeId};
use crate::parallel::Workers;
use crate::text::syntax::remarks::{MAP, MAP_ARROW, MAP_ENTRY};

/// Below this many instructions and nodes, threads cost more than they save.
const MIN_PARALLEL_BULK: usize = 16 << 10;

impl<'m> Printer<'m, '_> {
    pub(super) fn whole_module(&mut self) {
        let (module, numbering) = (self.module, self.numbering);
        self.out.text("; ModuleID = '").escaped(module.source_filename()).text("'\n");
        self.header();
        let workers = Workers::new(module.bulk() >= MIN_PARALLEL_BULK);
        let ((unnamed, named), nodes) =
            workers.join(|| (numbering.groups(), numbering.structs()).1, || numbering.nodes());
        self.section(unnamed.order.iter().chain(named), |printer, &ty| printer.type_definition(TypeId(ty)));
        let members = module.functions().chain(module.globals_of(Kind::Variable));
        for comdat in members.filter_map(|global| global.comdat().map(Word::from)).collect::<Sequence>().order {
            self.section([ComdatId(comdat)], Self::comdat_definition);
        }
        for kind in [Kind::Variable, Kind::Alias, Kind::IFunc] {
            self.section(module.globals_of(kind), |printer, global| printer.global(global.id.0));
        }
        let functions: Vec<GlobalId> = module.functions().map(|function| function.id).collect();
        let lines = |&id: &GlobalId| 2 + module.body_data(id).map_or(0, |body| body.insts.len());
        self.shared_out(workers, &functions, lines, |printer, &function| {
            printer.section([function.0], Printer::global);
            numbering.forget_locals(function);
        });
        self.section(numbering.groups().order.iter().zip(0u32..), |printer, (&group, number)| {
            printer.out.text("attributes #").unsigned(number).text(" = { ");
            printer.group_members(group, true);
            printer.out.text(" }");
        });
        self.section(&module.named_metadata, Self::named_metadata);
        self.out.text_if(!nodes.order.is_empty(), "\n");
        self.shared_out(
            workers,
            &nodes.order,
            |_| 1,
            |printer, numbered| {
                match *numbered {
                    Numbered::Node(node) => printer.node_definition(node),
                    Numbered::Location(position) => {
                        let (location, number) = &nodes.locations[position as usize];
                        printer.out.text("!").unsigned(*number).text(" = ");
                        printer.location_body(location);
                    }
                }
                printer.out.text("\n");
            },
        );
        if let Some(summary) = module.summary() {
            self.summary(&summary);
        }
        module.annotation_maps().for_each(|map| self.section([map], Self::annotation_map));
    }

    /// An empty line, and then each item on a line. Without items, nothing.
    fn section<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            if !self.out.proceed() {
                return;
            }
            self.out.text_if(position == 0, "\n");
            write(self, item);
            self.out.text("\n");
        }
    }

    /// Whole lines.
    pub(super) fn header(&mut self) {
        let module = self.module;
        let lines = [
            ("source_filename = ", module.source_filename()),
            ("target datalayout = ", module.data_layout()),
            ("target triple = ", module.target_triple()),
        ];
        for (label, value) in lines {
            self.out.quoted_if_any(label, value).text_if(!value.is_empty(), "\n");
        }
        let has_parts = module.has(Spelling::AssemblyParts);
        self.section(module.assembly_parts(), |printer, part| {
            let properties = [("target_features: ", part.target_features()), ("target_cpu: ", part.target_cpu())];
            let properties = properties.into_iter().filter(|property| !property.1.is_empty());
            let has_properties = properties.clone().next().is_some();
            printer.out.text("module asm").text_if(has_properties, "(");
            printer.list(properties, |printer, (label, value)| _ = printer.out.text(label).quoted(value));
            printer.out.text_if(has_properties, ")");
            for (position, line) in part.text().split_inclusive(|&byte| byte == b'\n').enumerate() {
                let lead = if has_parts {
                    "\n    "
                } else if position == 0 {
                    " "
                } else {
                    "\nmodule asm "
                };
                printer.out.text(lead).quoted(line.strip_suffix(b"\n").unwrap_or(line)).proceed();
            }
        });
    }

    pub(super) fn named_metadata(&mut self, named: &NamedData) {
        self.out.metadata_name(self.module.bytes(named.name)).text(" = !{");
        self.list(&named.nodes, |printer, &node| printer.metadata(node));
        self.out.text("}");
    }

    pub(super) fn annotation_map(&mut self, map: &AnnotationMap) {
        self.out.text(MAP).quoted(map.name());
        for (key, value) in map.iter() {
            if !self.out.proceed() {
                return;
            }
            self.out.text("\n").text(MAP_ENTRY);
            self.ty(key.0);
            self.out.text(MAP_ARROW);
            self.typed_value(value.0);
        }
    }
}
