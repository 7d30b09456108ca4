#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("irp_round_trip"), |input: &[u8]| {
    irpack::fuzzing::irp_round_trip(input);
});
