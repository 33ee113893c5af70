//! The console's system calls, under their own names, and the types that they take.
//! The loader finds a call by two numbers, called NIDs: its library's and its own.

use core::ffi::{c_char, c_void};

/// Declares each call, and emits its stub in the form that `vpk` and the SDK's converter both read:
/// flags, the two NIDs and padding, in a section named for the library.
macro_rules! imports {
    ($($library:ident = $library_nid:literal {
        $($nid:literal => $safety:ident fn $name:ident $parameters:tt -> $result:ty;)*
    })*) => {
        unsafe extern "C" {
            $($(pub $safety fn $name $parameters -> $result;)*)*
        }
        core::arch::global_asm!(
            $(
                concat!(".pushsection .vitalink.fstubs.", stringify!($library), ",\"ax\",%progbits"),
                ".arm",
                ".balign 16",
                $(
                    concat!(".global ", stringify!($name)),
                    concat!(".type ", stringify!($name), ",%function"),
                    concat!(stringify!($name), ":"),
                    concat!(".word 0, ", $library_nid, ", ", $nid, ", 0"),
                )*
                ".thumb",
                ".popsection",
            )*
        );
    };
}

imports! {
    SceAppMgrUser = 0xA660_5D6F_u32 {
        0x5E86_319A_u32 => unsafe fn _sceAppMgrGetAppState(
            state: *mut AppState, size: usize, sdk_version: u32) -> i32;
        0x10B5_765F_u32 => unsafe fn sceAppMgrReceiveSystemEvent(event: *mut SystemEvent) -> i32;
    }
    SceAudio = 0x438B_B957_u32 {
        0x5BC3_41E4_u32 => safe fn sceAudioOutOpenPort(
            kind: u32, grain_frames: usize, rate_hz: usize, mode: u32) -> i32;
        0x02DB_3F5F_u32 => unsafe fn sceAudioOutOutput(port: i32, samples: *const i16) -> i32;
        0x69E2_E6B5_u32 => safe fn sceAudioOutReleasePort(port: i32) -> i32;
    }
    SceCtrl = 0xD197_E3C7_u32 {
        0xA9C3_CED6_u32 => unsafe fn sceCtrlPeekBufferPositive(
            port: i32, samples: *mut Pad, count: i32) -> i32;
        0xA497_B150_u32 => safe fn sceCtrlSetSamplingMode(mode: u32) -> i32;
    }
    SceDisplay = 0x5ED8_F994_u32 {
        0x5795_E898_u32 => safe fn sceDisplayWaitVblankStart() -> i32;
    }
    SceDisplayUser = 0x4FAA_CD11_u32 {
        0x7A41_0B64_u32 => unsafe fn sceDisplaySetFrameBuf(
            frame: *const FrameBuffer, when: u32) -> i32;
    }
    SceIofilemgr = 0xF2FF_276E_u32 {
        0xC70B_8886_u32 => safe fn sceIoClose(file: i32) -> i32;
        0x422A_221A_u32 => safe fn sceIoDclose(folder: i32) -> i32;
        0x4925_2B9B_u32 => safe fn sceIoLseek32(file: i32, offset: i32, from: i32) -> i32;
        0xFDB3_2293_u32 => unsafe fn sceIoRead(file: i32, bytes: *mut u8, size: usize) -> i32;
        0x1651_2F59_u32 => safe fn sceIoSyncByFd(file: i32, flags: i32) -> i32;
        0x34EF_D876_u32 => unsafe fn sceIoWrite(file: i32, bytes: *const u8, size: usize) -> i32;
    }
    SceLibKernel = 0xCAE9_ACE6_u32 {
        0xA928_3DD0_u32 => unsafe fn sceIoDopen(path: *const c_char) -> i32;
        0x9C8B_6624_u32 => unsafe fn sceIoDread(folder: i32, entry: *mut FolderEntry) -> i32;
        0x9670_D39F_u32 => unsafe fn sceIoMkdir(path: *const c_char, mode: u32) -> i32;
        0x6C60_AC61_u32 => unsafe fn sceIoOpen(path: *const c_char, flags: u32, mode: u32) -> i32;
        0xE20E_D0F3_u32 => unsafe fn sceIoRemove(path: *const c_char) -> i32;
        0xF737_E369_u32 => unsafe fn sceIoRename(from: *const c_char, to: *const c_char) -> i32;
        0x1BD6_7366_u32 => unsafe fn sceKernelCreateSema(
            name: *const c_char, attributes: u32, count: i32, most: i32, options: Options) -> i32;
        0xC5C1_1EE7_u32 => unsafe fn sceKernelCreateThread(
            name: *const c_char, entry: ThreadEntry, priority: i32, stack_bytes: usize,
            attributes: u32, cores: u32, options: Options) -> i32;
        0x7595_D9AA_u32 => safe fn sceKernelExitProcess(status: i32) -> i32;
        0xE9F9_73B1_u32 => safe fn sceKernelGetProcessTimeLow() -> u32;
        0xF08D_E149_u32 => unsafe fn sceKernelStartThread(
            thread: i32, size: usize, argument: *const c_void) -> i32;
        0x0C7B_834B_u32 => safe fn sceKernelWaitSema(
            semaphore: i32, count: i32, timeout_us: Option<&mut u32>) -> i32;
    }
    ScePower = 0x1082_DA7F_u32 {
        0xABC6_F88F_u32 => safe fn scePowerGetArmClockFrequency() -> i32;
        0x04B7_766E_u32 => safe fn scePowerRegisterCallback(callback: i32) -> i32;
    }
    SceProcessmgr = 0x2DD9_1812_u32 {
        0x2252_890C_u32 => safe fn sceKernelPowerTick(timers: u32) -> i32;
    }
    SceSysmem = 0x37FE_725A_u32 {
        0xB9D5_EBDE_u32 => unsafe fn sceKernelAllocMemBlock(
            name: *const c_char, kind: u32, size: usize, options: Options) -> i32;
        0xB8EF_5818_u32 => safe fn sceKernelGetMemBlockBase(block: i32, base: &mut *mut u8) -> i32;
    }
    SceThreadmgr = 0x859A_24B1_u32 {
        0xE53E_41F6_u32 => safe fn sceKernelCheckCallback() -> i32;
        0xB19C_F7E9_u32 => unsafe fn sceKernelCreateCallback(
            name: *const c_char, attributes: u32, callback: Callback, with: Options) -> i32;
        0x4B67_5D05_u32 => safe fn sceKernelDelayThread(time_us: u32) -> i32;
        0xE6B7_61D1_u32 => safe fn sceKernelSignalSema(semaphore: i32, count: i32) -> i32;
    }
    SceTouch = 0x3E4F_4A81_u32 {
        0xFF08_2DF0_u32 => unsafe fn sceTouchPeek(port: u32, samples: *mut Panel, count: u32) -> i32;
        0x1B9C_5D14_u32 => safe fn sceTouchSetSamplingState(port: u32, state: u32) -> i32;
    }
}

// `vpk` points the process's parameters at this.
core::arch::global_asm!(
    ".pushsection .rodata.main_stack_bytes,\"a\",%progbits",
    ".balign 4",
    ".global sceUserMainThreadStackSize",
    ".type sceUserMainThreadStackSize,%object",
    "sceUserMainThreadStackSize: .word 256 << 10",
    ".popsection",
);

/// A pointer that this port always leaves null.
pub type Options = Option<&'static u32>;
pub type ThreadEntry = unsafe extern "C" fn(size: usize, argument: *const c_void) -> i32;
pub type Callback = extern "C" fn(source: i32, count: i32, news: u32, with: Options) -> i32;

/// A system call's error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(pub i32);

impl Error {
    pub const NO_SUCH_FILE: Self = Self(0x8001_0002_u32.cast_signed());
    pub const INPUT_OUTPUT: Self = Self(0x8001_0005_u32.cast_signed());
    /// From a file that was open during sleep, and from any while the card is mounted again.
    pub const NO_DEVICE: Self = Self(0x8001_0013_u32.cast_signed());
    pub const BAD_ARGUMENT: Self = Self(0x8001_0016_u32.cast_signed());
    pub const NO_SPACE: Self = Self(0x8001_001C_u32.cast_signed());
}

impl core::fmt::Display for Error {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match *self {
            Self::NO_SPACE => f.write_str("there is no room"),
            Self(code) => write!(f, "system error {code:08X}"),
        }
    }
}

/// A system call's result, unless it is an error.
pub fn checked(result: i32) -> Result<i32, Error> {
    if result < 0 { Err(Error(result)) } else { Ok(result) }
}

/// `SceAppMgrAppState`.
#[derive(Default)]
#[repr(C)]
pub struct AppState {
    pub system_events: u32,
    _app_events: u32,
    pub is_overlaid: u32,
    _reserved: [u32; 29],
}

/// `SceAppMgrSystemEvent`.
#[derive(Default)]
#[repr(C)]
pub struct SystemEvent {
    pub kind: u32,
    _reserved: [u32; 15],
}

/// `SceCtrlData`.
#[derive(Default)]
#[repr(C)]
pub struct Pad {
    _time: u64,
    pub buttons: u32,
    pub left_stick: [u8; 2],
    pub right_stick: [u8; 2],
    _pressures: [u8; 16],
}

/// `SceTouchData`.
#[derive(Default)]
#[repr(C)]
pub struct Panel {
    _time: u64,
    _status: u32,
    pub count: u32,
    pub fingers: [Finger; 8],
}

/// `SceTouchReport`.
#[derive(Default)]
#[repr(C)]
pub struct Finger {
    _id_and_force: [u8; 2],
    pub at: [i16; 2],
    _reserved: [u8; 10],
}

/// `SceDisplayFrameBuf`.
#[repr(C)]
pub struct FrameBuffer {
    pub size: usize,
    pub pixels: *const u32,
    pub pitch_px: usize,
    pub format: u32,
    pub width_px: usize,
    pub height_px: usize,
}

/// `SceIoDirent`.
#[repr(C)]
pub struct FolderEntry {
    _status: [u64; 11],
    pub name: [u8; 256],
    _private: [u32; 2],
}

impl FolderEntry {
    pub const BLANK: Self = Self { _status: [0; _], name: [0; _], _private: [0; _] };
}

const _: () = assert!(size_of::<AppState>() == 0x80 && size_of::<SystemEvent>() == 0x40);
const _: () = assert!(size_of::<Pad>() == 0x20 && size_of::<Panel>() == 0x90);
const _: () = assert!(size_of::<FrameBuffer>() == 0x18 && size_of::<FolderEntry>() == 0x160);
