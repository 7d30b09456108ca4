#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("link_modules"), |input: &[u8]| {
    irpack::fuzzing::link_modules(input);
});
