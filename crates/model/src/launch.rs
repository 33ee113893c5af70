//! Runs a guest under `qemu-arm` with the plugin, and reads back its counts.
//! The guest always gets the same name and an empty environment, which fixes where its stack lies.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, anyhow, ensure};

use crate::{Counts, FrameCounts, Qemu, Target, preload};

/// One run of a guest program.
#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    /// A static ARM Linux executable.
    pub guest: &'a Path,
    /// The plugin's shared library.
    pub plugin: &'a Path,
    /// The caches to model.
    pub target: &'a Target,
    /// The guest's arguments.
    pub arguments: &'a [String],
    /// Files, by name, to put in the guest's working folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Also count by address, which takes about a tenth longer.
    pub by_address: bool,
}

/// What a run gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    /// One entry for each [`Mark::EndFrame`](crate::Mark::EndFrame).
    pub frames: Vec<FrameCounts>,
    /// The charged counts of each block of code, by its address, if they were asked for.
    pub blocks: Vec<(u32, Counts)>,
    /// The guest's standard output.
    pub output: Vec<u8>,
}

impl Launch<'_> {
    /// Runs the guest to its end. Its standard error is ours.
    pub fn run(&self) -> Result<Recording> {
        let folder = tempfile::tempdir()?;
        let at = |name: &str| folder.path().join(name);
        for (from, name) in [(self.guest, "guest"), (self.plugin, "plugin.so")] {
            fs::copy(from, at(name)).with_context(|| format!("cannot read {}", from.display()))?;
        }
        let rewritten = preload::rewrite(&fs::read(at("guest"))?);
        fs::write(
            at("guest"),
            rewritten.with_context(|| format!("cannot model {}", self.guest.display()))?,
        )?;
        for (name, bytes) in self.files {
            fs::write(at(name), bytes)?;
        }
        let finished = Qemu::find()?
            .command()
            .current_dir(folder.path())
            .args(["-cpu", "cortex-a9", "-seed", "1", "-plugin", &self.plugin_option(), "./guest"])
            .args(self.arguments)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start qemu-arm")?;
        ensure!(finished.status.success(), "the guest failed under qemu-arm: {}", finished.status);
        let lines = fs::read_to_string(at("counts")).context("the plugin wrote no counts")?;
        let mut recording =
            Recording { frames: Vec::new(), blocks: Vec::new(), output: finished.stdout };
        for line in lines.lines() {
            recording.add(line).ok_or_else(|| anyhow!("the plugin wrote a bad line: {line}"))?;
        }
        Ok(recording)
    }

    fn plugin_option(&self) -> String {
        let blocks = if self.by_address { ",blocks=on" } else { "" };
        format!("./plugin.so,out=counts,{}{blocks}", self.target.hardware())
    }
}

impl Recording {
    fn add(&mut self, line: &str) -> Option<()> {
        match line.split_once(' ')? {
            ("frame", zones) => {
                let zones: Result<Vec<Counts>, _> = zones.split(' ').map(str::parse).collect();
                self.frames.push(zones.ok()?.try_into().ok()?);
            }
            (address, counts) => self.blocks.push((address.parse().ok()?, counts.parse().ok()?)),
        }
        Some(())
    }
}
