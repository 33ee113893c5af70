//! From the game's clock to the device's: a ring, and a resampler whose speed keeps the ring at
//! one small depth. Running dry or skipping a backlog fades, so neither clicks.

use hadal_engine::audio::{FRAMES_PER_TICK, SAMPLE_RATE_HZ};
use rtrb::{Consumer, Producer, RingBuffer};

const RATE_HZ: f64 = SAMPLE_RATE_HZ as f64;
const TICK_S: f64 = FRAMES_PER_TICK as f64 / RATE_HZ;
/// Room for a device that will only take very long periods.
const RING_FRAMES: usize = 16_384;
/// How late a tick may be without a gap.
const MARGIN_S: f64 = 0.009;
/// A backlog of this much over the aim is skipped, since playing it off would take seconds.
const BACKLOG_S: f64 = 0.028;
/// The most that the two clocks may differ by, as a share.
const MAX_DRIFT: f64 = 0.02;
/// The depth is averaged over this long, so the ticks' arrival does not waver the pitch.
const AVERAGING_S: f64 = 0.4;
/// The time in which an error of depth is played off, and in which a steady drift is learnt.
const CORRECTING_S: f64 = 1.5;
const LEARNING_S: f64 = 6.0;
const FADE_S: f64 = 0.002;

/// The game's end of a [`Playback`].
pub struct Feed(Producer<[i16; 2]>);

impl Feed {
    /// Queues 48 kHz stereo. What does not fit, because the device has stalled, is dropped.
    pub fn queue(&mut self, samples: &[i16]) {
        let frames = samples.as_chunks().0;
        if let Ok(room) = self.0.write_chunk_uninit(frames.len()) {
            room.fill_from_iter(frames.iter().copied());
        }
    }
}

/// The device's end: gives samples at its rate and with its channels, whenever it asks.
pub struct Playback {
    ring: Consumer<[i16; 2]>,
    rate_hz: f64,
    channels: usize,
    /// Four frames, and the place between the middle two.
    frames: [[f32; 2]; 4],
    place: f64,
    playing: bool,
    depth_error_s: f64,
    drift: f64,
    /// The last output, and the one that is being faded from, with the share of it that is left.
    last: [f32; 2],
    faded_from: [f32; 2],
    fade_left: f32,
}

impl Playback {
    /// Both ends, for a device of this kind.
    pub fn new(rate_hz: u32, channels: u16) -> (Feed, Self) {
        let (producer, ring) = RingBuffer::new(RING_FRAMES);
        let playback = Self {
            ring,
            rate_hz: rate_hz.max(1).into(),
            channels: channels.max(1).into(),
            frames: [[0.0; 2]; 4],
            place: 0.0,
            playing: false,
            depth_error_s: 0.0,
            drift: 0.0,
            last: [0.0; 2],
            faded_from: [0.0; 2],
            fade_left: 0.0,
        };
        (Feed(producer), playback)
    }

    /// Fills one period. `convert` turns a sample from -1 to 1 into the device's format.
    pub fn fill<T>(&mut self, period: &mut [T], convert: impl Fn(f32) -> T) {
        let period_s = (period.len() / self.channels) as f64 / self.rate_hz;
        let step = self.steer(period_s) * RATE_HZ / self.rate_hz;
        let fade_step = (1.0 / (FADE_S * self.rate_hz)) as f32;
        for frame in period.chunks_mut(self.channels) {
            let fresh = self.next_frame(step);
            self.fade_left = (self.fade_left - fade_step).max(0.0);
            self.last = [0, 1]
                .map(|side| fresh[side] + (self.faded_from[side] - fresh[side]) * self.fade_left);
            let [left, right] = self.last.map(|sample| sample.clamp(-1.0, 0.999));
            let front = if frame.len() == 1 { [left.midpoint(right); 2] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = convert(front.get(channel).copied().unwrap_or(0.0));
            }
        }
    }

    /// Starts or skips if need be, and returns the speed at which to play this period.
    fn steer(&mut self, period_s: f64) -> f64 {
        let aim_s = MARGIN_S + period_s + TICK_S / 2.0;
        let error_s = self.ring.slots() as f64 / RATE_HZ - aim_s;
        // The ring is at its deepest, half a tick over the aim, when a tick has just come.
        let excess_s = error_s - TICK_S / 2.0;
        if error_s > BACKLOG_S || (!self.playing && excess_s >= 0.0) {
            if let Ok(skipped) = self.ring.read_chunk((excess_s * RATE_HZ) as usize) {
                skipped.commit_all();
            }
            self.fade(true);
            self.depth_error_s = 0.0;
        } else if self.playing {
            self.depth_error_s +=
                (error_s - self.depth_error_s) * (period_s / AVERAGING_S).min(1.0);
            self.drift += self.depth_error_s / CORRECTING_S * period_s / LEARNING_S;
            self.drift = self.drift.clamp(-MAX_DRIFT, MAX_DRIFT);
        }
        1.0 + (self.drift + self.depth_error_s / CORRECTING_S).clamp(-MAX_DRIFT, MAX_DRIFT)
    }

    fn fade(&mut self, playing: bool) {
        (self.playing, self.faded_from, self.fade_left) = (playing, self.last, 1.0);
        (self.frames, self.place) = ([[0.0; 2]; 4], 0.0);
        if playing {
            self.place = self.frames.len() as f64;
        }
    }

    fn next_frame(&mut self, step: f64) -> [f32; 2] {
        while self.playing && self.place >= 1.0 {
            let Ok(frame) = self.ring.pop() else {
                self.fade(false);
                break;
            };
            let [_, b, c, d] = self.frames;
            self.frames = [b, c, d, frame.map(|sample| f32::from(sample) / 32_768.0)];
            self.place -= 1.0;
        }
        if !self.playing {
            return [0.0; 2];
        }
        let t = self.place as f32;
        self.place += step;
        // A Catmull-Rom spline is enough: the mixer leaves the top octave empty.
        [0, 1].map(|side| {
            let [a, b, c, d] = self.frames.map(|frame| frame[side]);
            let curve = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + 0.5 * t * (c - a + t * curve)
        })
    }
}
