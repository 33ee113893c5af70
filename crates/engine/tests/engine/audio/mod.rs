//! Sound, from source text to samples.

mod built_in;

use std::path::Path;

use hadal_engine::audio::{FRAMES_PER_TICK, Sound};
use hadal_forge::{Diagnostics, PackBytes, PartWriter, Sources, audio};
use hadal_pack::audio::Audio;
use hadal_pack::{Part, PartKind};

fn compiled(sources: &Sources) -> Audio<'static> {
    let (mut media, mut diagnostics) = (PartWriter::default(), Diagnostics::default());
    audio::compile(sources, &mut media, &mut diagnostics);
    assert_eq!(diagnostics.to_string(), "");
    let bytes: &PackBytes = Box::leak(Box::new(media.finish(PartKind::Media)));
    let audio = Audio::read(&Part::open(bytes, PartKind::Media).unwrap()).unwrap();
    audio.validate().unwrap();
    audio
}

/// The game's own sounds and songs.
fn game_audio() -> Audio<'static> {
    let mut sources = Sources::default();
    sources.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")).unwrap();
    compiled(&sources)
}

/// Ends and mixes `ticks` ticks.
fn run(sound: &mut Sound, audio: &Audio<'_>, ticks: usize) -> Vec<i16> {
    let mut samples = vec![0; ticks * 2 * FRAMES_PER_TICK];
    for tick in samples.chunks_mut(2 * FRAMES_PER_TICK) {
        sound.end_tick(audio);
        sound.mix(audio, tick);
    }
    samples
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}
