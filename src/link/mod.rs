//! Linking modules into one, by the rules of `llvm-link`, and reducing the result to what is needed.
//!
//! ```
//! use irpack::{Linker, Module, link};
//!
//! let main = b"declare i32 @answer()
//!     define i32 @main() { %a = call i32 @answer()  ret i32 %a }";
//! let library = b"define i32 @answer() { ret i32 42 }
//!     define void @unused() { ret void }";
//!
//! let mut linker = Linker::new();
//! linker.add("main.ll", Module::from_text(main)?)?;
//! linker.add("library.ll", Module::from_text(library)?)?;
//! let mut program = linker.finish()?;
//!
//! link::internalize(&mut program, |global| global.name() == b"main");
//! link::remove_unreachable(&mut program)?;
//! let names: Vec<&[u8]> = program.globals().map(|global| global.name()).collect();
//! assert_eq!(names, [&b"main"[..], b"answer"]);
//! # Ok::<(), irpack::Error>(())
//! ```

// An input is moved into the output at once, so only one is in memory at a time. `selection` and `comdats` choose the
// definitions that must come. `transfer` then copies what those reach, and rewrites each body where it lies. What
// would cost a pass over the output for each input waits for `finish`.

mod appending;
mod comdats;
mod debug_types;
mod definitions;
mod flags;
mod globals;
mod header;
mod internalize;
mod intrinsics;
mod lists;
mod output;
mod selection;
mod structs;
mod transfer;
mod unreachable;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use foldhash::HashSet;

pub use self::definitions::remove_definitions;
pub use self::internalize::internalize;
use self::output::Output;
use self::transfer::Transfer;
pub use self::unreachable::remove_unreachable;
use crate::error::{Result, ensure};
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, Release};
use crate::retarget::Retarget;

/// How one input is linked.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LinkOptions {
    is_only_needed: bool,
    overrides: bool,
}

impl LinkOptions {
    /// Whether to take only the definitions that the inputs before it declare, and what those use. It is off by default.
    #[must_use]
    pub fn with_only_needed(mut self, is_only_needed: bool) -> Self {
        self.is_only_needed = is_only_needed;
        self
    }

    /// Whether its definitions replace those of the inputs before it, whatever their linkage. It is off by default.
    #[must_use]
    pub fn with_override(mut self, overrides: bool) -> Self {
        self.overrides = overrides;
        self
    }
}

/// Links modules into one, in time and memory that are in proportion to them.
///
/// The order of the inputs matters as it does to `llvm-link`: the earlier of two equally strong definitions wins, and
/// a local, `linkonce` or `available_externally` one is taken only if something that is linked so far uses it.
/// The result is for the newest release among the inputs, to which the others are [raised](Retarget).
/// Neither the inputs nor the result are verified. The result has no LTO summary.
#[derive(Default)]
pub struct Linker {
    output: Output,
    structs: structs::Structs,
    debug_types: debug_types::DebugTypes,
    arrays: appending::Arrays,
    flags: flags::Flags,
    header: header::Header,
    lists: lists::Lists,
    required: HashSet<Vec<u8>>,
    has_failed: bool,
}

impl Linker {
    /// A linker without inputs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the inputs that follow supply a symbol, as if an earlier one used it.
    pub fn require(&mut self, symbol: impl AsRef<[u8]>) {
        self.required.insert(symbol.as_ref().to_vec());
    }

    /// Links a module in. `name` stands for it in errors and warnings.
    ///
    /// # Errors
    /// [`Conflict`](crate::ErrorKind::Conflict), with the names of both inputs, if it cannot be linked with an earlier
    /// one, and [`Malformed`](crate::ErrorKind::Malformed) if two of its own symbols have one name. After any error the
    /// linker refuses all further calls.
    pub fn add(&mut self, name: impl fmt::Display, module: Module) -> Result<()> {
        self.add_with(name, module, &LinkOptions::default())
    }

    /// As [`add`](Self::add), with options.
    ///
    /// # Errors
    /// As [`add`](Self::add).
    pub fn add_with(&mut self, name: impl fmt::Display, mut module: Module, options: &LinkOptions) -> Result<()> {
        self.check_usable()?;
        self.has_failed = true;
        let name = name.to_string();
        if self.output.inputs.is_empty() {
            self.output.module = Module::new(module.release);
        }
        match module.release.cmp(&self.output.module.release) {
            Ordering::Less => module = raised(module, self.output.module.release, &name)?,
            Ordering::Greater => self.raise(module.release)?,
            Ordering::Equal => {}
        }
        self.move_in(name, module, *options)?;
        self.has_failed = false;
        Ok(())
    }

    fn move_in(&mut self, name: String, mut module: Module, options: LinkOptions) -> Result<()> {
        if let Cow::Owned(packed) = module.packed().map_err(|error| error.within(&name))? {
            module = packed;
        }
        self.check_room(&module).map_err(|error| error.within(&name))?;
        self.output.inputs.push(name);
        self.header.merge(&mut self.output, &module)?;
        let bodies = std::mem::take(&mut *module.bodies);
        Transfer::new(self, &module, bodies, options).run()
    }

    /// Starts anew, with all that is linked so far as the first input, in a later release. There are only a few of those.
    fn raise(&mut self, release: Release) -> Result<()> {
        let fresh = Self { required: std::mem::take(&mut self.required), has_failed: true, ..Self::default() };
        let mut old = std::mem::replace(self, fresh);
        let Output { module, symbols, slots, inputs, warnings, .. } = &mut old.output;
        let origins: Vec<_> =
            symbols.iter().map(|(&name, it)| (module.bytes(name).to_vec(), slots[it.index()].origin)).collect();
        let name = match &inputs[..] {
            [first, .., last] => format!("the inputs from {first} to {last}"),
            _ => inputs.concat(),
        };
        (self.output.inputs, self.output.warnings) = (inputs.clone(), std::mem::take(warnings));
        self.output.module = Module::new(release);
        let module = raised(old.complete()?, release, &name)?;
        // An overriding input loses nothing for being unused.
        self.move_in(name, module, LinkOptions::default().with_override(true))?;
        for (name, origin) in origins {
            let name = self.output.module.string_word(&name);
            if let Some(global) = self.output.symbols.get(&name) {
                self.output.slots[global.index()].origin = origin;
            }
        }
        Ok(())
    }

    /// Takes the warnings of the inputs so far: targets, data layouts and module flags that differ.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.output.warnings)
    }

    /// The linked module. Without any input it is empty, and for the newest release.
    ///
    /// # Errors
    /// [`Conflict`](crate::ErrorKind::Conflict) if a module flag lacks the value that an input requires.
    pub fn finish(self) -> Result<Module> {
        self.check_usable()?;
        self.flags.check_requirements(&self.output)?;
        self.complete()
    }

    fn complete(mut self) -> Result<Module> {
        self.arrays.finish(&mut self.output);
        self.flags.finish(&mut self.output.module);
        self.header.finish(&mut self.output.module)?;
        let output = std::mem::take(&mut self.output);
        drop(self);
        output.finish()
    }

    fn check_usable(&self) -> Result<()> {
        ensure!(!self.has_failed, Misuse, "the linker cannot go on after an input has failed");
        Ok(())
    }

    /// A full table would panic. An input adds little more than it has, so half of the room is held back.
    fn check_room(&self, input: &Module) -> Result<()> {
        let sizes = |module: &Module| {
            let tables = Tag::TABLES.map(|tag| (tag.name(), module.table(tag).len(), module.table(tag).words.len()));
            tables.into_iter().chain([("string", module.strings.len(), module.strings.bytes.len())])
        };
        for ((what, count, pool), (_, more, more_pool)) in sizes(&self.output.module).zip(sizes(input)) {
            let fits = count + 2 * more < Word::INDEX_LIMIT && pool as u64 + 2 * more_pool as u64 <= u32::MAX.into();
            ensure!(fits, LimitExceeded, "its {more} {what}s may not fit beside the {count} that are linked already");
        }
        Ok(())
    }
}

fn raised(module: Module, release: Release, name: &str) -> Result<Module> {
    Ok(Retarget::new(release).run(module).map_err(|error| error.within(name))?.into_module())
}

impl fmt::Debug for Linker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Linker").field("inputs", &self.output.inputs).finish_non_exhaustive()
    }
}
