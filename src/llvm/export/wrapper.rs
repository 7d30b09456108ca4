//! The header that Darwin's tools expect before bitcode.

use crate::llvm::container;

const DARWIN_SYSTEMS: [&str; 9] =
    ["darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos", "driverkit", "bridgeos"];

/// Mach-O's number for an architecture, for the few that LLVM names in a wrapper.
fn cpu_type(architecture: &[u8]) -> u32 {
    const ABI_64: u32 = 1 << 24;
    match architecture {
        b"x86_64" | b"x86_64h" | b"amd64" => 7 | ABI_64,
        [b'i', b'3'..=b'9', b'8', b'6'] => 7,
        b"powerpc" | b"ppc" => 18,
        b"powerpc64" | b"ppc64" => 18 | ABI_64,
        _ if architecture.starts_with(b"arm64") => u32::MAX,
        _ if architecture.starts_with(b"arm") || architecture.starts_with(b"thumb") => 12,
        _ => u32::MAX,
    }
}

/// Wraps the bitcode if the triple is of a Darwin system or the Mach-O format.
pub(super) fn wrap(bitcode: Vec<u8>, triple: &[u8]) -> Vec<u8> {
    let mut parts = triple.split(|&byte| byte == b'-');
    let (architecture, system) = (parts.next().unwrap_or_default(), parts.nth(1).unwrap_or_default());
    if triple.ends_with(b"macho") || DARWIN_SYSTEMS.iter().any(|name| system.starts_with(name.as_bytes())) {
        return container::wrap(bitcode, cpu_type(architecture));
    }
    bitcode
}
