//! A loaded game and its memory. The C library gives the memory once, at loading.

use core::ptr::NonNull;

use hadal::engine::pack::{ALIGN_BYTES, Pack, PackError};
use hadal::engine::raster::{Frame32, PixelFormat};
use hadal::engine::{HEIGHT_PX, WIDTH_PX};
use hadal::{FileError, Hadal, Launch, Memory, SNAPSHOT_BYTES, State};
use hadal_shell::TICK_SAMPLES;
use hadal_shell::card::Card;

use crate::front_end::FrontEnd;

unsafe extern "C" {
    safe fn calloc(count: usize, size: usize) -> Option<NonNull<u8>>;
    fn free(block: NonNull<u8>);
}

/// Zeroed memory, aligned for a pack.
struct Block(NonNull<u8>);

impl Block {
    fn new(len_bytes: usize) -> Option<Self> {
        calloc(len_bytes.checked_add(ALIGN_BYTES)?, 1).map(Self)
    }

    fn start(&self) -> *mut u8 {
        self.0.as_ptr().map_addr(|address| address.next_multiple_of(ALIGN_BYTES))
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: it came from `calloc`.
        unsafe { free(self.0) }
    }
}

struct Storage {
    state: State,
    card: Card,
    pixels: [u32; WIDTH_PX * HEIGHT_PX],
    snapshots: [u8; Memory::SNAPSHOTS_BYTES],
}

const _: () = assert!(align_of::<Storage>() <= ALIGN_BYTES);

pub enum Refusal {
    NoMemory,
    Pack(PackError),
}

pub struct Loaded {
    game: Hadal<'static>,
    /// The front end reads and writes this between calls, so no reference to it is kept.
    pub card: *mut Card,
    card_is_read: bool,
    pixels: &'static mut [u32; WIDTH_PX * HEIGHT_PX],
    /// What the fields above borrow, so it is dropped last.
    _blocks: [Block; 2],
}

impl Loaded {
    /// The built-in game, or the mod whose pack is `content`.
    pub fn new(content: Option<&[u8]>) -> Result<Self, Refusal> {
        let block = |len_bytes| Block::new(len_bytes).ok_or(Refusal::NoMemory);
        let blocks = [block(size_of::<Storage>())?, block(content.map_or(0, <[u8]>::len))?];
        let pack = content.map_or_else(hadal::assets::pack, |bytes| {
            // SAFETY: the block is this long, and outlives the game.
            let copy = unsafe { core::slice::from_raw_parts_mut(blocks[1].start(), bytes.len()) };
            copy.copy_from_slice(bytes);
            Pack::open(copy)
        });
        let storage = blocks[0].start().cast::<Storage>();
        // SAFETY: the block fits a `Storage` and outlives the game. Zeroes are a blank card, and
        // each field is borrowed once.
        let (state, card, pixels, snapshots) = unsafe {
            (&raw mut (*storage).state).write(const { State::new() });
            let Storage { state, card, pixels, snapshots } = &mut *storage;
            (state, &raw mut *card, pixels, snapshots)
        };
        let mut game = Hadal::start(state, pack.map_err(Refusal::Pack)?, Launch::Title);
        // No history is lent: a state does not hold it, so run-ahead would play differently.
        game.lend(Memory { snapshots, ..Memory::default() });
        game.set_modded(content.is_some());
        Ok(Self { game, card, card_is_read: false, pixels, _blocks: blocks })
    }

    /// The front end fills the card some time after loading, so it is read at the first use.
    fn game_and_card(&mut self) -> (&mut Hadal<'static>, &mut Card) {
        // SAFETY: the front end leaves the card alone during a call.
        let card = unsafe { &mut *self.card };
        if !core::mem::replace(&mut self.card_is_read, true) {
            card.load(&mut self.game);
        }
        (&mut self.game, card)
    }

    pub fn reset(&mut self) {
        self.game.launch(Launch::Title);
    }

    pub fn run(&mut self, front_end: &FrontEnd) {
        let (game, card) = self.game_and_card();
        let requests = game.tick(&front_end.devices());
        card.update(game, requests);
        let notice = card.notice(game);
        // The mixer's position is part of a state, so it moves on even unheard.
        let mut samples = [0; TICK_SAMPLES];
        game.mix(&mut samples);
        let [video, audio] = front_end.wants();
        if video {
            let mut frame = Frame32::new(self.pixels, WIDTH_PX, PixelFormat::Xrgb8888);
            self.game.draw_with_notice(&mut frame, notice);
        }
        front_end.show(self.pixels);
        if audio {
            front_end.play(&samples);
        }
        if requests.quit {
            front_end.shut_down();
        }
    }

    pub fn save(&mut self, buffer: &mut [u8]) -> Result<(), FileError> {
        buffer.get_mut(SNAPSHOT_BYTES..).unwrap_or_default().fill(0);
        self.game_and_card().0.save_snapshot(buffer)
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.game_and_card().0.load_snapshot(bytes)
    }
}
