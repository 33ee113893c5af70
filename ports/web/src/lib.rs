//! Hadal as a WebAssembly module with no imports. `page/` calls these functions, and reads and
//! writes the buffers whose addresses they give. Nothing here allocates.

#![no_std]

use core::fmt::Write;

use hadal::engine::input::{Button, Devices};
use hadal::engine::pack::Aligned;
use hadal::engine::raster::{Frame32, PixelFormat};
use hadal::engine::{HEIGHT_PX, WIDTH_PX};
use hadal::{Hadal, Launch, Memory};
use hadal_shell::card::{CARD_BYTES, Card, best_score};
use hadal_shell::trace::{self, MAX_JOB_BYTES};
use hadal_shell::{HISTORY_BYTES, Once, TICK_SAMPLES, touch};

/// Where bytes lie in the module's memory.
#[repr(C)]
pub struct Span(*mut u8, usize);

struct Buffers {
    pixels: [u32; WIDTH_PX * HEIGHT_PX],
    samples: [i16; TICK_SAMPLES],
    card: Card,
    /// From the page: a button's name, or a trace job.
    inbox: Aligned<[u8; MAX_JOB_BYTES]>,
    /// To the page.
    text: heapless::String<8192>,
}

/// The game and its devices. The page holds the one there is by its address.
pub struct Shell {
    game: Hadal<'static>,
    devices: Devices,
    buffers: &'static mut Buffers,
    answer: Span,
}

impl Shell {
    fn answer(&mut self, bytes: *mut u8, len_bytes: usize) -> &Span {
        self.answer = Span(bytes, len_bytes);
        &self.answer
    }

    fn answer_text(&mut self) -> &Span {
        self.answer(self.buffers.text.as_ptr().cast_mut(), self.buffers.text.len())
    }
}

// SAFETY: the module has one thread.
unsafe impl Send for Shell {}

/// Starts the game. Null if it was started before.
#[unsafe(no_mangle)]
pub extern "C" fn start(seed: u32) -> Option<&'static mut Shell> {
    static SHELL: Once<Option<Shell>> = Once::new(None);
    static HISTORY: Once<[u8; HISTORY_BYTES]> = Once::new([0; HISTORY_BYTES]);
    static BUFFERS: Once<Buffers> = Once::new(Buffers {
        pixels: [0; _],
        samples: [0; _],
        card: Card::BLANK,
        inbox: Aligned([0; _]),
        text: heapless::String::new(),
    });
    let mut game = hadal_shell::start()?;
    game.lend(Memory { history: HISTORY.take()?, ..Memory::default() });
    game.choice_mut().seed = seed;
    let (devices, answer) = (Devices::default(), Span(core::ptr::null_mut(), 0));
    Some(SHELL.take()?.insert(Shell { game, devices, buffers: BUFFERS.take()?, answer }))
}

/// The buffer that [`button_named`] and [`play_trace`] read.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(shell: &mut Shell) -> &Span {
    let bytes = shell.buffers.inbox.0.as_mut_ptr();
    shell.answer(bytes, MAX_JOB_BYTES)
}

/// The saved data.
#[unsafe(no_mangle)]
pub extern "C" fn card(shell: &mut Shell) -> &Span {
    let bytes = shell.buffers.card.bytes.as_mut_ptr();
    shell.answer(bytes, CARD_BYTES)
}

/// Takes in what the page has put in the [`card`].
#[unsafe(no_mangle)]
pub extern "C" fn load_card(shell: &mut Shell) {
    shell.buffers.card.load(&mut shell.game);
}

/// The number of the button whose name is in the [`inbox`], or -1.
#[unsafe(no_mangle)]
pub extern "C" fn button_named(shell: &Shell, len_bytes: usize) -> i32 {
    let name = shell.buffers.inbox.0.get(..len_bytes).and_then(|name| str::from_utf8(name).ok());
    name.and_then(|name| name.parse::<Button>().ok()).map_or(-1, |button| button as i32)
}

/// Whether the game has a use for a button, so that the browser should not act on it.
#[unsafe(no_mangle)]
pub extern "C" fn uses(shell: &Shell, button: u8) -> bool {
    Button::from_repr(button).is_some_and(|button| shell.game.uses(button))
}

/// Holds a button for the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn press(shell: &mut Shell, button: u8) {
    if let Some(button) = Button::from_repr(button) {
        shell.devices.buttons.set(button, true);
    }
}

/// Places the pointer for the next tick, in the game's pixels.
#[unsafe(no_mangle)]
pub extern "C" fn point(shell: &mut Shell, x: i16, y: i16) {
    shell.devices.pointer = Some([x, y]);
}

/// Leans the sticks for the next tick, from -127 to 127.
#[unsafe(no_mangle)]
pub extern "C" fn lean(shell: &mut Shell, left_x: i8, left_y: i8, right_x: i8, right_y: i8) {
    shell.devices.left_stick = touch::stick([left_x, left_y]);
    shell.devices.right_stick = touch::stick([right_x, right_y]);
}

/// One tick. True if the [`card`] should be stored.
#[unsafe(no_mangle)]
pub extern "C" fn tick(shell: &mut Shell, unfocused: bool) -> bool {
    let requests = shell.game.tick(&Devices { unfocused, ..core::mem::take(&mut shell.devices) });
    // A page cannot close itself.
    if requests.quit {
        shell.game.launch(Launch::Title);
    }
    shell.buffers.card.update(&shell.game, requests)
}

/// One tick's sound: 16-bit stereo at 48 kHz.
#[unsafe(no_mangle)]
pub extern "C" fn mix(shell: &mut Shell) -> &Span {
    shell.game.mix(&mut shell.buffers.samples);
    let bytes = shell.buffers.samples.as_mut_ptr().cast();
    shell.answer(bytes, size_of::<[i16; TICK_SAMPLES]>())
}

/// The picture, as RGBA.
#[unsafe(no_mangle)]
pub extern "C" fn draw(shell: &mut Shell) -> &Span {
    let Buffers { pixels, card, .. } = &mut *shell.buffers;
    let notice = card.notice(&shell.game);
    shell.game.draw_with_notice(&mut Frame32::new(pixels, WIDTH_PX, PixelFormat::Abgr8888), notice);
    let (bytes, len_bytes) = (pixels.as_mut_ptr().cast(), size_of_val(pixels));
    shell.answer(bytes, len_bytes)
}

/// The scene's name and the best score of any table, with a space between.
#[unsafe(no_mangle)]
pub extern "C" fn status(shell: &mut Shell) -> &Span {
    let best = best_score(shell.game.records());
    shell.buffers.text.clear();
    let _ = write!(shell.buffers.text, "{:?} {best}", shell.game.scene().unwrap_or_default());
    shell.answer_text()
}

/// The lines of the trace job in the [`inbox`].
#[unsafe(no_mangle)]
pub extern "C" fn play_trace(shell: &mut Shell) -> &Span {
    let Buffers { inbox, text, .. } = &mut *shell.buffers;
    text.clear();
    let _ = trace::play(&mut shell.game, &inbox.0, text);
    shell.answer_text()
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
