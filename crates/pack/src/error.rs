//! Why a pack was refused.

use core::fmt;

/// A fault found while opening or validating a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// The bytes do not start as a pack does.
    NotAPack,
    /// The pack was written in a later version of the format.
    Newer(u16),
    /// The bytes end before the pack does.
    Truncated,
    /// The bytes do not start on a multiple of [`ALIGN_BYTES`](crate::ALIGN_BYTES).
    Misaligned,
    /// The bytes differ from those that were written.
    Checksum,
    /// A table breaks the rule that is named.
    Invalid(&'static str),
}

impl PackError {
    /// `Ok` if `holds`, or else [`PackError::Invalid`] with `fault`.
    pub(crate) const fn check(holds: bool, fault: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Invalid(fault)) }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPack => f.write_str("not a Hadal pack"),
            Self::Newer(version) => write!(f, "pack format {version} needs a newer Hadal"),
            Self::Truncated => f.write_str("the pack is cut short"),
            Self::Misaligned => f.write_str("the pack is not aligned in memory"),
            Self::Checksum => f.write_str("the pack is damaged: its checksum does not match"),
            Self::Invalid(fault) => write!(f, "the pack is invalid: {fault}"),
        }
    }
}

impl core::error::Error for PackError {}
