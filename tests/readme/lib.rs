//! Makes each Rust example in the README and the manual a test.
#![doc = include_str!("../../README.md")]

#[doc = include_str!("../../docs/own-rules.md")]
pub mod own_rules {}
