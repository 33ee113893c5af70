//! Settings as the text that people edit.

use hadal::engine::input::Button as B;
use hadal::engine::math::Random;
use hadal::stored::settings_text::{self, Keys, MAX_BYTES};
use hadal::stored::{Initials, Saved};
use hadal::{Command, Settings, Switch};

fn template() -> String {
    settings_text::write(&Settings::default(), Keys::default(), None)
}

#[test]
fn new_settings_file_gives_the_defaults_and_has_every_key() {
    assert_eq!(settings_text::read(template().as_bytes()), Ok(Settings::default()));
    assert_eq!(settings_text::write(&Settings::default(), Keys::ALL, None), template());
}

fn fault(text: &str) -> String {
    settings_text::read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_setting_survives_being_written_and_read() {
    let name = Initials::parse("a.1").unwrap();
    let mut settings = Settings { music_volume: 0, effects_volume: 3, name, ..Settings::default() };
    settings.switches.flip(Switch::LessShake);
    settings.bindings.set(Command::Start as usize, &[B::F1, B::Digit7]);
    let text = settings_text::write(&settings, Keys::ALL, None);
    assert!(text.contains("\npause = [\"F1\", \"Digit7\"]\n"), "{text}");
    assert_eq!(settings_text::read(text.as_bytes()), Ok(settings));
}

#[test]
fn command_that_is_left_out_gives_up_the_buttons_that_others_ask_for() {
    let settings = settings_text::read(b"bomb = ['w', 'W', 'page down', '7']").unwrap();
    assert_eq!(settings.bindings.of(Command::Bomb as usize), [B::W, B::PageDown, B::Digit7]);
    assert_eq!(settings.bindings.of(Command::Up as usize), [B::Up, B::PadUp]);
    assert!(fault("bomb = ['Up', 'W', 'PadUp']").ends_with("`up` needs from 1 to 8 buttons"));
}

#[test]
fn command_has_from_one_to_eight_buttons_of_its_own() {
    let listing =
        |count| format!("up = {:?}", &["0", "1", "2", "3", "4", "5", "6", "7", "8"][..count]);
    assert!(settings_text::read(listing(8).as_bytes()).is_ok());
    for count in [0, 9] {
        assert_eq!(fault(&listing(count)), "line 1: `up` needs from 1 to 8 buttons");
    }
    assert_eq!(fault("up = 'Q'\nbomb = 'q'"), "line 2: `Q` is also given to `up`");
    assert_eq!(fault("up = 'Spcae'"), "line 1: unknown button `Spcae`; the nearest is `Space`");
}

#[test]
fn first_three_mistakes_are_told_and_the_rest_are_counted() {
    let told = fault("name = '!'\nup = []\ndown = []\nleft = []\nright = []");
    let starts: Vec<_> = told.split("; ").map(|part| part.split(':').next().unwrap()).collect();
    assert_eq!(starts, ["line 1", "line 2", "line 3", "and 2 more"]);
}

#[test]
fn newer_or_overlong_file_is_refused() {
    assert_eq!(fault("version = 3\nnovel = 1"), "it is in version 3, and this game reads up to 2");
    assert!(settings_text::read(&[b'#'; 65_536]).is_ok());
    assert_eq!(fault(&"#".repeat(MAX_BYTES + 1)), "line 1: the file may be at most 64 KiB");
}

#[test]
fn only_what_has_changed_is_written() {
    let written = |change: fn(&mut Settings)| {
        let (mut settings, mut keys) = (Settings::default(), Keys::default());
        change(&mut settings);
        keys.add_changed(&Settings::default(), &settings);
        keys.add_changed(&Settings::default(), &settings);
        settings_text::write(&settings, keys, Some(b""))
    };
    assert_eq!(written(|_| ()), "");
    assert_eq!(written(|it| it.music_volume = 1), "music_volume = 1\n");
    assert_eq!(written(|it| it.effects_volume = 2), "effects_volume = 2\n");
    assert_eq!(written(|it| it.name = Initials::parse("abc").unwrap()), "name = \"ABC\"\n");
    assert_eq!(written(|it| it.switches.flip(Switch::LessShake)), "less_shake = true\n");
    assert_eq!(written(|it| it.bindings.set(0, &[B::Q])).lines().count(), 10);
}

#[test]
fn writing_keeps_the_comments_spelling_and_line_ends_of_the_file() {
    let (settings, mut keys) =
        (Settings { music_volume: 7, ..Settings::default() }, Keys::default());
    keys.add_changed(&Settings::default(), &settings);
    for (stored, written) in [
        ("up = 'q'\r\nMusic_Volume = 3 # low\r\n", "up = 'q'\r\nMusic_Volume = 7 # low\r\n"),
        ("# Mine", "# Mine\nmusic_volume = 7\n"),
        ("# Mine\n", "# Mine\nmusic_volume = 7\n"),
    ] {
        assert_eq!(settings_text::write(&settings, keys, Some(stored.as_bytes())), written);
    }
}

#[test]
fn every_truncation_and_10_000_corruptions_of_settings_give_a_line_or_a_valid_load() {
    let lines =
        template().lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n");
    let (whole, mut random) = (template().into_bytes(), Random::new(4));
    let truncations = (0..whole.len()).map(|length| whole[..length].to_vec());
    let corruptions = (0..10_000).map(|_| {
        let mut bad = lines.clone().into_bytes();
        bad[random.below(lines.len() as u32) as usize] = random.below(140) as u8;
        bad
    });
    for bytes in truncations.chain(corruptions) {
        match settings_text::read(&bytes) {
            Ok(settings) => assert!(settings.is_possible()),
            Err(error) => {
                let told = error.to_string();
                assert!(
                    told.starts_with("line ") || told.starts_with("it is in version"),
                    "{told}"
                );
            }
        }
    }
    assert!(settings_text::read(format!("up = {}", "[".repeat(60_000)).as_bytes()).is_err());
}
