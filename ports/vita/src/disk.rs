//! Paths, files and folders on the memory card. Every call here waits for it.
//! Sleep closes every file and takes the card away for a moment, so each call opens and tries again.

use core::ffi::{CStr, c_char};
use core::fmt::{self, Display, Write};

use heapless::String;

use crate::kernel::Memory;
use crate::system::{self as sce, Error, FolderEntry, checked};

/// The most bytes in the name of a game's folder.
pub const MAX_FOLDER_BYTES: usize = 64;
/// Room for that folder, one within it, and a file's name with an ending.
const MAX_PATH_BYTES: usize = 96 + MAX_FOLDER_BYTES;
const READ: u32 = 0x001;
const WRITE: u32 = 0x002;
const CREATE: u32 = 0x200;
const TRUNCATE: u32 = 0x400;
const FROM_START: i32 = 0;
const FROM_END: i32 = 2;
/// A card that is still away after two seconds has been taken out.
const RETRIES: u32 = 40;
const RETRY_US: u32 = 50_000;

/// Text that ends with a zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Path(String<MAX_PATH_BYTES>);

impl Path {
    /// The folder in which a game keeps everything.
    pub fn of_game(folder: &str) -> Self {
        Self::new(format_args!("ux0:data/{folder}"))
    }

    pub fn join(&self, name: impl Display) -> Self {
        Self::new(format_args!("{self}/{name}"))
    }

    /// One that is too long is empty, so it names no file.
    fn new(text: impl Display) -> Self {
        let mut path = String::new();
        if write!(path, "{text}\0").is_err() {
            path = String::from_iter(['\0']);
        }
        Self(path)
    }

    fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }

    pub fn is_file(&self) -> Result<bool, Error> {
        Ok(File::open(self)?.is_some())
    }

    /// If this fails, so does making a file there.
    pub fn make_folder(&self) {
        // SAFETY: the path ends with a zero.
        let _ = retrying(|| checked(unsafe { sce::sceIoMkdir(self.as_ptr(), 0o777) }));
    }

    /// Deletes the file, if it is there.
    pub fn remove(&self) -> Result<(), Error> {
        // SAFETY: the path ends with a zero.
        found(retrying(|| checked(unsafe { sce::sceIoRemove(self.as_ptr()) }))).map(drop)
    }

    /// Fails if `to` is taken.
    pub fn rename(&self, to: &Self) -> Result<(), Error> {
        // SAFETY: the paths end with a zero.
        retrying(|| checked(unsafe { sce::sceIoRename(self.as_ptr(), to.as_ptr()) })).map(drop)
    }

    /// Gives `each` the names in the folder, and says whether it could be read.
    pub fn list(&self, mut each: impl FnMut(&str)) -> bool {
        let mut given = 0;
        let listed = retrying(|| {
            // SAFETY: the path ends with a zero.
            let folder = checked(unsafe { sce::sceIoDopen(self.as_ptr()) })?;
            let mut seen = 0;
            let end = loop {
                let mut entry = FolderEntry::BLANK;
                // SAFETY: there is room for one entry.
                match unsafe { sce::sceIoDread(folder, &raw mut entry) } {
                    1.. => seen += 1,
                    end => break end,
                }
                if seen > given {
                    given = seen;
                    if let Ok(Ok(name)) = CStr::from_bytes_until_nul(&entry.name).map(CStr::to_str)
                    {
                        each(name);
                    }
                }
            };
            sce::sceIoDclose(folder);
            checked(end)
        });
        listed.is_ok()
    }

    /// The whole file, if it is there, in memory that is aligned like a pack and never freed.
    pub fn load(&self) -> Result<Option<&'static [u8]>, Error> {
        let Some(mut file) = File::open(self)? else { return Ok(None) };
        let bytes = Memory::MAIN.allocate(file.len_bytes()?)?;
        file.read_exact(bytes)?;
        Ok(Some(bytes))
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.trim_end_matches('\0'))
    }
}

fn found<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::NO_SUCH_FILE) => Ok(None),
        result => result.map(Some),
    }
}

fn retrying<T>(mut call: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
    for _ in 0..RETRIES {
        match call() {
            Err(Error::NO_DEVICE) => sce::sceKernelDelayThread(RETRY_US),
            result => return result,
        };
    }
    call()
}

/// An open file, until sleep.
struct Descriptor(i32);

impl Descriptor {
    fn open(path: &Path, flags: u32) -> Result<Self, Error> {
        // SAFETY: the path ends with a zero.
        checked(unsafe { sce::sceIoOpen(path.as_ptr(), flags, 0o666) }).map(Self)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        sce::sceIoClose(self.0);
    }
}

/// An open file that outlasts sleep.
pub struct File {
    path: Path,
    access: u32,
    descriptor: Option<Descriptor>,
    /// All before this has been read, or written and synced.
    position: i32,
}

impl File {
    /// For reading. `None` if it is not there.
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        found(Self::open_with(path, READ, 0))
    }

    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open_with(path, WRITE, CREATE | TRUNCATE)
    }

    pub fn append(path: &Path) -> Result<Self, Error> {
        let mut file = Self::open_with(path, WRITE, CREATE)?;
        file.position = file.len_bytes()? as i32;
        Ok(file)
    }

    fn open_with(path: &Path, access: u32, making: u32) -> Result<Self, Error> {
        let descriptor = Some(retrying(|| Descriptor::open(path, access | making))?);
        Ok(Self { path: path.clone(), access, descriptor, position: 0 })
    }

    /// Does `work` from the position, and does all of it again if sleep cuts it short.
    fn attempt<T>(&mut self, mut work: impl FnMut(i32) -> Result<T, Error>) -> Result<T, Error> {
        retrying(|| {
            let reopened = || Descriptor::open(&self.path, self.access);
            let descriptor = self.descriptor.take().map_or_else(reopened, Ok)?;
            checked(sce::sceIoLseek32(descriptor.0, self.position, FROM_START))?;
            work(descriptor.0).inspect(|_| self.descriptor = Some(descriptor))
        })
    }

    pub fn len_bytes(&mut self) -> Result<usize, Error> {
        self.attempt(|file| checked(sce::sceIoLseek32(file, 0, FROM_END))).map(|end| end as usize)
    }

    pub fn read_exact(&mut self, mut room: &mut [u8]) -> Result<(), Error> {
        while !room.is_empty() {
            // SAFETY: the pointer and the length are those of a slice.
            let read =
                |file| checked(unsafe { sce::sceIoRead(file, room.as_mut_ptr(), room.len()) });
            let count = self.attempt(read)?;
            room =
                room.get_mut(count as usize..).filter(|_| count > 0).ok_or(Error::INPUT_OUTPUT)?;
            self.position += count;
        }
        Ok(())
    }

    /// Returns once they would outlast a loss of power, since sleep may lose what is not synced.
    pub fn write_all(&mut self, mut bytes: &[u8]) -> Result<(), Error> {
        while !bytes.is_empty() {
            let count = self.attempt(|file| {
                // SAFETY: the pointer and the length are those of a slice.
                let count = checked(unsafe { sce::sceIoWrite(file, bytes.as_ptr(), bytes.len()) })?;
                checked(sce::sceIoSyncByFd(file, 0)).and(Ok(count))
            })?;
            bytes = bytes.get(count as usize..).filter(|_| count > 0).ok_or(Error::NO_SPACE)?;
            self.position += count;
        }
        Ok(())
    }
}

impl Write for File {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write_all(text.as_bytes()).map_err(|_| fmt::Error)
    }
}
