//! Fills in what a breed, ship or weapon inherits.

use std::collections::BTreeMap;

use crate::{Diagnostics, Value};

const MAX_ANCESTORS: usize = 16;

/// `entry`, which is one `kind` among `entries`, with each key that it lacks and an ancestor has.
pub(super) fn merged(
    kind: &str,
    entry: &Value,
    entries: &BTreeMap<String, Value>,
    diagnostics: &mut Diagnostics,
) -> Value {
    let mut merged = entry.clone();
    let mut line = vec![entry];
    while let Some(link) = line.last().and_then(|heir| heir.get("inherits")) {
        let Some(parent) = link.one_of(kind, entries, diagnostics) else { break };
        if line.iter().any(|&heir| std::ptr::eq(heir, parent)) {
            diagnostics.error(&link.place, format!("this {kind} ends up inheriting from itself"));
            break;
        }
        if line.len() > MAX_ANCESTORS {
            let cause = format!("a {kind} may have at most {MAX_ANCESTORS} ancestors");
            diagnostics.error(&entry.place, cause);
            break;
        }
        merged.inherit(parent);
        line.push(parent);
    }
    merged
}
