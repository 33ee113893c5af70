//! Files that grow while the game runs, such as replays. Whatever happens, a file holds a prefix
//! of what was appended to it: after a kill, a full disk or a full buffer it is short, with no gap.

use std::fmt::{self, Write as _};
use std::fs::File;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use super::disk::create_numbered;
use super::job::Job;
use super::message::{Reporter, Trouble};

/// How many bytes can wait for the disk.
pub const STREAM_BUFFER_BYTES: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 128;
const MAX_WAITING_MARKS: usize = 32;

#[derive(Clone)]
enum Mark {
    Begin(heapless::String<MAX_NAME_BYTES>),
    End,
    Abandon(&'static str),
}

/// The bytes that wait, and the places among them where files begin and end.
#[derive(Clone)]
struct Backlog {
    bytes: Vec<u8>,
    marks: heapless::Vec<(usize, Mark), MAX_WAITING_MARKS>,
    /// Whether appended bytes have a file to go to.
    open: bool,
    /// A file could not even be begun.
    refused: Option<&'static str>,
}

impl Backlog {
    fn close(&mut self, mark: Mark) {
        if std::mem::take(&mut self.open) {
            // `begin` left room for this.
            let _ = self.marks.push((self.bytes.len(), mark));
        }
    }

    fn take(&mut self) -> Self {
        let taken = self.clone();
        self.bytes.clear();
        self.marks.clear();
        self.refused = None;
        taken
    }
}

/// Writes one growing file after another, off the frame. No method allocates.
/// Dropping it waits until all is written.
pub struct Stream(Job<Backlog>);

const TOO_SLOW: &str = "the disk does not keep up";

impl Stream {
    pub(super) fn new(folder: PathBuf, reporter: Reporter) -> Self {
        let bytes = Vec::with_capacity(STREAM_BUFFER_BYTES);
        let backlog = Backlog { bytes, marks: heapless::Vec::new(), open: false, refused: None };
        let mut writer = Writer { path: folder.clone(), folder, file: None, reporter };
        Self(Job::spawn(backlog, Backlog::take, move |backlog| writer.write(&backlog)))
    }

    /// Ends the present file and begins another. `name` is a file name of up to 128 bytes; if it
    /// is taken, the new file gets a number, as in [`create_numbered`].
    pub fn begin(&self, name: impl fmt::Display) {
        let mut text = heapless::String::new();
        let fits = write!(text, "{name}").is_ok();
        self.0.submit(|backlog| {
            backlog.close(Mark::End);
            if !fits || Path::new(text.as_str()).file_name() != Some(text.as_str().as_ref()) {
                backlog.refused = Some("the name is too long, or is no plain file name");
            } else if backlog.marks.len() + 2 > MAX_WAITING_MARKS {
                backlog.refused = Some(TOO_SLOW);
            } else {
                backlog.open = backlog.marks.push((backlog.bytes.len(), Mark::Begin(text))).is_ok();
            }
        });
    }

    /// Adds to the present file, if there is one.
    pub fn append(&self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        self.0.submit(|backlog| {
            if backlog.bytes.len() + bytes.len() > STREAM_BUFFER_BYTES {
                backlog.close(Mark::Abandon(TOO_SLOW));
            } else if backlog.open {
                backlog.bytes.extend_from_slice(bytes);
            }
        });
    }

    /// Ends the present file.
    pub fn end(&self) {
        self.0.submit(|backlog| backlog.close(Mark::End));
    }

    /// Waits until all that was appended can be read back.
    pub fn flush(&self) {
        self.0.flush();
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.end();
    }
}

struct Writer {
    folder: PathBuf,
    path: PathBuf,
    /// Unbuffered, so that what is written survives a kill.
    file: Option<File>,
    reporter: Reporter,
}

impl Writer {
    fn write(&mut self, backlog: &Backlog) {
        let mut start = 0;
        for (end, mark) in &backlog.marks {
            self.attempt(|writer| writer.append(&backlog.bytes[start..*end]));
            self.attempt(|writer| writer.obey(mark));
            start = *end;
        }
        self.attempt(|writer| writer.append(&backlog.bytes[start..]));
        if let Some(cause) = backlog.refused {
            self.reporter.report(Trouble::NotSaved, &self.folder, cause);
        }
    }

    /// A failure ends the file, so that nothing is written after a gap.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> io::Result<()>) {
        if let Err(error) = step(self) {
            self.file = None;
            self.reporter.report(Trouble::NotSaved, &self.path, error);
        }
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), |file| file.write_all(bytes))
    }

    fn obey(&mut self, mark: &Mark) -> io::Result<()> {
        match mark {
            Mark::Begin(name) => {
                self.path = self.folder.join(name.as_str());
                let (file, path) = create_numbered(&self.path)?;
                (self.file, self.path) = (Some(file), path);
                Ok(())
            }
            Mark::End => self.file.take().map_or(Ok(()), |file| file.sync_all()),
            Mark::Abandon(cause) => Err(io::Error::other(*cause)),
        }
    }
}
