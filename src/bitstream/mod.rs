//! Bit-level coding that knows no IR.
