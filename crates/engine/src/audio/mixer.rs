//! The mixer: music and effects, through the echo and the limiter. It works a whole block at a
//! time and keeps what was not taken, so the samples do not depend on how they are asked for.

use hadal_pack::audio::Audio;

use super::bus::{Buses, SILENCE};
use super::echo::Echo;
use super::effects::Effects;
use super::music::{Music, Wanted};
use super::output::{BLOCK_SAMPLES, Doubled, Output};
use crate::persist::Persist;
use crate::work::{self, kinds};

#[derive(Clone, Debug, Persist)]
pub(super) struct Mixer {
    pub music: Music,
    pub effects: Effects,
    echo: Echo,
    output: Output,
    block: [i16; BLOCK_SAMPLES],
    /// Samples at the end of `block` that have not been handed out.
    unread: u8,
}

impl Mixer {
    pub const NEW: Self = Self {
        music: Music::NEW,
        effects: Effects::NEW,
        echo: Echo::NEW,
        output: Output::NEW,
        block: [0; BLOCK_SAMPLES],
        unread: 0,
    };

    /// Fills `samples`. `gains` are those of music and effects, of 65,536.
    pub fn mix(
        &mut self,
        audio: &Audio<'_>,
        wanted: Wanted,
        gains: [u16; 2],
        mut samples: &mut [i16],
    ) {
        let mut buses = Buses { wet: SILENCE, dry: SILENCE, source: [0; _] };
        let mut doubled = [Doubled::NEW; 2];
        while !samples.is_empty() {
            if self.unread == 0 {
                self.render(audio, wanted, gains, &mut buses);
                if let Some(whole) = samples.split_off_mut(..BLOCK_SAMPLES) {
                    self.output.finish(&buses.dry, &mut doubled, whole);
                    continue;
                }
                self.output.finish(&buses.dry, &mut doubled, &mut self.block);
                self.unread = BLOCK_SAMPLES as u8;
            }
            let (_, unread) = self.block.split_at(BLOCK_SAMPLES.saturating_sub(self.unread.into()));
            let count = unread.len().min(samples.len());
            let (filled, rest) = samples.split_at_mut(count);
            filled.copy_from_slice(unread.split_at(count).0);
            self.unread = (unread.len() - count) as u8;
            samples = rest;
        }
    }

    /// Leaves the block in `buses.dry`, and `buses.wet` silent.
    fn render(&mut self, audio: &Audio<'_>, wanted: Wanted, gains: [u16; 2], buses: &mut Buses) {
        work::count(kinds::MIXED_BLOCKS, 1);
        self.echo.play(&mut buses.dry);
        self.music.render(audio, wanted, gains[0], self.effects.duck(), buses);
        self.effects.render(audio, gains[1], buses);
        self.echo.hear(&mut buses.wet, &mut buses.dry);
    }
}
