#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("json_round_trip"), |input: &[u8]| {
    irpack::fuzzing::json_round_trip(input);
});
