//! Taking a module from one release of LLVM to another.
//!
//! ```
//! use irpack::retarget::{Effect, Retarget};
//! use irpack::{Module, Release};
//!
//! let module = Module::from_text(b"
//!     define i32 @next(ptr %p) {
//!       %x = load i32, ptr %p, align 4
//!       %y = or disjoint i32 %x, 1
//!       ret i32 %y
//!     }")?;
//! let lowered = Retarget::new(Release::LLVM_14).run(module)?;
//! assert!(lowered.module().to_string().contains("bitcast i8* %p to i32*"));
//!
//! let loss = lowered.report().losses().next().expect("LLVM 14 has no `disjoint`");
//! assert_eq!((loss.effect(), loss.construct(), loss.count()), (Effect::Hint, "`or disjoint`", 1));
//! # Ok::<(), irpack::Error>(())
//! ```

mod history;
mod lower;
mod raise;
mod report;
mod rules;

pub use report::{Change, Effect, Refusal, Report};

use crate::error::{Result, ensure};
use crate::ir::release::{Feature, InReleases};
use crate::ir::{Module, Release};

/// The release to take modules to, and how.
///
/// Upward it does what LLVM's reader does to old bitcode. Downward each construct that the release lacks takes an older
/// form, or is dropped if it is only a hint, or is refused. No rule changes what a program computes.
///
/// # Pointees
///
/// Where opaque pointers become typed, a parameter or result is an `i8*` unless an attribute such as `byval` gives its
/// pointee. These fix another, each by a constant of that type, whose value means nothing. In an attachment, a
/// variable stands for the type that it holds. The first that applies wins.
///
/// | Where | Holds |
/// |---|---|
/// | The attachment [`POINTEE`](Self::POINTEE) on an argument or, for the result, on the function | A tuple of one constant |
/// | The attachment `arg_eltypes` on the function | Pairs of a parameter's position and a constant |
/// | The annotation map [`POINTEES`](Self::POINTEES), under the function's type | A struct with a constant for each parameter. `{}` leaves one as it is |
#[derive(Clone, Debug)]
pub struct Retarget {
    release: Release,
    wants_typed_pointers: bool,
    is_strict: bool,
}

/// A module in its new release, and what was done to it.
#[derive(Debug)]
pub struct Retargeted {
    module: Module,
    report: Report,
}

impl Retarget {
    /// The kind of the attachment that fixes a pointee.
    pub const POINTEE: &str = "pointee";
    /// The name of the annotation map that fixes pointees.
    pub const POINTEES: &str = "pointees";

    /// Takes modules to this release.
    pub fn new(release: Release) -> Self {
        Self { release, wants_typed_pointers: false, is_strict: false }
    }

    /// Whether pointers become typed in LLVM 15 and 16, which have both sorts. In older releases they always do.
    #[must_use]
    pub fn with_typed_pointers(self, wants_typed_pointers: bool) -> Self {
        Self { wants_typed_pointers, ..self }
    }

    /// Whether any loss is an error.
    #[must_use]
    pub fn with_strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Takes a module to the release. One that is there already comes back as it is. To keep the original, pass a clone.
    ///
    /// Ids of globals and nodes keep their meaning downward, but for the declarations of intrinsics. Others do not.
    ///
    /// # Errors
    /// [`Unexportable`](crate::ErrorKind::Unexportable), with a line for each [`Refusal`] or, if strict, each loss.
    /// Likewise if a valid module breaks a rule that a newer release has added.
    /// [`Misuse`](crate::ErrorKind::Misuse) if typed pointers are asked of a release without them.
    /// [`Unresolved`](crate::ErrorKind::Unresolved) if the module holds a temporary node or an open forward reference.
    pub fn run(&self, module: Module) -> Result<Retargeted> {
        let done = self.attempt(module)?;
        done.report.verdict(self.is_strict)?;
        Ok(done)
    }

    /// What [`run`](Self::run) would change, lose and refuse.
    ///
    /// # Errors
    /// As `run`, but that a refusal or a loss is no error.
    pub fn check(&self, module: &Module) -> Result<Report> {
        Ok(self.attempt(module.clone())?.report)
    }

    /// If the report has a refusal, the module is of no use.
    fn attempt(&self, mut module: Module) -> Result<Retargeted> {
        let (from, to) = (module.release(), self.release);
        let last = Feature::TypedPointers.releases().last;
        ensure!(!self.wants_typed_pointers || to <= last, Misuse, "typed pointers exist only up to {last}");
        let mut log = report::Log::new(from, to);
        // No other release has both sorts of pointer, so all become opaque on the way.
        let is_mixed = to != from && raise::has_mixed_pointers(&module);
        let by_way_of = if is_mixed { to.max(Feature::OpaquePointers.releases().first) } else { to };
        if by_way_of > from {
            let keeps_pointees = !is_mixed && (self.wants_typed_pointers || to.has(Feature::TypedPointersKept));
            let original = module.clone();
            raise::raise(&mut module, by_way_of, !keeps_pointees, &mut log)?;
            // Each release has rules that the one before lacked, and no reader mends what breaks them.
            if let Err(faults) = module.verify() {
                ensure!(original.verify().is_err(), Unexportable, "valid in {from}, but not in {by_way_of}: {faults}");
            }
        }
        lower::lower(&mut module, to, self.wants_typed_pointers || !to.has(Feature::OpaquePointers), &mut log)?;
        Ok(Retargeted { module, report: log.finish() })
    }
}

impl Retargeted {
    /// The module.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// What was changed and lost.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The module, without the report.
    pub fn into_module(self) -> Module {
        self.module
    }

    /// The module and the report.
    pub fn into_parts(self) -> (Module, Report) {
        (self.module, self.report)
    }
}
