//! A loop that does nothing but fire one bullet. Its expressions are worked out once, and its
//! shots are then made in a run, exactly as the loop would have made them.

use hadal_pack::patterns::{Basis, Op, PatternId, ShotFlags};

use super::Field;
use super::evaluate::Code;
use super::machine::Machine;
use super::motion::{Motion, Setting};
use super::number::{self, UNIT_SPEED};
use super::thread::Thread;
use crate::pool::Pool;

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

/// One pass of the loop.
struct Lap<'a> {
    direction: (Basis, i32),
    speed: (Basis, i32),
    look: u8,
    script: Option<u16>,
    after_loop: Code<'a>,
}

impl<'a, F: Field> Machine<'a, F> {
    /// Makes [`Machine::volley`] of a loop of `times` passes over `body`, and gives the code after
    /// it. For any other loop, or one that would be stopped on its way, it changes nothing.
    #[inline(never)]
    pub(super) fn plan_volley(
        &mut self,
        thread: &mut Thread<F::Body>,
        body: Code<'a>,
        times: u32,
    ) -> Option<Code<'a>> {
        let steps_left = self.steps_left;
        self.is_rehearsing = true;
        let lap = self.rehearse(thread, body);
        let steps = (steps_left - self.steps_left).saturating_mul(times);
        (self.steps_left, self.is_rehearsing, self.is_bound) = (steps_left, false, false);
        let Lap { direction, speed, look, script, after_loop } = lap?;
        self.steps_left = steps_left.checked_sub(steps)?;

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
    fn rehearse(&mut self, thread: &Thread<F::Body>, body: Code<'a>) -> Option<Lap<'a>> {
        let (mut code, mut direction, mut speed) = (body, None, None);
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
        let is_closed =
            self.next_op(&mut code)? == Op::Again && code.address()? == self.address_of(body);
        is_closed.then_some(Lap {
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
}

impl<F: Field<Body: Default>> Machine<'_, F> {
    /// Fires [`Machine::volley`] from `body`. Each bullet with a script gets one of `threads`.
    #[inline(never)]
    pub(super) fn fire_volley<const N: usize>(
        &mut self,
        body: F::Body,
        pattern: PatternId,
        setting: Setting,
        threads: &mut Pool<Thread<F::Body>, N>,
    ) {
        let Volley { count, direction, speed, look, script } = self.volley;
        let (field, position) = (&mut *self.field, self.position);
        let courses = (0..count).scan((direction.first, speed.first), |next, _| {
            let after = (next.0.wrapping_add(direction.step), next.1.saturating_add(speed.step));
            Some(core::mem::replace(next, after))
        });
        let Some(script) = script else {
            for (direction, speed) in courses {
                field.fire(body, setting.shot(position, direction, speed, look));
            }
            return;
        };
        let mut child = Thread::new(body, pattern, script, setting, Motion::default());
        child.stack.replace_params(&self.params);
        for (direction, speed) in courses {
            // Without its script a bullet might never leave, so a full pool only counts the refusal.
            if threads.room() > 0 {
                let shot = setting.shot(position, direction, speed, look);
                let Some(bullet) = field.fire(body, shot) else { continue };
                (child.body, child.motion.direction, child.motion.speed) =
                    (bullet, direction, speed);
            }
            threads.spawn(child);
        }
    }
}
