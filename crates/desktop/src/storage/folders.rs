//! Where a program's files live. Nothing is created until something is saved.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// A program's two folders, which may be the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// For what people edit.
    pub settings: PathBuf,
    /// For all else.
    pub data: PathBuf,
}

impl Folders {
    /// `data_dir` for both if there is one, or else the system's usual places for `program`.
    /// `None` if the user has no home folder.
    pub fn find(program: &str, data_dir: Option<&Path>) -> Option<Self> {
        if let Some(folder) = data_dir {
            return Some(Self { settings: folder.into(), data: folder.into() });
        }
        let usual = etcetera::base_strategy::choose_native_strategy().ok()?;
        let data = usual.data_dir().join(program);
        // macOS keeps its Preferences folder for its own property lists.
        let settings =
            if cfg!(target_os = "macos") { data.clone() } else { usual.config_dir().join(program) };
        Some(Self { settings, data })
    }
}
