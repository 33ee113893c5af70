//! Hands a value to a thread without allocating. The two share one buffer, whose lock is held
//! only to copy in or out, so the frame never waits for the disk.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

struct State<T> {
    buffer: T,
    waiting: bool,
    working: bool,
    closed: bool,
}

struct Shared<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

impl<T> Shared<T> {
    fn change(&self, change: impl FnOnce(&mut State<T>)) {
        change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_all();
    }

    fn wait_until(&self, ready: impl Fn(&State<T>) -> bool) -> MutexGuard<'_, State<T>> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed
            .wait_while(state, |state| !ready(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// Closes the job when its thread ends, even by a panic, so that nobody waits for it for ever.
struct Worker<T>(Arc<Shared<T>>);

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.0.change(|state| state.closed = true);
    }
}

/// Work on a thread of its own. Dropping it waits until all that was submitted is done.
pub struct Job<T> {
    shared: Arc<Shared<T>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    /// `take` copies the work out of the buffer, and must leave the buffer its capacity.
    pub(super) fn spawn(
        buffer: T,
        take: fn(&mut T) -> T,
        mut work: impl FnMut(T) + Send + 'static,
    ) -> Self {
        let state = Mutex::new(State { buffer, waiting: false, working: false, closed: false });
        let shared = Arc::new(Shared { state, changed: Condvar::new() });
        // Some systems allocate a lock when it is first used.
        shared.change(|_| {});
        let worker = Worker(Arc::clone(&shared));
        let thread = thread::spawn(move || {
            let Worker(shared) = &worker;
            loop {
                let mut state = shared.wait_until(|state| state.waiting || state.closed);
                if !state.waiting {
                    return;
                }
                (state.waiting, state.working) = (false, true);
                let value = take(&mut state.buffer);
                drop(state);
                work(value);
                shared.change(|state| state.working = false);
            }
        });
        Self { shared, thread: Some(thread) }
    }
}

impl<T> Job<T> {
    /// Lets `fill` change the buffer, then has the work done on it. If the work is slower than
    /// the submissions, it sees only the newest.
    pub fn submit(&self, fill: impl FnOnce(&mut T)) {
        self.shared.change(|state| {
            fill(&mut state.buffer);
            state.waiting = true;
        });
    }

    /// Whether all that was submitted is done.
    pub(super) fn is_idle(&self) -> bool {
        let state = self.shared.wait_until(|_| true);
        !(state.waiting || state.working)
    }

    /// Waits until all that was submitted is done.
    pub fn flush(&self) {
        drop(self.shared.wait_until(|state| state.closed || !(state.waiting || state.working)));
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.change(|state| state.closed = true);
        // A panic there has been printed already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
