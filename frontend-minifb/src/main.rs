//! The sameseed window.

fn main() {}
