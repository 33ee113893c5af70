//! State as explicit little-endian fields, for snapshots and state hashes.
//! Never raw structs, `usize` or padding, so the bytes are the same on every CPU.

use core::fmt;

use fixed::types::extra::{LeEqU16, LeEqU32, LeEqU64};
use fixed::{FixedI16, FixedI32, FixedI64, FixedU16};
use hadal_pack::Name;
use hadal_pack::rules::BreedId;
use xxhash_rust::xxh64::Xxh64;

/// Saved bytes that end early or hold a value that the type cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged;

impl Damaged {
    /// `Ok` if `sound`.
    pub const fn unless(sound: bool) -> Result<(), Self> {
        if sound { Ok(()) } else { Err(Self) }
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
pub trait Persist {
    /// Writes every field.
    fn save(&self, out: &mut Writer<'_>);
    /// Reads what [`Persist::save`] wrote.
    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged>;
}

enum Target<'a> {
    Buffer(&'a mut [u8]),
    Hash(&'a mut Xxh64),
    Stream(&'a mut dyn FnMut(&[u8])),
}

/// Where saved fields go: a buffer, a stream or a hash.
pub struct Writer<'a> {
    target: Target<'a>,
    len_bytes: usize,
}

impl<'a> Writer<'a> {
    /// Writes into `buffer`. What does not fit is counted and dropped.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { target: Target::Buffer(buffer), len_bytes: 0 }
    }

    /// Hands each field to `sink`.
    pub fn streaming(sink: &'a mut dyn FnMut(&[u8])) -> Self {
        Self { target: Target::Stream(sink), len_bytes: 0 }
    }

    /// Whether this feeds a hash. A hash leaves out which slot an actor has, since that depends
    /// on earlier runs and changes nothing in this one.
    pub fn is_hash(&self) -> bool {
        matches!(self.target, Target::Hash(_))
    }

    /// Appends `bytes`.
    #[inline]
    pub fn put(&mut self, bytes: &[u8]) {
        let end = self.len_bytes + bytes.len();
        match &mut self.target {
            Target::Hash(hash) => hash.update(bytes),
            Target::Stream(sink) => sink(bytes),
            Target::Buffer(buffer) => {
                if let Some(room) = buffer.get_mut(self.len_bytes..end) {
                    room.copy_from_slice(bytes);
                }
            }
        }
        self.len_bytes = end;
    }

    /// Bytes put so far. More than the buffer's length means that it was too small.
    pub fn len_bytes(&self) -> usize {
        self.len_bytes
    }
}

/// The XXH64 of what `fields` writes.
pub fn hash(fields: impl FnOnce(&mut Writer<'_>)) -> u64 {
    let mut hash = Xxh64::new(0);
    fields(&mut Writer { target: Target::Hash(&mut hash), len_bytes: 0 });
    hash.digest()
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
}

macro_rules! numbers {
    ($([$($generic:tt)*] $type:ty),* $(,)?) => {$(
        impl<$($generic)*> Persist for $type {
            #[inline]
            fn save(&self, out: &mut Writer<'_>) {
                out.put(&self.to_le_bytes());
            }
            #[inline]
            fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
                let bytes = from.take(size_of::<Self>())?.try_into().map_err(|_| Damaged)?;
                *self = Self::from_le_bytes(bytes);
                Ok(())
            }
        }
    )*};
}

numbers!([] u8, [] i8, [] u16, [] i16, [] u32, [] i32, [] u64, [] i64);
numbers!([F: LeEqU16] FixedI16<F>, [F: LeEqU16] FixedU16<F>);
numbers!([F: LeEqU32] FixedI32<F>, [F: LeEqU64] FixedI64<F>);

impl Persist for bool {
    fn save(&self, out: &mut Writer<'_>) {
        u8::from(*self).save(out);
    }
    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        let byte: u8 = from.read()?;
        *self = byte == 1;
        Damaged::unless(byte <= 1)
    }
}

impl<T: Persist + Default> Persist for Option<T> {
    fn save(&self, out: &mut Writer<'_>) {
        self.is_some().save(out);
        if let Some(value) = self {
            value.save(out);
        }
    }
    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        *self = if from.read()? { Some(from.read()?) } else { None };
        Ok(())
    }
}

impl<T: Persist, const N: usize> Persist for [T; N] {
    fn save(&self, out: &mut Writer<'_>) {
        self.iter().for_each(|item| item.save(out));
    }
    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.iter_mut().try_for_each(|item| item.load(from))
    }
}

impl<T: Persist + Default, const N: usize> Persist for heapless::Vec<T, N> {
    fn save(&self, out: &mut Writer<'_>) {
        const { assert!(N <= u16::MAX as usize) };
        (self.len() as u16).save(out);
        self.iter().for_each(|item| item.save(out));
    }
    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.clear();
        (0..from.read::<u16>()?).try_for_each(|_| self.push(from.read()?).map_err(|_| Damaged))
    }
}

/// Implements [`Persist`] for a struct, field by field in the order given. A field that is left
/// out is a compile error, unless it is listed after `skip`.
///
/// ```
/// #[derive(Default)]
/// struct Torch { fuel: u16, lit: bool, flicker: u8 }
/// hadal_engine::persist_struct!(Torch { fuel, lit } skip { flicker });
/// ```
#[macro_export]
macro_rules! persist_struct {
    ($([$($generic:tt)*])? $type:ident $(<$($argument:ident),*>)? { $($field:ident),* $(,)? } $(skip { $($skipped:ident),* })?) => {
        impl<$($($generic)*)?> $crate::persist::Persist for $type $(<$($argument),*>)? {
            fn save(&self, out: &mut $crate::persist::Writer<'_>) {
                let Self { $($field: _,)* $($($skipped: _,)*)? } = self;
                $($crate::persist::Persist::save(&self.$field, out);)*
            }
            fn load(&mut self, from: &mut $crate::persist::Reader<'_>) -> Result<(), $crate::persist::Damaged> {
                $($crate::persist::Persist::load(&mut self.$field, from)?;)*
                Ok(())
            }
        }
    };
    ($type:ident(0)) => {
        impl $crate::persist::Persist for $type {
            fn save(&self, out: &mut $crate::persist::Writer<'_>) {
                $crate::persist::Persist::save(&self.0, out);
            }
            fn load(&mut self, from: &mut $crate::persist::Reader<'_>) -> Result<(), $crate::persist::Damaged> {
                $crate::persist::Persist::load(&mut self.0, from)
            }
        }
    };
}

/// Implements [`Persist`] for `#[repr(u8)]` enums that derive `strum::FromRepr`, as one byte.
#[macro_export]
macro_rules! persist_enum {
    ($($type:ty),+) => {$(
        impl $crate::persist::Persist for $type {
            fn save(&self, out: &mut $crate::persist::Writer<'_>) {
                out.put(&[*self as u8]);
            }
            fn load(&mut self, from: &mut $crate::persist::Reader<'_>) -> Result<(), $crate::persist::Damaged> {
                *self = Self::from_repr(from.read()?).ok_or($crate::persist::Damaged)?;
                Ok(())
            }
        }
    )+};
}

persist_struct!(Name(0));
persist_struct!(BreedId(0));
