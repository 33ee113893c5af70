//! Pictures and sound from a run without a window: PNG, GIF and WAV.
//! Files are created before the run, so a bad path fails at once.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::Context;
use hadal_engine::audio::SAMPLE_RATE_HZ;
use hadal_engine::raster::IndexFrame;
use hadal_engine::{HEIGHT_PX, WIDTH_PX};

/// A GIF counts in hundredths of a second, so it takes every third tick, for five.
pub const GIF_TICKS_PER_FRAME: u32 = 3;

pub fn create(path: &Path) -> anyhow::Result<BufWriter<File>> {
    Ok(BufWriter::new(File::create(path).with_context(|| cannot_write(path))?))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn rgb(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

pub fn save_png(frame: &IndexFrame<'_>, path: &Path) -> anyhow::Result<()> {
    let screen = frame.indices().iter().map(|&index| frame.palette()[usize::from(index)]);
    std::fs::write(path, hadal_report::png(&Vec::from_iter(screen))?)
        .with_context(|| cannot_write(path))
}

pub struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    path: PathBuf,
}

impl Gif {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let mut encoder = gif::Encoder::new(create(path)?, WIDTH_PX as u16, HEIGHT_PX as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, path: path.into() })
    }

    /// Adds the frame with its own palette, so no colour is approximated.
    pub fn add(&mut self, frame: &IndexFrame<'_>) -> anyhow::Result<()> {
        let picture = gif::Frame {
            width: WIDTH_PX as u16,
            height: HEIGHT_PX as u16,
            delay: 5,
            palette: Some(frame.palette().iter().copied().flat_map(rgb).collect()),
            buffer: frame.indices().into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&picture).with_context(|| cannot_write(&self.path))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let flushed = self
            .encoder
            .into_inner()
            .map_err(anyhow::Error::from)
            .and_then(|file| Ok(file.into_inner()?));
        flushed.map(drop).with_context(|| cannot_write(&self.path))
    }
}

pub struct Wav {
    writer: hound::WavWriter<BufWriter<File>>,
    path: PathBuf,
}

impl Wav {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE_HZ,
            bits_per_sample: 16,
            sample_format,
        };
        Ok(Self { writer: hound::WavWriter::new(create(path)?, spec)?, path: path.into() })
    }

    pub fn add(&mut self, samples: &[i16]) -> anyhow::Result<()> {
        samples
            .iter()
            .try_for_each(|&sample| self.writer.write_sample(sample))
            .with_context(|| cannot_write(&self.path))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.writer.finalize().with_context(|| cannot_write(&self.path))
    }
}
