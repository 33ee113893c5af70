//! The memory card. Each step of a change takes time, and the power may fail before any of them.
//! Reading takes time too. As on the console, renaming never replaces a file, and sleep spoils every
//! open file and folder. Here it also loses what is not synced, and the card comes back late.

use core::ffi::{CStr, c_char, c_int};

use crate::{Global, display, power, threads};

const READ: u32 = 0x001;
const WRITE_ANEW: u32 = 0x602;
const WRITE: u32 = 0x002;
const WRITE_OR_MAKE: u32 = 0x202;
/// A read takes a step for each so many bytes.
const STEP_BYTES: usize = 32 << 10;
const MOUNT_US: u64 = 120_000;
/// In the sets of open files, the folder.
const FOLDER_BIT: u32 = 1;
/// The size of `SceIoDirent`, and where its name lies.
const ENTRY_BYTES: usize = 0x160;
const NAME_OFFSET: usize = 0x58;

pub static STEP_US: Global<u32> = Global::new(2000);
pub static IS_FULL: Global<bool> = Global::new(false);
pub static HAS_READ_ERRORS: Global<bool> = Global::new(false);
/// The power fails after this many more steps.
pub static STEPS_TO_CUT: Global<Option<u32>> = Global::new(None);
/// The console sleeps after this many more steps, those of reading included.
pub static STEPS_TO_SLEEP: Global<Option<u32>> = Global::new(None);
/// The file that has bytes which are not synced, and how many.
static UNSYNCED: Global<Option<(c_int, usize)>> = Global::new(None);
static FOLDER: Global<*mut libc::DIR> = Global::new(core::ptr::null_mut());
/// A bit for each descriptor.
static OPEN_FILES: Global<u32> = Global::new(0);
static STALE_FILES: Global<u32> = Global::new(0);
static MOUNTED_AT_US: Global<u64> = Global::new(0);
static SLEEPS: Global<u32> = Global::new(0);
/// Steps of changes, and of reading, that the frame's thread took once frames had begun.
static STEPS_IN_FRAMES: Global<u32> = Global::new(0);
static READS_IN_FRAMES: Global<u32> = Global::new(0);

fn lose_half_of_unsynced() {
    if let Some((file, len_bytes)) = UNSYNCED.take() {
        let lost = len_bytes.div_ceil(2) as libc::off_t;
        // SAFETY: the file is open.
        let status = unsafe { libc::ftruncate(file, libc::lseek(file, 0, libc::SEEK_END) - lost) };
        assert_eq!(status, 0);
    }
}

/// Ends the run.
pub fn cut_power(cause: &str) -> ! {
    lose_half_of_unsynced();
    crate::finish(cause)
}

/// The console sleeps, and wakes.
pub fn sleep() {
    lose_half_of_unsynced();
    STALE_FILES.set(OPEN_FILES.get());
    MOUNTED_AT_US.set(threads::now_us() + MOUNT_US);
    SLEEPS.add_one();
    power::RESUMPTIONS.add_one();
}

fn wait(count: &Global<u32>) {
    if threads::is_main() && display::FRAMES.get() > 0 {
        count.add_one();
    }
    threads::delay_thread(STEP_US.get());
    if STEPS_TO_SLEEP.replace(STEPS_TO_SLEEP.get().and_then(|left| left.checked_sub(1))) == Some(0)
    {
        sleep();
    }
}

fn read_step() {
    wait(&READS_IN_FRAMES);
}

fn step() {
    wait(&STEPS_IN_FRAMES);
    STEPS_TO_CUT.update(|left| Some(left?.checked_sub(1).unwrap_or_else(|| cut_power("cut"))));
}

/// Returns from a call on the open files in `bits`, if sleep has spoilt one or the card is away.
macro_rules! need_card {
    ($bits:expr) => {
        if STALE_FILES.get() & $bits != 0 || threads::now_us() < MOUNTED_AT_US.get() {
            return error(libc::ENODEV);
        }
    };
    () => {
        if threads::now_us() < MOUNTED_AT_US.get() {
            return error(libc::ENODEV);
        }
    };
}

fn forget(bit: u32) {
    [&OPEN_FILES, &STALE_FILES].into_iter().for_each(|set| set.update(|bits| bits & !bit));
}

fn error(errno: c_int) -> i32 {
    0x8001_0000_u32.cast_signed() | errno
}

/// The result of a call to Linux, as the console would give it.
fn converted(result: c_int) -> i32 {
    // SAFETY: errno is this thread's.
    if result < 0 { error(unsafe { *libc::__errno_location() }) } else { result }
}

/// `path` must end with a zero.
unsafe fn local(path: *const c_char) -> *const c_char {
    // SAFETY: the caller's promise.
    let bytes = unsafe { CStr::from_ptr(path) }.to_bytes();
    let stays_within = bytes.split(|&byte| byte == b'/').all(|part| part != b"..");
    assert!(bytes.starts_with(b"ux0:data/") && stays_within, "files go under ux0:data/");
    path.wrapping_add("ux0:".len())
}

pub unsafe extern "C" fn open(path: *const c_char, flags: u32, mode: u32) -> i32 {
    let flags = match flags {
        READ => libc::O_RDONLY,
        WRITE_ANEW => libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC,
        WRITE_OR_MAKE => libc::O_WRONLY | libc::O_CREAT,
        WRITE => libc::O_WRONLY,
        _ => panic!("the flags {flags:x} are not known"),
    };
    if flags == libc::O_RDONLY {
        read_step()
    } else {
        step()
    }
    need_card!();
    // SAFETY: the caller gives a path.
    let file = converted(unsafe { libc::open(local(path), flags, mode) });
    if file >= 0 {
        OPEN_FILES.update(|bits| bits | 1 << file);
    }
    file
}

pub unsafe extern "C" fn read(file: i32, bytes: *mut u8, size: usize) -> i32 {
    (0..size.div_ceil(STEP_BYTES)).for_each(|_| read_step());
    need_card!(1 << file);
    if HAS_READ_ERRORS.get() {
        return error(libc::EIO);
    }
    // SAFETY: the caller gives `size` bytes.
    converted(unsafe { libc::read(file, bytes.cast(), size) } as c_int)
}

pub extern "C" fn lseek32(file: i32, offset: i32, from: i32) -> i32 {
    need_card!(1 << file);
    // SAFETY: it takes only numbers.
    converted(unsafe { libc::lseek(file, offset, from) })
}

pub unsafe extern "C" fn write(file: i32, bytes: *const u8, size: usize) -> i32 {
    step();
    need_card!(1 << file);
    if IS_FULL.get() {
        // The file is given up, so it need not be synced.
        UNSYNCED.set(None);
        return error(libc::ENOSPC);
    }
    let (unsynced_file, before) = UNSYNCED.get().unwrap_or((file, 0));
    assert_eq!(unsynced_file, file, "one file is written at a time");
    UNSYNCED.set(Some((file, before + size)));
    // SAFETY: the caller gives `size` bytes.
    converted(unsafe { libc::write(file, bytes.cast(), size) } as c_int)
}

pub extern "C" fn sync_by_fd(file: i32, flags: i32) -> i32 {
    step();
    need_card!(1 << file);
    assert!(flags == 0 && UNSYNCED.take().is_none_or(|(unsynced, _)| unsynced == file));
    0
}

pub extern "C" fn close(file: i32) -> i32 {
    let is_synced = UNSYNCED.get().is_none_or(|(unsynced, _)| unsynced != file);
    assert!(is_synced, "a file is closed before it is synced");
    // SAFETY: it takes only a number.
    assert_eq!(unsafe { libc::close(file) }, 0, "the file is open");
    forget(1 << file);
    0
}

pub unsafe extern "C" fn mkdir(path: *const c_char, mode: u32) -> i32 {
    need_card!();
    // SAFETY: the caller gives a path.
    converted(unsafe { libc::mkdir(local(path), mode) })
}

pub unsafe extern "C" fn remove(path: *const c_char) -> i32 {
    step();
    need_card!();
    assert!(UNSYNCED.get().is_none(), "a file is removed before the new one is synced");
    // SAFETY: the caller gives a path.
    converted(unsafe { libc::unlink(local(path)) })
}

pub unsafe extern "C" fn rename(from: *const c_char, to: *const c_char) -> i32 {
    step();
    need_card!();
    assert!(UNSYNCED.get().is_none(), "a file is renamed before it is synced");
    // SAFETY: the caller gives two paths.
    unsafe {
        match libc::access(local(to), libc::F_OK) {
            0 => error(libc::EEXIST),
            _ => converted(libc::rename(local(from), local(to))),
        }
    }
}

pub unsafe extern "C" fn dopen(path: *const c_char) -> i32 {
    read_step();
    need_card!();
    // SAFETY: the caller gives a path.
    let folder = unsafe { libc::opendir(local(path)) };
    assert!(FOLDER.replace(folder).is_null(), "one folder is read at a time");
    if folder.is_null() {
        return converted(-1);
    }
    OPEN_FILES.update(|bits| bits | FOLDER_BIT);
    1
}

pub extern "C" fn dread(id: i32, entry: &mut [u8; ENTRY_BYTES]) -> i32 {
    assert!(id == 1 && !FOLDER.get().is_null());
    assert_eq!(
        entry[NAME_OFFSET + 256..],
        [0; 8],
        "the system follows a pointer that is left there"
    );
    read_step();
    need_card!(FOLDER_BIT);
    // SAFETY: the folder is open, and an entry's name ends with a zero.
    let name = unsafe {
        let found = libc::readdir64(FOLDER.get());
        if found.is_null() {
            return 0;
        }
        CStr::from_ptr((&raw const (*found).d_name).cast()).to_bytes_with_nul()
    };
    entry[NAME_OFFSET..][..name.len()].copy_from_slice(name);
    1
}

pub extern "C" fn dclose(id: i32) -> i32 {
    assert!(id == 1 && !FOLDER.get().is_null());
    forget(FOLDER_BIT);
    // SAFETY: the folder is open.
    converted(unsafe { libc::closedir(FOLDER.take()) })
}

pub fn report() {
    crate::report("open_files", OPEN_FILES.get().count_ones());
    crate::report("sleeps", SLEEPS.get());
    crate::report("disk_reads_in_frames", READS_IN_FRAMES.get());
    crate::report("disk_steps_in_frames", STEPS_IN_FRAMES.get());
}
