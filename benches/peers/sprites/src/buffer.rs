//! Pixels that start on a page, last for ever, and may be shared with a C library.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use hadal_engine::{HEIGHT_PX, WIDTH_PX};

const PAGE_BYTES: usize = 4096;

pub struct Buffer<T>(NonNull<[T]>);

impl<T: Copy + Default> Buffer<T> {
    pub fn zeroed(length: usize) -> Self {
        let room = vec![T::default(); length + PAGE_BYTES].leak();
        let start = room.as_ptr().align_offset(PAGE_BYTES);
        Self(NonNull::from(&mut room[start..start + length]))
    }

    pub fn screen() -> Self {
        Self::zeroed(WIDTH_PX * HEIGHT_PX)
    }

    pub fn of(values: impl ExactSizeIterator<Item = T>) -> Self {
        let mut buffer = Self::zeroed(values.len());
        buffer.iter_mut().zip(values).for_each(|(place, value)| *place = value);
        buffer
    }

    /// For a library, which must use it only while the buffer is mutably borrowed.
    pub fn shared(&self) -> *mut T {
        self.0.as_ptr().cast()
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: it is never freed, and nothing writes to it during a shared borrow.
        unsafe { self.0.as_ref() }
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: it is never freed, and no library runs while the slice is in use.
        unsafe { self.0.as_mut() }
    }
}
