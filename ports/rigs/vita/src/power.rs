//! News of sleep and of the system's menus, and the timers that a program holds off.

use crate::{Global, threads};

type Callback = extern "C" fn(i32, i32, u32, usize) -> i32;

const CALLBACK_ID: i32 = 0x31;
const EVENT_ON_RESUME: u32 = 0x1000_0003;
/// The news that the system passes on to an app that is not its own.
const NEWS_FOR_APPS: u32 = 0x0036_1180;

/// For the power callback, unless it is 0.
pub static NEWS: Global<u32> = Global::new(0);
pub static RESUMPTIONS: Global<u32> = Global::new(0);
pub static IS_OVERLAID: Global<bool> = Global::new(false);
static CALLBACK: Global<Option<(Callback, usize)>> = Global::new(None);
static IS_REGISTERED: Global<bool> = Global::new(false);
static POWER_TICKS: Global<u32> = Global::new(0);

pub extern "C" fn create_callback(name: usize, flags: u32, callback: Callback, with: usize) -> i32 {
    assert!(name != 0 && flags == 0 && threads::is_main());
    assert!(CALLBACK.replace(Some((callback, with))).is_none(), "one callback is enough");
    CALLBACK_ID
}

pub extern "C" fn register_callback(id: i32) -> i32 {
    assert_eq!(id, CALLBACK_ID);
    IS_REGISTERED.set(true);
    0
}

pub extern "C" fn check_callback() -> i32 {
    assert!(threads::is_main(), "a callback runs on the thread that made it");
    if let (Some((callback, with)), news @ 1..) = (CALLBACK.get(), NEWS.take() & NEWS_FOR_APPS)
        && IS_REGISTERED.get()
    {
        assert_eq!(callback(0, 1, news, with), 0, "any other result deletes the callback");
    }
    0
}

pub extern "C" fn get_app_state(state: &mut [u32; 32], size: usize, _sdk_version: u32) -> i32 {
    assert_eq!(size, size_of_val(state));
    state.fill(0);
    (state[0], state[2]) = (RESUMPTIONS.get(), IS_OVERLAID.get().into());
    0
}

pub extern "C" fn receive_system_event(event: &mut [u32; 16]) -> i32 {
    RESUMPTIONS.set(RESUMPTIONS.get().checked_sub(1).expect("an event is waiting"));
    event.fill(0);
    event[0] = EVENT_ON_RESUME;
    0
}

pub extern "C" fn power_tick(timers: u32) -> i32 {
    assert_eq!(timers, 0, "0 holds off both dimming and sleep");
    POWER_TICKS.add_one();
    0
}

pub extern "C" fn get_arm_clock_frequency() -> i32 {
    333
}

pub fn report() {
    crate::report("power_ticks", POWER_TICKS.get());
}
