//! Random modules, for property tests and fuzzers.
//!
//! [`Modules`] is a [bolero](https://docs.rs/bolero) generator, and also works from a seed or from a fuzzer's bytes.
//!
//! ```
//! use irpack::generator::Modules;
//!
//! for seed in 0..10 {
//!     let module = Modules::any().from_seed(seed);
//!     assert!(module == Modules::any().from_seed(seed));
//! }
//! ```
//!
//! Which module a seed gives may change from one version of this crate to the next.

mod any;
pub(crate) mod choices;
#[cfg(test)]
mod coverage;
mod exportable;
mod fields;
mod metadata;

use std::ops::Bound::Unbounded;

use bolero_generator::{Driver, TypeGenerator, ValueGenerator};

use self::choices::Choices;
use self::fields::Generator;
use crate::{Module, Release};

/// A generator of modules.
#[derive(Clone, Copy, Debug)]
pub struct Modules {
    release: Option<Release>,
    scale: usize,
    is_exportable: bool,
    is_spellable: bool,
}

#[allow(clippy::wrong_self_convention)]
impl Modules {
    /// Any module that `.irp` and JSON can hold. Most break the rules of the IR, as a module under repair may.
    pub fn any() -> Self {
        Self { release: None, scale: 1, is_exportable: false, is_spellable: false }
    }

    /// Modules that the bitcode of their release can express, and whose constants and instructions are well typed.
    ///
    /// They still break the rules that span instructions, such as dominance, so few pass `verify`.
    pub fn exportable() -> Self {
        Self { is_exportable: true, ..Self::any() }
    }

    /// Exportable modules whose text is read as a module that prints the same.
    pub fn spellable() -> Self {
        Self { is_spellable: true, ..Self::exportable() }
    }

    /// Modules of one release, rather than of all.
    #[must_use]
    pub fn with_release(self, release: Release) -> Self {
        Self { release: Some(release), ..self }
    }

    /// Modules about `scale` times as large. At the default of 1, one has up to about a hundred instructions.
    #[must_use]
    pub fn with_scale(self, scale: u16) -> Self {
        Self { scale: usize::from(scale.max(1)), ..self }
    }

    /// The module for a seed.
    pub fn from_seed(&self, seed: u64) -> Module {
        self.build(&mut choices::seeded_bytes(seed))
    }

    /// The module for a fuzzer's input. Each byte is about one choice, and zeros and a short input choose the least.
    pub fn from_bytes(&self, bytes: &[u8]) -> Module {
        let mut bytes = bytes.iter();
        self.build(&mut || bytes.next().copied().unwrap_or(0))
    }

    fn build(&self, next_byte: &mut dyn FnMut() -> u8) -> Module {
        let mut choose = Choices::new(next_byte);
        // The newest release has the most to reach, so it is the likeliest.
        let older_by = (choose.up_to((Release::NEWEST.0 - Release::OLDEST.0) as usize + 2) as u32).saturating_sub(2);
        let release = self.release.unwrap_or(Release(Release::NEWEST.0 - older_by));
        // Well-typed modules are among all modules, and take the paths that encoders are tuned for.
        let is_exportable = self.is_exportable || choose.one_in(4);
        let mut generator = Generator::new(choose, release, self.scale, is_exportable);
        generator.is_spellable = self.is_spellable;
        if is_exportable {
            generator.exportable_module()
        } else {
            generator.any_module()
        }
        generator.module.shrink_to_fit();
        generator.module
    }
}

impl ValueGenerator for Modules {
    type Output = Module;

    fn generate<D: Driver>(&self, driver: &mut D) -> Option<Module> {
        Some(self.build(&mut || driver.gen_u8(Unbounded, Unbounded).unwrap_or(0)))
    }
}

impl TypeGenerator for Module {
    fn generate<D: Driver>(driver: &mut D) -> Option<Self> {
        Modules::any().generate(driver)
    }
}
