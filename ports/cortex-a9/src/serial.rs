//! The first PL011 serial port, at 115,200 baud.

use hadal_shell::board::{Registers, Serial};

// SAFETY: the board's first UART.
const UART: Registers = unsafe { Registers::at(0x1000_9000) };
const DATA: usize = 0x00;
const FLAGS: usize = 0x18;
const WHOLE_DIVISOR: usize = 0x24;
const LINE_CONTROL: usize = 0x2C;
const CONTROL: usize = 0x30;

const NOTHING_RECEIVED: u32 = 1 << 4;
const NO_ROOM_TO_SEND: u32 = 1 << 5;
const EIGHT_BITS_WITH_FIFO: u32 = 0x70;
const SEND_AND_RECEIVE: u32 = 0x301;

pub fn open() -> Serial {
    UART.write(WHOLE_DIVISOR, 24_000_000 / 16 / 115_200);
    UART.write(LINE_CONTROL, EIGHT_BITS_WITH_FIFO);
    UART.write(CONTROL, SEND_AND_RECEIVE);
    Serial(send)
}

/// What is waiting, up to the FIFO's size.
pub fn received() -> impl Iterator<Item = u8> {
    let next = || (UART.read(FLAGS) & NOTHING_RECEIVED == 0).then(|| UART.read(DATA) as u8);
    core::iter::from_fn(next).take(16)
}

fn send(byte: u8) {
    while UART.read(FLAGS) & NO_ROOM_TO_SEND != 0 {}
    UART.write(DATA, byte.into());
}
