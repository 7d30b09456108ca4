#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("bit_cursor"), |input: &[u8]| {
    irpack::fuzzing::bit_cursor(input);
});
