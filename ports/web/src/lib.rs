//! A game as a WebAssembly module with no imports. `page/` calls the methods of [`Shell`], and reads
//! and writes the buffers whose addresses they give. Nothing here allocates.

#![no_std]

use core::fmt::Write;

use hadal_engine::game::{Game, Host, Status};
use hadal_engine::input::{Button, Devices};
use hadal_engine::pack::Aligned;
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_shell::card::Card;
use hadal_shell::trace::{self, MAX_JOB_BYTES};
use hadal_shell::{TICK_SAMPLES, touch};
use static_cell::ConstStaticCell;

#[doc(hidden)]
pub use {
    hadal_shell::{history, state},
    static_cell::StaticCell,
};

/// Makes this `no_std` cdylib the module for a game. It exports `start(seed)`, which gives the
/// [`Shell`] or null, and each of the shell's methods.
#[macro_export]
macro_rules! main {
    ($game:ty) => {
        type Shell = $crate::Shell<$game>;

        #[unsafe(no_mangle)]
        extern "C" fn start(seed: u32) -> Option<&'static mut Shell> {
            static SHELL: $crate::StaticCell<Shell> = $crate::StaticCell::new();
            SHELL.try_init(Shell::start($crate::state!($game), $crate::history!($game), seed)?)
        }

        $crate::main! { @forward
            inbox() -> &$crate::Span;
            card() -> &$crate::Span;
            load_card() -> ();
            button_named(len_bytes: usize) -> i32;
            uses(button: u8) -> bool;
            press(button: u8) -> ();
            point(x: i16, y: i16) -> ();
            lean(left_x: i8, left_y: i8, right_x: i8, right_y: i8) -> ();
            tick(unfocused: bool) -> bool;
            mix() -> &$crate::Span;
            draw() -> &$crate::Span;
            status() -> &$crate::Span;
            play_trace() -> &$crate::Span;
        }
    };
    (@forward $($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(shell: &mut Shell, $($argument: $kind),*) -> $result {
            shell.$name($($argument),*)
        }
    )*};
}

/// Where bytes lie in the module's memory: their address and their number.
#[repr(C)]
pub struct Span(usize, usize);

impl Span {
    fn over<T>(&mut self, items: &mut [T]) -> &Self {
        *self = Self(items.as_mut_ptr().expose_provenance(), size_of_val(items));
        self
    }

    fn over_text(&mut self, text: &str) -> &Self {
        *self = Self(text.as_ptr().expose_provenance(), text.len());
        self
    }
}

struct Buffers {
    pixels: [u32; WIDTH_PX * HEIGHT_PX],
    samples: [i16; TICK_SAMPLES],
    card: Card,
    /// To the page.
    text: heapless::String<8192>,
}

/// The game and its devices. The page holds the one there is by its address.
pub struct Shell<G> {
    game: G,
    devices: Devices,
    buffers: &'static mut Buffers,
    /// From the page: a button's name, or a trace job.
    inbox: &'static mut [u8],
    answer: Span,
}

impl<G: Game<'static>> Shell<G> {
    /// Starts the game. `None` if it was started before.
    pub fn start(
        state: Option<&'static mut G::State>,
        history: &'static mut [u8],
        seed: u32,
    ) -> Option<Self> {
        static INBOX: ConstStaticCell<Aligned<[u8; MAX_JOB_BYTES]>> =
            ConstStaticCell::new(Aligned([0; _]));
        static BUFFERS: ConstStaticCell<Buffers> = ConstStaticCell::new(Buffers {
            pixels: [0; _],
            samples: [0; _],
            card: Card::BLANK,
            text: heapless::String::new(),
        });
        Some(Self {
            game: hadal_shell::start(state, Host { seed, history, ..Host::default() })?,
            devices: Devices::default(),
            buffers: BUFFERS.try_take()?,
            inbox: &mut INBOX.try_take()?.0,
            answer: Span(0, 0),
        })
    }

    /// The buffer that [`Shell::button_named`] and [`Shell::play_trace`] read.
    pub fn inbox(&mut self) -> &Span {
        self.answer.over(self.inbox)
    }

    /// The saved data.
    pub fn card(&mut self) -> &Span {
        self.answer.over(self.buffers.card.bytes::<G>())
    }

    /// Takes in what the page has put in the [`Shell::card`].
    pub fn load_card(&mut self) {
        self.buffers.card.load(&mut self.game);
    }

    /// The number of the button whose name is in the [`Shell::inbox`], or -1.
    pub fn button_named(&self, len_bytes: usize) -> i32 {
        let name = self.inbox.get(..len_bytes).and_then(|name| str::from_utf8(name).ok());
        name.and_then(|name| name.parse::<Button>().ok()).map_or(-1, |button| button as i32)
    }

    /// Whether the game has a use for a button, so that the browser should not act on it.
    pub fn uses(&self, button: u8) -> bool {
        Button::from_repr(button).is_some_and(|button| self.game.uses(button))
    }

    /// Holds a button for the next tick.
    pub fn press(&mut self, button: u8) {
        if let Some(button) = Button::from_repr(button) {
            self.devices.buttons.set(button, true);
        }
    }

    /// Places the pointer for the next tick, in the game's pixels.
    pub fn point(&mut self, x: i16, y: i16) {
        self.devices.pointer = Some([x, y]);
    }

    /// Leans the sticks for the next tick, from -127 to 127.
    pub fn lean(&mut self, left_x: i8, left_y: i8, right_x: i8, right_y: i8) {
        self.devices.left_stick = touch::stick([left_x, left_y]);
        self.devices.right_stick = touch::stick([right_x, right_y]);
    }

    /// One tick. True if the [`Shell::card`] should be stored.
    pub fn tick(&mut self, unfocused: bool) -> bool {
        let requests = self.game.tick(&Devices { unfocused, ..core::mem::take(&mut self.devices) });
        // A page cannot close itself.
        if requests.quit {
            self.game.reset();
        }
        requests.save && self.buffers.card.update(&self.game)
    }

    /// One tick's sound: 16-bit stereo at 48 kHz.
    pub fn mix(&mut self) -> &Span {
        self.game.mix(&mut self.buffers.samples);
        self.answer.over(&mut self.buffers.samples)
    }

    /// The picture, as RGBA.
    pub fn draw(&mut self) -> &Span {
        let Buffers { pixels, card, .. } = &mut *self.buffers;
        let notice = card.notice(&self.game);
        self.game.draw(&mut Frame32::new(pixels, WIDTH_PX, PixelFormat::Abgr8888), notice);
        self.answer.over(pixels)
    }

    /// The scene's name and the best score, with a space between.
    pub fn status(&mut self) -> &Span {
        let (Status { scene, best_score, .. }, text) = (self.game.status(), &mut self.buffers.text);
        text.clear();
        let _ = write!(text, "{scene} {best_score}");
        self.answer.over_text(text)
    }

    /// The lines of the trace job in the [`Shell::inbox`]. The game keeps the job, so that is empty
    /// from then on.
    pub fn play_trace(&mut self) -> &Span {
        let (job, text) = (core::mem::take(&mut self.inbox), &mut self.buffers.text);
        text.clear();
        let _ = trace::play(&mut self.game, job, text);
        self.answer.over_text(text)
    }
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
