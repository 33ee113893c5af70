//! Hadal on QEMU's Cortex-M33, compiled and laid out as for the Pico 2. It plays the file `legs` for
//! the plugin to count, and then the file `trace.job`, if they are in QEMU's working folder.

#![no_std]
#![no_main]

#[path = "../../digest.rs"]
mod digest;
#[path = "../../protocol.rs"]
mod protocol;

use core::fmt;

use hadal::{Commands, Hadal, Pilot, State};
use hadal_engine::game::Host;
use hadal_engine::input::Devices;
use hadal_engine::raster::{Band, BandBuffer, BandSink, Painter};
use hadal_mcu::frame::{Frame, HEIGHT_PX};
use hadal_shell::{ConstStaticCell, TICK_SAMPLES, trace};
use semihosting::fs::File;
use semihosting::io::Read;
use semihosting::{print, println};

use protocol::{LegHeader, MARKS, Mark};

/// The board's PSRAM holds what a Pico 2 has no need of.
const PSRAM: usize = 0x8000_0000;
const MIB: usize = 1 << 20;

hadal_mcu::main!(#[cortex_m_rt::entry] Hadal<'static>, run);

fn run(state: Option<&'static mut State>) -> ! {
    // SAFETY: the PSRAM is outside the linker's map, and the marks lie beyond this part.
    let psram = unsafe {
        core::slice::from_raw_parts_mut(core::ptr::with_exposed_provenance_mut(PSRAM), 4 * MIB)
    };
    let (scratch, file_room) = psram.split_at_mut(2 * MIB);
    let mut game: Hadal = hadal_shell::start(state, Host { scratch, ..Host::default() }).unwrap();
    if let Ok(legs) = File::open(c"legs") {
        play_legs(&mut game, legs, file_room);
    }
    if let Ok(mut job) = File::open(c"trace.job") {
        let len_bytes = job.read(file_room).unwrap();
        trace::play(&mut game, &file_room[..len_bytes], &mut Output).unwrap();
        println!("stack_bytes={}", hadal_shell::board::peak_stack_bytes());
    }
    semihosting::process::exit(0)
}

/// Out of line, so that its buffers are no part of the stack that a trace measures.
#[inline(never)]
fn play_legs(game: &mut Hadal<'_>, mut legs: File, room: &mut [u8]) {
    static FRAME: ConstStaticCell<Frame> = ConstStaticCell::new(Frame::BLACK);
    let (mut sink, mut header) = (Marking(FRAME.take()), LegHeader::default());
    while legs.read_exact(header.as_flattened_mut()).is_ok() {
        let [snapshot_bytes, frames, expected] = header.map(u32::from_le_bytes);
        let leg = &mut room[..(snapshot_bytes + 2 * frames) as usize];
        legs.read_exact(leg).unwrap();
        let (snapshot, commands) = leg.split_at(snapshot_bytes as usize);
        assert!(game.load_snapshot(snapshot).is_ok(), "a leg's snapshot is refused");
        let (mut digest, mut levels) = (0, [0; TICK_SAMPLES / 2]);
        for &[held, aim] in commands.as_chunks().0 {
            game.set_pilot(Pilot::Given(Commands { held, aim }));
            mark(Mark::Tick);
            game.tick(&Devices::default());
            digest::mix(game, &mut levels);
            mark(Mark::Record);
            game.draw(&mut sink);
            mark(Mark::Scale);
            sink.0.scale(0..HEIGHT_PX);
            mark(Mark::EndFrame);
            digest = digest::add(digest, game, sink.0, &levels);
        }
        assert!(digest == expected, "tick {} differs from the host's", game.summary().ticks);
    }
}

fn mark(mark: Mark) {
    let place = core::ptr::with_exposed_provenance_mut::<u8>(MARKS + mark as usize);
    // SAFETY: it is PSRAM that nothing else uses. The empty block keeps other work on its own side.
    unsafe {
        core::arch::asm!("", options(nostack));
        place.write_volatile(0);
        core::arch::asm!("", options(nostack));
    }
}

/// Paints on one core, and marks each band for the plugin to share between two.
struct Marking(&'static mut Frame);

impl BandSink for Marking {
    fn band(&mut self, _: Band<'_>) {
        panic!("the game does not let its sink paint");
    }

    fn paint(&mut self, painter: &Painter<'_>, buffer: &mut BandBuffer) -> bool {
        let job = self.0.job(painter);
        loop {
            mark(Mark::Band);
            if !job.paint_band(buffer, &|_| {}) {
                return true;
            }
        }
    }
}

struct Output;

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        print!("{text}");
        Ok(())
    }
}
