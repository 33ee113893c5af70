//! The Vita's executable. The loop is in the library, so that the stand-in can run it too.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn main() -> core::ffi::c_int {
    hadal_vita::run().is_none().into()
}
