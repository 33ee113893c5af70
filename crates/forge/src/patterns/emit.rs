//! Turns a checked [`Tree`] into bytecode. Only what a `top` action can reach is written: each
//! action that is referred to and each bullet's script once, and each `fire` where it is used.

use std::collections::BTreeMap;

use hadal_pack::patterns::{MAX_CODE_BYTES, Op, ShotFlags};

use super::Fault;
use super::expression::Expression;
use super::tree::{Command, Course, Key, Link, Measure, Tree};

pub(super) fn bytecode(tree: &Tree) -> Result<Vec<u8>, Fault> {
    let mut emitter = Emitter { tree, code: vec![tree.tops.len() as u8], wanted: Vec::new() };
    tree.tops.iter().for_each(|&top| emitter.address_of(top));
    let mut addresses = BTreeMap::new();
    while let Some((at, routine)) = emitter.wanted.pop() {
        let address = *addresses.entry(routine).or_insert_with(|| emitter.routine(routine));
        emitter.code[at..at + 2].copy_from_slice(&address);
    }
    if emitter.is_full() {
        let cause = format!("a pattern may compile to at most {MAX_CODE_BYTES} bytes; split it");
        return Err(Fault::new(0, cause));
    }
    Ok(emitter.code)
}

struct Emitter<'a> {
    tree: &'a Tree,
    code: Vec<u8>,
    /// Gaps in `code`, and the action or bullet whose address belongs in each.
    wanted: Vec<(usize, Key)>,
}

impl Emitter<'_> {
    fn is_full(&self) -> bool {
        self.code.len() > MAX_CODE_BYTES
    }

    fn here(&self) -> [u8; 2] {
        (self.code.len() as u16).to_le_bytes()
    }

    fn op(&mut self, op: Op) {
        self.code.push(op as u8);
    }

    fn address_of(&mut self, routine: Key) {
        self.wanted.push((self.code.len(), routine));
        self.code.extend([0; 2]);
    }

    fn routine(&mut self, key: Key) -> [u8; 2] {
        let address = self.here();
        match self.tree.bullets.get(&key) {
            Some(bullet) => {
                for (index, action) in bullet.actions.iter().enumerate() {
                    if index > 0 {
                        self.op(Op::NextAction);
                    }
                    self.action(action, index + 1 == bullet.actions.len());
                }
            }
            None => self.commands(key, true),
        }
        self.op(Op::End);
        address
    }

    /// An action that `is_last` in its routine needs no way back, so it can recur without limit.
    fn action(&mut self, link: &Link, is_last: bool) {
        if self.is_full() {
            return;
        }
        if let Some(params) = &link.params {
            if !params.is_empty() {
                self.bind(params);
            }
            self.op(if is_last { Op::Jump } else { Op::Call });
            return self.address_of(link.target);
        }
        self.commands(link.target, is_last);
    }

    fn commands(&mut self, action: Key, is_last: bool) {
        let commands = &self.tree.actions[&action];
        for (index, command) in commands.iter().enumerate() {
            if !self.is_full() {
                self.command(command, is_last && index + 1 == commands.len());
            }
        }
    }

    fn command(&mut self, command: &Command, is_last: bool) {
        match command {
            Command::Action(link) => self.action(link, is_last),
            Command::Fire(link) => self.fire(link),
            Command::Repeat { times, action } => {
                self.op(Op::Repeat);
                times.encode(&mut self.code);
                let body = self.here();
                self.action(action, false);
                self.op(Op::Again);
                self.code.extend(body);
            }
            Command::Change { op, term, to } => {
                self.code.extend([*op as u8, to.basis as u8]);
                term.encode(&mut self.code);
                to.value.encode(&mut self.code);
            }
            Command::Wait(ticks) => {
                self.op(Op::Wait);
                ticks.encode(&mut self.code);
            }
            Command::Vanish => self.op(Op::Vanish),
        }
    }

    fn bind(&mut self, params: &[Expression]) {
        self.code.extend([Op::Bind as u8, params.len() as u8]);
        params.iter().for_each(|param| param.encode(&mut self.code));
    }

    fn course(&mut self, link: &Link, course: &Course) {
        if let Some(params) = &link.params {
            self.bind(params);
        }
        for (op, part) in [(Op::Speed, &course.speed), (Op::Direction, &course.direction)] {
            if let Some(Measure { basis, value }) = part {
                self.code.extend([op as u8, *basis as u8]);
                value.encode(&mut self.code);
            }
        }
    }

    fn fire(&mut self, link: &Link) {
        let fire = &self.tree.fires[&link.target];
        let bullet = &self.tree.bullets[&fire.bullet.target];
        self.course(link, &fire.course);
        self.course(&fire.bullet, &bullet.course);
        let (outer, inner) = (&fire.course, &bullet.course);
        let scripted =
            bullet.actions.iter().any(|action| !self.tree.actions[&action.target].is_empty());
        let flags = [
            (ShotFlags::AIMED, outer.direction.is_none() && inner.direction.is_none()),
            (ShotFlags::UNIT_SPEED, outer.speed.is_none() && inner.speed.is_none()),
            (ShotFlags::LOOK, bullet.look.is_some()),
            (ShotFlags::SCRIPT, scripted),
        ];
        self.op(Op::Shoot);
        let flags = flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag));
        self.code.push(flags.collect::<ShotFlags>().bits());
        self.code.extend(bullet.look);
        if scripted {
            self.address_of(fire.bullet.target);
        }
    }
}
