//! Compiles libbulletml's driver. The library is linked statically, which spares it the PLT.

fn main() {
    cc::Build::new().cpp(true).std("c++20").file("src/driver.cpp").compile("driver");
    println!("cargo::rustc-link-arg=-l:libbulletml.a");
    println!("cargo::rustc-link-arg=-lstdc++");
    println!("cargo::rustc-link-arg=-lm");
    println!("cargo::rustc-link-arg=-lc");
    println!("cargo::rerun-if-changed=src/driver.cpp");
}
