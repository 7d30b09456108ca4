#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("lazy_reader"), |input: &[u8]| {
    irpack::fuzzing::lazy_reader(input);
});
