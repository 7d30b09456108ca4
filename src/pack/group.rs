//! A group: some files, whose modules are in one pool and whose other bytes are compressed together.

use std::borrow::Cow;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::carve::carve;
use super::directory::{push_bytes, read_bytes};
use super::pool::Pool;
use super::symbols;
use crate::error::{Result, bail, ensure, error};
use crate::format::{decode_summary, encode_summary, read_varint, to_solid_bytes, write_varint};
use crate::ir::module::exact::Exact;
use crate::ir::word::Tag;
use crate::limits::{Budget, Limits};
use crate::llvm::exact::{original, plain_parts, stored_parts};
use crate::parallel::Workers;
use crate::{BitcodeFile, ContainerKind, ErrorKind, ImportOptions, Module, SaveOptions};

/// The first number of a file's record.
const BYTES: u64 = 0;
const MODULES: u64 = 1;

/// How a file was stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Modules,
    /// It holds bitcode, which could not be imported or predicted.
    BitcodeAsBytes,
    Bytes,
}

/// What the directory needs of a file.
pub(super) struct Stored {
    pub(super) form: Form,
    pub(super) size: u64,
    pub(super) module_count: usize,
    pub(super) symbols: Vec<u32>,
}

fn all_modules(first: &Module) -> impl Iterator<Item = &Module> {
    std::iter::once(first).chain(first.original().into_iter().flat_map(|it| it.other_modules()))
}

/// The file's first module with its exact bytes, if it has any that can be read.
fn import(file: &[u8], limits: &Limits) -> (Form, Option<Module>) {
    let Some(found) = ContainerKind::of(file).map(|_| BitcodeFile::parse(file)) else { return (Form::Bytes, None) };
    match found.and_then(|found| found.import_exact(&ImportOptions::default().with_limits(*limits))) {
        Ok(imported) => (
            Form::BitcodeAsBytes,
            Some(imported.into_module()).filter(|it| it.original().is_some_and(|it| it.holds_ir())),
        ),
        Err(error) => (if error.kind() == ErrorKind::NoBitcode { Form::Bytes } else { Form::BitcodeAsBytes }, None),
    }
}

/// The record of a file whose modules have these numbers in the pool, if they come out of it as they went in.
fn record_of_modules(first: &Module, pool: &Module, numbers: &[usize]) -> Option<Vec<u8>> {
    let (exact, mut record) = (first.original()?.0, Vec::new());
    let parts = plain_parts(exact)?;
    let fields = [MODULES, exact.predictor, exact.checksum.into(), parts.len() as u64];
    fields.into_iter().for_each(|field| write_varint(&mut record, field));
    parts.iter().for_each(|part| push_bytes(&mut record, part));
    for (module, &number) in all_modules(first).zip(numbers) {
        carve(pool, number).ok().filter(|carved| carved == module)?;
        let numbers = || {
            let mut numbers = vec![u32::MAX; module.table(Tag::Global).len()];
            (0..).zip(module.globals()).for_each(|(number, global)| numbers[global.id().index()] = number);
            numbers
        };
        write_varint(&mut record, number as u64);
        push_bytes(&mut record, &encode_summary(module, numbers).unwrap_or_default());
    }
    Some(record)
}

/// The page of a group of these files.
pub(super) fn encode(
    files: &[Cow<'_, [u8]>],
    options: &SaveOptions,
    limits: &Limits,
    workers: Workers,
) -> (Vec<u8>, Vec<Stored>) {
    let (imported, mut pool) = (workers.in_turn(files, |file| import(file, limits)), Pool::new());
    let mut pooled = |first: &Module| {
        let is_predicted = first.original().and_then(|it| plain_parts(it.0)).is_some();
        is_predicted.then(|| all_modules(first).map(|module| pool.add(module)).collect::<Vec<usize>>())
    };
    let numbers: Vec<Option<Vec<usize>>> =
        imported.iter().map(|(_, first)| first.as_ref().and_then(&mut pooled)).collect();
    let (pool, tasks) = (pool.module, Vec::from_iter(files.iter().zip(imported).zip(numbers)));
    let records = workers.each(tasks, |((file, (form, first)), numbers)| {
        let record = first.as_ref().zip(numbers).and_then(|(first, numbers)| record_of_modules(first, &pool, &numbers));
        let modules = || first.iter().flat_map(all_modules);
        let mut symbols: Vec<u32> = modules().flat_map(symbols::defined_by).map(symbols::hash).collect();
        symbols.sort_unstable();
        symbols.dedup();
        let (form, size) = (if record.is_some() { Form::Modules } else { form }, file.len() as u64);
        (record, Stored { form, size, module_count: modules().count(), symbols })
    });
    let of_records = || {
        let mut all = Vec::new();
        for (file, (record, _)) in files.iter().zip(&records) {
            write_varint(&mut all, record.as_ref().map_or(1 + file.len(), Vec::len) as u64);
            all.extend(record.is_none().then_some(BYTES as u8));
            all.extend_from_slice(record.as_deref().unwrap_or(file));
        }
        (all.len(), compress_to_vec(&all, if options.is_best() { 9 } else { 6 }))
    };
    let of_pool = || if pool.named_metadata.is_empty() { Vec::new() } else { to_solid_bytes(&pool, options) };
    let ((pool, (len, compressed)), mut page) = (workers.join(of_pool, of_records), Vec::new());
    push_bytes(&mut page, &pool);
    write_varint(&mut page, len as u64);
    page.extend(compressed);
    (page, records.into_iter().map(|record| record.1).collect())
}

pub(super) struct Group {
    pool: Option<Module>,
    records: Vec<u8>,
    /// Where each file's record is.
    ranges: Vec<std::ops::Range<usize>>,
}

/// What the record of a file gives.
pub(super) enum Content<'g> {
    Bytes(&'g [u8]),
    /// The first module, and what makes the file of it and of the others.
    Modules(Box<Module>, Exact),
}

impl Group {
    pub(super) fn decode(mut page: &[u8], limits: &Limits) -> Result<Self> {
        let (budget, rest) = (Budget::new(*limits, page.len() as u64), &mut page);
        let (pool, len) = (read_bytes(rest)?, read_varint(rest)?);
        budget.charge(len, 1)?;
        let records =
            decompress_to_vec_with_limit(rest, len as usize).ok().filter(|records| records.len() as u64 == len);
        let records = records.ok_or_else(|| error!(Malformed, "the records of its files cannot be decompressed"))?;
        let (mut ranges, rest) = (Vec::new(), &mut &records[..]);
        while !rest.is_empty() {
            budget.charge(1, size_of::<std::ops::Range<usize>>())?;
            let len = read_bytes(rest)?.len();
            ranges.push(records.len() - rest.len() - len..records.len() - rest.len());
        }
        let pool = (!pool.is_empty()).then(|| Module::from_bytes_with(pool, limits)).transpose();
        Ok(Self { pool: pool.map_err(|error| error.within("its pool"))?, records, ranges })
    }

    /// The file at a place, which the directory says has `size` bytes. `pack_len` is what limits are measured by.
    pub(super) fn content(&self, place: usize, size: u64, limits: &Limits, pack_len: u64) -> Result<Content<'_>> {
        let range = self.ranges.get(place).ok_or_else(|| error!(Malformed, "its group has no file {place}"))?;
        let (rest, budget) = (&mut &self.records[range.clone()], Budget::new(*limits, pack_len));
        let pool = match (read_varint(rest)?, &self.pool) {
            (BYTES, _) if rest.len() as u64 == size => return Ok(Content::Bytes(rest)),
            (MODULES, Some(pool)) => pool,
            (BYTES | MODULES, _) => bail!(Malformed, "its record does not fit its entry or its group"),
            (form, _) => bail!(Unsupported, "it is stored in the unknown form {form}; upgrade irpack"),
        };
        let (predictor, checksum) = (read_varint(rest)?, read_varint(rest)? as u32);
        let parts = (0..read_varint(rest)?)
            .map(|_| budget.charge(1, 64).and_then(|()| read_bytes(rest)))
            .collect::<Result<Vec<_>>>()?;
        let mut modules = Vec::new();
        while !rest.is_empty() {
            let (number, summary) = (usize::try_from(read_varint(rest)?).unwrap_or(usize::MAX), read_bytes(rest)?);
            let mut module = carve(pool, number)?;
            module.check_structure(limits)?;
            // Many modules may each be the whole pool.
            let bodies = module.bodies.iter().flatten().map(|body| 4 * body.words.len() + 20 * body.insts.len());
            let tables = module
                .tables
                .iter()
                .zip(pool.tables.iter())
                .map(|(own, all)| 4 * own.words.len() + 12 * own.len() + all.len() / 16);
            budget.charge(
                (size_of::<Module>() + module.strings.bytes.len() + bodies.chain(tables).sum::<usize>()) as u64,
                1,
            )?;
            if !summary.is_empty() {
                module.set_riders(decode_summary(summary, module.table(Tag::Global).len(), &budget)?);
            }
            modules.push(module);
        }
        ensure!(!modules.is_empty(), Malformed, "its record has no module");
        let (first, parts, limits) = (Box::new(modules.remove(0)), stored_parts(&parts), *limits);
        Ok(Content::Modules(
            first,
            Exact {
                predictor,
                len: size,
                checksum,
                holds_ir: true,
                parts,
                others: modules,
                limits,
                input_len: pack_len,
            },
        ))
    }
}

impl<'g> Content<'g> {
    pub(super) fn into_bytes(self) -> Result<Cow<'g, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::Modules(first, exact) => original(&first, &exact).map(Cow::Owned),
        }
    }

    pub(super) fn into_modules(self, limits: &Limits) -> Result<Vec<Module>> {
        match self {
            Self::Bytes(bytes) => {
                let imported = crate::import(bytes, &ImportOptions::default().with_limits(*limits))?;
                Ok(imported.into_iter().map(crate::Imported::into_module).collect())
            }
            Self::Modules(first, exact) => Ok([*first].into_iter().chain(exact.others).collect()),
        }
    }
}
