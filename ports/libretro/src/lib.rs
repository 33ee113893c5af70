//! Hadal as a libretro core: the entry points that `libretro.h` declares and describes.
//! A front end calls them from one thread at a time, and never from inside a callback.

#![no_std]

mod abi;
mod front_end;
mod loaded;

use core::ffi::{c_char, c_uint, c_void};
use core::{ptr, slice};

use hadal::SNAPSHOT_BYTES;
use hadal::engine::{HEIGHT_PX, TICK_HZ, WIDTH_PX};
use hadal_libc as _;
use hadal_shell::SAMPLE_HZ;
use hadal_shell::card::CARD_BYTES;

use front_end::FrontEnd;
use loaded::{Loaded, Refusal};

struct Core {
    front_end: FrontEnd,
    loaded: Option<Loaded>,
}

fn with_core<R>(work: impl FnOnce(&mut Core) -> R) -> R {
    static mut CORE: Core = Core { front_end: FrontEnd::NONE, loaded: None };
    let core = &raw mut CORE;
    // SAFETY: calls never overlap, and each entry point comes here once.
    work(unsafe { &mut *core })
}

/// Defines entry points that only keep a callback.
macro_rules! setters {
    ($($name:ident: $field:ident $kind:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(callback: Option<$kind>) {
            with_core(|core| core.front_end.$field = callback);
        }
    )*};
}

setters! {
    retro_set_video_refresh: video abi::VideoRefresh;
    retro_set_audio_sample_batch: audio abi::AudioSampleBatch;
    retro_set_input_poll: poll abi::InputPoll;
    retro_set_input_state: input abi::InputState;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_environment(callback: Option<abi::Environment>) {
    with_core(|core| {
        core.front_end.environment = callback;
        core.front_end.allow_no_content();
    });
}

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    abi::API_VERSION
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_info(info: *mut abi::SystemInfo) {
    let answer = abi::SystemInfo {
        library_name: c"Hadal".as_ptr(),
        library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        valid_extensions: c"pack".as_ptr(),
        need_fullpath: false,
        block_extract: false,
    };
    // SAFETY: the front end gives room for one.
    unsafe { info.write(answer) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_av_info(info: *mut abi::SystemAvInfo) {
    let size = [WIDTH_PX as c_uint, HEIGHT_PX as c_uint];
    let aspect_ratio = WIDTH_PX as f32 / HEIGHT_PX as f32;
    let geometry = abi::Geometry { base: size, max: size, aspect_ratio };
    let (fps, sample_rate) = (TICK_HZ.into(), SAMPLE_HZ as f64);
    // SAFETY: the front end gives room for one.
    unsafe { info.write(abi::SystemAvInfo { geometry, fps, sample_rate }) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_load_game(info: Option<&abi::GameInfo>) -> bool {
    let content = info.filter(|info| !info.data.is_null());
    // SAFETY: the front end gives this many bytes.
    let content = content.map(|info| unsafe { slice::from_raw_parts(info.data, info.size) });
    with_core(|Core { front_end, loaded }| {
        *loaded = None;
        match Loaded::new(content) {
            Err(Refusal::NoMemory) => front_end.tell("Hadal: there is not enough memory"),
            Err(Refusal::Pack(cause)) => front_end.tell(format_args!("Hadal: {cause}")),
            Ok(game) if front_end.accepts_pixel_format() => *loaded = Some(game),
            Ok(_) => front_end.tell("Hadal needs XRGB8888 pixels"),
        }
        front_end.describe_pad();
        loaded.is_some()
    })
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    with_core(|core| core.loaded = None);
}

#[unsafe(no_mangle)]
extern "C" fn retro_deinit() {
    retro_unload_game();
}

#[unsafe(no_mangle)]
extern "C" fn retro_reset() {
    with_core(|core| core.loaded.as_mut().map(Loaded::reset));
}

#[unsafe(no_mangle)]
extern "C" fn retro_run() {
    with_core(|core| core.loaded.as_mut().map(|loaded| loaded.run(&core.front_end)));
}

#[unsafe(no_mangle)]
extern "C" fn retro_serialize_size() -> usize {
    SNAPSHOT_BYTES
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_serialize(data: *mut u8, size: usize) -> bool {
    // SAFETY: the front end gives this much room.
    let buffer = unsafe { slice::from_raw_parts_mut(data, size) };
    with_core(|core| core.loaded.as_mut().is_some_and(|loaded| loaded.save(buffer).is_ok()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_unserialize(data: *const u8, size: usize) -> bool {
    // SAFETY: the front end gives this many bytes.
    let bytes = unsafe { slice::from_raw_parts(data, size) };
    with_core(|Core { front_end, loaded }| {
        let complain = |cause: &_| front_end.tell(format_args!("Hadal: {cause}"));
        loaded.as_mut().is_some_and(|loaded| loaded.load(bytes).inspect_err(complain).is_ok())
    })
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(kind: c_uint) -> *mut c_void {
    with_core(|core| match &core.loaded {
        // SAFETY: the card lives as long as the game is loaded.
        Some(loaded) if kind == abi::MEMORY_SAVE_RAM => unsafe {
            (&raw mut (*loaded.card).bytes).cast()
        },
        _ => ptr::null_mut(),
    })
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_size(kind: c_uint) -> usize {
    if kind == abi::MEMORY_SAVE_RAM { CARD_BYTES } else { 0 }
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_region() -> c_uint {
    abi::REGION_NTSC
}

// The interface requires these, and the game has no use for them.

#[unsafe(no_mangle)]
extern "C" fn retro_init() {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_controller_port_device(_: c_uint, _: c_uint) {}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_reset() {}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_set(_: c_uint, _: bool, _: *const c_char) {}

#[unsafe(no_mangle)]
extern "C" fn retro_load_game_special(_: c_uint, _: *const abi::GameInfo, _: usize) -> bool {
    false
}
