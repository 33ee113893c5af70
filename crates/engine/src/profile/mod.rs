//! Where each frame's time goes: nested zones and counters in a fixed ring.
//!
//! The platform lends the clock, and nothing measured here flows back into the simulation.
//! Without the `profile` feature a [`Profiler`] has no size and its methods are empty.

pub mod capture;
mod frame;
mod tally;

pub use frame::{Frame, Sample};
pub use tally::Tally;

/// Zones that a game may declare.
pub const MAX_ZONES: usize = 16;
/// Counters that a game may report in a frame.
pub const MAX_COUNTERS: usize = 24;
/// Frames that [`Profiler::recent`] remembers.
pub const RING_FRAMES: usize = 120;
/// Zones nested deeper than this are charged to the zone around them.
pub const MAX_DEPTH: usize = 8;
/// Whether the `profile` feature is on.
pub const COMPILED_IN: bool = cfg!(feature = "profile");

/// A part of the frame: an index into the game's table of zone names, below [`MAX_ZONES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone(pub u8);

/// What a report says of a zone. A capture holds only the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneInfo<'a> {
    /// As in the capture.
    pub name: &'a str,
    /// What is done in it.
    pub description: &'a str,
    /// The zone inside which it runs.
    pub parent: Option<Zone>,
}

/// Declares a game's [`Zone`]s as constants, their names as `NAMES`, and a [`ZoneInfo`] for each as
/// `ZONE_INFO`. A zone's doc comment is its description, and `in` names its parent.
///
/// ```
/// mod zones {
///     hadal_engine::zones! {
///         /// The simulation.
///         TICK = "tick",
///         /// The picture.
///         DRAW = "draw",
///         /// What touches what.
///         COLLIDE in TICK = "collide",
///     }
/// }
/// assert_eq!(zones::NAMES[usize::from(zones::DRAW.0)], "draw");
/// assert_eq!(zones::ZONE_INFO[1].description, "The picture.");
/// assert_eq!(zones::ZONE_INFO[2].parent, Some(zones::TICK));
/// ```
#[macro_export]
macro_rules! zones {
    (@text doc = $line:literal) => { $line };
    (@text $($other:tt)*) => { "" };
    (@parent) => { None };
    (@parent $parent:ident) => { Some($parent) };
    ($($(#[$($doc:tt)*])* $constant:ident $(in $parent:ident)? = $name:literal),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum ZoneIndex { $($constant),* }
        $($(#[$($doc)*])* pub const $constant: $crate::profile::Zone =
            $crate::profile::Zone(ZoneIndex::$constant as u8);)*
        /// The name of each zone, by index.
        pub const NAMES: &[&str] = &[$($name),*];
        /// What a report says of each zone, by index.
        #[allow(dead_code)]
        pub const ZONE_INFO: &[$crate::profile::ZoneInfo<'static>] = &[$($crate::profile::ZoneInfo {
            name: $name,
            description: concat!($($crate::zones!(@text $($doc)*)),*).trim_ascii(),
            parent: $crate::zones!(@parent $($parent)?),
        }),*];
        const _: () = assert!(NAMES.len() <= $crate::profile::MAX_ZONES, "too many zones");
    };
}

/// The platform's clock.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Reads a counter that counts up, and may wrap.
    pub now: fn() -> u32,
    /// The counter's rate.
    pub ticks_per_second: u32,
}

/// Measures frames. A frame's time is the time spent inside zones, so waiting is left out.
///
/// ```
/// use hadal_engine::profile::{Clock, Profiler, Zone};
///
/// let mut profiler = Profiler::new();
/// profiler.set_clock(Clock { now: || 0, ticks_per_second: 1_000_000 });
/// profiler.enter(Zone(0));
/// profiler.count(3, 250);
/// profiler.leave();
/// profiler.end_frame();
/// assert_eq!(profiler.recent().last().map(|frame| frame.counter(3)), Some(250));
/// ```
#[derive(Debug)]
pub struct Profiler([State; COMPILED_IN as usize]);

#[derive(Debug)]
#[repr(C)] // What `enter` and `leave` touch comes first, in as few cache lines as possible.
struct State {
    now: Option<fn() -> u32>,
    observer: Option<fn(Option<Zone>)>,
    switched_at: u32,
    depth: usize,
    open: [Zone; MAX_DEPTH],
    current: Sample,
    last: Sample,
    ticks_per_second: u32,
    /// Microseconds in a tick, times 2^32.
    us_per_tick: u64,
    next_slot: usize,
    filled: usize,
    ring: [Frame; RING_FRAMES],
}

impl State {
    const OFF: Self = Self {
        now: None,
        observer: None,
        switched_at: 0,
        depth: 0,
        open: [Zone(0); MAX_DEPTH],
        current: Sample::EMPTY,
        last: Sample::EMPTY,
        ticks_per_second: 0,
        us_per_tick: 0,
        next_slot: 0,
        filled: 0,
        ring: [Frame::EMPTY; RING_FRAMES],
    };

    fn innermost(&self) -> Option<Zone> {
        self.open.get(self.depth.min(MAX_DEPTH).checked_sub(1)?).copied()
    }

    /// Charges the time since the last switch to the innermost zone, then moves to `depth`.
    #[inline(never)]
    fn switch(&mut self, now: fn() -> u32, depth: usize) {
        let now = now();
        let zone = self.innermost();
        if let Some(ticks) = zone.and_then(|zone| self.current.ticks.get_mut(usize::from(zone.0))) {
            *ticks = ticks.saturating_add(now.wrapping_sub(self.switched_at));
        }
        (self.switched_at, self.depth) = (now, depth);
        if let Some(observer) = self.observer {
            observer(self.innermost());
        }
    }
}

impl Default for Profiler {
    fn default() -> Self {
        Self::new()
    }
}

impl Profiler {
    /// A profiler that is off until [`Profiler::set_clock`]. All zeroes.
    pub const fn new() -> Self {
        Self([State::OFF; COMPILED_IN as usize])
    }

    /// Turns the profiler on, and forgets earlier frames. Call it between frames.
    pub fn set_clock(&mut self, clock: Clock) {
        let Some(state) = self.0.first_mut() else { return };
        state.now = Some(clock.now);
        state.ticks_per_second = clock.ticks_per_second.max(1);
        state.us_per_tick = (1_000_000_u64 << 32).div_ceil(u64::from(state.ticks_per_second));
        (state.depth, state.filled, state.current) = (0, 0, Sample::EMPTY);
    }

    /// Calls `observer` with the innermost zone whenever that may have changed, for an outside
    /// instrument: a simulator, or a pin on a logic analyser.
    pub fn set_observer(&mut self, observer: fn(Option<Zone>)) {
        if let Some(state) = self.0.first_mut() {
            state.observer = Some(observer);
        }
    }

    /// The observer, so that a second one can pass its calls on.
    #[doc(hidden)]
    pub fn observer(&self) -> Option<fn(Option<Zone>)> {
        self.0.first()?.observer
    }

    /// The clock's rate, or `None` while the profiler is off.
    pub fn ticks_per_second(&self) -> Option<u32> {
        self.0.first().filter(|state| state.now.is_some()).map(|state| state.ticks_per_second)
    }

    /// Starts charging time to `zone`, and stops charging the zone around it.
    #[inline]
    pub fn enter(&mut self, zone: Zone) {
        if let Some(state) = self.0.first_mut()
            && let Some(now) = state.now
        {
            if let Some(open) = state.open.get_mut(state.depth) {
                *open = zone;
            }
            state.switch(now, state.depth.saturating_add(1));
        }
    }

    /// Ends the innermost zone and enters `zone`.
    #[inline]
    pub fn switch(&mut self, zone: Zone) {
        self.leave();
        self.enter(zone);
    }

    /// Ends the innermost zone, if there is one.
    #[inline]
    pub fn leave(&mut self) {
        if let Some(state) = self.0.first_mut()
            && let Some(now) = state.now
        {
            state.switch(now, state.depth.saturating_sub(1));
        }
    }

    /// Adds `value` to this frame's counter `index`. Counters start each frame at zero.
    #[inline]
    pub fn count(&mut self, index: usize, value: u32) {
        if let Some(counter) = self.0.first_mut().and_then(|s| s.current.counters.get_mut(index)) {
            *counter = counter.saturating_add(value);
        }
    }

    /// Files the frame. Zones that are still open go on into the next.
    #[inline]
    pub fn end_frame(&mut self) {
        let Some(state) = self.0.first_mut() else { return };
        let Some(now) = state.now else { return };
        state.switch(now, state.depth);
        state.last = core::mem::replace(&mut state.current, Sample::EMPTY);
        if let Some(frame) = state.ring.get_mut(state.next_slot) {
            *frame = Frame::new(&state.last, state.us_per_tick);
        }
        state.next_slot = if state.next_slot + 1 < RING_FRAMES { state.next_slot + 1 } else { 0 };
        state.filled = (state.filled + 1).min(RING_FRAMES);
    }

    /// The last [`RING_FRAMES`] frames at most, oldest first.
    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Frame> + Clone {
        self.0.iter().flat_map(|state| {
            let (newer, older) = state.ring.split_at_checked(state.next_slot).unwrap_or_default();
            (RING_FRAMES - state.filled..RING_FRAMES)
                .filter_map(move |age| older.get(age).or_else(|| newer.get(age - older.len())))
        })
    }

    /// The frame just ended, at the clock's full precision: what a [`capture`] holds.
    pub fn last_sample(&self) -> Option<&Sample> {
        self.0.first().filter(|state| state.filled > 0).map(|state| &state.last)
    }
}

const _: () =
    assert!(size_of::<Profiler>() <= 10 * 1024 && (COMPILED_IN || size_of::<Profiler>() == 0));
