//! The records of a profile capture.

use hadal_engine::profile::Sample;
use hadal_engine::profile::capture::{MAX_RECORD_BYTES, Record, Role, Unreadable};
use xxhash_rust::xxh32::xxh32;

/// `body` with the checksum that makes it a record.
fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &xxh32(body, 0).to_le_bytes()[..2]].concat()
}

#[test]
fn each_record_has_its_documented_bytes_and_reads_back() {
    let sample = Sample { ticks: [0x0101_0101; 16], counters: [0x0202_0202; 24] };
    let frame = [&b"F\xA0"[..], &[1; 64], &[2; 96]].concat();
    let counter = Record::Counter { name: "é", role: Role::Refusals, capacity: 258 };
    for (record, body) in [
        (Record::Start { ticks_per_second: 60, machine: "a9" }, &b"\xA7\x07\x01\x3C\0\0\0a9"[..]),
        (Record::Zone(""), b"Z\x05\0\0\0\0\0"),
        (counter, b"C\x07\x02\x02\x01\0\0\xC3\xA9"),
        (Record::Region { name: "ram", bytes: u32::MAX }, b"R\x08\0\xFF\xFF\xFF\xFFram"),
        (Record::Frame(sample), &frame),
    ] {
        let bytes = sealed(body);
        assert_eq!(*record.encode(), bytes);
        assert_eq!(Record::decode(&[&bytes[..], b"next"].concat()), Ok((record, &b"next"[..])));
        for len_bytes in 0..bytes.len() {
            assert_eq!(Record::decode(&bytes[..len_bytes]), Err(Unreadable::Cut));
        }
    }
    assert_eq!(sealed(&frame).len(), MAX_RECORD_BYTES);
}

#[test]
fn line_is_the_record_in_hex() {
    let (record, mut line) = (Record::Region { name: "", bytes: 0xFEDC_BA98 }, String::new());
    record.write_line(|byte| line.push(byte.into()));
    let hex: String = record.encode().iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(line, format!("@HP {hex}\n"));
}

#[test]
fn record_that_makes_no_sense_is_damaged_and_a_later_version_is_named() {
    let nonsense: [&[u8]; 5] =
        [b"?\x05\0\0\0\0\0", b"C\x05\x09\0\0\0\0", b"Z\x06\0\0\0\0\0\xFF", b"Z\0", b"F\x01\0"];
    for body in nonsense {
        assert_eq!(Record::decode(&sealed(body)), Err(Unreadable::Damaged), "{body:?}");
    }
    assert_eq!(Record::decode(&sealed(b"\xA7\x01\x02")), Err(Unreadable::Version(2)));
}

#[test]
fn a_flipped_bit_is_noticed_and_a_long_name_is_cut_between_characters() {
    let name = format!("a{}", "é".repeat(100));
    let mut bytes = Record::Zone(&name).encode();
    assert_eq!(Record::decode(&bytes).unwrap().0, Record::Zone(&name[..119]));
    bytes[7] ^= 1;
    assert_eq!(Record::decode(&bytes), Err(Unreadable::Damaged));
}
