//! The sameseed command line.

fn main() {}
