//! The frame's handle on one stored file. The newest request wins over any still waiting.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::document::{self, Document};
use super::job::Job;
use super::message::{Reporter, Trouble};

#[derive(Clone)]
struct Request<T> {
    value: T,
    remove: bool,
}

/// Saves a [`Document`] off the frame. Dropping it waits for the last save, and tries that once
/// more if it failed.
pub struct StoredFile<T> {
    job: Job<Request<T>>,
    failed: Arc<AtomicBool>,
}

impl<T: Document> StoredFile<T> {
    pub(super) fn new(path: PathBuf, buffer: T, reporter: Reporter) -> Self {
        let failed = Arc::new(AtomicBool::new(false));
        let last_failed = Arc::clone(&failed);
        let work = move |Request { value, remove }| {
            let outcome = document::store(&path, (!remove).then_some(value), &reporter);
            last_failed.store(!matches!(outcome, Ok(true)), Ordering::Relaxed);
            if let Err(error) = outcome {
                reporter.report(Trouble::NotSaved, &path, error);
            }
        };
        let buffer = Request { value: buffer, remove: false };
        Self { job: Job::spawn(buffer, |waiting| waiting.clone(), work), failed }
    }

    /// Saves `value`. This allocates only if the value's `clone_from` does.
    pub fn save(&self, value: &T) {
        self.save_with(|buffer| buffer.clone_from(value));
    }

    /// Saves what `fill` makes of the buffer, which holds the value last given.
    pub fn save_with(&self, fill: impl FnOnce(&mut T)) {
        self.job.submit(|request| {
            fill(&mut request.value);
            request.remove = false;
        });
    }

    /// Removes the file and its last good copy, unless it is from a newer version.
    pub fn remove(&self) {
        self.job.submit(|request| request.remove = true);
    }

    /// Whether the last request has been carried out, with no failure. This does not wait.
    #[doc(hidden)]
    pub fn is_done(&self) -> bool {
        self.job.is_idle() && !self.failed.load(Ordering::Relaxed)
    }

    /// Waits until the last request is on the disk, or has failed.
    pub fn flush(&self) {
        self.job.flush();
    }
}

impl<T> Drop for StoredFile<T> {
    fn drop(&mut self) {
        self.job.flush();
        if self.failed.load(Ordering::Relaxed) {
            self.job.submit(|_| {});
        }
    }
}
