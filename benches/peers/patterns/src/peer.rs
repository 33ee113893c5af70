//! libbulletml, through `driver.cpp`.

use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::ptr::NonNull;

use bench_harness::Outcome;

use crate::{Conditions, Fired};

unsafe extern "C" {
    fn bulletml_open(path: *const c_char) -> Option<NonNull<c_void>>;
    fn bulletml_close(pattern: NonNull<c_void>);
    fn bulletml_play(
        pattern: NonNull<c_void>,
        conditions: &Conditions,
        count: &mut usize,
    ) -> Option<NonNull<Fired>>;
}

/// One parsed file.
pub struct Pattern(NonNull<c_void>);

impl Pattern {
    pub fn open(path: &Path) -> Outcome<Self> {
        let name = CString::new(path.as_os_str().as_encoded_bytes())?;
        // SAFETY: it is a C string, and is not needed after the call.
        let pattern = unsafe { bulletml_open(name.as_ptr()) };
        Ok(Self(pattern.ok_or_else(|| format!("libbulletml cannot read {}", path.display()))?))
    }

    pub fn play(&mut self, conditions: &Conditions) -> &[Fired] {
        let mut count = 0;
        // SAFETY: the pattern is open, and its `count` shots last while it is borrowed.
        unsafe {
            let first = bulletml_play(self.0, conditions, &mut count);
            first.map_or(&[], |first| std::slice::from_raw_parts(first.as_ptr(), count))
        }
    }
}

impl Drop for Pattern {
    fn drop(&mut self) {
        // SAFETY: the pattern is open, and is not used again.
        unsafe { bulletml_close(self.0) };
    }
}
