//! A game as a WebAssembly module. `page/` calls the methods of [`Shell`]. It may offer bytes with a
//! call, and reads an answer where its [`Span`] says. Nothing here allocates.

#![no_std]

mod page;

use core::fmt::Write;

use hadal_engine::game::{Game, Host, Info, Requests, Status};
use hadal_engine::input::{Button, Devices, Layout};
use hadal_engine::pack::{ALIGN_BYTES, Aligned, Pack};
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_shell::card::Card;
use hadal_shell::{TICK_SAMPLES, touch, trace};

#[doc(hidden)]
pub use {
    hadal_engine as engine,
    hadal_shell::state,
    static_cell::{ConstStaticCell, StaticCell},
};

/// For a pack of 64 MiB and a recording of 16. The system provides only the pages that are used.
const CONTENT_BYTES: usize = 80 << 20;
const MAX_BUTTON_NAME_BYTES: usize = 32;

/// Makes this `no_std` cdylib the module for a game. It exports `start(seed, is_modded)`, which
/// gives the [`Shell`] or null, and each of the shell's methods.
#[macro_export]
macro_rules! main {
    ($game:ty) => {
        type Shell = $crate::Shell<$game>;

        #[unsafe(no_mangle)]
        extern "C" fn start(seed: u32, is_modded: bool) -> Option<&'static mut Shell> {
            const BYTES: usize = $crate::host_bytes(<$game as $crate::engine::game::Game>::INFO);
            static HOST: $crate::ConstStaticCell<[u8; BYTES]> =
                $crate::ConstStaticCell::new([0; BYTES]);
            static SHELL: $crate::StaticCell<Shell> = $crate::StaticCell::new();
            let (state, host) = ($crate::state!($game)?, HOST.try_take()?);
            SHELL.try_init(Shell::start(state, host, seed, is_modded)?)
        }

        $crate::main! { @forward
            card() -> &$crate::Span;
            load_card() -> bool;
            update_card() -> bool;
            button_named() -> i32;
            uses(button: u8) -> bool;
            label(key: u8, letter: u8) -> ();
            press(button: u8) -> ();
            press_on_screen() -> ();
            point(x: i16, y: i16) -> ();
            lean(left_x: i8, left_y: i8, right_x: i8, right_y: i8) -> ();
            tick(unfocused: bool) -> bool;
            use_files() -> ();
            suspend() -> bool;
            mix(pairs: usize) -> &$crate::Span;
            draw() -> &$crate::Span;
            status() -> &$crate::Span;
            watch() -> bool;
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

/// All that a game borrows through its [`Host`].
pub const fn host_bytes(info: Info) -> usize {
    info.scratch_bytes + info.history_bytes + info.file_room_bytes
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

/// Memory for what the game reads in place: a pack, a recording or a trace job.
struct Content(&'static mut [u8]);

impl Content {
    /// The bytes that the page offers, aligned like a pack. Their room is never used again.
    fn keep_offer(&mut self) -> Option<&'static [u8]> {
        let len_bytes = page::offer(self.0)?.len();
        self.0.split_off_mut(..len_bytes.next_multiple_of(ALIGN_BYTES))?.get(..len_bytes)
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
    /// What is printed on each button, where the page has said.
    labels: [Option<u8>; u128::BITS as usize],
    layout: Layout,
    is_watching: bool,
    buffers: &'static mut Buffers,
    content: Content,
    answer: Span,
}

impl<G: Game<'static>> Shell<G> {
    /// Starts the game, with the pack that is offered if `is_modded`. `None` if it was started
    /// before, or if the pack is refused.
    pub fn start(
        state: &'static mut G::State,
        mut host_memory: &'static mut [u8],
        seed: u32,
        is_modded: bool,
    ) -> Option<Self> {
        static CONTENT: ConstStaticCell<Aligned<[u8; CONTENT_BYTES]>> =
            ConstStaticCell::new(Aligned([0; _]));
        static BUFFERS: ConstStaticCell<Buffers> = ConstStaticCell::new(Buffers {
            pixels: [0; _],
            samples: [0; _],
            card: Card::BLANK,
            text: heapless::String::new(),
        });
        let (buffers, mut content) = (BUFFERS.try_take()?, Content(&mut CONTENT.try_take()?.0));
        let pack = if is_modded { Pack::open(content.keep_offer()?) } else { G::built_in_pack() };
        let pack = pack.map_err(page::explain).ok()?;
        let host = Host {
            seed,
            modded: is_modded,
            scratch: host_memory.split_off_mut(..G::INFO.scratch_bytes)?,
            history: host_memory.split_off_mut(..G::INFO.history_bytes)?,
            file_room: host_memory,
            cannot_quit: true,
        };
        let mut game = G::start(state, pack, host);
        if let Some(profiler) = game.profiler() {
            profiler.set_clock(page::CLOCK);
        }
        Some(Self {
            game,
            devices: Devices::default(),
            labels: [None; _],
            layout: Layout::US,
            is_watching: false,
            buffers,
            content,
            answer: Span(0, 0),
        })
    }

    /// The saved data.
    pub fn card(&mut self) -> &Span {
        self.answer.over(self.buffers.card.bytes::<G>())
    }

    /// Takes in what the page has put in the [`Shell::card`]. False if it is damaged or newer.
    pub fn load_card(&mut self) -> bool {
        self.buffers.card.load(&mut self.game);
        !self.buffers.card.is_unreadable()
    }

    /// Brings the [`Shell::card`] up to date, and says whether it may be stored.
    pub fn update_card(&mut self) -> bool {
        self.buffers.card.update(&self.game)
    }

    /// The number of the button whose name is offered, or -1.
    pub fn button_named(&self) -> i32 {
        let mut buffer = [0; MAX_BUTTON_NAME_BYTES];
        let name = page::offer(&mut buffer).and_then(|name| str::from_utf8(name).ok());
        name.and_then(|name| name.parse::<Button>().ok()).map_or(-1, |button| button as i32)
    }

    /// Whether the game has a use for a button, so that the browser should not act on it.
    pub fn uses(&self, button: u8) -> bool {
        Button::from_repr(button).is_some_and(|button| self.game.uses(button))
    }

    /// Says what a key types without Shift: a letter of ASCII, or 0 for any other.
    pub fn label(&mut self, key: u8, letter: u8) {
        if let Some(label) = self.labels.get_mut(usize::from(key)) {
            *label = Some(letter);
        }
        let told = |key| self.labels.get(key as usize).copied().flatten().map(char::from);
        self.layout =
            Layout::from_fn(|key| told(key).or(Layout::US.label(key))).unwrap_or(Layout::US);
    }

    /// Holds a button for the next tick.
    pub fn press(&mut self, button: u8) {
        if let Some(button) = Button::from_repr(button) {
            self.devices.buttons.set(button, true);
        }
    }

    /// Says that the next tick's buttons and sticks are those drawn on a touch screen.
    pub fn press_on_screen(&mut self) {
        self.devices.on_screen = true;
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

    /// One tick. True if the game has something new for its card.
    pub fn tick(&mut self, unfocused: bool) -> bool {
        let players = Devices { unfocused, ..core::mem::take(&mut self.devices) };
        let recorded = if self.is_watching { self.game.autoplay() } else { None };
        self.is_watching = recorded.is_some();
        self.game.set_layout(&self.layout);
        // A game that plays a recording by itself leaves the devices to the player.
        let devices = recorded.filter(|it| *it != Devices::default()).unwrap_or(players);
        let Requests { quit, save } = self.game.tick(&devices);
        // From a game that offers it all the same.
        if quit {
            self.game.reset();
        }
        self.use_files();
        save
    }

    /// Lets the game at its files. The page calls it once the card is loaded.
    pub fn use_files(&mut self) {
        self.game.use_files(&mut page::Folder);
    }

    /// Says that the page may be closed. True if the game has something new for its card.
    pub fn suspend(&mut self) -> bool {
        self.game.suspend(Some(&mut page::Folder)).save
    }

    /// The next `pairs` of samples, or as many as one tick has: 16-bit stereo at 48 kHz.
    pub fn mix(&mut self, pairs: usize) -> &Span {
        let samples = &mut self.buffers.samples[..2 * pairs.min(TICK_SAMPLES / 2)];
        self.game.mix(samples);
        self.answer.over(samples)
    }

    /// The picture, as RGBA. It ends the frame for the profiler.
    pub fn draw(&mut self) -> &Span {
        let pixels = &mut self.buffers.pixels;
        self.game.draw(&mut Frame32::new(pixels, WIDTH_PX, PixelFormat::Abgr8888), "");
        self.game.end_frame(0);
        self.answer.over(pixels)
    }

    /// The scene's name and the best score, with a space between.
    pub fn status(&mut self) -> &Span {
        let (Status { scene, best_score, .. }, text) = (self.game.status(), &mut self.buffers.text);
        text.clear();
        let _ = write!(text, "{scene} {best_score}");
        self.answer.over_text(text)
    }

    /// Plays the recording that is offered. False if the game cannot, and the page is told why.
    pub fn watch(&mut self) -> bool {
        let script = self.content.keep_offer().unwrap_or_default();
        self.is_watching = self.game.start_script(script).map_err(page::explain).is_ok();
        self.is_watching
    }

    /// The lines of the trace job that is offered.
    pub fn play_trace(&mut self) -> &Span {
        let (job, text) = (self.content.keep_offer().unwrap_or_default(), &mut self.buffers.text);
        text.clear();
        let _ = trace::play(&mut self.game, job, text);
        self.answer.over_text(text)
    }
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
