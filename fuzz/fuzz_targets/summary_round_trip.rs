#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("summary_round_trip"), |input: &[u8]| {
    irpack::fuzzing::summary_round_trip(input);
});
