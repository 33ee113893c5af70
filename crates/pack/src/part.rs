//! The container of one part: a header, a directory, and one aligned section per table.
//! A missing section is an empty table, so later versions can add tables and still read old parts.

use bytemuck::{Pod, Zeroable};

use crate::{PackError, Record};

/// The latest version of the pack format that this crate reads. Version 2 added packed tiles, strips
/// of several runs, layers that scroll up and down, and the rules' tables from the shoal's on.
pub const VERSION: u16 = 2;

/// Parts and sections start on multiples of this: a Cortex-A9 cache line.
pub const ALIGN_BYTES: usize = 32;

/// Gives bytes the alignment of a pack, which `include_bytes!` alone does not.
#[derive(Debug)]
#[repr(C, align(32))]
pub struct Aligned<B: ?Sized>(pub B);

/// Which half of a pack a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    /// All that the simulation reads.
    Rules,
    /// Pixels and sound.
    Media,
}

impl PartKind {
    /// The first four bytes of such a part.
    pub const fn magic(self) -> [u8; 4] {
        match self {
            Self::Rules => *b"HDLR",
            Self::Media => *b"HDLM",
        }
    }
}

/// The start of a part.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PartHeader {
    /// See [`PartKind::magic`].
    pub magic: [u8; 4],
    /// See [`VERSION`].
    pub version: u16,
    /// How many [`SectionHeader`]s follow.
    pub sections: u16,
    /// Length of the whole part, a multiple of [`ALIGN_BYTES`].
    pub len_bytes: u32,
    /// See [`PartHeader::checksum_of`].
    pub checksum: u32,
}

impl PartHeader {
    /// The checksum of a whole part: XXH32 of all that follows its header.
    pub fn checksum_of(part: &[u8]) -> u32 {
        xxhash_rust::xxh32::xxh32(part.get(size_of::<Self>()..).unwrap_or_default(), 0)
    }
}

/// One entry of a part's directory.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SectionHeader {
    /// See [`Record::TAG`].
    pub tag: [u8; 4],
    /// Offset and length in bytes, from the start of the part.
    pub bytes: crate::Span,
}

/// One part of a pack, borrowed.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    header: &'a PartHeader,
    directory: &'a [SectionHeader],
    bytes: &'a [u8],
}

impl<'a> Part<'a> {
    /// Opens the part at the start of `bytes`. Reads only its header and directory.
    pub fn open(bytes: &'a [u8], kind: PartKind) -> Result<Self, PackError> {
        if !bytes.starts_with(&kind.magic()) {
            return Err(PackError::NotAPack);
        }
        if !bytes.as_ptr().addr().is_multiple_of(ALIGN_BYTES) {
            return Err(PackError::Misaligned);
        }
        let (header, rest) =
            bytes.split_at_checked(size_of::<PartHeader>()).ok_or(PackError::Truncated)?;
        let header: &PartHeader =
            bytemuck::try_from_bytes(header).map_err(|_| PackError::Misaligned)?;
        if header.version > VERSION {
            return Err(PackError::Newer(header.version));
        }
        let bytes = bytes.get(..header.len_bytes as usize).ok_or(PackError::Truncated)?;
        let directory = rest
            .get(..usize::from(header.sections) * size_of::<SectionHeader>())
            .and_then(|directory| bytemuck::try_cast_slice(directory).ok())
            .ok_or(PackError::Truncated)?;
        Ok(Self { header, directory, bytes })
    }

    /// Checks every byte against the header's checksum.
    pub fn verify(&self) -> Result<(), PackError> {
        let matches = PartHeader::checksum_of(self.bytes) == self.header.checksum;
        if matches { Ok(()) } else { Err(PackError::Checksum) }
    }

    /// The checksum in the header, which also tells one part's content from another's.
    pub fn checksum(&self) -> u32 {
        self.header.checksum
    }

    /// The whole part.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The table of `T`.
    pub fn table<T: Record>(&self) -> Result<&'a [T], PackError> {
        self.section(T::TAG)
    }

    /// The section marked `tag`, for tables of bare numbers.
    pub fn section<T: Pod>(&self, tag: [u8; 4]) -> Result<&'a [T], PackError> {
        let Some(section) = self.directory.iter().find(|section| section.tag == tag) else {
            return Ok(&[]);
        };
        let bytes = section.bytes.get(self.bytes).ok_or(PackError::Truncated)?;
        bytemuck::try_cast_slice(bytes).map_err(|_| PackError::Invalid("a table has a ragged size"))
    }
}
