//! Kernels for AArch64 with NEON.

use core::arch::aarch64::{vbslq_u8, vceqzq_u8, vld1q_u8, vst1q_u8};

use hadal_pack::graphics::Row;

use super::words::expand;
use super::{Beneath, Table, opaque};

pub static TABLE: Table = Table {
    name: "aarch64-neon",
    is_supported: || true,
    strips,
    keyed,
    straight: keyed,
    opaque,
    expand,
    extras: super::portable::EXTRAS,
};

super::keyed_kernels!(draw);

#[inline(always)]
fn draw(beneath: &mut Beneath, row: &Row) {
    // SAFETY: this module is built only with NEON, and both references are to 16 bytes.
    unsafe {
        let (ink, old) = (vld1q_u8(row.0.as_ptr()), vld1q_u8(beneath.as_ptr()));
        vst1q_u8(beneath.as_mut_ptr(), vbslq_u8(vceqzq_u8(ink), old, ink));
    }
}
