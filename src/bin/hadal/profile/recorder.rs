//! Records live play, for `hadal play --profile`.

use std::path::{Path, PathBuf};

use hadal::Hadal;
use hadal_report::{BUDGET_60_HZ_MS, Explanation};

use crate::console;

pub struct Recorder {
    folder: PathBuf,
    frames: hadal_report::Recorder,
}

impl Recorder {
    pub fn start(folder: &Path, game: &mut Hadal<'_>) -> anyhow::Result<Self> {
        let frames = hadal_report::Recorder::for_game("live play", game)?;
        Ok(Self { folder: folder.into(), frames })
    }

    /// Takes the frame that has just ended, and its picture.
    pub fn frame(&mut self, game: &mut Hadal<'_>, screen: &[u32]) {
        self.frames.frame(game.profiler(), screen);
    }

    /// Writes the report and prints its summary.
    pub fn finish(self, explanation: Explanation) -> anyhow::Result<()> {
        let mut report = self.frames.finish(BUDGET_60_HZ_MS)?;
        report.explain(explanation);
        super::write(&report, &self.folder)?;
        console::say(report.to_string().trim_end())
    }
}
