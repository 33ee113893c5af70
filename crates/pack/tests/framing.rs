//! The header and directory of a part, on bytes that are laid out here by hand.

use hadal_pack::{Aligned, Pack, PackError, Part, PartKind, Record};
use xxhash_rust::xxh32::xxh32;

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Number(u16);

impl Record for Number {
    const TAG: [u8; 4] = *b"NUMS";
}

const PART_BYTES: usize = 96;

/// A rules part with two sections, changed by `edit` before it is summed, and other bytes after it.
fn part(edit: impl FnOnce(&mut [u8])) -> Aligned<[u8; 128]> {
    let mut bytes = [0; 128];
    bytes[..12].copy_from_slice(b"HDLR\x01\0\x02\0\x60\0\0\0");
    bytes[16..40].copy_from_slice(b"ODDS\x40\0\0\0\x03\0\0\0NUMS\x40\0\0\0\x04\0\0\0");
    bytes[64..68].copy_from_slice(&[7, 0, 2, 1]);
    bytes[PART_BYTES..].fill(0xEE);
    edit(&mut bytes);
    let checksum = xxh32(&bytes[16..PART_BYTES], 0);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    Aligned(bytes)
}

fn open(bytes: &[u8]) -> Result<Part<'_>, PackError> {
    Part::open(bytes, PartKind::Rules)
}

#[test]
fn tables_are_found_by_tag_and_a_missing_one_is_empty() {
    let bytes = part(|_| ());
    let part = open(&bytes.0).unwrap();
    assert_eq!(part.table(), Ok(&[Number(7), Number(258)][..]));
    assert_eq!(part.section::<u8>(*b"ODDS"), Ok(&[7, 0, 2][..]));
    assert_eq!(part.section::<u8>(*b"NONE"), Ok(&[][..]));
    assert_eq!(part.section::<u16>(*b"ODDS"), Err(PackError::Invalid("a table has a ragged size")));
    assert_eq!(part.bytes(), &bytes.0[..PART_BYTES]);
    assert_eq!((part.verify(), part.checksum()), (Ok(()), xxh32(&bytes.0[16..PART_BYTES], 0)));
}

#[test]
fn part_that_is_cut_changed_misplaced_or_newer_is_refused() {
    let mut good = part(|_| ());
    for len_bytes in 4..PART_BYTES {
        assert_eq!(open(&good.0[..len_bytes]).unwrap_err(), PackError::Truncated);
    }
    assert_eq!(Part::open(&good.0, PartKind::Media).unwrap_err(), PackError::NotAPack);
    assert_eq!(open(&part(|bytes| bytes[4] = 3).0).unwrap_err(), PackError::Newer(3));
    assert_eq!(open(&part(|bytes| bytes[6] = 99).0).unwrap_err(), PackError::Truncated);
    let overlong = part(|bytes| bytes[36] = 34);
    assert_eq!(open(&overlong.0).unwrap().table::<Number>(), Err(PackError::Truncated));
    let shifted = part(|bytes| bytes.copy_within(..PART_BYTES, 16));
    assert_eq!(open(&shifted.0[16..]).unwrap_err(), PackError::Misaligned);
    good.0[PART_BYTES - 1] = 1;
    assert_eq!(open(&good.0).unwrap().verify(), Err(PackError::Checksum));
}

#[test]
fn rules_with_no_media_after_them_are_a_pack_cut_short() {
    assert_eq!(Pack::open(&part(|_| ()).0).unwrap_err(), PackError::Truncated);
}
