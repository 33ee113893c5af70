//! The sound device. A thread of its own opens it and opens it again, so no frame waits for it.
//! Whatever goes wrong with it, the game goes on in silence and is told once.

#[cfg(feature = "sound")]
mod device;
mod playback;

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

#[cfg(feature = "sound")]
use device::Device;
pub use playback::{Feed, Playback};

/// How often an open device is looked at, and how long until a missing one is tried again.
const CHECK_PERIOD: Duration = Duration::from_millis(100);
const RETRY_PERIOD: Duration = Duration::from_secs(2);

/// Stands in for the device in a build without the `sound` feature.
#[cfg(not(feature = "sound"))]
enum Device {}

#[cfg(not(feature = "sound"))]
impl Device {
    fn open() -> Result<(Self, Feed), &'static str> {
        Err("this build leaves it out")
    }

    fn has_failed(&self) -> bool {
        match *self {}
    }

    fn was_replaced(&self) -> bool {
        match *self {}
    }
}

/// Plays the mixer's samples on the default output device, whenever there is one.
pub struct Speaker {
    /// The way to the device, or why there is none until that has been told.
    output: Result<Feed, Option<String>>,
    changes: Receiver<Result<Feed, String>>,
    /// The thread ends when this sender is dropped.
    tender: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Speaker {
    /// Returns at once. What is queued before the device is ready is dropped.
    pub fn open() -> Self {
        let ((change, changes), (alive, closed)) = (channel(), channel());
        let thread = thread::spawn(move || tend(&change, &closed));
        Self { output: Err(None), changes, tender: Some((alive, thread)) }
    }

    /// Queues one tick of 48 kHz stereo. Never blocks or allocates.
    pub fn queue(&mut self, samples: &[i16]) {
        if let Ok(change) = self.changes.try_recv() {
            self.output = change.map_err(Some);
        }
        if let Ok(feed) = &mut self.output {
            feed.queue(samples);
        }
    }

    /// Why the samples that are queued make no sound, once for each silence.
    pub fn take_message(&mut self) -> Option<String> {
        self.output.as_mut().err()?.take()
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        // An open device is closed in good order, but one that hangs in opening is not waited for.
        if let Some((alive, thread)) = self.tender.take().filter(|_| self.output.is_ok()) {
            drop(alive);
            let _ = thread.join();
        }
    }
}

fn tend(change: &Sender<Result<Feed, String>>, closed: &Receiver<()>) {
    let rests = |time| closed.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    let tell = |cause: &dyn std::fmt::Display| drop(change.send(Err(format!("No sound: {cause}"))));
    let mut is_first_try = true;
    let mut has_told = false;
    loop {
        let cause = match Device::open() {
            Ok((device, feed)) => {
                drop(change.send(Ok(feed)));
                (is_first_try, has_told) = (false, false);
                let opened = Instant::now();
                loop {
                    if !rests(CHECK_PERIOD) {
                        return;
                    }
                    if device.has_failed() {
                        break;
                    }
                }
                // Another device has usually taken over. One that fails as soon as it is open is
                // not hammered.
                if device.was_replaced() || opened.elapsed() >= RETRY_PERIOD {
                    continue;
                }
                None
            }
            Err(cause) => is_first_try.then_some(cause),
        };
        if !std::mem::replace(&mut has_told, true) {
            match cause {
                Some(cause) => tell(&cause),
                None => tell(&"the device was unplugged or stopped working"),
            }
        }
        if !rests(RETRY_PERIOD) {
            return;
        }
    }
}
