//! The asset compiler: source files in, one pack out. The build and `--mod` both use it.

pub mod audio;
mod build_script;
mod compile;
mod diagnostics;
mod fields;
pub mod graphics;
pub mod patterns;
mod rules;
mod sources;
mod value;
mod writer;

pub use build_script::{build, build_with_powers};
use compile::rules_too_large;
pub use compile::{Compiled, compile};
pub use diagnostics::{Diagnostic, Diagnostics, Place, Severity, nearest};
pub use fields::Fields;
pub use sources::{SourceFile, Sources};
pub use value::Value;
pub use writer::{PackBytes, PartWriter, append};
