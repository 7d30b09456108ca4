//! What gives back the file that a module came from. Only `llvm::exact` knows what its parts mean.

use crate::ir::Module;
use crate::limits::Limits;

#[derive(Debug)]
pub(crate) struct Exact {
    /// The version of the predictor that the parts correct.
    pub(crate) predictor: u64,
    /// The length and the CRC-32 of the file.
    pub(crate) len: u64,
    pub(crate) checksum: u32,
    /// False for a ThinLTO index or the like, whose module is empty and only carries this.
    pub(crate) holds_ir: bool,
    pub(crate) parts: Vec<Vec<u8>>,
    /// The file's modules after the first.
    pub(crate) others: Vec<Module>,
    /// The limits under which this was read, and from how many bytes. They bound the rebuilding of the file too.
    pub(crate) limits: Limits,
    pub(crate) input_len: u64,
}

/// The file that a module was imported from, which [`Module::to_bitcode`] gives back byte for byte.
///
/// See [`ImportOptions::with_exact`](crate::ImportOptions::with_exact).
#[derive(Clone, Copy, Debug)]
pub struct Original<'a>(pub(crate) &'a Exact);

impl<'a> Original<'a> {
    /// The size of the file in bytes.
    pub fn size(&self) -> u64 {
        self.0.len
    }

    /// False if the file is a ThinLTO index or bitcode for a thin link. The module is then empty, and is there only
    /// to carry the bytes.
    pub fn holds_ir(&self) -> bool {
        self.0.holds_ir
    }

    /// The file's other modules, in order. They are kept only along with its bytes, so an edit drops them too.
    pub fn other_modules(&self) -> &'a [Module] {
        &self.0.others
    }
}

impl Module {
    /// The file that the module came from, if its exact bytes were asked for and the module was not edited since.
    pub fn original(&self) -> Option<Original<'_>> {
        self.riders()?.exact.as_deref().map(Original)
    }

    /// Drops the [`original`](Self::original), so that `.irp` files are smaller and bitcode is written anew.
    pub fn forget_original(&mut self) {
        if self.original().is_some() {
            self.update_riders(|riders| riders.exact = None);
        }
    }
}
