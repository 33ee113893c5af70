//! A loop that does nothing but fire one bullet. Its expressions are worked out once, and its
//! shots are then made in a run, exactly as the loop would have made them. A loop that also waits
//! is recognised here too, and becomes a [`Lap`].

use hadal_pack::patterns::{Basis, Op, PatternId, ShotFlags};

use super::Field;
use super::evaluate::Code;
use super::lap::Lap;
use super::machine::Machine;
use super::motion::{Motion, Setting};
use super::number::{self, UNIT_SPEED};
use super::slots::{Slot, Slots};
use super::thread::Thread;
use crate::work::{self, Cause, kinds};

/// Shots that are evenly spaced in direction and in speed.
#[derive(Clone, Copy)]
pub(super) struct Volley {
    count: u32,
    direction: Spread,
    speed: Spread,
    look: u8,
    script: Option<u16>,
}

#[derive(Clone, Copy)]
struct Spread {
    first: i32,
    step: i32,
}

impl Spread {
    fn new(first: i32, (basis, value): (Basis, i32)) -> Self {
        Self { first, step: if basis == Basis::Sequence { value } else { 0 } }
    }
}

impl Volley {
    pub(super) const NONE: Self = {
        let none = Spread { first: 0, step: 0 };
        Self { count: 0, direction: none, speed: none, look: 0, script: None }
    };

    /// The shot that `thread` has just set up.
    pub(super) fn single<B>(thread: &Thread<B>, look: u8, script: u16) -> Self {
        let [direction, speed] =
            [thread.shot_direction, thread.shot_speed].map(|first| Spread { first, step: 0 });
        Self { count: 1, direction, speed, look, script: Some(script) }
    }
}

/// What one pass of a loop does.
struct Pass<'a> {
    /// Its one wait, which comes first or last.
    wait_ticks: Option<i32>,
    direction: (Basis, i32),
    speed: (Basis, i32),
    look: u8,
    script: Option<u16>,
    after_loop: Code<'a>,
}

impl<'a, F: Field> Machine<'a, F> {
    /// Makes [`Machine::volley`] of a loop of `times` passes over `body`, and gives the code after
    /// it. A loop that also waits becomes the thread's [`Lap`] instead. For any other, or one that
    /// would be stopped on its way, it changes nothing.
    #[inline(never)]
    pub(super) fn plan_loop(
        &mut self,
        thread: &mut Thread<F::Body>,
        body: Code<'a>,
        times: u32,
    ) -> Option<Code<'a>> {
        let (steps_left, was_bound) = (self.steps_left, self.is_bound);
        self.is_rehearsing = true;
        let pass = self.rehearse(thread, body);
        let steps = steps_left - self.steps_left;
        (self.steps_left, self.is_rehearsing, self.is_bound) = (steps_left, false, false);
        let Pass { wait_ticks, direction, speed, look, script, after_loop } = pass?;
        if let Some(wait_ticks) = wait_ticks {
            let lap = Lap::new(direction, speed, look, wait_ticks, steps);
            thread.lap = lap.filter(|_| script.is_none() && !was_bound)?;
            return None;
        }
        self.steps_left = steps_left.checked_sub(steps.saturating_mul(times))?;

        self.set_shot_direction(thread, direction.0, direction.1);
        thread.set_shot_speed(speed.0, speed.1);
        let direction = Spread::new(thread.shot_direction, direction);
        let speed = Spread::new(thread.shot_speed, speed);
        self.volley = Volley { count: times, direction, speed, look, script };
        let later = times.cast_signed() - 1;
        thread.shot_direction = direction.first.wrapping_add(direction.step.wrapping_mul(later));
        thread.shot_speed =
            number::saturate(i64::from(speed.first) + i64::from(speed.step) * i64::from(later));
        Some(after_loop)
    }

    #[inline]
    fn rehearse(&mut self, thread: &Thread<F::Body>, body: Code<'a>) -> Option<Pass<'a>> {
        let (mut code, mut direction, mut speed) = (body, None, None);
        let mut wait_ticks = self.rehearse_wait(thread, &mut code)?;
        loop {
            match self.next_op(&mut code)? {
                Op::Bind => code = self.bind(thread, code)?,
                Op::Direction if direction.is_none() => {
                    let basis = code.basis()?;
                    direction = Some((basis, self.operand(thread, &mut code, number::to_turn)?));
                }
                Op::Speed if speed.is_none() => {
                    let basis = code.basis()?;
                    speed = Some((basis, self.operand(thread, &mut code, number::to_speed)?));
                }
                Op::Shoot => break,
                _ => return None,
            }
        }
        let flags = ShotFlags::from_bits_retain(code.byte()?);
        let look = if flags.contains(ShotFlags::LOOK) { code.byte()? } else { thread.setting.look };
        let script = if flags.contains(ShotFlags::SCRIPT) {
            Some(self.script(thread, &mut code)?)
        } else {
            None
        };
        if wait_ticks.is_none() {
            self.is_bound = false;
            wait_ticks = self.rehearse_wait(thread, &mut code)?;
        }
        let is_closed =
            self.next_op(&mut code)? == Op::Again && code.address()? == self.address_of(body);
        is_closed.then_some(Pass {
            wait_ticks,
            direction: if flags.contains(ShotFlags::AIMED) { (Basis::Aim, 0) } else { direction? },
            speed: if flags.contains(ShotFlags::UNIT_SPEED) {
                (Basis::Absolute, UNIT_SPEED)
            } else {
                speed?
            },
            look,
            script,
            after_loop: code,
        })
    }

    /// Takes the next command if it is a wait.
    #[inline(always)]
    fn rehearse_wait(
        &mut self,
        thread: &Thread<F::Body>,
        code: &mut Code<'a>,
    ) -> Option<Option<i32>> {
        if code.0.first() != Some(&(Op::Wait as u8)) {
            return Some(None);
        }
        self.next_op(code)?;
        self.operand(thread, code, number::truncate).map(Some)
    }
}

impl<F: Field<Body: Default>> Machine<'_, F> {
    /// Fires [`Machine::volley`] from `body`. Each bullet with a script gets a course or a thread.
    #[inline(never)]
    pub(super) fn fire_volley<const N: usize>(
        &mut self,
        (body, pattern, setting): (F::Body, PatternId, Setting),
        slots: &mut Slots<F::Body, N>,
        open: &mut Option<usize>,
    ) {
        let Volley { count, direction, speed, look, script } = self.volley;
        let _blame = work::blame(Cause::Pattern(pattern));
        let (position, mut motion) = (self.position, Motion::default());
        (motion.direction, motion.speed) = (direction.first, speed.first);
        let mut next = move || {
            let now = motion;
            motion.direction = now.direction.wrapping_add(direction.step);
            motion.speed = now.speed.saturating_add(speed.step);
            (now, setting.shot(position, now.direction, now.speed, look))
        };
        let Some(script) = script else {
            return self.field.fire_many(body, position, count, move || next().1);
        };
        let params = self.params.clone();
        let plan = self.field.takes_courses().then(|| self.plan_course(script, setting)).flatten();
        for _ in 0..count {
            let (motion, shot) = next();
            work::count(kinds::SINGLE_SHOTS, 1);
            // Without its script a bullet might never leave, so a full pool only counts the refusal.
            if slots.pool.room() == 0 && (plan.is_none() || open.is_none()) {
                slots.pool.refuse();
            } else if let Some(body) = self.field.fire(body, shot) {
                work::count(plan.map_or(kinds::SCRIPT_BIRTHS, |_| kinds::COURSE_BIRTHS), 1);
                match &plan {
                    Some(plan) => _ = slots.add_course(open, plan.course(body, setting, motion)),
                    None => {
                        // Filled in where it lies, which spares a copy of the whole thread.
                        let slot = slots.spawn(Slot::Thread(Thread::new(
                            body, pattern, script, setting, motion,
                        )));
                        if let Some(thread) = slot.and_then(|slot| slots.thread(slot)) {
                            thread.stack.replace_params(&params);
                        }
                    }
                }
            }
        }
    }
}
