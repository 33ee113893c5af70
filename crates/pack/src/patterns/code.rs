//! The instruction set of patterns. Replays carry bytecode, so these numbers never change.
//!
//! An instruction is an [`Op`] byte and its operands. An expression is a run of [`Term`]s, applied
//! left to right to a number that starts at zero and has 32 fraction bits.

use strum::FromRepr;

/// The most parameters that a reference can pass: `$1` to `$9`.
pub const MAX_PARAMS: usize = 9;
/// How deep [`Operand::Group`]s can nest.
pub const MAX_GROUP_DEPTH: u32 = 32;
/// The size of a thread's stack. An open `repeat`, an open call and a parameter take a word each.
pub const STACK_WORDS: usize = 20;

/// What an instruction does. Each lists its operands first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Op {
    /// Returns from a call, or ends the script.
    End,
    /// Expression: sleeps that many ticks.
    Wait,
    /// Expression: opens a loop that runs that many times, and at least once.
    Repeat,
    /// Address of the loop's body: closes the loop.
    Again,
    /// A count and that many expressions: the parameters of the next call, jump or shot.
    Bind,
    /// Address: runs the action there, then comes back.
    Call,
    /// Address: runs the action there in place of this one.
    Jump,
    /// [`Basis`], expression: sets the direction of the next shot.
    Direction,
    /// [`Basis`], expression: sets the speed of the next shot.
    Speed,
    /// [`ShotFlags`], then the look and the script's address if they say so: fires.
    Shoot,
    /// [`Basis`], expressions for the term and the value: `changeDirection`.
    ChangeDirection,
    /// As [`Op::ChangeDirection`]: `changeSpeed`.
    ChangeSpeed,
    /// As [`Op::ChangeDirection`]: the part of an `accel` that points right.
    AccelX,
    /// As [`Op::ChangeDirection`]: the part of an `accel` that points down.
    AccelY,
    /// Removes the body once this tick's commands have run.
    Vanish,
    /// Stands between two actions of one bullet: the second starts in a later tick.
    NextAction,
}

bitflags::bitflags! {
    /// The flags of [`Op::Shoot`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ShotFlags: u8 {
        /// No direction was given, so the shot is aimed.
        const AIMED = 1;
        /// No speed was given, so it is 1.
        const UNIT_SPEED = 1 << 1;
        /// A look follows.
        const LOOK = 1 << 2;
        /// The address of a script follows.
        const SCRIPT = 1 << 3;
    }
}

/// What a value is measured from: BulletML's `type` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Basis {
    /// Zero.
    Absolute,
    /// The body's own direction or speed.
    Relative,
    /// The previous shot; in a change, the previous tick.
    Sequence,
    /// The direction of the target.
    Aim,
}

/// How a term joins the value so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`, which gives zero for a divisor of zero.
    Divide,
    /// `%`, with the sign of the dividend; zero for a divisor of zero.
    Remainder,
}

/// Where a term's number comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Operand {
    /// An `i8` follows.
    Integer,
    /// An `i16` follows: see [`hundredths`].
    Hundredths,
    /// An `i64` with 32 fraction bits follows.
    Wide,
    /// `$rank`
    Rank,
    /// `$rand`
    Random,
    /// A parameter's index follows, counted from 0.
    Param,
    /// An expression follows.
    Group,
    /// Two `i16`s follow, both [`hundredths`]: the first plus the second times `$rank`.
    Ranked,
}

/// The number that an [`Operand::Hundredths`] stands for, with 32 fraction bits.
#[inline]
pub const fn hundredths(count: i16) -> i64 {
    const HUNDREDTH_Q48: i64 = 2_814_749_767_107;
    (count as i64 * HUNDREDTH_Q48 + (1 << 15)) >> 16
}

/// One step of an expression, held in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// Bits 0 to 2.
    pub operand: Operand,
    /// Bits 4 to 6.
    pub operator: Operator,
    /// Bit 7: the expression ends with this term.
    pub last: bool,
}

impl Term {
    /// The byte for this term.
    #[inline]
    pub const fn to_byte(self) -> u8 {
        self.operand as u8 | (self.operator as u8) << 4 | (self.last as u8) << 7
    }

    /// The term that `byte` holds, if any.
    #[inline]
    pub fn from_byte(byte: u8) -> Option<Self> {
        let (operand, operator) =
            (Operand::from_repr(byte & 7)?, Operator::from_repr(byte >> 4 & 7)?);
        Some(Self { operand, operator, last: byte >> 7 == 1 })
    }
}
