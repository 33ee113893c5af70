//! The game's own effects and songs.

use hadal_engine::audio::Sound;

use super::{game_audio, peak, run};

#[test]
fn every_effect_is_heard_and_dies_away_to_true_silence() {
    let audio = game_audio();
    assert!(audio.effects.len() >= 24);
    for effect in audio.effects {
        let mut sound = Sound::new();
        sound.post(&audio, effect.name, 0);
        assert!(peak(&run(&mut sound, &audio, 420)) > 1000, "{effect:?}");
        assert_eq!(peak(&run(&mut sound, &audio, 30)), 0, "{effect:?}");
    }
}
