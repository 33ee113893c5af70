//! The boundary between a game and a platform. The platform owns the loop, the clock and the files,
//! and knows the game only as a [`Game`].

use core::ffi::CStr;
use core::fmt::Display;

use crate::files::Files;
use crate::input::{Button, Devices, Layout};
use crate::pack::{Pack, PackError};
use crate::persist::Damaged;
use crate::profile::Profiler;
use crate::profile::capture::Record;
use crate::raster::BandSink;

/// A game that the desktop loop, every port and the model can run. `'a` is the life of the memory
/// that the platform gives it. No method may allocate, read a clock or panic.
///
/// Each frame is a `tick`, then `mix` and `draw` in either order. Only `tick` moves the game on, so
/// a slow platform may skip `draw`. All that has a default is optional.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Game<'a>: Sized {
    /// What a platform must know before the game starts.
    const INFO: Info;
    /// All the memory that the game uses. It may be too large for a stack.
    type State: 'static;
    /// The state before [`Game::start`]. Zeroes take no room in a microcontroller's flash.
    const NEW_STATE: Self::State;

    /// The game's own assets.
    fn built_in_pack() -> Result<Pack<'static>, PackError>;
    /// Starts at the first screen, in a new `state`.
    fn start(state: &'a mut Self::State, pack: Pack<'a>, host: Host<'a>) -> Self;
    /// Goes back to the first screen, and keeps what would be saved.
    fn reset(&mut self);
    /// Moves on by 1/60 second.
    fn tick(&mut self, devices: &Devices) -> Requests;
    /// Draws the picture, and over it the platform's `notice`, which is usually empty.
    fn draw(&mut self, sink: &mut dyn BandSink, notice: &str);
    /// Fills `samples`, of any even length, with interleaved stereo at 48 kHz.
    fn mix(&mut self, samples: &mut [i16]);

    /// Whether the game has a use for `button` now, so that the platform should not act on it.
    fn uses(&self, button: Button) -> bool {
        false
    }
    /// Takes what is printed on the player's keys, for prompts and typing. A platform that knows
    /// calls it before each tick.
    fn set_layout(&mut self, layout: &Layout) {}
    /// What a platform may show beside the picture.
    fn status(&self) -> Status {
        Status::default()
    }

    /// Writes what outlasts a sitting, in [`Info::save_bytes`].
    fn write_save(&self, bytes: &mut [u8]) {}
    /// Whether a halt of a second would spoil nothing, as in a pause or a menu. A platform that must
    /// halt to store the save waits for this.
    fn can_halt(&self) -> bool {
        true
    }
    /// Takes in a save, at start-up. Some platforms also pass on what another copy stores later.
    /// After an error the platform leaves the stored save as it is.
    fn read_save(&mut self, bytes: &[u8]) -> Result<(), Damaged> {
        Err(Damaged)
    }

    /// Does what the last tick needs of the game's files. A platform that keeps files lends
    /// [`Host::file_room`], and calls this after `start` and `read_save`, and after every tick.
    /// One folder goes with one save, since the save may say which files are still wanted.
    fn use_files(&mut self, files: &mut dyn Files) {}
    /// Says that the platform may now be closed with no more warning, so that the game pauses and
    /// keeps what would be lost. The platform then stores the save if asked to. Ticks may follow.
    fn suspend(&mut self, files: Option<&mut dyn Files>) -> Requests {
        Requests::default()
    }

    /// Room that is enough for a snapshot under this pack, up to [`Info::snapshot_bytes`]. It never
    /// changes, so a game that has loaded a snapshot of another pack may need more.
    fn snapshot_bytes(&self) -> usize {
        Self::INFO.snapshot_bytes
    }
    /// Writes the whole running game, in [`Game::snapshot_bytes`] or more. False if it cannot.
    fn write_snapshot(&self, bytes: &mut [u8]) -> bool {
        false
    }
    /// Goes on from a snapshot exactly, with what would be saved as it was then. To keep that, a
    /// platform calls `write_save` before and `read_save` after. One that is refused changes nothing.
    fn read_snapshot(&mut self, bytes: &[u8]) -> Result<(), impl Display> {
        Err("this game has no save states")
    }
    /// A hash of what decides play, to compare one CPU with another.
    fn state_hash(&self) -> u64 {
        0
    }

    /// The profiler that times the game's zones, to which a platform lends its clock.
    fn profiler(&mut self) -> Option<&mut Profiler> {
        None
    }
    /// The names of its zones and counters, from [`Tally::legend`](crate::profile::Tally::legend).
    fn legend(&self) -> impl Iterator<Item = Record<'static>> {
        core::iter::empty()
    }
    /// What a report says of its zones: the `ZONE_INFO` that [`zones!`](crate::zones) makes.
    fn zone_info(&self) -> &'static [crate::profile::ZoneInfo<'static>] {
        &[]
    }
    /// Ends the frame, with the allocations counted in it. Only a platform that profiles must call it.
    fn end_frame(&mut self, allocations: u64) {}

    /// Starts to play by itself: from `script`, a recording in the game's own format that is aligned
    /// like a pack, or else by its bot. False if it cannot.
    fn start_autoplay(&mut self, script: Option<&'a [u8]>) -> bool {
        false
    }
    /// As [`Game::start_autoplay`] with a script, and says why one is refused.
    fn start_script(&mut self, script: &'a [u8]) -> Result<(), impl Display> {
        self.start_autoplay(Some(script)).then_some(()).ok_or("the game cannot play it")
    }
    /// The devices for the next tick of autoplay, until that is over.
    fn autoplay(&mut self) -> Option<Devices> {
        None
    }
}

/// The most that [`Info::save_bytes`] may be.
pub const MAX_SAVE_BYTES: usize = 16 << 10;

/// A game's name and needs. It may gain fields, so build it with `..Info::new(title)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Info {
    /// The name that players see.
    pub title: &'static str,
    /// What the pad's buttons do, for a front end's menus.
    pub button_labels: &'static [(Button, &'static CStr)],
    /// The same for the sticks: the left one's X and Y, and then the right one's.
    pub axis_labels: &'static [&'static CStr],
    /// The size of a save, up to [`MAX_SAVE_BYTES`]. A save of all zeroes counts as none.
    pub save_bytes: usize,
    /// The most room that a snapshot needs.
    pub snapshot_bytes: usize,
    /// The size of [`Host::scratch`].
    pub scratch_bytes: usize,
    /// The size of [`Host::history`].
    pub history_bytes: usize,
    /// The size of [`Host::file_room`].
    pub file_room_bytes: usize,
}

impl Info {
    /// A game that saves nothing and borrows nothing.
    pub const fn new(title: &'static str) -> Self {
        Self {
            title,
            button_labels: &[],
            axis_labels: &[],
            save_bytes: 0,
            snapshot_bytes: 0,
            scratch_bytes: 0,
            history_bytes: 0,
            file_room_bytes: 0,
        }
    }
}

/// What a platform gives a game at its start. A buffer that it cannot spare is empty.
#[derive(Debug, Default)]
pub struct Host<'a> {
    /// Differs from one start to the next, unless the platform needs the same game every time.
    pub seed: u32,
    /// The pack is not the built-in one.
    pub modded: bool,
    /// For [`Game::read_snapshot`].
    pub scratch: &'a mut [u8],
    /// For rewinding. A snapshot does not hold it.
    pub history: &'a mut [u8],
    /// For [`Game::use_files`], together with `scratch`.
    pub file_room: &'a mut [u8],
    /// The platform ignores [`Requests::quit`], as a web page must, so the game should not offer it.
    pub cannot_quit: bool,
}

/// What a game asks of the platform after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Requests {
    /// The player chose to leave.
    pub quit: bool,
    /// [`Game::write_save`] has something new to store.
    pub save: bool,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The screen that is showing, as one word.
    pub scene: &'static str,
    /// The highest score that is saved.
    pub best_score: u64,
}
