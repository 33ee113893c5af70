//! What tables are made of: records, the names that find them and the spans that link them.

use bytemuck::{Pod, Zeroable};

/// A row of one table in a pack.
pub trait Record: Pod {
    /// Marks this table's section. Unique within a part.
    const TAG: [u8; 4];
}

/// A stable id: the hash of an asset's name. The compiler refuses two names that collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Name(pub u32);

impl Name {
    /// Names nothing.
    pub const NONE: Self = Self(0);

    /// The id of `text`. Never [`Name::NONE`].
    pub const fn of(text: &str) -> Self {
        match xxhash_rust::const_xxh32::xxh32(text.as_bytes(), 0) {
            0 => Self(1),
            hash => Self(hash),
        }
    }
}

/// A record in a table that is sorted by name.
pub trait Named {
    /// The key of the sort.
    fn name(&self) -> Name;
}

/// The index and record of `name` in a table sorted by name.
pub fn find<T: Named>(table: &[T], name: Name) -> Option<(usize, &T)> {
    let index = table.binary_search_by_key(&name, T::name).ok()?;
    Some((index, table.get(index)?))
}

/// A run of rows in another table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    /// Index of the first row.
    pub first: u32,
    /// Number of rows.
    pub count: u32,
}

impl Span {
    /// The rows, or `None` if they reach past the end of `table`.
    pub fn get<T>(self, table: &[T]) -> Option<&[T]> {
        table.get(self.first as usize..)?.get(..self.count as usize)
    }

    /// The rows, or no rows if they reach past the end of `table`.
    pub fn of<T>(self, table: &[T]) -> &[T] {
        self.get(table).unwrap_or_default()
    }
}

/// Makes a type a [`Record`]; with `named`, also [`Named`] by its `name` field.
macro_rules! record {
    ($type:ty, $tag:literal) => {
        impl $crate::Record for $type {
            const TAG: [u8; 4] = *$tag;
        }
    };
    ($type:ty, $tag:literal, named) => {
        $crate::record!($type, $tag);
        impl $crate::Named for $type {
            fn name(&self) -> $crate::Name {
                self.name
            }
        }
    };
}

/// Declares a 16-bit index into one table.
macro_rules! index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub u16);

        impl $name {
            /// Past the end of any table, so a look-up finds nothing.
            pub const NONE: Self = Self(u16::MAX);

            /// The row of `table` that this points to.
            #[inline]
            pub fn of<T>(self, table: &[T]) -> Option<&T> {
                table.get(usize::from(self.0))
            }
        }
    };
}

pub(crate) use {index, record};
