//! Names by themselves, as the text spells them.

use super::output::Output;

/// All that `write` gives to a sink.
pub(super) fn collect(write: impl FnOnce(super::output::Sink<'_>)) -> String {
    let mut text = String::new();
    write(&mut |ascii| {
        text.push_str(&String::from_utf8_lossy(ascii));
        true
    });
    text
}

/// `"bytes"`
pub(crate) fn quoted(bytes: &[u8]) -> String {
    collect(|sink| _ = Output::new(sink).quoted(bytes).flush())
}

/// `!name`
pub(crate) fn metadata_name(name: &[u8]) -> String {
    collect(|sink| _ = Output::new(sink).metadata_name(name).flush())
}

/// `$name`
pub(crate) fn comdat_name(name: &[u8]) -> String {
    collect(|sink| _ = Output::new(sink).text("$").name(name).flush())
}
