//! Takes each input as a settings file. One that is accepted must still say the same when written
//! back, and must take a change to every key.

#![no_main]

use hadal::Settings;
use hadal::stored::settings_text::{Keys, read, write};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(settings) = read(input) {
        for (wanted, keys) in [(settings, Keys::default()), (Settings::default(), Keys::ALL)] {
            assert_eq!(read(write(&wanted, keys, Some(input)).as_bytes()), Ok(wanted));
        }
    }
});
