//! The capture format: a stream of short records that a port can send with no allocation.
//!
//! A record is a tag, the payload's length, the payload and a 16-bit checksum, little-endian.
//! [`Record::Start`] comes first, then the descriptions, then one [`Record::Frame`] a frame.
//! A file holds them back to back; a serial port carries each as one [hex line](Record::write_line).
//!
//! ```
//! use hadal_engine::profile::{Sample, capture::Record};
//!
//! let mut serial = Vec::new();
//! let start = Record::Start { ticks_per_second: 1_000_000, machine: "my board" };
//! for record in [start, Record::Zone("tick"), Record::Frame(Sample::EMPTY)] {
//!     record.write_line(|byte| serial.push(byte));
//! }
//! assert!(serial.starts_with(b"@HP "));
//! ```

use heapless::Vec;
use xxhash_rust::xxh32::xxh32;

use super::Sample;

/// The format's version, which [`Record::Start`] carries.
pub const VERSION: u8 = 1;
/// What a hex line starts with. A reader ignores other text, so a port may log between them.
pub const LINE_PREFIX: &str = "@HP ";
/// The first byte of a binary capture.
pub const START_TAG: u8 = 0xA7;
/// Longer names are cut to this many bytes.
pub const MAX_NAME_BYTES: usize = 120;
/// No record is longer.
pub const MAX_RECORD_BYTES: usize = 4 + size_of::<Sample>();

const _: () = assert!(
    super::MAX_ZONES == 16 && super::MAX_COUNTERS == 24,
    "a frame of version 1 has this many of each: raise VERSION, and keep reading the old frames"
);

/// What a counter means to a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
#[non_exhaustive]
pub enum Role {
    /// Shown, but not interpreted.
    Other,
    /// Slots taken in the pool of this name.
    Pool,
    /// Spawns that the pool of this name refused in the frame.
    Refusals,
    /// Spawns in the frame.
    Spawns,
    /// Heap allocations in the frame.
    Allocations,
}

/// One record of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record<'a> {
    /// Opens a capture.
    Start {
        /// The rate of the clock that timed the zones.
        ticks_per_second: u32,
        /// What was measured.
        machine: &'a str,
    },
    /// Names the next zone.
    Zone(&'a str),
    /// Describes the next counter.
    Counter {
        /// What is counted.
        name: &'a str,
        /// What it means.
        role: Role,
        /// A pool's slots; otherwise 0.
        capacity: u32,
    },
    /// One line of the memory map.
    Region {
        /// What lives there.
        name: &'a str,
        /// Its size.
        bytes: u32,
    },
    /// One frame.
    Frame(Sample),
}

/// Why bytes are not a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// They end in the middle of one.
    Cut,
    /// The checksum or the contents are wrong.
    Damaged,
    /// They are of this other version of the format.
    Version(u8),
}

impl<'a> Record<'a> {
    /// The record's bytes.
    pub fn encode(&self) -> Vec<u8, MAX_RECORD_BYTES> {
        let mut out = Vec::new();
        // Every record fits, as names are cut.
        let mut put = |bytes: &[u8]| _ = out.extend_from_slice(bytes);
        let mut named = |tag: u8, small: u8, number: u32, name: &str| {
            let name = name.get(..name.floor_char_boundary(MAX_NAME_BYTES)).unwrap_or_default();
            put(&[tag, 5 + name.len() as u8, small]);
            put(&number.to_le_bytes());
            put(name.as_bytes());
        };
        match *self {
            Self::Start { ticks_per_second, machine } => {
                named(START_TAG, VERSION, ticks_per_second, machine);
            }
            Self::Zone(name) => named(b'Z', 0, 0, name),
            Self::Counter { name, role, capacity } => named(b'C', role as u8, capacity, name),
            Self::Region { name, bytes } => named(b'R', 0, bytes, name),
            Self::Frame(ref sample) => {
                put(&[b'F', size_of::<Sample>() as u8]);
                sample.ticks.iter().chain(&sample.counters).for_each(|n| put(&n.to_le_bytes()));
            }
        }
        let sum = checksum(&out);
        let _ = out.extend_from_slice(&sum);
        out
    }

    /// Writes the record as one line of text: [`LINE_PREFIX`], its bytes in hex, a newline.
    pub fn write_line(&self, mut put: impl FnMut(u8)) {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'a' - 10 };
        LINE_PREFIX.bytes().for_each(&mut put);
        for byte in self.encode() {
            put(digit(byte >> 4));
            put(digit(byte & 15));
        }
        put(b'\n');
    }

    /// Reads the first record in `bytes`, and returns it with what follows.
    pub fn decode(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Unreadable> {
        let &[tag, length] = bytes.first_chunk().ok_or(Unreadable::Cut)?;
        let (body, rest) =
            bytes.split_at_checked(2 + usize::from(length)).ok_or(Unreadable::Cut)?;
        let (&sum, rest) = rest.split_first_chunk().ok_or(Unreadable::Cut)?;
        let payload = body.get(2..).filter(|_| sum == checksum(body)).ok_or(Unreadable::Damaged)?;
        match (tag, payload) {
            (START_TAG, &[version, ..]) if version != VERSION => Err(Unreadable::Version(version)),
            _ => Ok((Self::from_payload(tag, payload).ok_or(Unreadable::Damaged)?, rest)),
        }
    }

    fn from_payload(tag: u8, payload: &'a [u8]) -> Option<Self> {
        if tag == b'F' {
            let mut sample = Sample::EMPTY;
            let fields = sample.ticks.iter_mut().chain(&mut sample.counters);
            fields
                .zip(payload.as_chunks().0)
                .for_each(|(n, &bytes)| *n = u32::from_le_bytes(bytes));
            return (payload.len() == size_of::<Sample>()).then_some(Self::Frame(sample));
        }
        let (&[small, number @ ..], name) = payload.split_first_chunk::<5>()?;
        let (number, name) = (u32::from_le_bytes(number), str::from_utf8(name).ok()?);
        match tag {
            START_TAG => Some(Self::Start { ticks_per_second: number, machine: name }),
            b'Z' => Some(Self::Zone(name)),
            b'C' => Some(Self::Counter { name, role: Role::from_repr(small)?, capacity: number }),
            b'R' => Some(Self::Region { name, bytes: number }),
            _ => None,
        }
    }
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (xxh32(bytes, 0) as u16).to_le_bytes()
}
