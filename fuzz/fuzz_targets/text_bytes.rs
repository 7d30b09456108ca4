#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("text_bytes"), |input: &[u8]| {
    irpack::fuzzing::text_bytes(input);
});
