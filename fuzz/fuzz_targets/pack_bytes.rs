#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("pack_bytes"), |input: &[u8]| {
    irpack::fuzzing::pack_bytes(input);
});
