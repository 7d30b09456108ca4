#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("bitcode_bytes"), |input: &[u8]| {
    irpack::fuzzing::bitcode_bytes(input);
});
