//! A pattern with its mistakes ruled out, its labels resolved and its axes made vertical.

use std::collections::BTreeMap;

use hadal_pack::patterns::{Basis, Op};

use super::expression::Expression;

/// Identifies an element: where it starts in the text.
pub(super) type Key = usize;

#[derive(Debug, Default)]
pub(super) struct Tree {
    pub(super) tops: Vec<Key>,
    pub(super) actions: BTreeMap<Key, Vec<Command>>,
    pub(super) fires: BTreeMap<Key, Fire>,
    pub(super) bullets: BTreeMap<Key, Bullet>,
}

/// An action, fire or bullet, written in place or referred to.
#[derive(Debug)]
pub(super) struct Link {
    pub(super) target: Key,
    pub(super) line: u32,
    /// `None` for an element in place, which sees the parameters around it.
    pub(super) params: Option<Vec<Expression>>,
}

/// An expression and its `type` attribute.
#[derive(Debug)]
pub(super) struct Measure {
    pub(super) basis: Basis,
    pub(super) value: Expression,
}

#[derive(Debug)]
pub(super) enum Command {
    Action(Link),
    Fire(Link),
    Repeat { times: Expression, action: Link },
    Change { op: Op, term: Expression, to: Measure },
    Wait(Expression),
    Vanish,
}

/// What a `fire` or a `bullet` says about the shot.
#[derive(Debug)]
pub(super) struct Course {
    pub(super) direction: Option<Measure>,
    pub(super) speed: Option<Measure>,
}

#[derive(Debug)]
pub(super) struct Fire {
    pub(super) course: Course,
    pub(super) bullet: Link,
}

#[derive(Debug)]
pub(super) struct Bullet {
    pub(super) course: Course,
    pub(super) look: Option<u8>,
    pub(super) actions: Vec<Link>,
}
