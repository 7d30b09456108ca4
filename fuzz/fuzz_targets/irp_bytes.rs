#![no_main]

libfuzzer_sys::fuzz_target!(init: irpack_fuzz::seed("irp_bytes"), |input: &[u8]| {
    irpack::fuzzing::irp_bytes(input);
});
