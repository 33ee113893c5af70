//! State as explicit little-endian fields, for snapshots and state hashes.
//! Never raw structs, `usize` or padding, so the bytes are the same on every CPU.

mod impls;
mod macros;
mod versioned;

use core::fmt;

pub use hadal_derive::Persist;
pub use versioned::{FieldPath, VersionedReader};
use xxhash_rust::xxh64::Xxh64;

use crate::work::{self, kinds};

/// The version of a format that has every field added so far, and none that was dropped.
const LATEST_VERSION: u16 = u16::MAX;

/// Saved bytes that end early or hold a value that the type cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged;

impl Damaged {
    /// `Ok` if `is_valid`.
    pub const fn unless(is_valid: bool) -> Result<(), Self> {
        if is_valid { Ok(()) } else { Err(Self) }
    }
}

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the saved state is damaged")
    }
}

impl core::error::Error for Damaged {}

/// State that can be saved, hashed, and loaded in place.
///
/// `load` must refuse any value that could make the type panic or loop. After an error the value
/// is half loaded, so load into a spare one first.
///
/// `#[derive(Persist)]` saves a struct's fields in the order in which they are declared, and an
/// enum with no fields as one byte.
///
/// | `#[persist(..)]` | on | means |
/// |---|---|---|
/// | `skip` | a field | It is neither saved nor loaded. |
/// | `since = N`, `until = N` | a field | Only these versions have it. From another it is loaded [blank](crate::Blank). |
/// | `cosmetic` | a field | It decides nothing in play: see [`Writer::leave_out_cosmetic`]. |
/// | `bound(T: Trait)` | the type | Takes the place of `T: Persist` for each parameter. |
pub trait Persist {
    /// Writes every field.
    fn save(&self, out: &mut Writer<'_>);
    /// Reads what [`Persist::save`] wrote.
    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged>;
    /// Reads what it wrote in the reader's version of the format. A type with fields that name
    /// themselves or change implements this, and `load` as [`Reader::load_latest`].
    #[inline]
    fn load_versioned(&mut self, from: &mut VersionedReader<'_>) -> Result<(), Damaged> {
        self.load(&mut from.bytes)
    }
    /// Writes each of `items`, and no length. Numbers go in one piece.
    #[inline]
    fn save_slice(items: &[Self], out: &mut Writer<'_>)
    where
        Self: Sized,
    {
        items.iter().for_each(|item| item.save(out));
    }
    /// Reads what [`Persist::save_slice`] wrote.
    #[inline]
    fn load_slice(items: &mut [Self], from: &mut VersionedReader<'_>) -> Result<(), Damaged>
    where
        Self: Sized,
    {
        items.iter_mut().try_for_each(|item| item.load_versioned(from))
    }
}

/// What becomes of bytes that do not fit a writer's room.
enum Target<'a> {
    Buffer,
    /// The room gathers fields, since XXH64 takes as long to begin on a few bytes as to hash thirty.
    Hash(&'a mut Xxh64),
    Stream(&'a mut dyn FnMut(&[u8])),
}

/// Where saved fields go: a buffer, a stream or a hash.
pub struct Writer<'a> {
    room: &'a mut [u8],
    /// What is in the room, or would be if a buffer were long enough.
    kept_bytes: usize,
    /// What has gone on to the target.
    passed_bytes: usize,
    target: Target<'a>,
    version: u16,
    takes_cosmetic: bool,
}

impl<'a> Writer<'a> {
    fn to(target: Target<'a>, room: &'a mut [u8]) -> Self {
        Self {
            room,
            kept_bytes: 0,
            passed_bytes: 0,
            target,
            version: LATEST_VERSION,
            takes_cosmetic: true,
        }
    }

    /// Writes into `buffer`. What does not fit is counted and dropped.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self::to(Target::Buffer, buffer)
    }

    /// Hands each field to `sink`.
    pub fn streaming(sink: &'a mut dyn FnMut(&[u8])) -> Self {
        Self::to(Target::Stream(sink), &mut [])
    }

    /// Whether this feeds a hash. A hash leaves out which slot an actor has, since that depends
    /// on earlier runs and changes nothing in this one.
    pub fn is_hash(&self) -> bool {
        matches!(self.target, Target::Hash(_))
    }

    /// From now on, writes only the fields that this version of the format has.
    pub fn set_version(&mut self, version: u16) {
        self.version = version;
    }

    /// The version that is written. Until one is set, it is above every other.
    pub fn version(&self) -> u16 {
        self.version
    }

    /// From now on, leaves out the fields that are only seen or heard. This is for hashes, since
    /// what is written cannot be loaded.
    pub fn leave_out_cosmetic(&mut self) {
        self.takes_cosmetic = false;
    }

    /// Whether the fields that are only seen or heard are written.
    pub fn takes_cosmetic(&self) -> bool {
        self.takes_cosmetic
    }

    /// Appends `bytes`.
    #[inline]
    pub fn put(&mut self, bytes: &[u8]) {
        work::count(kinds::SAVED_FIELDS, 1);
        match self.room.get_mut(self.kept_bytes..).and_then(|it| it.get_mut(..bytes.len())) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.kept_bytes += bytes.len();
            }
            None => self.pass_on(bytes),
        }
    }

    /// Appends `words` in one piece, which costs little more than one of them. A replay's
    /// checkpoint hashes hundreds of scripts in the middle of play.
    #[inline(always)]
    pub(crate) fn put_words<const N: usize>(&mut self, words: [i32; N]) {
        self.put(bytemuck::must_cast_slice(&words.map(i32::to_le)));
    }

    /// Gives the target what is in the room, and then `bytes`.
    #[cold]
    #[inline(never)]
    fn pass_on(&mut self, bytes: &[u8]) {
        match &mut self.target {
            Target::Buffer => return self.kept_bytes += bytes.len(),
            Target::Stream(sink) => sink(bytes),
            Target::Hash(hash) => {
                hash.update(self.room.get(..self.kept_bytes).unwrap_or_default());
                hash.update(bytes);
            }
        }
        self.passed_bytes += core::mem::take(&mut self.kept_bytes) + bytes.len();
    }

    /// Bytes put so far. More than the buffer's length means that it was too small.
    pub fn len_bytes(&self) -> usize {
        self.passed_bytes + self.kept_bytes
    }
}

/// The XXH64 of what `fields` writes.
pub fn hash(fields: impl FnOnce(&mut Writer<'_>)) -> u64 {
    let (mut state, mut room) = (Xxh64::new(0), [0; 1024]);
    let mut out = Writer::to(Target::Hash(&mut state), &mut room);
    fields(&mut out);
    out.pass_on(&[]);
    work::count(kinds::HASHED_BYTES, out.len_bytes());
    state.digest()
}

/// The bytes that are still to be loaded.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// The next `len_bytes` bytes.
    #[inline]
    pub fn take(&mut self, len_bytes: usize) -> Result<&'a [u8], Damaged> {
        self.0.split_off(..len_bytes).ok_or(Damaged)
    }

    /// The next value.
    #[inline]
    pub fn read<T: Persist + Default>(&mut self) -> Result<T, Damaged> {
        let mut value = T::default();
        value.load(self)?;
        Ok(value)
    }

    /// Loads `value` by [`Persist::load_versioned`], from the latest version of its format.
    pub fn load_latest(&mut self, value: &mut impl Persist) -> Result<(), Damaged> {
        let mut from = VersionedReader::new(self.0, LATEST_VERSION);
        let loaded = value.load_versioned(&mut from);
        *self = from.bytes;
        loaded
    }
}
