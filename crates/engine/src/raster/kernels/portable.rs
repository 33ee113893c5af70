//! The reference for the kernels that only ARMv7 needs in assembly. Every other set uses these.

use core::slice;

use hadal_pack::graphics::{ROW_PX, Remap, Tile};

use super::super::canvas::remapped;
use super::super::sieve::{Held, Sieve};
use super::{Extras, Group, Shelf, Source, Sweep};

pub const EXTRAS: Extras = Extras { solids, sweeps, remap, sift };

unsafe extern "C" fn solids(
    mut to: *mut u8,
    mut next: *const Tile,
    end: *const Tile,
    shelf: &Shelf,
) -> *const Tile {
    // SAFETY: the contract of `Solids`.
    unsafe {
        while next < end && (*next).is_solid() && (*next).rows().first < shelf.limit {
            let rows = shelf.rows.add((*next).rows().first as usize);
            super::opaque(to, rows, shelf.starts.as_ptr(), ROW_PX);
            (to, next) = (to.add(ROW_PX), next.add(1));
        }
    }
    next
}

unsafe extern "C" fn sweeps(next: *const Sweep, end: *const Sweep, source: &Source<'_>) {
    // SAFETY: the contract of `Sweeps` is passed on.
    unsafe {
        let all = slice::from_raw_parts(next, end.offset_from_unsigned(next));
        match source.recolour {
            None => sample(all, source, |_, index| index),
            Some(remap) => sample(all, source, |_, index| remapped(remap, index)),
        }
    }
}

/// Sets each pixel of `sweeps` that falls on ink to `mix` of itself and that ink.
///
/// # Safety
/// The contract of `Sweeps`.
pub unsafe fn sample(sweeps: &[Sweep], source: &Source<'_>, mix: impl Fn(u8, u8) -> u8) {
    let (pixels, [du, dv]) = (source.rows.cast::<u8>(), source.step);
    for &Sweep { end, count, at: [mut u, mut v] } in sweeps.iter().filter(|it| it.count > 0) {
        let first = source.band.wrapping_add((end - count) as usize);
        // SAFETY: the caller's promise.
        for pixel in unsafe { slice::from_raw_parts_mut(first, count as usize) } {
            // SAFETY: the caller's promise.
            let index = unsafe { *pixels.add((v >> 16) as usize * ROW_PX + (u >> 16) as usize) };
            if index != 0 {
                *pixel = mix(*pixel, index);
            }
            (u, v) = (u.wrapping_add(du), v.wrapping_add(dv));
        }
    }
}

unsafe extern "C" fn remap(groups: *mut Group, count: usize, remap: &Remap) {
    // SAFETY: the contract of `Remapping`.
    for group in unsafe { slice::from_raw_parts_mut(groups, count) } {
        group.iter_mut().for_each(|index| *index = remapped(remap, *index));
    }
}

unsafe extern "C" fn sift(sieve: &mut Sieve, batch: *mut Held, count: usize) -> usize {
    // SAFETY: the contract of `Sift`.
    sieve.sift_by(unsafe { slice::from_raw_parts_mut(batch, count) }, |left, right, ink, shift| {
        let mut shown = 0;
        for (row, ((left, right), &ink)) in left.iter_mut().zip(right).zip(ink).enumerate() {
            let ink = u32::from(ink) << (16 - shift);
            let (in_left, in_right) = (*left & (ink >> 16) as u16, *right & ink as u16);
            shown |= u32::from(in_left | in_right != 0) << row;
            (*left, *right) = (*left ^ in_left, *right ^ in_right);
        }
        shown
    })
}
