//! Posting, providers and the log.

use hadal_engine::audio::{Event, Provider, QUEUE_EVENTS, Sound};
use hadal_pack::Name;
use hadal_pack::audio::Audio;

use super::{audio_of, drone, peak, run};

/// Effects `e0` to `e19`, each as important as its number.
fn ranked() -> Audio<'static> {
    audio_of(&(0..20).map(|n| drone(&format!("e{n}"), "a4", n)).collect::<String>(), &[])
}

fn name(number: usize) -> Name {
    Name::of(&format!("e{number}"))
}

fn logging(provider: Provider) -> Sound {
    let mut sound = Sound::new();
    sound.set_provider(provider, true);
    sound
}

fn drained(sound: &mut Sound) -> Vec<Event> {
    std::iter::from_fn(|| sound.next_logged()).collect()
}

#[test]
fn posts_of_one_effect_merge_within_a_tick_only() {
    let (audio, mut sound) = (ranked(), logging(Provider::Silent));
    for pans in [[-100, 20], [40, 40]] {
        pans.into_iter().for_each(|pan| sound.post(&audio, name(1), pan));
        sound.end_tick(&audio);
    }
    assert_eq!(drained(&mut sound), [-40, 40].map(|pan| Event::Effect { name: name(1), pan }));
    assert_eq!(sound.dropped(), 0);
}

#[test]
fn a_full_queue_drops_the_least_important_and_counts_them() {
    let (audio, mut sound) = (ranked(), logging(Provider::Silent));
    (0..20).for_each(|n| sound.post(&audio, name(n * 7 % 20), 0));
    sound.end_tick(&audio);
    let events = drained(&mut sound);
    let kept = (0..20).filter(|&n| events.contains(&Event::Effect { name: name(n), pan: 0 }));
    assert!(kept.eq(20 - QUEUE_EVENTS..20));
    assert_eq!(sound.dropped() as usize, 20 - QUEUE_EVENTS);
}

#[test]
fn missing_effects_and_songs_are_silence() {
    let (audio, mut sound) = (ranked(), Sound::new());
    sound.post(&audio, Name::of("absent"), 0);
    sound.play_music(Name::of("absent"));
    assert_eq!(peak(&run(&mut sound, &audio, 10)), 0);
}

#[test]
fn the_log_wraps_either_provider_and_changes_no_sample() {
    let audio = ranked();
    let play = |mut sound: Sound| {
        sound.play_music(Name::of("song"));
        sound.stop_music();
        sound.post(&audio, name(3), 9);
        (run(&mut sound, &audio, 5), drained(&mut sound))
    };
    let effect = Event::Effect { name: name(3), pan: 9 };
    let events = vec![Event::Music(Name::of("song")), Event::StopMusic, effect];
    let (samples, unlogged) = play(Sound::new());
    assert!(peak(&samples) > 1000 && unlogged.is_empty());
    assert_eq!(play(logging(Provider::Silent)), (vec![0; samples.len()], events.clone()));
    assert_eq!(play(logging(Provider::Mixer)), (samples, events));
}

#[test]
fn an_undrained_log_keeps_the_latest() {
    let (audio, mut sound) = (ranked(), logging(Provider::Silent));
    for pan in 0..100 {
        sound.post(&audio, name(0), pan);
        sound.end_tick(&audio);
    }
    let latest: Vec<_> = (84..100).map(|pan| Event::Effect { name: name(0), pan }).collect();
    assert_eq!(drained(&mut sound), latest);
}
