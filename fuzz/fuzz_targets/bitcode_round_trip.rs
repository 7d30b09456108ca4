#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("bitcode_round_trip"), |input: &[u8]| {
    irpack::fuzzing::bitcode_round_trip(input);
});
