//! The engine's structures and stored formats, through its public interface.
//! They are a small program of their own, so that `scripts/mutants` can rebuild it in a second.

mod capture;
mod derive;
mod persist;
mod scenes;
mod tree;

use hadal_engine::persist::{Persist, Writer};

/// The bytes that `value` is saved as.
fn saved(value: &impl Persist) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.save(&mut Writer::streaming(&mut |field| bytes.extend(field)));
    bytes
}
