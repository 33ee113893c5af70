//! A loaded game and its memory. The C library gives the memory once, at loading.

use core::fmt::Display;
use core::ptr::NonNull;
use core::slice;

use hadal_engine::game::{Game, Host};
use hadal_engine::pack::{ALIGN_BYTES, Pack, PackError};
use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_shell::TICK_SAMPLES;
use hadal_shell::card::Card;

use crate::front_end::FrontEnd;
use crate::saves::{History, SaveBuffer, save_of};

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

struct Storage<State> {
    state: State,
    card: Card,
    saves: [SaveBuffer; 2],
    pixels: [u32; WIDTH_PX * HEIGHT_PX],
}

pub enum Refusal {
    NoMemory,
    Pack(PackError),
}

pub struct Loaded<G> {
    game: G,
    /// The front end reads and writes this between calls, so no reference to it is kept.
    card: *mut Card,
    card_is_read: bool,
    saves: &'static mut [SaveBuffer; 2],
    history: History,
    pixels: &'static mut [u32; WIDTH_PX * HEIGHT_PX],
    /// What the fields above borrow, so it is dropped last.
    _blocks: [Block; 3],
}

impl<G: Game<'static>> Loaded<G> {
    /// The game with its built-in pack, or with the pack that is `content`.
    pub fn new(content: Option<&[u8]>) -> Result<Self, Refusal> {
        const { assert!(align_of::<Storage<G::State>>() <= ALIGN_BYTES) };
        let block = |len_bytes| Block::new(len_bytes).ok_or(Refusal::NoMemory);
        let (storage, scratch) = (size_of::<Storage<G::State>>(), G::INFO.scratch_bytes);
        let blocks = [block(storage)?, block(scratch)?, block(content.map_or(0, <[u8]>::len))?];
        let pack = content.map_or_else(G::built_in_pack, |bytes| {
            // SAFETY: the block is this long, and outlives the game.
            let copy = unsafe { slice::from_raw_parts_mut(blocks[2].start(), bytes.len()) };
            copy.copy_from_slice(bytes);
            Pack::open(copy)
        });
        let storage = blocks[0].start().cast::<Storage<G::State>>();
        // SAFETY: the blocks are this long and outlive the game. Zeroes are pixels and saves,
        // and each field is borrowed once.
        let (state, card, saves, pixels, scratch) = unsafe {
            (&raw mut (*storage).state).write(G::NEW_STATE);
            (&raw mut (*storage).card).write(Card::BLANK);
            let Storage { state, card, saves, pixels } = &mut *storage;
            (
                state,
                &raw mut *card,
                saves,
                pixels,
                slice::from_raw_parts_mut(blocks[1].start(), scratch),
            )
        };
        // No history is lent: a state does not hold it, so run-ahead would play differently.
        let host = Host { modded: content.is_some(), scratch, ..Host::default() };
        let game = G::start(state, pack.map_err(Refusal::Pack)?, host);
        let history = History::default();
        Ok(Self { game, card, card_is_read: false, saves, history, pixels, _blocks: blocks })
    }

    pub fn save_ram(&self) -> *mut u8 {
        Card::first_byte(self.card)
    }

    fn game_and_card(&mut self) -> (&mut G, &mut Card) {
        // SAFETY: the front end leaves the card alone during a call.
        let card = unsafe { &mut *self.card };
        // The front end fills the card some time after loading, so it is read at the first use.
        if !core::mem::replace(&mut self.card_is_read, true) {
            card.load(&mut self.game);
            self.history.note_loaded(save_of(&self.game, &mut self.saves[0]));
        }
        (&mut self.game, card)
    }

    fn update_card(&mut self) {
        let (game, card) = self.game_and_card();
        card.update(game);
    }

    pub fn reset(&mut self) {
        self.game.reset();
    }

    pub fn run(&mut self, front_end: &FrontEnd) {
        let (game, card) = self.game_and_card();
        let requests = game.tick(&front_end.devices());
        let notice = card.notice(game);
        // The mixer's position is part of a state, so it moves on even unheard.
        let mut samples = [0; TICK_SAMPLES];
        game.mix(&mut samples);
        let [video, audio] = front_end.wants();
        self.history.note_frame(!(video && audio));
        if requests.save {
            self.update_card();
            self.history.note_changed(save_of(&self.game, &mut self.saves[0]));
        }
        if video {
            let mut frame = Frame32::new(self.pixels, WIDTH_PX, PixelFormat::Xrgb8888);
            self.game.draw(&mut frame, notice);
        }
        front_end.show(self.pixels);
        if audio {
            front_end.play(&samples);
        }
        if requests.quit {
            front_end.shut_down();
        }
    }

    pub fn save(&mut self, buffer: &mut [u8]) -> bool {
        let Some((snapshot, rest)) = buffer.split_at_mut_checked(G::INFO.snapshot_bytes) else {
            return false;
        };
        rest.fill(0);
        self.history.note_serialized();
        self.game_and_card().0.write_snapshot(snapshot)
    }

    /// `is_rollback` is whether the front end is taking back speculative frames, if it says.
    pub fn load(
        &mut self,
        bytes: &[u8],
        is_rollback: Option<bool>,
        complain: impl FnOnce(&dyn Display),
    ) -> bool {
        self.game_and_card();
        let Self { game, history, saves: [before, after], .. } = self;
        let before = save_of(game, before);
        if let Err(cause) = game.read_snapshot(bytes) {
            complain(&cause);
            return false;
        }
        let loaded = save_of(game, after);
        if loaded == before {
            return true;
        }
        let undoes_card = is_rollback.unwrap_or_else(|| history.looks_like_run_ahead())
            && history.was_just_replaced(loaded);
        if !undoes_card && is_rollback != Some(true) {
            // The game has just written these bytes, so it can read them.
            let _ = game.read_save(before);
        }
        history.note_loaded(save_of(game, after));
        if undoes_card {
            self.update_card();
        }
        true
    }
}
