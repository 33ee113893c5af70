//! Fixes the size of the module's memory, so that it cannot grow.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg=--no-growable-memory");
    println!("cargo::rustc-link-arg=-zstack-size=131072");
}
