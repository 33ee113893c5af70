//! The first CMSDK serial port, at 115,200 baud.

use hadal_shell::board::{Registers, Serial};

// SAFETY: the board's first UART.
const UART: Registers = unsafe { Registers::at(0x4000_4000) };
const DATA: usize = 0x00;
const STATE: usize = 0x04;
const CONTROL: usize = 0x08;
const DIVISOR: usize = 0x10;

const NO_ROOM_TO_SEND: u32 = 1;
const RECEIVED: u32 = 2;
const SEND_AND_RECEIVE: u32 = 3;

pub fn open() -> Serial {
    UART.write(DIVISOR, crate::timer::CPU_HZ / 115_200);
    UART.write(CONTROL, SEND_AND_RECEIVE);
    Serial(send)
}

/// What is waiting, up to one arrow key's worth.
pub fn received() -> impl Iterator<Item = u8> {
    let next = || (UART.read(STATE) & RECEIVED != 0).then(|| UART.read(DATA) as u8);
    core::iter::from_fn(next).take(3)
}

fn send(byte: u8) {
    while UART.read(STATE) & NO_ROOM_TO_SEND != 0 {}
    UART.write(DATA, byte.into());
}
