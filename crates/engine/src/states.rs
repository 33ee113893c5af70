//! A bounded pushdown state machine. Each change returns the hooks that it calls for, so that
//! they can run with the whole game borrowed. A suspended state keeps its age.

use heapless::Vec;

use crate::persist::Persist;

/// What has just happened to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// It has begun.
    Enter,
    /// Another has been pushed over it.
    Suspend,
    /// The one over it has been popped.
    Resume,
    /// It has ended.
    Exit,
}

/// The hooks of one change, in the order in which to run them.
#[derive(Clone, Copy, Debug)]
#[must_use = "run each hook"]
pub struct Hooks<S>([Option<(Hook, S)>; 2]);

impl<S> Iterator for Hooks<S> {
    type Item = (Hook, S);
    fn next(&mut self) -> Option<Self::Item> {
        self.0.iter_mut().find_map(Option::take)
    }
}

#[derive(Clone, Copy, Debug, Default, Persist)]
struct Level<S> {
    state: S,
    age_ticks: u32,
}

/// A stack of at most `DEPTH` states, of which the top one runs.
///
/// ```
/// use hadal_engine::states::{Hook, States};
///
/// let mut boss: States<&str, 2> = States::new();
/// assert!(boss.switch("attack").eq([(Hook::Enter, "attack")]));
/// assert!(boss.push("stagger").eq([(Hook::Suspend, "attack"), (Hook::Enter, "stagger")]));
/// assert!(boss.pop().eq([(Hook::Exit, "stagger"), (Hook::Resume, "attack")]));
/// ```
#[derive(Clone, Debug, Default, Persist)]
#[persist(bound(S: Persist + Default))]
pub struct States<S, const DEPTH: usize> {
    levels: Vec<Level<S>, DEPTH>,
}

impl<S: Copy, const DEPTH: usize> States<S, DEPTH> {
    /// A machine in no state.
    pub const fn new() -> Self {
        Self { levels: Vec::new() }
    }

    /// The state that is running.
    pub fn current(&self) -> Option<S> {
        self.levels.last().map(|level| level.state)
    }

    /// The states beneath it, nearest first.
    pub fn suspended(&self) -> impl Iterator<Item = S> {
        self.levels.iter().rev().skip(1).map(|level| level.state)
    }

    /// Ticks for which the current state has run.
    pub fn age_ticks(&self) -> u32 {
        self.levels.last().map_or(0, |level| level.age_ticks)
    }

    /// Makes the current state one tick older.
    pub fn tick(&mut self) {
        if let Some(level) = self.levels.last_mut() {
            level.age_ticks = level.age_ticks.saturating_add(1);
        }
    }

    /// Interrupts the current state with `state`. A full stack refuses, with no hooks.
    pub fn push(&mut self, state: S) -> Hooks<S> {
        let suspended = self.current().map(|state| (Hook::Suspend, state));
        match self.levels.push(Level { state, age_ticks: 0 }) {
            Ok(()) => Hooks([suspended, Some((Hook::Enter, state))]),
            Err(_) => Hooks([None, None]),
        }
    }

    /// Ends the current state and resumes the one beneath.
    pub fn pop(&mut self) -> Hooks<S> {
        let ended = self.levels.pop().map(|level| (Hook::Exit, level.state));
        Hooks([ended, self.current().map(|state| (Hook::Resume, state))])
    }

    /// Ends the current state and begins `state` in its place. Those beneath stay suspended.
    pub fn switch(&mut self, state: S) -> Hooks<S> {
        let ended = self.levels.pop().map(|level| (Hook::Exit, level.state));
        let began = self.levels.push(Level { state, age_ticks: 0 });
        Hooks([ended, began.ok().map(|()| (Hook::Enter, state))])
    }
}
