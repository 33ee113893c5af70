//! The path from ticks to a device, with both clocks simulated.

use std::f64::consts::TAU;

use hadal_desktop::Playback;
use hadal_engine::audio::FRAMES_PER_TICK;

use crate::allocations_in;

/// The limiter's look-ahead and the output filter's delay.
const MIXER_LAG_S: f64 = 0.0019;
/// How late a tick can be, unless the game stalls.
const JITTER_S: f64 = 0.005;

/// A device that holds two periods, as `cpal` sets ALSA up.
#[derive(Clone, Copy, Debug)]
struct Device {
    rate_hz: u32,
    channels: u16,
    period_frames: usize,
    /// How fast its clock really runs.
    speed: f64,
}

const USUAL: Device = Device { rate_hz: 48_000, channels: 2, period_frames: 384, speed: 1.0 };
const DEVICES: [Device; 6] = [
    USUAL,
    Device { speed: 1.003, ..USUAL },
    Device { speed: 0.997, period_frames: 480, ..USUAL },
    Device { rate_hz: 44_100, channels: 1, period_frames: 352, speed: 1.001 },
    Device { rate_hz: 192_000, channels: 6, period_frames: 1536, speed: 0.999 },
    Device { rate_hz: 16_000, period_frames: 128, ..USUAL },
];

impl Device {
    fn true_rate_hz(self) -> f64 {
        f64::from(self.rate_hz) * self.speed
    }

    /// The first channel's output, from time zero. Tick `n` is queued at `due_s(n)`.
    fn play(
        self,
        seconds: f64,
        due_s: impl Fn(usize) -> f64,
        signal: fn(usize) -> i16,
    ) -> Vec<f64> {
        let (mut feed, mut playback) = Playback::new(self.rate_hz, self.channels);
        let mut period = vec![0.0; self.period_frames * usize::from(self.channels)];
        let (mut heard, mut tick) = (vec![0.0; 2 * self.period_frames], 0);
        for turn in 0..(seconds * self.true_rate_hz()) as usize / self.period_frames {
            while due_s(tick) <= (turn * self.period_frames) as f64 / self.true_rate_hz() {
                let frames = tick * FRAMES_PER_TICK..(tick + 1) * FRAMES_PER_TICK;
                feed.queue(&frames.flat_map(|frame| [signal(frame); 2]).collect::<Vec<_>>());
                tick += 1;
            }
            playback.fill(&mut period, f64::from);
            heard.extend(period.iter().step_by(self.channels.into()));
        }
        heard
    }

    /// The lag of each mark of [`marks`] that is heard, from the tick that made it.
    fn lags_s(self, seconds: f64, due_s: impl Fn(usize) -> f64) -> Vec<f64> {
        let heard = self.play(seconds, &due_s, marks);
        let lag = |tick| {
            let from = (due_s(tick) * self.true_rate_hz()) as usize;
            let frames = heard.get(from..)?.iter().position(|&sample| sample > 0.25)?;
            Some(frames as f64 / self.true_rate_hz() + MIXER_LAG_S)
        };
        (30..).step_by(30).map_while(lag).collect()
    }
}

fn steady(tick: usize) -> f64 {
    tick as f64 / 60.0 + (tick * 7919 % 101) as f64 / 100.0 * JITTER_S
}

/// A short pulse at the start of every thirtieth tick.
fn marks(frame: usize) -> i16 {
    if frame % (30 * FRAMES_PER_TICK) < 48 { 16_384 } else { 0 }
}

/// 200 Hz at half of full scale.
fn tone(frame: usize) -> i16 {
    ((TAU * frame as f64 / 240.0).sin() * 16_384.0) as i16
}

fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::max).unwrap()
}

#[test]
fn sound_lags_its_tick_by_under_50_ms_on_every_device() {
    for device in DEVICES {
        let lags_s = device.lags_s(40.0, steady);
        let worst_ms = 1000.0 * largest(lags_s.iter().copied());
        println!("{device:?}: at most {worst_ms:.1} ms");
        assert!(lags_s.len() >= 78 && worst_ms < 50.0, "{device:?}: {worst_ms} ms");
    }
}

#[test]
fn a_tone_comes_out_unbroken_and_steady_in_pitch() {
    for device in DEVICES {
        let heard = &device.play(30.0, steady, tone)[device.rate_hz as usize / 5..];
        let rising = heard.array_windows().zip(0..).filter(|([a, b], _)| *a <= 0.0 && *b > 0.0);
        let crossings: Vec<f64> = rising.map(|([a, b], at)| f64::from(at) + a / (a - b)).collect();
        let cents =
            |[a, b]: &[f64; 2]| (1200.0 * (device.true_rate_hz() / (b - a) / 200.0).log2()).abs();
        let errors: Vec<f64> = crossings.array_windows().map(cents).collect();
        let (ever, settled) = (largest(errors.iter().copied()), largest(errors[3000..].to_vec()));
        assert!(ever < 12.0 && settled < 2.0, "{device:?}: {ever} and {settled} cents");
    }
}

#[test]
fn a_stall_neither_clicks_nor_leaves_lag_behind() {
    let resumed = |tick| steady(tick) + if tick >= 100 { 0.303 } else { 0.0 };
    let caught_up = |tick| if tick >= 100 { steady(tick).max(1.9) } else { steady(tick) };
    for due_s in [&resumed as &dyn Fn(usize) -> f64, &caught_up] {
        let heard = USUAL.play(4.0, due_s, tone);
        assert!(heard[86_000..90_000].iter().all(|&sample| sample == 0.0));
        assert!(largest(heard.array_windows().map(|[a, b]| (a - b).abs())) < 0.03);
        assert!(largest(USUAL.lags_s(6.0, due_s)) < 0.05);
    }
}

#[test]
fn stereo_goes_to_the_front_pair_or_is_mixed_to_mono() {
    for (channels, expected) in
        [(1, &[0.125][..]), (2, &[0.5, -0.25]), (4, &[0.5, -0.25, 0.0, 0.0])]
    {
        let (mut feed, mut playback) = Playback::new(44_100, channels);
        feed.queue(&[16_384, -8192].repeat(3 * FRAMES_PER_TICK));
        let mut period = vec![0.0; 300 * expected.len()];
        playback.fill(&mut period, |sample| sample);
        assert!(period.ends_with(expected));
    }
}

#[test]
fn neither_end_allocates_even_when_the_device_stops_taking() {
    let (mut feed, mut playback) = Playback::new(44_100, 2);
    let mut period = [0.0; 704];
    let work = || {
        (0..100).for_each(|_| feed.queue(&[8192; 2 * FRAMES_PER_TICK]));
        playback.fill(&mut period, |sample| sample);
    };
    assert_eq!(allocations_in(work), 0);
    assert_eq!(period[703], 0.25);
}
