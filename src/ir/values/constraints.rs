//! The constraints of inline assembly.

use super::constants::InlineAsm;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constraint {
    Output,
    IndirectOutput,
    Input,
    IndirectInput,
    Label,
    Clobber,
}

impl Constraint {
    pub(crate) fn all(asm: InlineAsm<'_>) -> impl Iterator<Item = Self> + Clone {
        let text = asm.constraints();
        text.split(|&byte| byte == b',').filter(move |_| !text.is_empty()).map(|constraint| match constraint {
            [b'=', b'*', ..] => Self::IndirectOutput,
            [b'=', ..] => Self::Output,
            [b'*', ..] => Self::IndirectInput,
            [b'!', ..] => Self::Label,
            [b'~', ..] => Self::Clobber,
            _ => Self::Input,
        })
    }

    pub(crate) fn has_argument(&self) -> bool {
        matches!(self, Self::IndirectOutput | Self::Input | Self::IndirectInput)
    }

    #[cfg(feature = "retarget")]
    pub(crate) fn is_indirect(self) -> bool {
        matches!(self, Self::IndirectOutput | Self::IndirectInput)
    }

    /// Constraints come in rising order of this.
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Output | Self::IndirectOutput => 0,
            Self::Input | Self::IndirectInput | Self::Label => 1,
            Self::Clobber => 2,
        }
    }
}
