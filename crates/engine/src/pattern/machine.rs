//! One thread's commands for one tick. Where BulletML's reference is silent, this does as
//! libbulletml does. `None` always means that the thread must be stopped.

use hadal_pack::patterns::{Basis, MAX_PARAMS, Op, shot};
use heapless::Vec;

use super::motion::{Change, Motion};
use super::number::{self, SPEED_BITS};
use super::thread::Thread;
use super::{Field, Shot};
use crate::math::{Angle, Vec2};
use crate::pool::Pool;

const UNIT_SPEED: i32 = 1 << SPEED_BITS;

pub(super) struct Machine<'a, F: Field, const N: usize> {
    pub(super) thread: Thread<F::Body>,
    pub(super) code: &'a [u8],
    pub(super) address: usize,
    pub(super) steps_left: u32,
    /// The parameters of a reference that has been opened and not yet followed.
    pub(super) bound: Option<Vec<i32, MAX_PARAMS>>,
    pub(super) field: &'a mut F,
    pub(super) vanishes: bool,
    pub(super) has_ended: bool,
    threads: &'a mut Pool<Thread<F::Body>, N>,
    position: Vec2,
    /// Found once, however many shots are aimed.
    aim: Option<i32>,
}

impl<'a, F: Field<Body: Copy + Default>, const N: usize> Machine<'a, F, N> {
    #[inline]
    pub(super) fn new(
        thread: Thread<F::Body>,
        code: &'a [u8],
        position: Vec2,
        steps_left: u32,
        field: &'a mut F,
        threads: &'a mut Pool<Thread<F::Body>, N>,
    ) -> Self {
        Self {
            address: thread.address.into(),
            thread,
            code,
            steps_left,
            bound: None,
            field,
            vanishes: false,
            has_ended: false,
            threads,
            position,
            aim: None,
        }
    }

    /// Runs until the script waits or ends.
    #[inline]
    pub(super) fn run(&mut self) -> Option<()> {
        let mut has_acted = false;
        loop {
            let op = Op::from_repr(self.step()?)?;
            match op {
                Op::End => match self.thread.stack.leave() {
                    Some(address) => self.address = address.into(),
                    None => {
                        // It rests on this instruction until its changes are over.
                        self.address -= 1;
                        (self.has_ended, self.thread.sleep_ticks) = (true, 1);
                        break;
                    }
                },
                Op::Wait => {
                    let ticks = self.count()?.max(0);
                    self.thread.sleep_ticks = self.thread.sleep_ticks.saturating_add(ticks);
                    if self.thread.sleep_ticks > 0 {
                        break;
                    }
                }
                Op::Repeat => {
                    let times = self.count()?;
                    self.thread.stack.push(times)?;
                }
                Op::Again => {
                    let (body, times) = (self.destination()?, self.thread.stack.pop()?);
                    if times > 1 {
                        self.thread.stack.push(times - 1)?;
                        self.address = body.into();
                    }
                }
                Op::Bind => self.bind()?,
                Op::Call | Op::Jump => self.enter(op)?,
                Op::Direction => {
                    let (basis, turn) = (self.basis()?, number::to_turn(self.expression()?));
                    self.set_shot_direction(basis, turn);
                }
                Op::Speed => {
                    let (basis, speed) = (self.basis()?, number::to_speed(self.expression()?));
                    self.set_shot_speed(basis, speed);
                }
                Op::Shoot => self.shoot()?,
                Op::ChangeDirection | Op::ChangeSpeed | Op::AccelX | Op::AccelY => {
                    self.change(op)?
                }
                Op::Vanish => self.vanishes = true,
                // The tick lost here is taken off the next wait.
                Op::NextAction if has_acted => break,
                Op::NextAction => {}
            }
            has_acted |= !matches!(op, Op::End | Op::Again);
        }
        self.thread.address = self.address as u16;
        Some(())
    }

    #[inline]
    fn basis(&mut self) -> Option<Basis> {
        Basis::from_repr(self.byte()?)
    }

    #[inline]
    fn destination(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    #[inline]
    fn bind(&mut self) -> Option<()> {
        let mut params = Vec::new();
        for _ in 0..self.byte()? {
            params.push(number::pack(self.expression()?)).ok()?;
        }
        self.bound = Some(params);
        Some(())
    }

    fn enter(&mut self, op: Op) -> Option<()> {
        let (action, params) = (self.destination()?, self.bound.take().unwrap_or_default());
        let return_address = core::mem::replace(&mut self.address, action.into()) as u16;
        match op {
            Op::Call => self.thread.stack.call(return_address, &params),
            _ => self.thread.stack.replace_params(&params),
        }
    }

    #[inline]
    fn aim(&mut self) -> i32 {
        *self.aim.get_or_insert_with(|| {
            self.thread.setting.direction(Angle::of(self.field.target() - self.position))
        })
    }

    #[inline]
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

    #[inline]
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

    #[inline]
    fn shoot(&mut self) -> Option<()> {
        let flags = self.byte()?;
        if flags & shot::AIMED != 0 {
            self.set_shot_direction(Basis::Aim, 0);
        }
        if flags & shot::UNIT_SPEED != 0 {
            self.set_shot_speed(Basis::Absolute, UNIT_SPEED);
        }
        let shot = Shot {
            position: self.position,
            heading: self.thread.setting.heading(self.thread.shot_direction),
            speed: number::speed_to_fx(self.thread.shot_speed),
            look: if flags & shot::LOOK != 0 { self.byte()? } else { self.thread.setting.look },
        };
        if flags & shot::SCRIPT != 0 {
            self.shoot_scripted(shot)?;
        } else {
            self.field.fire(self.thread.body, shot);
        }
        self.bound = None;
        Some(())
    }

    fn shoot_scripted(&mut self, shot: Shot) -> Option<()> {
        let script = self.destination()?;
        let Thread { body, pattern, setting, shot_direction, shot_speed, .. } = self.thread;
        let motion = Motion { direction: shot_direction, speed: shot_speed, drift: [0; 2] };
        let mut child = Thread::new(body, pattern, script, setting, motion);
        child.stack.replace_params(self.params())?;
        // Without its script a bullet might never leave, so a full pool only counts the refusal.
        if self.threads.room() > 0 {
            let Some(bullet) = self.field.fire(body, shot) else { return Some(()) };
            child.body = bullet;
        }
        self.threads.spawn(child);
        Some(())
    }

    /// As in libbulletml, the goal of a change of direction or speed becomes the previous shot's.
    fn change(&mut self, op: Op) -> Option<()> {
        let (basis, term, value) = (self.basis()?, self.count()?, self.expression()?);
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
