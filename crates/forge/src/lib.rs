//! The asset compiler: source files in, one pack out. The build and `--mod` both use it.

pub mod audio;
mod diagnostics;
mod fields;
pub mod patterns;
pub mod graphics;
mod sources;
mod value;
mod writer;

pub use diagnostics::{Diagnostic, Diagnostics, Place, Severity, nearest};
pub use fields::Fields;
pub use sources::{SourceFile, Sources};
pub use value::Value;
pub use writer::{PackBytes, PartWriter, append};
