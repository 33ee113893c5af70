//! The Cortex-M's flash image. A plain copy of Hadal's new state would take over 200 KiB of flash,
//! nearly all zeroes, so the image holds a list of the words that are not.

use anyhow::{Context, Result, ensure};

const RAM: u32 = 0x2000_0000;
/// The size of `.first_words` in `ports/cortex-m/memory.x`.
const LIST_BYTES: usize = 1024;
const LOADED: u32 = 1;
/// What the linker leaves at the start of that list.
const LIST_MARK: [u8; 8] = *b"\0\0\0\0LIST";

/// The contents of flash for a 32-bit little-endian ELF file.
pub fn image(elf: &[u8]) -> Result<Vec<u8>> {
    let word = |at: u32| {
        let bytes = elf.get(at as usize..).and_then(<[u8]>::first_chunk);
        bytes.map(|bytes| u32::from_le_bytes(*bytes)).context("the firmware is cut short")
    };
    let (mut flash, mut list) = (Vec::new(), Vec::new());
    let (headers, count) = (word(28)?, word(44)? & 0xFFFF);
    for header in (0..count).map(|index| headers + 32 * index) {
        let (offset, address, size) = (word(header + 4)?, word(header + 12)?, word(header + 16)?);
        if word(header)? != LOADED {
            continue;
        }
        for at in (0..size).step_by(4) {
            let value = word(offset + at)?;
            if address < RAM {
                flash.resize((address + at) as usize, 0);
                flash.extend(value.to_le_bytes());
            } else if value != 0 {
                list.extend([address + at, value].map(u32::to_le_bytes).concat());
            }
        }
    }
    ensure!(list.len() < LIST_BYTES, "the game's new state has too many words that are not zero");
    let is_room = |bytes: &[u8]| {
        bytes.strip_prefix(&LIST_MARK).is_some_and(|rest| rest.iter().all(|&byte| byte == 0))
    };
    let start = flash.windows(LIST_BYTES).rposition(is_room);
    let start = start.context("the firmware has no .first_words")?;
    flash[start..][..list.len()].copy_from_slice(&list);
    Ok(flash)
}
