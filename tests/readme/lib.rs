//! Makes each Rust example in the README a test.
#![doc = include_str!("../../README.md")]
