//! The sequencer. Its place is a name, a bar and a step, so saved state stays safe, and in the
//! same song, when the media change.

use hadal_pack::Name;
use hadal_pack::audio::{Audio, MAX_TRACKS, Song};

use super::bus::Buses;
use super::voice::{Voice, scale};
use crate::persist::Persist;

/// How much quieter a song that is giving way gets in each block, of 65,536.
const FADE_PER_BLOCK: u16 = 1024;

#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Music {
    voices: [Voice; MAX_TRACKS],
    playing: Name,
    bar: u16,
    step: u16,
    /// What is left of the current step, of 65,536.
    wait: u16,
    pace: u16,
    faded: u16,
    changing: bool,
}

impl Music {
    pub const NEW: Self = Self {
        voices: [Voice::NEW; MAX_TRACKS],
        playing: Name::NONE,
        bar: 0,
        step: 0,
        wait: 0,
        pace: 0,
        faded: 0,
        changing: false,
    };

    /// Starts to make way for another song.
    pub fn change(&mut self) {
        self.changing = true;
    }

    /// Adds one block at `gain`, of 65,536. `wanted` is the song that follows a change.
    pub fn render(&mut self, audio: &Audio<'_>, wanted: Name, gain: u16, buses: &mut Buses) {
        if self.changing {
            self.faded = self.faded.saturating_add(FADE_PER_BLOCK);
            if self.faded == u16::MAX || !self.voices.iter().any(Voice::is_sounding) {
                self.voices.iter_mut().for_each(|voice| voice.cut(buses));
                (self.playing, self.faded, self.changing) = (wanted, 0, false);
                (self.bar, self.step, self.wait) = (0, 0, 0);
                self.pace = audio.song(wanted).map_or(0, |song| song.pace);
            }
        }
        let (wait, due) = self.wait.overflowing_sub(self.pace);
        self.wait = wait;
        if due && let Some(song) = audio.song(self.playing) {
            self.play_step(audio, song, buses);
        }
        let gain = scale(gain, u16::MAX - self.faded);
        self.voices.iter_mut().for_each(|voice| voice.render(audio, gain, buses));
    }

    fn play_step(&mut self, audio: &Audio<'_>, song: &Song, buses: &mut Buses) {
        self.pace = song.pace;
        if self.bar >= song.bars {
            self.bar = song.loop_bar;
        }
        let tracks = usize::from(song.tracks);
        let voices = self.voices.iter_mut().zip(song.pans).take(tracks);
        for (track, (voice, pan)) in voices.enumerate() {
            let notes = audio.phrase(song.phrases, usize::from(self.bar) * tracks + track);
            let found = notes.binary_search_by_key(&self.step, |note| note.at);
            if let Some(note) = found.ok().and_then(|index| notes.get(index)) {
                voice.start(audio, note, pan, buses);
            }
        }
        self.step = self.step.saturating_add(1);
        if self.step >= song.bar_steps {
            (self.bar, self.step) = (self.bar.saturating_add(1), 0);
        }
    }
}
