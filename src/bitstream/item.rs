//! What a stream of blocks says, apart from how its bits say it.

/// One step through nested blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item<'a> {
    /// The start of a block with this id.
    Enter(u32),
    Exit,
    Record(Fields<'a>),
}

/// The content of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fields<'a> {
    pub(crate) code: u32,
    pub(crate) operands: &'a [u64],
    pub(crate) blob: Option<&'a [u8]>,
}
