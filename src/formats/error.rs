//! Why a file was refused.

use core::fmt;

use hadal_engine::persist::{Damaged, FieldPath};
use hadal_pack::PackError;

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
    /// The rules that it carries are not valid.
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

/// An error, with the saved field that it was found in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal<E = FileError> {
    /// What is wrong.
    pub error: E,
    /// Where. Empty if the error is in no one field.
    pub field: FieldPath,
}

impl<E> Refusal<E> {
    pub(crate) fn into_error(self) -> E {
        self.error
    }
}

impl<E> From<E> for Refusal<E> {
    fn from(error: E) -> Self {
        Self { error, field: FieldPath::default() }
    }
}

impl<E: fmt::Display> fmt::Display for Refusal<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field.is_empty() {
            true => self.error.fmt(f),
            false => write!(f, "{}, in `{}`", self.error, self.field),
        }
    }
}

impl<E: core::error::Error> core::error::Error for Refusal<E> {}
