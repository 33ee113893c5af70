//! A small libretro front end. Its numbers come from `libretro.h`, not from the core's sources.

use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_uint, c_void};
use std::{ptr, slice};

use libloading::Library;

/// What the front end's devices read.
#[derive(Clone, Copy, Default)]
pub struct Pad {
    /// One bit for each RetroPad id.
    pub buttons: u16,
    pub sticks: [[i16; 2]; 2],
    pub finger: Option<[i16; 2]>,
}

/// What one frame gave.
#[derive(Default, PartialEq)]
pub struct Output {
    pub pixels: Vec<u32>,
    pub samples: Vec<i16>,
}

pub const VIDEO: c_uint = 1;
pub const AUDIO: c_uint = 2;

/// What a front end says of why it loads a state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hint {
    #[default]
    None,
    FastSavestates,
    /// A `retro_savestate_context`.
    Context(c_uint),
}

thread_local! {
    static PAD: Cell<Pad> = Cell::default();
    static ENABLED: Cell<c_uint> = Cell::default();
    static HINT: Cell<Hint> = Cell::default();
    static OUTPUT: RefCell<Output> = RefCell::default();
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_uint) -> bool {
    // SAFETY: these commands take an int or an unsigned.
    unsafe {
        match (command, HINT.get()) {
            (10, _) => return data.read() == 1,
            (0x1_002F, Hint::FastSavestates) => data.write(ENABLED.get() | 4),
            (0x1_002F, _) => data.write(ENABLED.get()),
            (0x1_0048, Hint::Context(context)) => data.write(context),
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn video(pixels: *const u32, width: c_uint, height: c_uint, pitch: usize) {
    assert_eq!((width, height, pitch), (480, 272, 1920));
    if ENABLED.get() & VIDEO != 0 {
        // SAFETY: the core gives that many pixels.
        let pixels = unsafe { slice::from_raw_parts(pixels, 480 * 272) };
        OUTPUT.with_borrow_mut(|output| output.pixels = pixels.to_vec());
    }
}

unsafe extern "C" fn audio(samples: *const i16, frames: usize) -> usize {
    // Real front ends, too, may take only part of a batch.
    let frames = frames.min(512);
    // SAFETY: the core gives at least that many frames.
    let samples = unsafe { slice::from_raw_parts(samples, 2 * frames) };
    OUTPUT.with_borrow_mut(|output| output.samples.extend(samples));
    frames
}

extern "C" fn poll() {}

extern "C" fn input(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    let pad = PAD.get();
    match (port, device, id as usize) {
        (0, 1, id) => (pad.buttons >> id & 1) as i16,
        (0, 5, axis) => pad.sticks[index as usize][axis],
        (0, 6, 2) => pad.finger.is_some().into(),
        (0, 6, axis) => pad.finger.unwrap_or_default()[axis],
        _ => 0,
    }
}

#[repr(C)]
struct GameInfo(*const c_char, *const u8, usize, *const c_char);

/// Calls one of the core's functions, giving each argument's type.
macro_rules! call {
    ($core:expr, $name:literal($($value:expr => $kind:ty),*) -> $result:ty) => {{
        type Function = unsafe extern "C" fn($($kind),*) -> $result;
        // SAFETY: each use gives the signature that `libretro.h` does.
        unsafe { $core.0.get::<Function>($name.as_bytes()).unwrap()($($value),*) }
    }};
}

/// A core with a game loaded. There can be one at a time.
pub struct Core(Library);

impl Core {
    /// `None` if the core refuses `content`.
    pub fn load(path: &str, content: Option<&[u8]>) -> Option<Self> {
        // SAFETY: the core runs nothing when it is opened.
        let core = Self(unsafe { Library::new(path) }.unwrap());
        call!(core, "retro_set_environment"(environment as _ => *const c_void) -> ());
        call!(core, "retro_set_video_refresh"(video as _ => *const c_void) -> ());
        call!(core, "retro_set_audio_sample_batch"(audio as _ => *const c_void) -> ());
        call!(core, "retro_set_input_poll"(poll as _ => *const c_void) -> ());
        call!(core, "retro_set_input_state"(input as _ => *const c_void) -> ());
        call!(core, "retro_init"() -> ());
        let info = content.map(|it| GameInfo(ptr::null(), it.as_ptr(), it.len(), ptr::null()));
        call!(core, "retro_load_game"(info.as_ref() => Option<&GameInfo>) -> bool).then_some(core)
    }

    pub fn run(&mut self, pad: Pad, enabled: c_uint) -> Output {
        PAD.set(pad);
        ENABLED.set(enabled);
        call!(self, "retro_run"() -> ());
        OUTPUT.take()
    }

    pub fn state_bytes(&self) -> usize {
        call!(self, "retro_serialize_size"() -> usize)
    }

    pub fn save_state(&mut self) -> Vec<u8> {
        let mut state = vec![0xAA; self.state_bytes()];
        let (bytes, size) = (state.as_mut_ptr(), state.len());
        assert!(call!(self, "retro_serialize"(bytes => *mut u8, size => usize) -> bool));
        state
    }

    pub fn load_state(&mut self, state: &[u8]) -> bool {
        call!(self, "retro_unserialize"(state.as_ptr() => *const u8, state.len() => usize) -> bool)
    }

    pub fn load_state_with(&mut self, state: &[u8], hint: Hint) {
        HINT.set(hint);
        assert!(self.load_state(state));
        HINT.take();
    }

    pub fn unload(&mut self) {
        call!(self, "retro_unload_game"() -> ());
    }

    pub fn save_ram(&mut self) -> &mut [u8] {
        let bytes = call!(self, "retro_get_memory_data"(0 => c_uint) -> *mut u8);
        let size = call!(self, "retro_get_memory_size"(0 => c_uint) -> usize);
        // SAFETY: the core keeps this memory while its game is loaded.
        unsafe { slice::from_raw_parts_mut(bytes, size) }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.unload();
        call!(self, "retro_deinit"() -> ());
    }
}
