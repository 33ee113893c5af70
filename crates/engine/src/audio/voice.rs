//! One voice: a note's envelopes, stepped once a block. Its output never jumps: gains move in
//! ramps, and a note that is cut off leaves a ramp from its last sample down to nothing.

use hadal_pack::audio::{Audio, Note, Patch};

use super::bus::{Block, Buses, Ramp};
use super::filter::Filter;
use super::oscillator::Oscillator;
use super::pitch::{filter_tuning, phase_step, wave_for};
use crate::persist::Persist;
use crate::work::{self, kinds};

/// A level 54 dB down, at which a dying note is ended.
const INAUDIBLE: u16 = 128;
/// The release of a voice that has been told to make way: about 10 ms to fall by half.
const HURRIED_KEEP: u16 = 58_000;

/// `value` times `share` of 65,536.
#[inline]
pub(super) fn scale(value: u16, share: u16) -> u16 {
    ((u32::from(value) * u32::from(share)) >> 16) as u16
}

/// The point between `ends` that still has `left` of 65,536 of the way to go.
fn between(ends: [u16; 2], left: u16) -> i32 {
    let [start, end] = ends.map(i32::from);
    end + (((start - end) * i32::from(left >> 1)) >> 15)
}

/// Left and right gains, of 2^30, whose power is nearly the same at every `pan`.
fn panned(gain: u16, pan: i8) -> [i32; 2] {
    let side = |away: i32| i32::from(gain) * ((65_536 - away * away) >> 2);
    [side(128 + i32::from(pan)), side(128 - i32::from(pan))]
}

#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Voice {
    oscillator: Oscillator,
    /// Where the last block ended.
    gains: [i32; 2],
    last_sample: i32,
    depth: i32,
    patch: u16,
    age_blocks: u16,
    hold_blocks: u16,
    level: u16,
    cutoff_left: u16,
    depth_left: u16,
    sweep: i16,
    key: u8,
    chord: [u8; 2],
    volume: u8,
    wave: u8,
    pan: i8,
    sounding: bool,
    attacking: bool,
    hurried: bool,
    wet: bool,
}

impl Voice {
    pub const NEW: Self = Self {
        oscillator: Oscillator::NEW,
        gains: [0; 2],
        last_sample: 0,
        depth: 0,
        patch: 0,
        age_blocks: 0,
        hold_blocks: 0,
        level: 0,
        cutoff_left: 0,
        depth_left: 0,
        sweep: 0,
        key: 0,
        chord: [0; 2],
        volume: 0,
        wave: 0,
        pan: 0,
        sounding: false,
        attacking: false,
        hurried: false,
        wet: false,
    };

    pub fn is_sounding(&self) -> bool {
        self.sounding
    }

    /// Whether a note is sounding and has not been let go.
    pub fn is_held(&self) -> bool {
        self.sounding && self.age_blocks < self.hold_blocks
    }

    /// Lets the note go, quickly.
    pub fn hurry(&mut self) {
        self.hurried = true;
    }

    /// Ends the note within this block.
    pub fn cut(&mut self, buses: &mut Buses) {
        if self.gains != [0; 2] {
            buses.source.fill(self.last_sample);
            buses.add(self.wet, self.gains, [0; 2]);
        }
        (self.gains, self.sounding) = ([0; 2], false);
    }

    /// Plays `note` in place of whatever is sounding. A sustaining instrument that follows itself
    /// goes on from the level that it has.
    pub fn start(&mut self, audio: &Audio<'_>, note: &Note, pan: i8, buses: &mut Buses) {
        let Some(patch) = audio.patches.get(usize::from(note.patch)) else { return };
        let legato = self.sounding && self.patch == note.patch && patch.sustain > 0;
        let leap = (i16::from(self.key) - i16::from(note.key)).saturating_mul(256);
        self.sweep = if legato && patch.glide != 0 { leap } else { patch.sweep };
        let top_key = i32::from(note.key) + i32::from(note.chord[0].max(note.chord[1]));
        let wave = wave_for((top_key << 8) + i32::from(patch.sweep.max(0)));
        if !legato || (wave != self.wave && patch.source <= Patch::STACK) {
            self.cut(buses);
        }
        if !legato {
            self.oscillator.restart();
            (self.level, self.depth) = (0, i32::from(patch.depth[0]) << 3);
        }
        (self.patch, self.key, self.chord) = (note.patch, note.key, note.chord);
        (self.volume, self.wave, self.pan) = (note.volume, wave, pan);
        (self.age_blocks, self.hold_blocks) = (0, note.hold_blocks);
        (self.cutoff_left, self.depth_left) = (u16::MAX, u16::MAX);
        (self.sounding, self.attacking, self.hurried) = (true, true, false);
        self.wet = patch.echo != 0;
    }

    /// Adds one block at `gain`, of 65,536.
    #[inline]
    pub fn render(&mut self, audio: &Audio<'_>, gain: u16, buses: &mut Buses) {
        if self.sounding {
            self.sound(audio, gain, buses);
        }
    }

    #[inline(never)]
    fn sound(&mut self, audio: &Audio<'_>, gain: u16, buses: &mut Buses) {
        let Some(patch) = audio.patches.get(usize::from(self.patch)) else {
            return self.cut(buses);
        };
        work::count(kinds::VOICES, 1);
        self.step_level(patch);
        let loudness = scale(scale(patch.volume, u16::from(self.volume) << 8), gain);
        let gains = panned(scale(self.level, loudness), self.pan);
        let depth = between(patch.depth, self.depth_left) << 3;
        if gains[0] | gains[1] | self.gains[0] | self.gains[1] != 0 {
            self.synthesize(audio, patch, depth, &mut buses.source);
            [.., self.last_sample] = buses.source;
            buses.add(self.wet, self.gains, gains);
        }
        (self.gains, self.depth) = (gains, depth);
        self.age_blocks = self.age_blocks.saturating_add(1);
        self.cutoff_left = scale(self.cutoff_left, patch.cutoff_keep);
        self.depth_left = scale(self.depth_left, patch.depth_keep);
        self.sweep = (i32::from(self.sweep) * i32::from(patch.sweep_keep) / 65_536) as i16;
    }

    fn step_level(&mut self, patch: &Patch) {
        let held = self.age_blocks < self.hold_blocks && !self.hurried;
        if held && self.attacking {
            self.level = self.level.saturating_add(patch.attack);
            self.attacking = self.level < u16::MAX;
            return;
        }
        self.level = if held {
            patch.sustain + scale(self.level.saturating_sub(patch.sustain), patch.decay_keep)
        } else {
            scale(self.level, if self.hurried { HURRIED_KEEP } else { patch.release_keep })
        };
        if self.level < INAUDIBLE {
            (self.level, self.sounding) = (0, false);
        }
    }

    fn pitch(&self, patch: &Patch) -> i32 {
        let age = u32::from(self.age_blocks);
        let slide = (i32::from(patch.slide) * age as i32) >> 4;
        let pitch = (i32::from(self.key) << 8) + i32::from(self.sweep) + slide;
        if patch.vibrato == 0 {
            return pitch;
        }
        // Two parabolas stand in for a sine, from -16,384 to 16,384.
        let phase = i32::from((age * u32::from(patch.vibrato_rate)) as i16);
        let swing = (phase * (32_768 - phase.abs())) >> 14;
        let onset = (age * u32::from(patch.vibrato_onset)).min(65_535) as u16;
        pitch + ((swing * i32::from(scale(patch.vibrato, onset))) >> 14)
    }

    fn synthesize(&mut self, audio: &Audio<'_>, patch: &Patch, depth: i32, out: &mut Block) {
        let pitch = self.pitch(patch);
        let step = phase_step(pitch);
        let depth = || Ramp::new(self.depth, depth);
        let filter =
            || Filter::new(filter_tuning(between(patch.cutoff, self.cutoff_left)), patch.damping);
        let wave = || audio.waves.get(usize::from(*patch.waves.get(usize::from(self.wave))?));
        let kind = match patch.source {
            Patch::WAVE => kinds::WAVE_VOICES,
            Patch::STACK => kinds::STACK_VOICES,
            Patch::FM => kinds::FM_VOICES,
            _ => kinds::NOISE_VOICES,
        };
        work::count(kind, 1);
        let oscillator = &mut self.oscillator;
        match patch.source {
            Patch::WAVE if let Some(wave) = wave() => oscillator.wave(out, wave, step, filter()),
            Patch::STACK if let Some(wave) = wave() => {
                let [second, third] = self.chord.map(|up| pitch + (i32::from(up) << 8));
                let detune = i32::from(patch.ratio);
                let steps = [step, phase_step(second + detune), phase_step(third - detune)];
                oscillator.stack(out, wave, steps, filter());
            }
            Patch::FM => {
                let modulator_step = (step >> 8).wrapping_mul(patch.ratio.into());
                // Rounded alike, so the two stay in phase and make no offset.
                oscillator.fm(out, [step & !255, modulator_step], depth());
            }
            Patch::RUMBLE | Patch::HISS => {
                match patch.source {
                    Patch::HISS => oscillator.hiss(out, filter()),
                    _ => oscillator.rumble(out, filter()),
                }
                oscillator.add_body(out, patch.ratio, step, depth());
            }
            _ => out.fill(0),
        }
    }
}
