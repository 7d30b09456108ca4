//! Module-level assembly, whose parts may each name a target from LLVM 23 on.

// `Header::assembly_targets` holds three fields for each part, each ended by a zero byte: the part's length in
// decimal, its CPU and its features. Any bytes read as some list of parts, so a loader has nothing to check.

use crate::error::{Result, ensure};
use crate::ir::module::Module;

/// A run of module-level assembly for one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssemblyPart<'a> {
    text: &'a [u8],
    target_cpu: &'a [u8],
    target_features: &'a [u8],
}

impl<'a> AssemblyPart<'a> {
    /// The lines.
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The CPU to assemble for, or none.
    pub fn target_cpu(&self) -> &'a [u8] {
        self.target_cpu
    }

    /// The features to assemble with, or none.
    pub fn target_features(&self) -> &'a [u8] {
        self.target_features
    }
}

impl Module {
    /// All the module-level assembly. Each line ends in a newline.
    pub fn assembly(&self) -> &[u8] {
        &self.header.assembly
    }

    /// Replaces all the module-level assembly by one part that names no target. It is made to end in a newline.
    pub fn set_assembly(&mut self, text: impl AsRef<[u8]>) {
        self.header.assembly = text.as_ref().to_vec();
        self.header.assembly.extend(text.as_ref().last().filter(|&&last| last != b'\n').map(|_| b'\n'));
        self.header.assembly_targets.clear();
    }

    /// The module-level assembly, split where its target changes. Before LLVM 23 there is at most one part.
    pub fn assembly_parts(&self) -> impl Iterator<Item = AssemblyPart<'_>> {
        let mut rest = self.assembly();
        let mut fields = self.header.assembly_targets.split(|&byte| byte == 0);
        std::iter::from_fn(move || {
            let [len, target_cpu, target_features] = [(); 3].map(|()| fields.next().unwrap_or_default());
            let len = str::from_utf8(len).ok().and_then(|len| len.parse().ok()).filter(|&len| len > 0);
            let text;
            (text, rest) = rest.split_at(len.unwrap_or(usize::MAX).min(rest.len()));
            (!text.is_empty()).then_some(AssemblyPart { text, target_cpu, target_features })
        })
    }

    /// Replaces all the module-level assembly by parts, each given as its text, its CPU and its features.
    ///
    /// Neighbours with one target are joined, and a part that does not end in a newline gets one.
    ///
    /// # Errors
    /// If a CPU or features hold a zero byte.
    pub fn set_assembly_parts<T: AsRef<[u8]>>(&mut self, parts: impl IntoIterator<Item = (T, T, T)>) -> Result<()> {
        let (mut assembly, mut runs) = (Vec::new(), Vec::<(usize, Vec<u8>)>::new());
        for (text, cpu, features) in parts.into_iter().filter(|part| !part.0.as_ref().is_empty()) {
            let (cpu, features, start) = (cpu.as_ref(), features.as_ref(), assembly.len());
            ensure!(!cpu.contains(&0) && !features.contains(&0), Misuse, "the target of assembly holds a zero byte");
            assembly.extend_from_slice(text.as_ref());
            assembly.extend((assembly.last() != Some(&b'\n')).then_some(b'\n'));
            let target = [b"\0", cpu, b"\0", features, b"\0"].concat();
            match runs.last_mut() {
                Some((len, last)) if *last == target => *len += assembly.len() - start,
                _ => runs.push((assembly.len() - start, target)),
            }
        }
        self.set_assembly(assembly);
        if runs.iter().any(|(_, target)| target != b"\0\0\0") {
            let fields = runs.into_iter().flat_map(|(len, target)| [len.to_string().into_bytes(), target]);
            self.header.assembly_targets = fields.flatten().collect();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::{Module, Release};

    fn parts(module: &Module) -> Vec<[&[u8]; 3]> {
        module.assembly_parts().map(|part| [part.text(), part.target_cpu(), part.target_features()]).collect()
    }

    #[test]
    fn parts_are_joined_by_target_and_reset_by_plain_text() {
        let mut module = Module::new(Release::LLVM_23);
        module.set_assembly_parts([("a", "k8", "+x"), ("b\n", "k8", "+x"), ("", "z", ""), ("c", "", "")]).unwrap();
        assert_eq!(parts(&module), [[&b"a\nb\n"[..], b"k8", b"+x"], [b"c\n", b"", b""]]);
        module.set_assembly("d\n");
        assert_eq!(parts(&module), [[&b"d\n"[..], b"", b""]]);
    }
}
