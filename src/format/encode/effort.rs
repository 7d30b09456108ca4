//! What a writer may choose, to trade time and the cost of reading one function against size.

/// A lazy reader decodes a whole page for one item, and larger pages compress better.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub(super) string_bytes: usize,
    pub(super) records: usize,
    pub(super) globals: usize,
    /// Only functions with fewer share a page.
    pub(super) instructions: usize,
    /// Whether codes are fitted to all of a block, and strings are searched harder.
    pub(super) is_thorough: bool,
    /// The most records of a block for which the built-in codebook is tried.
    pub(super) built_in_records: usize,
    pub(super) is_adaptive: bool,
    pub(super) has_name_index: bool,
}

impl Effort {
    pub(crate) const DEFAULT: Self = Self {
        string_bytes: 40 << 10,
        records: 112,
        globals: 40,
        instructions: 256,
        is_thorough: false,
        // Up to here, a codebook takes more room than it saves over the built-in one.
        built_in_records: 3072,
        is_adaptive: false,
        has_name_index: true,
    };
    pub(crate) const BEST: Self = Self {
        string_bytes: 1 << 20,
        records: 32 << 10,
        globals: 4 << 10,
        instructions: 48 << 10,
        is_thorough: true,
        is_adaptive: true,
        ..Self::DEFAULT
    };

    /// The same encodings, with nothing spent on a lazy reader.
    #[cfg(feature = "pack")]
    pub(crate) fn solid(&self) -> Self {
        let (string_bytes, records, globals, instructions) = (2 << 20, 256 << 10, 32 << 10, 256 << 10);
        Self { string_bytes, records, globals, instructions, is_thorough: true, has_name_index: false, ..*self }
    }

    /// One for each encoding that irpack writes, which it then uses on the smallest module too.
    #[cfg(any(test, feature = "unstable-fuzzing"))]
    pub(crate) const EACH: [Self; 3] =
        [Self::DEFAULT, Self { built_in_records: 0, ..Self::DEFAULT }, Self { built_in_records: 0, ..Self::BEST }];
}
