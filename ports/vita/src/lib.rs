//! A game on the PS Vita, with no SDK and no C library. `vpk` makes a package of the linked program.
//! This has run only against the stand-in in `rigs/vita`, never on a console.

#![no_std]

mod atomic_file;
mod capture;
mod controls;
mod diagnostics;
mod disk;
mod display;
mod grains;
mod kernel;
mod notice;
mod power;
mod sound;
mod storage;
mod system;
mod writer;

use hadal_engine::TICK_HZ;
use hadal_engine::game::{Game, Host};
use hadal_engine::pack::Pack;
use hadal_shell::card::Card;
use static_cell::ConstStaticCell;

use capture::Capture;
use controls::Controls;
use disk::Path;
use display::Display;
use notice::Notice;
use power::Power;
use sound::Speaker;
use storage::Storage;

#[doc(hidden)]
pub use {diagnostics::crash, disk::MAX_FOLDER_BYTES, hadal_shell as shell};

core::arch::global_asm!(include_str!("memcpy.s"), options(raw));

/// A save that has failed is tried again after this long.
const RETRY_TICKS: u32 = TICK_HZ;
/// A failure that comes sooner than this after another is told of only in a pause or a menu.
const REPEAT_TICKS: u32 = 10 * TICK_HZ;
/// How long a failure shows before the program ends.
const FAREWELL_TICKS: u32 = 4 * TICK_HZ;

/// Makes this `no_std`, `no_main` crate the program for a game that saves in `ux0:data/FOLDER`.
#[macro_export]
macro_rules! main {
    ($game:ty, $folder:literal) => {
        const _: () = assert!($folder.len() <= $crate::MAX_FOLDER_BYTES, "the name is too long");

        #[unsafe(no_mangle)]
        extern "C" fn _start() -> ! {
            use $crate::shell::ConstStaticCell;
            const BYTES: usize = $crate::lent_bytes::<$game>();
            static LENT: ConstStaticCell<[u8; BYTES]> = ConstStaticCell::new([0; BYTES]);
            $crate::run::<$game>($crate::shell::state!($game), LENT.take(), $folder)
        }

        #[panic_handler]
        fn crash(panic: &core::panic::PanicInfo<'_>) -> ! {
            $crate::crash($folder, panic)
        }
    };
}

/// The size of all the buffers that `G` would borrow.
pub const fn lent_bytes<G: Game<'static>>() -> usize {
    G::INFO.scratch_bytes + G::INFO.history_bytes + G::INFO.file_room_bytes
}

/// Plays until the player quits, and ends the process. `lent` has [`lent_bytes`].
pub fn run<G: Game<'static>>(
    state: Option<&'static mut G::State>,
    lent: &'static mut [u8],
    folder: &str,
) -> ! {
    let (state, folder) = (state.expect("the state is new"), Path::of_game(folder));
    if let Some(job) = diagnostics::pending_trace(&folder) {
        diagnostics::trace::<G>(state, job, &folder);
    }
    let mut port = Port::<G>::open(state, lent, folder);
    while port.frame() {}
    port.close();
    kernel::exit(0)
}

/// A game and the console's devices.
struct Port<G> {
    game: G,
    folder: Path,
    card: &'static mut Card,
    /// A change to the memory card has failed since the save was last sent.
    is_card_in_doubt: bool,
    ticks_since_failure: u32,
    storage: Storage,
    controls: Controls,
    power: Power,
    display: Display,
    speaker: Option<Speaker>,
    capture: Option<Capture>,
    notice: Notice,
}

impl<G: Game<'static>> Port<G> {
    fn open(state: &'static mut G::State, lent: &'static mut [u8], folder: Path) -> Self {
        static CARD: ConstStaticCell<Card> = ConstStaticCell::new(Card::BLANK);
        let (card, mut notice) = (CARD.take(), Notice::default());
        let mut storage = Storage::open(&folder).expect("the system gives a thread");
        let fetched = storage.read_card(card.bytes::<G>());

        let (scratch, lent) = lent.split_at_mut(G::INFO.scratch_bytes);
        let (history, file_room) = lent.split_at_mut(G::INFO.history_bytes);
        let modded = mod_pack(&folder, &mut notice);
        let seed = kernel::now_us();
        let host =
            Host { seed, modded: modded.is_some(), scratch, history, file_room, ..Host::default() };
        let pack = modded.unwrap_or_else(|| G::built_in_pack().expect("the pack is valid"));
        let mut game = G::start(state, pack, host);
        card.load(&mut game);
        if fetched.is_err() {
            card.mark_unreadable();
        }
        game.use_files(&mut storage);
        Self {
            capture: Capture::start(&mut game, &folder, &mut storage.writer, &mut notice),
            controls: Controls::open(),
            power: Power::open(),
            display: Display::open().expect("the system gives video memory"),
            speaker: Speaker::open(),
            is_card_in_doubt: false,
            ticks_since_failure: u32::MAX,
            game,
            folder,
            card,
            storage,
            notice,
        }
    }

    /// Plays one frame, and waits until it is on the screen. False once the player quits.
    fn frame(&mut self) -> bool {
        self.mind_failures();
        let mut devices = self.controls.read();
        devices.unfocused |= self.power.was_interrupted();
        self.power.keep_awake(&devices);
        if let Some(over) = self.capture.take_if(|it| !it.begin_frame(&mut self.game, &mut devices))
        {
            over.finish(&mut self.storage.writer, &mut self.notice);
        }

        let requests = self.game.tick(&devices);
        // The console closes a frozen program with no warning, so any interruption may be the last.
        let may_close = devices.unfocused || requests.quit;
        // First, since `suspend` would wait for the card to read back a run that has just been written.
        let must_save = may_close && self.suspend();
        self.game.use_files(&mut self.storage);
        if must_save || requests.save {
            self.save();
        }
        if requests.quit {
            return false;
        }
        self.present();
        true
    }

    /// Tells of a change to the memory card that has failed, and in a while stores the save again.
    fn mind_failures(&mut self) {
        self.ticks_since_failure = self.ticks_since_failure.saturating_add(1);
        if let Some(error) = self.storage.writer.take_failure() {
            if self.ticks_since_failure > REPEAT_TICKS || self.game.can_halt() {
                self.notice.show(format_args!("Could not save to {}: {error}", self.folder));
            }
            (self.is_card_in_doubt, self.ticks_since_failure) = (true, 0);
        } else if self.is_card_in_doubt && self.ticks_since_failure >= RETRY_TICKS {
            self.save();
        }
    }

    /// Waits for the last changes. If one fails, it says so for a while, and goes on trying the save.
    fn close(&mut self) {
        self.capture = None;
        self.storage.writer.flush();
        self.ticks_since_failure = u32::MAX;
        self.mind_failures();
        if self.is_card_in_doubt {
            for _ in 0..FAREWELL_TICKS {
                self.present();
                self.mind_failures();
            }
            self.storage.writer.flush();
        }
    }

    /// Has the game keep what would be lost, and says whether the save must be stored.
    fn suspend(&mut self) -> bool {
        if let Some(capture) = &mut self.capture {
            capture.flush(&mut self.storage.writer);
        }
        self.game.suspend(Some(&mut self.storage)).save || self.is_card_in_doubt
    }

    fn save(&mut self) {
        self.is_card_in_doubt = false;
        if self.card.update(&self.game) {
            self.storage.write_card(self.card.bytes::<G>());
        }
    }

    fn present(&mut self) {
        let Self { game, card, storage, display, speaker, capture, notice, .. } = self;
        if let Some(speaker) = speaker {
            speaker.fill(|samples| game.mix(samples));
        }
        let notice = notice.tick().unwrap_or_else(|| card.notice(game));
        game.draw(&mut display.hidden(), notice);
        if let Some(capture) = capture {
            capture.end_frame(game, &mut storage.writer);
        }
        display.flip();
    }
}

/// The pack in `mod.pack`, if there is one. The player is told of one that cannot be used.
fn mod_pack(folder: &Path, notice: &mut Notice) -> Option<Pack<'static>> {
    let path = folder.join("mod.pack");
    let mut refuse =
        |cause: &dyn core::fmt::Display| notice.show(format_args!("{path} is left out: {cause}"));
    let bytes = path.load().map_err(|error| refuse(&error)).ok()??;
    Pack::open(bytes).map_err(|error| refuse(&error)).ok()
}
