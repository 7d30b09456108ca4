//! What a writer may choose, to trade time and the cost of reading one function against size.

/// A lazy reader decodes a whole page for one item, and larger pages compress better.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub(super) string_bytes: usize,
    pub(super) records: usize,
    pub(super) globals: usize,
    /// Only functions with fewer share a page.
    pub(super) instructions: usize,
    /// Whether shapes and literals are chosen from all of a block, and strings are searched harder.
    pub(super) is_thorough: bool,
    /// Codes are fitted to about this many records at most, which bounds a codebook and the tokens that wait for it.
    pub(super) counted_records: usize,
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
        counted_records: 128 << 10,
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
        counted_records: usize::MAX,
        is_adaptive: true,
        ..Self::DEFAULT
    };

    /// The same encodings, with nothing spent on a lazy reader.
    #[cfg(feature = "pack")]
    pub(crate) fn solid(&self) -> Self {
        // Where shapes are chosen from a sample, that is a choice of pages, so there must be many.
        let (records, globals) = if self.is_thorough { (256 << 10, 32 << 10) } else { (512, 512) };
        let (string_bytes, instructions, counted_records) = (2 << 20, records, usize::MAX);
        Self { string_bytes, records, globals, instructions, counted_records, has_name_index: false, ..*self }
    }

    /// One for each encoding that irpack writes, which it then uses on the smallest module too. The last treats that as
    /// a vast one, of which only some pages are counted.
    #[cfg(any(test, feature = "unstable-fuzzing"))]
    pub(crate) const EACH: [Self; 4] = [
        Self::DEFAULT,
        Self { built_in_records: 0, ..Self::DEFAULT },
        Self { built_in_records: 0, ..Self::BEST },
        Self {
            built_in_records: 0,
            counted_records: 24,
            records: 12,
            instructions: 8,
            string_bytes: 256,
            ..Self::DEFAULT
        },
    ];
}
