#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("retarget"), |input: &[u8]| {
    irpack::fuzzing::retarget(input);
});
