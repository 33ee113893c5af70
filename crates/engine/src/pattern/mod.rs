//! Runs BulletML bytecode on a fixed pool of script threads.
//!
//! Direction, speed and their changes live in the threads, so a bullet without a script costs
//! nothing here. No bytecode and no saved state can make a tick panic or run without bound.

mod evaluate;
mod machine;
mod motion;
mod number;
mod stack;
mod thread;

use hadal_pack::patterns::{PatternId, Patterns};

use crate::math::{Angle, Fx, Vec2};
use crate::persist::{Damaged, Persist, Reader, Writer};
use crate::pool::{Handle, Pool, Usage};
use machine::Machine;
use thread::Thread;

/// A thread that takes more steps than this in one tick is stopped. A step is one instruction or
/// one term of an expression; a typical shot takes about ten.
pub const THREAD_STEPS: u32 = 1 << 15;
/// Once all threads together have taken this many steps in a tick, each gets [`RATIONED_STEPS`].
pub const TICK_STEPS: u32 = 1 << 17;
/// See [`TICK_STEPS`].
pub const RATIONED_STEPS: u32 = 256;

/// How a pattern is set into the field. Its bullets' scripts inherit this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// `$rank`, which is taken to four decimal places.
    pub rank: Fx,
    /// Turns the pattern's coordinates into the field's. [`Angle::RIGHT`] makes its down point left.
    pub turn: Angle,
    /// Swaps the pattern's left and right, before the turn.
    pub mirror: bool,
    /// The look of bullets whose labels name none.
    pub look: u8,
}

/// A bullet to be made, in the field's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Where its firer is.
    pub position: Vec2,
    /// Which way it points.
    pub heading: Angle,
    /// Pixels per tick along `heading`; may be negative.
    pub speed: Fx,
    /// What it looks like.
    pub look: u8,
}

/// The world that patterns act on.
pub trait Field {
    /// A handle to an enemy or a bullet.
    type Body;

    /// Where `body` is. `None` means that it is gone, and ends its threads.
    fn locate(&self, body: Self::Body) -> Option<Vec2>;
    /// What aimed shots fly at.
    fn target(&self) -> Vec2;
    /// `$rand`: from 0 up to 1.
    fn random(&mut self) -> Fx;
    /// Makes a bullet, unless there is no room.
    fn fire(&mut self, from: Self::Body, shot: Shot) -> Option<Self::Body>;
    /// Gives `body` a new velocity, in pixels per tick.
    fn steer(&mut self, body: Self::Body, velocity: Vec2);
    /// Removes `body`. The pattern that asked has ended, whether or not the field obeys.
    fn vanish(&mut self, body: Self::Body);
}

/// Up to `N` script threads, each bound to a body `B`: one for each running `top` action, and one
/// for each bullet whose script still has something to do.
#[derive(Debug)]
pub struct Scripts<B, const N: usize> {
    threads: Pool<Thread<B>, N>,
    stopped: u32,
}

impl<B: Copy + Default + PartialEq, const N: usize> Default for Scripts<B, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Copy + Default + PartialEq, const N: usize> Scripts<B, N> {
    /// No threads until [`Scripts::open`]. All zeroes.
    pub const fn new() -> Self {
        Self { threads: Pool::new(), stopped: 0 }
    }

    /// Ends every script and puts `capacity` threads, at most `N`, into use. For start-up.
    pub fn open(&mut self, capacity: usize) {
        self.threads.open(capacity);
    }

    /// Starts a pattern on `body`, heading down the pattern at speed 0. It first runs after the
    /// next [`Scripts::sweep`].
    pub fn start(&mut self, patterns: &Patterns<'_>, pattern: PatternId, body: B, launch: Launch) {
        let tops = patterns.tops(pattern);
        let has_siblings = tops.len() > 1;
        for address in tops {
            self.threads.spawn(Thread::top(body, pattern, address, launch, has_siblings));
        }
    }

    /// Ends the scripts of `body`. Bullets that it has fired go on.
    pub fn stop(&mut self, body: B) {
        self.threads.retain(|thread| thread.body != body);
    }

    /// Whether any script of `body` has more to do. Looks at every thread.
    pub fn is_running(&self, body: B) -> bool {
        self.threads.iter().any(|(_, thread)| thread.body == body)
    }

    /// Gives each thread its turn. Call once a tick, before moving the bodies.
    pub fn run(&mut self, patterns: &Patterns<'_>, field: &mut impl Field<Body = B>) {
        let mut steps_left = TICK_STEPS;
        // The `top` actions of one body stand together, and all get this tick before it vanishes.
        let mut vanishing: Option<(B, PatternId)> = None;
        let mut cursor = self.threads.acting();
        while let Some(handle) = self.threads.next(&mut cursor) {
            if let Some(family) = vanishing
                && self.threads.get(handle).is_some_and(|thread| thread.family() != family)
            {
                self.vanish_family(family, field);
                vanishing = None;
            }
            let Some(thread) = self.threads.get_mut(handle) else { continue };
            let Some(position) = field.locate(thread.body) else {
                self.threads.despawn(handle);
                continue;
            };
            thread.sleep_ticks = thread.sleep_ticks.wrapping_sub(1);
            if thread.is_changing {
                self.steer(handle, field);
            } else if thread.sleep_ticks > 0 {
                continue;
            }
            vanishing = self.wake(handle, position, patterns, field, &mut steps_left).or(vanishing);
        }
        if let Some(family) = vanishing {
            self.vanish_family(family, field);
        }
    }

    #[inline]
    fn steer(&mut self, handle: Handle<Thread<B>>, field: &mut impl Field<Body = B>) {
        let Some(thread) = self.threads.get_mut(handle) else { return };
        thread.is_changing = thread.motion.advance(&mut thread.changes);
        field.steer(thread.body, thread.motion.velocity(thread.setting));
        if thread.has_siblings {
            let (family, motion) = (thread.family(), thread.motion);
            self.threads.retain(|other| {
                if other.family() == family {
                    other.motion = motion;
                }
                true
            });
        }
    }

    /// Runs a thread's commands if they are due. Gives its family if that is to vanish.
    #[inline]
    fn wake(
        &mut self,
        handle: Handle<Thread<B>>,
        position: Vec2,
        patterns: &Patterns<'_>,
        field: &mut impl Field<Body = B>,
        steps_left: &mut u32,
    ) -> Option<(B, PatternId)> {
        let thread = *self.threads.get(handle).filter(|thread| thread.sleep_ticks <= 0)?;
        let steps = (*steps_left).clamp(RATIONED_STEPS, THREAD_STEPS);
        let code = patterns.code_of(thread.pattern);
        let mut machine = Machine::new(thread, code, position, steps, field, &mut self.threads);
        let is_sound = machine.run().is_some();
        *steps_left = steps_left.saturating_sub(steps - machine.steps_left);
        let Machine { thread, vanishes, has_ended, .. } = machine;
        self.stopped = self.stopped.saturating_add(u32::from(!is_sound));
        if vanishes || !is_sound || (has_ended && !thread.is_changing) {
            self.threads.despawn(handle);
        } else if let Some(slot) = self.threads.get_mut(handle) {
            *slot = thread;
        }
        if vanishes && !thread.has_siblings {
            field.vanish(thread.body);
        }
        (vanishes && thread.has_siblings).then(|| thread.family())
    }

    #[cold]
    fn vanish_family(&mut self, family: (B, PatternId), field: &mut impl Field<Body = B>) {
        self.threads.retain(|thread| thread.family() != family);
        field.vanish(family.0);
    }

    /// Ends the tick: frees the threads that ended, and lets new ones run.
    pub fn sweep(&mut self) {
        self.threads.sweep();
    }

    /// Ends every script.
    pub fn clear(&mut self) {
        self.threads.clear();
    }

    /// Stops or restarts time for all scripts.
    pub fn freeze(&mut self, frozen: bool) {
        self.threads.freeze(frozen);
    }

    /// How many threads are running.
    pub fn count(&self) -> usize {
        self.threads.count()
    }

    /// The thread pool's counters. A bullet that is refused a thread is not fired.
    pub fn usage(&self) -> Usage {
        self.threads.usage()
    }

    /// How many threads were stopped for never waiting, calling too deep or running bad bytecode.
    pub fn stopped(&self) -> u32 {
        self.stopped
    }

    /// Starts [`Scripts::usage`] and [`Scripts::stopped`] again.
    pub fn reset_usage(&mut self) {
        self.threads.reset_usage();
        self.stopped = 0;
    }
}

impl<B: Copy + Default + Persist, const N: usize> Persist for Scripts<B, N> {
    fn save(&self, out: &mut Writer<'_>) {
        self.threads.save(out);
        if !out.is_hash() {
            self.stopped.save(out);
        }
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.threads.load(from)?;
        self.stopped.load(from)
    }
}
