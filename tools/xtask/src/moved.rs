//! Paths that 0.1.0's documents put in commands, and where those files are now.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::process::root;

const FOLDERS: [(&str, &str); 2] = [("fuzz", "tests/fuzz"), ("model", "tools/model")];

/// `word`, unless it is an old path or a flag with `=` and one. A file of the user's own comes first.
pub fn follow(word: &OsStr) -> OsString {
    let Some(text) = word.to_str() else { return word.into() };
    let (flag, path) = text.split_at(text.find('=').map_or(0, |at| at + 1));
    let moved = FOLDERS.iter().find_map(|(old, new)| {
        Some(root().join(new).join(path.strip_prefix(old)?.strip_prefix('/')?))
    });
    match moved {
        Some(moved) if moved.exists() && !Path::new(path).exists() => {
            OsString::from_iter([OsStr::new(flag), moved.as_os_str()])
        }
        _ => word.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_paths_lead_to_their_files() {
        let target = follow("model/targets/no-l2.toml".as_ref());
        assert_eq!(target, root().join("tools/model").join("targets/no-l2.toml"));
        let dictionary = follow("-dict=fuzz/pattern.dict".as_ref()).into_string().unwrap();
        assert!(Path::new(dictionary.strip_prefix("-dict=").unwrap()).is_file());
    }

    #[test]
    fn other_words_stay() {
        for word in ["model", "model/mine.toml", "--out=models/x", "-max_total_time=600"] {
            assert_eq!(follow(word.as_ref()), word);
        }
    }
}
