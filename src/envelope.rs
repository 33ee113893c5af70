//! What replays and snapshots both open with: a header, the rules, some state and a checksum.
//! The rules start 32 bytes in, so an aligned file's rules can be used where they lie.

use core::fmt;
use core::ops::RangeInclusive;

use hadal_engine::persist::{Damaged, Persist, Reader, Writer};
use hadal_pack::rules::{MAX_RULES_BYTES, Rules};
use hadal_pack::{ALIGN_BYTES, PackError};
use xxhash_rust::xxh32::{Xxh32, xxh32};

/// The revision of the simulation. After a release it goes up whenever the same rules and commands
/// would give another state, and the old behaviour stays behind the old number.
pub const REVISION: u16 = 1;
const KNOWN_REVISIONS: RangeInclusive<u16> = 1..=REVISION;
/// The version of both formats.
const FORMAT_VERSION: u16 = 1;

/// Saved state has no padding and no pictures, so it is smaller than the game's budget in memory.
pub(crate) const MAX_STATE_BYTES: usize = 256 << 10;
const HEADER_BYTES: usize = ALIGN_BYTES;
const CHECKSUM_BYTES: usize = 4;
pub(crate) const MAX_BYTES: usize =
    HEADER_BYTES + MAX_RULES_BYTES + MAX_STATE_BYTES + CHECKSUM_BYTES;

/// Why a replay or a snapshot was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// It does not start as the kind of file that is named.
    NotA(&'static str),
    /// It is in this later version of the format.
    NewerFormat(u16),
    /// It was made by this revision of the simulation, which this game does not have.
    UnknownRevision(u16),
    /// It ends too soon.
    Truncated,
    /// It is over a limit on size.
    TooLarge,
    /// Its header, rules or state differ from what was written.
    Checksum,
    /// The commands before the checkpoint at this tick differ from what was written.
    DamagedCommands(u32),
    /// The rules that it carries are unsound.
    Rules(PackError),
    /// Its state is none that the game can be in.
    State,
    /// The snapshot was not taken in a run.
    NoRun,
    /// The platform has not lent the memory for it.
    NoMemory,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotA(kind) => write!(f, "not a Hadal {kind}"),
            Self::NewerFormat(version) => write!(f, "format {version} needs a newer Hadal"),
            Self::UnknownRevision(number) => {
                write!(f, "simulation revision {number} needs a newer Hadal")
            }
            Self::Truncated => f.write_str("it is cut short"),
            Self::TooLarge => f.write_str("it is too large"),
            Self::Checksum => f.write_str("it is damaged: its checksum does not match"),
            Self::DamagedCommands(tick) => write!(f, "it is damaged before frame {tick}"),
            Self::Rules(fault) => write!(f, "its rules cannot be used: {fault}"),
            Self::State => f.write_str("it holds a state that the game cannot be in"),
            Self::NoRun => f.write_str("it was not taken in a run"),
            Self::NoMemory => f.write_str("there is no memory for it"),
        }
    }
}

impl core::error::Error for FileError {}

impl From<Damaged> for FileError {
    fn from(_: Damaged) -> Self {
        Self::State
    }
}

/// Which of the two formats a file is in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub magic: [u8; 4],
    pub name: &'static str,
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
    pub revision: u16,
    pub rules: &'a [u8],
    pub state: &'a [u8],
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
        } else if !KNOWN_REVISIONS.contains(&envelope.revision) {
            return Err(FileError::UnknownRevision(envelope.revision));
        }
        Ok(envelope)
    }
}

/// Hands `sink` the envelope of `rules` and of what `state` writes, a piece at a time.
pub(crate) fn write(
    kind: Kind,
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
        revision: REVISION,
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
