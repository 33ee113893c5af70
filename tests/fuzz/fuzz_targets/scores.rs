//! Takes each input as saved scores and as saved settings: as it is, and with a true checksum, so
//! that the fields are reached. Whatever loads must save and load again unchanged.

#![no_main]

use hadal::Settings;
use hadal::engine::persist::hash;
use hadal::stored::{Records, Saved};

fn check<T: Saved + PartialEq>(input: &[u8]) -> Option<T> {
    let _ = T::decode(input);
    let length = u16::try_from(input.len()).ok()?.to_le_bytes();
    let checksum = hash(|out| out.put(input)).to_le_bytes();
    let sealed = [&T::TAG[..], &T::VERSION.to_le_bytes(), &length, &checksum, input].concat();
    let value = T::decode(&sealed).ok()?;
    let mut buffer = vec![0; T::MAX_BYTES];
    assert!(T::decode(value.encode(&mut buffer).unwrap()).unwrap() == value);
    Some(value)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check::<Settings>(input);
    if let Some(records) = check::<Records>(input) {
        let mut merged = records.clone();
        merged.merge(&records);
        assert!(merged == records);
    }
});
