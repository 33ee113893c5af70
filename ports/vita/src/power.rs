//! Sleep: noticing that the system has taken the player away, and keeping the screen awake.

use core::mem;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hadal_engine::TICK_HZ;
use hadal_engine::input::Devices;

use crate::system::{self as sce, AppState, Options, SystemEvent, checked};

/// Long enough to watch a replay. After that, a console that was put down may sleep.
const AWAKE_TICKS: u32 = 30 * 60 * TICK_HZ;
const ALL_IDLE_TIMERS: u32 = 0;
const SDK_VERSION: u32 = 0x0357_0011;
const EVENT_ON_RESUME: u32 = 0x1000_0003;
const MAX_EVENTS_A_TICK: u32 = 8;
/// Of a power callback's news: the system is waking or has woken, or the app goes on. An app gets
/// none before it is suspended.
const INTERRUPTIONS: u32 = 0x0002_0000 | 0x0004_0000 | 0x0020_0000;

static HAS_NEWS: AtomicBool = AtomicBool::new(false);

extern "C" fn note_power_news(_: i32, _: i32, news: u32, _: Options) -> i32 {
    HAS_NEWS.fetch_or(news & INTERRUPTIONS != 0, Relaxed);
    0
}

/// Starts the console's timers for dimming and for sleep afresh.
pub fn hold_off_sleep() {
    sce::sceKernelPowerTick(ALL_IDLE_TIMERS);
}

pub struct Power {
    is_overlaid: bool,
    idle_ticks: u32,
}

impl Power {
    /// The callback belongs to this thread. If it is refused, the event after sleep still comes.
    pub fn open() -> Self {
        // SAFETY: the name ends with a zero.
        let id =
            unsafe { sce::sceKernelCreateCallback(c"power".as_ptr(), 0, note_power_news, None) };
        if let Ok(id) = checked(id) {
            sce::scePowerRegisterCallback(id);
        }
        Self { is_overlaid: false, idle_ticks: 0 }
    }

    /// Whether, since the last call, sleep has ended, or a system menu has opened.
    pub fn was_interrupted(&mut self) -> bool {
        sce::sceKernelCheckCallback();
        let (mut was_interrupted, mut state) = (HAS_NEWS.swap(false, Relaxed), AppState::default());
        // SAFETY: the size is that of `state`.
        unsafe { sce::_sceAppMgrGetAppState(&raw mut state, size_of::<AppState>(), SDK_VERSION) };
        // Only as many as are counted: Vita3K answers every call with a resumption.
        for _ in 0..state.system_events.min(MAX_EVENTS_A_TICK) {
            let mut event = SystemEvent::default();
            // SAFETY: there is room for one event.
            unsafe { sce::sceAppMgrReceiveSystemEvent(&raw mut event) };
            was_interrupted |= event.kind == EVENT_ON_RESUME;
        }
        let was_overlaid = mem::replace(&mut self.is_overlaid, state.is_overlaid != 0);
        was_interrupted || self.is_overlaid && !was_overlaid
    }

    /// Holds off dimming and sleep, until `devices` have been left alone for [`AWAKE_TICKS`].
    pub fn keep_awake(&mut self, devices: &Devices) {
        let is_idle = *devices == Devices::default();
        self.idle_ticks = if is_idle { self.idle_ticks.saturating_add(1) } else { 0 };
        if self.idle_ticks < AWAKE_TICKS {
            hold_off_sleep();
        }
    }
}
