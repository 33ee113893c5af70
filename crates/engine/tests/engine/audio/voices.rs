//! Pitch, panning, stealing and the limiter, judged by the samples.

use hadal_engine::audio::{EFFECT_VOICES, Sound};
use hadal_pack::Name;

use super::{amplitude, audio_of, channel, drone, heard, peak, run, steepest};

const NOTES: [&str; 7] = ["a2", "e3", "a3", "e4", "a4", "e5", "a5"];
const NOTES_HZ: [u32; 7] = [110, 165, 220, 330, 440, 659, 880];

/// Six ticks of an effect with this one layer, once it has settled.
fn layer(keys: &str, pan: i8) -> Vec<i16> {
    let audio = audio_of(&format!("a.layer = {{ sustain = 1, {keys} }}"), &[]);
    let mut sound = Sound::new();
    sound.post(&audio, Name::of("a"), pan);
    run(&mut sound, &audio, 2);
    run(&mut sound, &audio, 30)
}

#[test]
fn every_source_is_in_tune() {
    let sources = ["'wave'", "'stack', detune = 0", "'fm'", "'rumble', noise = 0, body = 1"];
    for (source, (note, hz)) in
        sources.iter().flat_map(|s| [(s, ("a3", 220.0)), (s, ("c6", 1046.5))])
    {
        let samples = layer(&format!("source = {source}, notes = '{note}'"), 0);
        let [flat, true_pitch, sharp] = [-0.5, 0.0, 0.5].map(|off| amplitude(&samples, hz + off));
        assert!(true_pitch > flat.max(sharp).max(2000.0), "{source} {note}");
    }
}

#[test]
fn a_high_saw_does_not_alias() {
    let samples = layer("shape = 'saw', notes = 'a6'", 0);
    assert!(amplitude(&samples, 3.0 * 1760.0) > 500.0);
    for harmonic in 8..14 {
        let folded_hz = 24_000.0 - 1760.0 * f64::from(harmonic);
        assert!(amplitude(&samples, folded_hz) < 2.0, "harmonic {harmonic}");
    }
}

#[test]
fn panning_moves_a_sound_and_keeps_its_power() {
    let sides =
        |pan| [0, 1].map(|side| f64::from(peak(&channel(&layer("notes = 'a4'", pan), side))));
    let (left, centre, right) = (sides(-127), sides(0), sides(127));
    assert!(left[0] > 50.0 * left[1] && right[1] > 50.0 * right[0]);
    assert_eq!(centre[0], centre[1]);
    assert!((centre[0].hypot(centre[1]) / left[0] - 1.0).abs() < 0.1);
}

/// Fills the voices with effects of rising importance, then posts one more after `wait` ticks.
/// Returns the samples around the post, and the notes that are left.
fn one_too_many(importance: usize, wait: usize) -> (Vec<i16>, Vec<u32>) {
    let rank = |n| if n < EFFECT_VOICES { 10 + n } else { importance };
    let effects: String = NOTES.iter().enumerate().map(|(n, a)| drone(a, a, rank(n))).collect();
    let (audio, mut sound) = (audio_of(&effects, &[]), Sound::new());
    NOTES[..EFFECT_VOICES].iter().for_each(|note| sound.post(&audio, Name::of(note), 0));
    let mut around = run(&mut sound, &audio, wait);
    sound.post(&audio, Name::of(NOTES[EFFECT_VOICES]), 0);
    around.extend(run(&mut sound, &audio, 2));
    (around, heard(&run(&mut sound, &audio, 12), &NOTES_HZ))
}

#[test]
fn an_effect_takes_the_least_important_voice_but_never_a_more_important_one() {
    assert_eq!(one_too_many(50, 3).1, NOTES_HZ[1..]);
    assert_eq!(one_too_many(9, 3).1, NOTES_HZ[..EFFECT_VOICES]);
}

#[test]
fn a_stolen_voice_does_not_click() {
    // Each sine's peak is 2,450, and all of them together change by at most 900 in a frame.
    for wait in 1..12 {
        assert!(steepest(&one_too_many(50, wait).0) < 950, "after {wait} ticks");
    }
}

#[test]
fn a_restarted_effect_does_not_click() {
    let (audio, mut sound) =
        (audio_of("a.layer = { notes = 'a2', volume = 0.6 }", &[]), Sound::new());
    let mut samples = Vec::new();
    for ticks in [1, 2, 3, 4, 5] {
        sound.post(&audio, Name::of("a"), 0);
        samples.extend(run(&mut sound, &audio, ticks));
    }
    assert!(steepest(&samples) < peak(&samples) / 25);
}

#[test]
fn an_effect_does_not_restart_within_its_gap() {
    let audio = audio_of("a = { gap_ms = 100, layer = { notes = 'a4' } }", &[]);
    let play = |again_after| {
        let mut sound = Sound::new();
        sound.post(&audio, Name::of("a"), 0);
        let mut samples = run(&mut sound, &audio, again_after);
        sound.post(&audio, Name::of("a"), 0);
        samples.extend(run(&mut sound, &audio, 10 - again_after));
        samples
    };
    assert_eq!(play(5), play(10));
    assert_ne!(play(6), play(10));
}

#[test]
fn an_overload_is_turned_down_and_not_clipped() {
    let loud = |n| format!("e{n}.layer = {{ notes = 'a4', volume = 1, sustain = 1 }}\n");
    let audio = audio_of(&(0..EFFECT_VOICES).map(loud).collect::<String>(), &[]);
    let mut sound = Sound::new();
    audio.effects.iter().for_each(|effect| sound.post(&audio, effect.name, -127));
    assert!((19_000..21_000).contains(&peak(&run(&mut sound, &audio, 3))));
    let steady = run(&mut sound, &audio, 30);
    assert!(amplitude(&steady, 1320.0) < amplitude(&steady, 440.0) / 100.0);
}

#[test]
fn an_echo_comes_back_on_the_left_and_then_the_right() {
    let audio = audio_of("a.layer = { notes = 'a4', decay_ms = 15, echo = true }", &[]);
    let mut sound = Sound::new();
    sound.post(&audio, Name::of("a"), 0);
    run(&mut sound, &audio, 6);
    let samples = run(&mut sound, &audio, 12);
    let first_ms = |side| 100 + channel(&samples, side).iter().position(|&s| s > 100).unwrap() / 48;
    assert_eq!([0, 1].map(|side| first_ms(side) / 10), [16, 24]);
}
