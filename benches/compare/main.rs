//! Compares lsr with the other listers on this machine.

fn main() {}
