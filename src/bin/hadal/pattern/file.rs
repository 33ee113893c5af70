//! One pattern file from the command line, compiled.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use hadal_forge::patterns::{MAX_FILE_BYTES, compile_alone};
use hadal_forge::{Diagnostics, PackBytes};

use crate::console;

/// Rules whose only pattern is the one at `path`, or `None`. Mistakes go to standard error.
pub fn compile(path: &Path) -> anyhow::Result<Option<PackBytes>> {
    let (bytes, mut diagnostics) = (read(path)?, Diagnostics::default());
    let rules = compile_alone(&path.to_string_lossy(), &bytes, &BTreeMap::new(), &mut diagnostics);
    if diagnostics.iter().next().is_some() {
        console::note(&diagnostics);
    }
    Ok(rules)
}

/// The file's bytes, up to one more than the compiler accepts.
pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}
