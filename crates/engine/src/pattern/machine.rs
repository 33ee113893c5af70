//! One thread's commands for one tick. Where BulletML's reference is silent, this does as
//! libbulletml does. `None` always means that the thread must be stopped.

use hadal_pack::patterns::{Basis, MAX_PARAMS, Op, shot};
use heapless::Vec;

use super::evaluate::{Code, Variables};
use super::motion::{Change, Motion};
use super::number::{self, Number, SPEED_BITS};
use super::thread::Thread;
use super::{Field, Shot};
use crate::math::{Angle, Vec2};

const UNIT_SPEED: i32 = 1 << SPEED_BITS;

/// What a thread's commands share within one tick.
pub(super) struct Turn {
    pub(super) steps_left: u32,
    /// The parameters of the latest reference, or those that a new bullet inherits.
    pub(super) params: Vec<i32, MAX_PARAMS>,
    position: Vec2,
    /// Found once, however many shots are aimed.
    aim: Option<i32>,
    has_acted: bool,
}

impl Turn {
    #[inline]
    pub(super) fn new(position: Vec2, steps_left: u32) -> Self {
        Self { steps_left, params: Vec::new(), position, aim: None, has_acted: false }
    }
}

/// Why [`Machine::run`] returned.
pub(super) enum Pause {
    Sleep,
    End,
    /// The pool must give this bullet a thread, with [`Turn::params`], and then run on.
    Scripted {
        shot: Shot,
        script: u16,
    },
}

/// Runs a thread in place. All of it is inlined into one function, so it stays in registers.
pub(super) struct Machine<'a, F: Field> {
    thread: &'a mut Thread<F::Body>,
    turn: &'a mut Turn,
    field: &'a mut F,
    pattern: &'a [u8],
    code: Code<'a>,
    /// Whether a reference has been opened and not yet followed, so [`Turn::params`] apply.
    is_bound: bool,
}

impl<'a, F: Field<Body: Copy>> Machine<'a, F> {
    #[inline(always)]
    pub(super) fn run(
        thread: &'a mut Thread<F::Body>,
        pattern: &'a [u8],
        turn: &'a mut Turn,
        field: &'a mut F,
    ) -> Option<Pause> {
        let code = Code(pattern.get(usize::from(thread.address)..)?);
        let mut machine = Self { thread, turn, field, pattern, code, is_bound: false };
        let pause = machine.commands()?;
        machine.thread.address = machine.address();
        Some(pause)
    }

    #[inline(always)]
    fn commands(&mut self) -> Option<Pause> {
        loop {
            self.turn.steps_left = self.turn.steps_left.checked_sub(1)?;
            match Op::from_repr(self.code.byte()?)? {
                Op::End => {
                    let Some(address) = self.thread.stack.leave() else { return self.end() };
                    self.go_to(address)?;
                    continue;
                }
                Op::Again => {
                    let body = self.code.address()?;
                    if self.thread.stack.count_down()? {
                        self.go_to(body)?;
                    }
                    continue;
                }
                Op::Wait => {
                    let ticks = self.count()?.max(0);
                    self.thread.sleep_ticks = self.thread.sleep_ticks.saturating_add(ticks);
                    if self.thread.sleep_ticks > 0 {
                        return Some(Pause::Sleep);
                    }
                }
                Op::Repeat => {
                    let times = self.count()?;
                    self.thread.stack.push(times)?;
                }
                Op::Bind => self.bind()?,
                op @ (Op::Call | Op::Jump) => self.enter(op)?,
                Op::Direction => {
                    let (basis, turn) = (self.code.basis()?, number::to_turn(self.expression()?));
                    self.set_shot_direction(basis, turn);
                }
                Op::Speed => {
                    let (basis, speed) = (self.code.basis()?, number::to_speed(self.expression()?));
                    self.set_shot_speed(basis, speed);
                }
                Op::Shoot => {
                    let flags = self.code.byte()?;
                    let shot = self.shot(flags)?;
                    if flags & shot::SCRIPT != 0 {
                        return self.scripted(shot);
                    }
                    self.field.fire(self.thread.body, shot);
                    self.is_bound = false;
                }
                op @ (Op::ChangeDirection | Op::ChangeSpeed | Op::AccelX | Op::AccelY) => {
                    self.change(op)?
                }
                Op::Vanish => self.thread.vanishes = true,
                // The tick lost here is taken off the next wait.
                Op::NextAction if self.turn.has_acted => return Some(Pause::Sleep),
                Op::NextAction => {}
            }
            self.turn.has_acted = true;
        }
    }

    #[inline(always)]
    fn address(&self) -> u16 {
        (self.pattern.len() - self.code.0.len()) as u16
    }

    #[inline(always)]
    fn go_to(&mut self, address: u16) -> Option<()> {
        self.code = Code(self.pattern.get(usize::from(address)..)?);
        Some(())
    }

    /// With changes under way, the thread sleeps on its last instruction until they are over.
    #[inline(always)]
    fn end(&mut self) -> Option<Pause> {
        if !self.thread.is_changing {
            return Some(Pause::End);
        }
        self.thread.sleep_ticks = self.thread.changes.ticks_left();
        self.go_to(self.address().wrapping_sub(1))?;
        Some(Pause::Sleep)
    }

    #[inline(always)]
    fn expression(&mut self) -> Option<Number> {
        let rank = self.thread.setting.rank;
        if let Some(value) = self.code.simple(rank) {
            return Some(value);
        }
        let params = if self.is_bound { &self.turn.params } else { self.thread.stack.params() };
        let (value, rest) =
            self.code.expression(&mut Variables { rank, params, field: self.field }, 0)?;
        let len_bytes = (self.code.0.len() - rest.0.len()) as u32;
        (self.code, self.turn.steps_left) =
            (rest, self.turn.steps_left.checked_sub(len_bytes / 2)?);
        Some(value)
    }

    #[inline(always)]
    fn count(&mut self) -> Option<i32> {
        self.expression().map(number::truncate)
    }

    #[inline(always)]
    fn bind(&mut self) -> Option<()> {
        let mut params = Vec::new();
        for _ in 0..self.code.byte()? {
            params.push(number::pack(self.expression()?)).ok()?;
        }
        (self.turn.params, self.is_bound) = (params, true);
        Some(())
    }

    #[inline(always)]
    fn enter(&mut self, op: Op) -> Option<()> {
        let (action, return_address) = (self.code.address()?, self.address());
        let params = if self.is_bound { self.turn.params.as_slice() } else { &[] };
        match op {
            Op::Call => self.thread.stack.call(return_address, params)?,
            _ => self.thread.stack.replace_params(params)?,
        }
        self.is_bound = false;
        self.go_to(action)
    }

    #[inline(always)]
    fn aim(&mut self) -> i32 {
        *self.turn.aim.get_or_insert_with(|| {
            self.thread.setting.direction(Angle::of(self.field.target() - self.turn.position))
        })
    }

    #[inline(always)]
    fn set_shot_direction(&mut self, basis: Basis, turn: i32) {
        self.thread.shot_direction = match basis {
            Basis::Absolute => turn,
            Basis::Relative => turn.wrapping_add(self.thread.motion.direction),
            Basis::Sequence if self.thread.has_shot_direction => {
                turn.wrapping_add(self.thread.shot_direction)
            }
            Basis::Sequence => self.aim(),
            Basis::Aim => turn.wrapping_add(self.aim()),
        };
        self.thread.has_shot_direction = true;
    }

    #[inline(always)]
    fn set_shot_speed(&mut self, basis: Basis, speed: i32) {
        let thread = &mut self.thread;
        thread.shot_speed = match basis {
            Basis::Absolute | Basis::Aim => speed,
            Basis::Relative => speed.saturating_add(thread.motion.speed),
            Basis::Sequence if thread.has_shot_speed => speed.saturating_add(thread.shot_speed),
            Basis::Sequence => UNIT_SPEED,
        };
        thread.has_shot_speed = true;
    }

    #[inline(always)]
    fn shot(&mut self, flags: u8) -> Option<Shot> {
        if flags & shot::AIMED != 0 {
            self.set_shot_direction(Basis::Aim, 0);
        }
        if flags & shot::UNIT_SPEED != 0 {
            self.set_shot_speed(Basis::Absolute, UNIT_SPEED);
        }
        Some(Shot {
            position: self.turn.position,
            heading: self.thread.setting.heading(self.thread.shot_direction),
            speed: number::speed_to_fx(self.thread.shot_speed),
            look: if flags & shot::LOOK != 0 {
                self.code.byte()?
            } else {
                self.thread.setting.look
            },
        })
    }

    #[inline(always)]
    fn scripted(&mut self, shot: Shot) -> Option<Pause> {
        if !self.is_bound {
            self.turn.params = Vec::from_slice(self.thread.stack.params()).ok()?;
        }
        self.turn.has_acted = true;
        Some(Pause::Scripted { shot, script: self.code.address()? })
    }

    /// As in libbulletml, the goal of a change of direction or speed becomes the previous shot's.
    #[inline(always)]
    fn change(&mut self, op: Op) -> Option<()> {
        let (basis, term, value) = (self.code.basis()?, self.count()?, self.expression()?);
        let Motion { direction, speed, drift: [x, y] } = self.thread.motion;
        let linear = |from: i32| {
            let value = number::to_speed(value);
            match basis {
                Basis::Sequence => Change::each_tick(from, value, term),
                Basis::Relative => Change::by(from, value.into(), term),
                Basis::Absolute | Basis::Aim => {
                    Change::by(from, i64::from(value) - i64::from(from), term)
                }
            }
        };
        match op {
            Op::AccelX => self.thread.changes.drift[0] = linear(x),
            Op::AccelY => self.thread.changes.drift[1] = linear(y),
            Op::ChangeSpeed => {
                self.thread.changes.speed = linear(speed);
                if basis != Basis::Sequence {
                    self.set_shot_speed(basis, number::to_speed(value));
                }
            }
            _ => {
                let turn = number::to_turn(value);
                self.thread.changes.direction = match basis {
                    Basis::Sequence => Change::each_tick(direction, turn, term),
                    _ => {
                        self.set_shot_direction(basis, turn);
                        Change::turn(direction, self.thread.shot_direction, term)
                    }
                };
            }
        }
        self.thread.is_changing = true;
        Some(())
    }
}
