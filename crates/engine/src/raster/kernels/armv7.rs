//! Kernels for ARMv7 with NEON. They are in `armv7.s`, since its intrinsics are not stable.

use hadal_pack::graphics::Row;

use super::super::canvas::{Line, STRIDE};
use super::Table;
use crate::WIDTH_PX;

core::arch::global_asm!(
    include_str!("armv7.s"),
    stride = const STRIDE,
    width = const WIDTH_PX,
    max_rows = const super::super::BAND_ROWS,
);

const _: () = assert!(WIDTH_PX.is_multiple_of(32));

unsafe extern "C" {
    fn hadal_neon_strips(
        origin: *mut u8,
        rows: *const Row,
        next: *const u32,
        end: *const u32,
        limit: u32,
    ) -> *const u32;
    fn hadal_neon_keyed(base: *mut u8, rows: *const Row, starts: *const u16, count: usize);
    fn hadal_neon_opaque(base: *mut u8, rows: *const Row, starts: *const u16, count: usize);
    fn hadal_neon_expand(pixels: &mut [u32; WIDTH_PX], line: &Line, colours: &[u32; 256]);
}

pub static TABLE: Table = Table {
    name: "armv7-neon",
    is_supported: || true,
    strips: hadal_neon_strips,
    keyed: hadal_neon_keyed,
    opaque: hadal_neon_opaque,
    expand: hadal_neon_expand,
};
