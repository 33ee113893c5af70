//! The rules that every kind of asset keeps: what it may be called, and how many there may be.

use crate::{Diagnostics, Place};

const MAX_NAME_BYTES: usize = 64;

/// Reports a name that could not become a Rust identifier.
pub fn check_name(name: &str, place: &Place, diagnostics: &mut Diagnostics) {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let starts_well = name.starts_with(|c: char| c.is_ascii_lowercase());
    if !starts_well || !name.chars().all(allowed) || name.len() > MAX_NAME_BYTES {
        let name: String = name.chars().take(80).collect();
        let rule = format!("a letter, then letters, digits or `_`, {MAX_NAME_BYTES} at most");
        diagnostics.error(place, format!("`{name}` cannot be a name: use {rule}"));
    }
}

/// The first `limit` of `items`. The next, if there is one, is reported as one `kind` too many.
pub fn at_most<T>(
    limit: usize,
    kind: &str,
    items: impl IntoIterator<Item = T>,
    place: impl Fn(&T) -> &Place,
    diagnostics: &mut Diagnostics,
) -> Vec<T> {
    let mut items = items.into_iter();
    let kept = items.by_ref().take(limit).collect();
    if let Some(extra) = items.next() {
        diagnostics.error(place(&extra), format!("there may be at most {limit} {kind}"));
    }
    kept
}
