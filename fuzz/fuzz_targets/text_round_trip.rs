#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("text_round_trip"), |input: &[u8]| {
    irpack::fuzzing::text_round_trip(input);
});
