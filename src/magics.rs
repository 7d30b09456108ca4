//! The kinds of file that irpack knows by their first bytes and does not read.

use crate::error::{Error, ErrorKind};

/// A kind of file that is not read.
#[derive(Debug)]
pub(crate) struct Foreign {
    /// Where the magic number stands.
    offset: usize,
    magic: &'static [u8],
    /// With its article.
    name: &'static str,
    advice: &'static str,
    kind: ErrorKind,
}

const fn row(magic: &'static [u8], name: &'static str, advice: &'static str) -> Foreign {
    Foreign { offset: 0, magic, name, advice, kind: ErrorKind::UnknownFormat }
}

const UNPACK: &str = "unpack it, and give the files inside";
const NO_IR: &str = "it holds no LLVM IR";
const UNBUNDLE: &str = "take the modules out with clang-offload-bundler --unbundle";
const GIVE_BITCODE: &str = "compile with -flto or -emit-llvm to get bitcode";

/// What a pack starts with. Its version follows.
pub(crate) const PACK: &[u8; 6] = b"\x89IRK\r\n";

const FOREIGN: &[Foreign] = &[
    row(PACK, "a pack of many files", "open it with `pack::Pack`, or take them out with irpack unpack"),
    row(b"\x1f\x8b", "a file compressed with gzip", "decompress it with gzip -d"),
    row(b"\x1f\x9d", "a file compressed with compress", "decompress it with uncompress"),
    row(b"\xfd7zXZ\0", "a file compressed with xz", "decompress it with xz -d"),
    row(b"\x5d\0\0", "a file compressed with lzma", "decompress it with xz -d"),
    row(b"\x28\xb5\x2f\xfd", "a file compressed with zstd", "decompress it with zstd -d"),
    row(b"\x50\x2a\x4d\x18", "a file compressed with parallel zstd", "decompress it with zstd -d"),
    row(b"BZh", "a file compressed with bzip2", "decompress it with bzip2 -d"),
    row(b"\x04\x22\x4d\x18", "a file compressed with lz4", "decompress it with lz4 -d"),
    row(b"\x02\x21\x4c\x18", "a file compressed with lz4", "decompress it with lz4 -d"),
    row(b"LZIP", "a file compressed with lzip", "decompress it with lzip -d"),
    row(b"PK\x03\x04", "a zip archive", UNPACK),
    row(b"7z\xbc\xaf\x27\x1c", "a 7z archive", UNPACK),
    row(b"xar!", "a xar archive", UNPACK),
    Foreign {
        kind: ErrorKind::NoBitcode,
        ..row(b"!<thin>\n", "a thin archive, which holds only the paths of its members", "give those files instead")
    },
    row(b"<aiaff>\n", "an AIX archive of the old, small kind", UNPACK),
    row(b"\x01\xdf", "an AIX object file (XCOFF)", GIVE_BITCODE),
    row(b"\x01\xf7", "an AIX object file (XCOFF)", GIVE_BITCODE),
    row(b"\x03\xf0\0", "a z/OS object file (GOFF)", GIVE_BITCODE),
    row(b"MTLB", "a Metal library", "give the .air files that it was linked from"),
    row(b"DXBC", "a DirectX container", "its DXIL is the bitcode of LLVM 3.7, which irpack does not read"),
    row(b"\x03\x02\x23\x07", "a SPIR-V module", "translate it with llvm-spirv -r"),
    row(b"\x07\x23\x02\x03", "a SPIR-V module", "translate it with llvm-spirv -r"),
    row(b"ML\xefR", "MLIR bytecode", "translate it with mlir-translate --mlir-to-llvmir"),
    row(b"__CLANG_OFFLOAD_BUNDLE__", "an offload bundle", UNBUNDLE),
    row(b"CCOB", "a compressed offload bundle", UNBUNDLE),
    row(b"\x10\xff\x10\xad", "an offload binary", "take the modules out with llvm-offload-binary"),
    row(b"\x50\xed\x55\xba", "a CUDA fat binary", "compile with --cuda-device-only -emit-llvm to get bitcode"),
    row(b"CPCH", "a precompiled header or module of clang", NO_IR),
    row(b"DIAG", "a file of clang's diagnostics", NO_IR),
    row(b"RMRK", "a file of optimisation remarks", NO_IR),
    row(b"\x1b[", "text with a terminal's colour codes", "save it without them"),
    Foreign { offset: 257, ..row(b"ustar\0", "a tar archive", UNPACK) },
    Foreign { offset: 257, ..row(b"ustar  \0", "a tar archive", UNPACK) },
];

impl Foreign {
    pub(crate) fn of(file: &[u8]) -> Option<&'static Self> {
        FOREIGN.iter().find(|row| file.get(row.offset..).is_some_and(|rest| rest.starts_with(row.magic)))
    }

    pub(crate) fn refusal(&self) -> Error {
        Error::new(self.kind, format_args!("this is {}; {}", self.name, self.advice))
    }
}
