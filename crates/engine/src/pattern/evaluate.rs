//! Reads operands and works out expressions. `None` always means that the thread must be stopped.

use hadal_pack::patterns::{MAX_GROUP_DEPTH, Operand, Operator, Term, hundredths};

use super::Field;
use super::machine::Machine;
use super::number::{self, Number};

impl<F: Field, const N: usize> Machine<'_, F, N> {
    #[inline]
    pub(super) fn bytes<const LEN: usize>(&mut self) -> Option<[u8; LEN]> {
        let bytes = *self.code.get(self.address..)?.first_chunk()?;
        self.address += LEN;
        Some(bytes)
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Option<u8> {
        let byte = *self.code.get(self.address)?;
        self.address += 1;
        Some(byte)
    }

    /// The first byte of an instruction or a term, which costs a step.
    #[inline]
    pub(super) fn step(&mut self) -> Option<u8> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        self.byte()
    }

    /// The parameters that expressions see now.
    #[inline]
    pub(super) fn params(&self) -> &[i32] {
        self.bound.as_deref().unwrap_or_else(|| self.thread.stack.params())
    }

    #[inline]
    pub(super) fn expression(&mut self) -> Option<Number> {
        self.group(0)
    }

    #[inline]
    pub(super) fn count(&mut self) -> Option<i32> {
        self.expression().map(number::truncate)
    }

    fn group(&mut self, depth: u32) -> Option<Number> {
        let mut value = Number::ZERO;
        loop {
            let term = Term::from_byte(self.step()?)?;
            let operand = match term.operand {
                Operand::Whole => Number::from(self.byte()?.cast_signed()),
                Operand::Hundredths => {
                    Number::from_bits(hundredths(i16::from_le_bytes(self.bytes()?)))
                }
                Operand::Wide => Number::from_le_bytes(self.bytes()?),
                Operand::Rank => number::from_decimal(self.thread.setting.rank),
                Operand::Random => number::from_decimal(number::to_decimal(self.field.random())),
                Operand::Param => {
                    // As in libbulletml, a parameter that was not passed is 1.
                    let index = usize::from(self.byte()?);
                    self.params().get(index).map_or(Number::ONE, |&word| number::unpack(word))
                }
                Operand::Group if depth < MAX_GROUP_DEPTH => self.group(depth + 1)?,
                Operand::Group => return None,
            };
            value = match term.operator {
                Operator::Add => value.saturating_add(operand),
                Operator::Subtract => value.saturating_sub(operand),
                Operator::Multiply => value.saturating_mul(operand),
                Operator::Divide => number::divide(value, operand),
                Operator::Remainder => number::remainder(value, operand),
            };
            if term.last {
                return Some(value);
            }
        }
    }
}
