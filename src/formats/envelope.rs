//! What replays and snapshots both open with: a header, the rules, some state and a checksum.
//! The rules start 32 bytes in, so an aligned file's rules can be used where they lie.

use hadal_engine::persist::{Damaged, Persist, Reader, VersionedReader, Writer};
use hadal_pack::ALIGN_BYTES;
use hadal_pack::rules::{MAX_RULES_BYTES, Rules};
use xxhash_rust::xxh32::{Xxh32, xxh32};

use super::{FileError, Refusal};
use crate::sim::Revision;

/// The revision of the simulation that new runs have.
pub const REVISION: u16 = Revision::LATEST.number();
/// The version of both formats that is written, and the latest that is read.
pub(crate) const FORMAT_VERSION: u16 = 2;

/// Saved state has no padding and no pictures, so it is smaller than the game's budget in memory.
pub(crate) const MAX_STATE_BYTES: usize = 224 << 10;
const HEADER_BYTES: usize = ALIGN_BYTES;
const CHECKSUM_BYTES: usize = 4;
pub(crate) const MAX_BYTES: usize =
    HEADER_BYTES + MAX_RULES_BYTES + MAX_STATE_BYTES + CHECKSUM_BYTES;

/// Which of the two formats a file is in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    magic: [u8; 4],
    name: &'static str,
}

impl Kind {
    pub const REPLAY: Self = Self { magic: *b"HDLP", name: "replay" };
    pub const SNAPSHOT: Self = Self { magic: *b"HDLS", name: "snapshot" };
}

#[derive(Debug, Default, Persist)]
struct Header {
    magic: [u8; 4],
    version: u16,
    revision: u16,
    rules_bytes: u32,
    state_bytes: u32,
    reserved: [u8; 16],
}

/// A file, divided into its parts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope<'a> {
    version: u16,
    revision: u16,
    pub rules: &'a [u8],
    state: &'a [u8],
    pub checksum: u32,
    /// What follows the checksum.
    pub rest: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// Checks only the header, so it is cheap enough for every frame.
    pub fn read(bytes: &'a [u8], kind: Kind) -> Result<Self, FileError> {
        if !bytes.starts_with(&kind.magic) {
            return Err(FileError::NotA(kind.name));
        }
        let (mut from, short) = (Reader(bytes), |_| FileError::Truncated);
        let header: Header = from.read().map_err(short)?;
        let (rules_bytes, state_bytes) = (header.rules_bytes as usize, header.state_bytes as usize);
        if header.version > FORMAT_VERSION {
            return Err(FileError::NewerFormat(header.version));
        } else if rules_bytes > MAX_RULES_BYTES || state_bytes > MAX_STATE_BYTES {
            return Err(FileError::TooLarge);
        }
        Ok(Self {
            version: header.version,
            revision: header.revision,
            rules: from.take(rules_bytes).map_err(short)?,
            state: from.take(state_bytes).map_err(short)?,
            checksum: from.read().map_err(short)?,
            rest: from.0,
        })
    }

    pub fn open(bytes: &'a [u8], kind: Kind) -> Result<Self, FileError> {
        let envelope = Self::read(bytes, kind)?;
        let summed = bytes.get(..HEADER_BYTES + envelope.rules.len() + envelope.state.len());
        if xxh32(summed.unwrap_or_default(), 0) != envelope.checksum {
            return Err(FileError::Checksum);
        } else if Revision::from_number(envelope.revision).is_none() {
            return Err(FileError::UnknownRevision(envelope.revision));
        }
        Ok(envelope)
    }

    /// The revision of the run in a file that has been opened.
    pub fn revision(&self) -> Revision {
        let revision = Revision::from_number(self.revision);
        debug_assert!(revision.is_some(), "the file was never opened");
        revision.unwrap_or(Revision::LATEST)
    }

    /// Hands `read` the state, in the file's version of the format.
    pub fn read_state<T>(
        &self,
        read: impl FnOnce(&mut VersionedReader<'a>) -> Result<T, Damaged>,
    ) -> Result<T, Refusal> {
        let mut from = VersionedReader::new(self.state, self.version);
        read(&mut from)
            .map_err(|Damaged| Refusal { error: FileError::State, field: from.failed_field() })
    }
}

/// Hands `sink` the envelope of `rules` and of what `state` writes, a piece at a time.
pub(crate) fn write(
    kind: Kind,
    revision: Revision,
    rules: &Rules<'_>,
    state: impl Fn(&mut Writer<'_>),
    sink: &mut dyn FnMut(&[u8]),
) -> Result<(), FileError> {
    let mut counter = Writer::new(&mut []);
    state(&mut counter);
    if counter.len_bytes() > MAX_STATE_BYTES {
        return Err(FileError::TooLarge);
    }
    let header = Header {
        magic: kind.magic,
        version: FORMAT_VERSION,
        revision: revision.number(),
        rules_bytes: rules.part.bytes().len() as u32,
        state_bytes: counter.len_bytes() as u32,
        reserved: [0; 16],
    };
    let mut checksum = Xxh32::new(0);
    let mut emit = |bytes: &[u8]| {
        checksum.update(bytes);
        sink(bytes);
    };
    // State comes a field at a time, which would be slow to hand on.
    let mut batch = heapless::Vec::<u8, 256>::new();
    let mut gather = |bytes: &[u8]| {
        if batch.extend_from_slice(bytes).is_err() {
            emit(&batch);
            batch.clear();
            emit(bytes);
        }
    };
    let mut out = Writer::streaming(&mut gather);
    header.save(&mut out);
    out.put(rules.part.bytes());
    state(&mut out);
    emit(&batch);
    sink(&checksum.digest().to_le_bytes());
    Ok(())
}
