#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("any_module"), |input: &[u8]| {
    irpack::fuzzing::any_module(input);
});
