//! Refuses a profile in which the fuzzers would run past a broken invariant.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo::error=the fuzz targets need a profile with debug assertions");
    }
}
