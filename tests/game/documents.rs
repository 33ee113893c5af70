//! What the desktop's storage is told of scores and settings.

use hadal::Settings;
use hadal::stored::{Board, Entry, Records, SettingsFile};
use hadal_desktop::storage::{DecodeError, Document};

#[test]
fn scores_take_in_what_is_stored_and_a_newer_file_is_not_called_damaged() {
    let (mut stored, mut mine) = (Records::new(), Records::new());
    stored.add(Board::default(), Entry { score: 9, ..Entry::default() });
    let mut bytes = Document::encode(&stored, None);
    Document::merge(&mut mine, Document::decode(&bytes).unwrap());
    assert_eq!(mine, stored);
    bytes[4] += 1;
    assert!(matches!(<Records as Document>::decode(&bytes), Err(DecodeError::Newer(_))));
    assert!(matches!(<Records as Document>::decode(&[]), Err(DecodeError::Damaged(_))));
}

#[test]
fn settings_write_the_changes_of_the_sitting() {
    let mut file = SettingsFile::decode(b"effects_volume = 2").unwrap();
    file.change_to(&Settings { music_volume: 1, ..file.settings().clone() });
    assert_eq!((file.settings().music_volume, file.settings().effects_volume), (1, 2));
    assert_eq!(file.encode(Some(b"# Mine\n")), b"# Mine\nmusic_volume = 1\n");
    assert!(matches!(SettingsFile::decode(b"version = 3"), Err(DecodeError::Newer(_))));
    assert!(matches!(SettingsFile::decode(b"?"), Err(DecodeError::Damaged(_))));
}
