#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("json_bytes"), |input: &[u8]| {
    irpack::fuzzing::json_bytes(input);
});
