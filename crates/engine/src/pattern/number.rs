//! The arithmetic of expressions: 64 bits, half of them fraction. It saturates, and it divides by
//! multiplying, since the Cortex-A9 has no divide instruction.

use fixed::types::I32F32;
use hadal_pack::patterns::hundredths;

use crate::math::Fx;

pub(super) type Number = I32F32;

/// Speeds are `i32`s with this many fraction bits, fine enough to change over 100,000 ticks.
const SPEED_BITS: u32 = 22;
pub(super) const UNIT_SPEED: i32 = 1 << SPEED_BITS;

/// How far below a whole number a value may fall and still count as it, so that `0.1 * 30` is 3.
const SLACK: u64 = 1 << 17;

/// Drops the fraction.
#[inline]
pub(super) fn truncate(value: Number) -> i32 {
    let whole = ((value.to_bits().unsigned_abs() + SLACK) >> 32).min(i32::MAX as u64) as i32;
    if value.is_negative() { -whole } else { whole }
}

/// `value` in ten-thousandths. An [`Fx`] cannot hold 0.1, but this recovers it.
#[inline]
pub(super) fn to_decimal(value: Fx) -> u16 {
    ((i64::from(value.to_bits()) * 10_000 + 9_999) >> 16).clamp(0, u16::MAX.into()) as u16
}

#[inline]
pub(super) fn from_decimal(ten_thousandths: u16) -> Number {
    const TEN_THOUSANDTH_Q48: i64 = 28_147_497_671;
    Number::from_bits((i64::from(ten_thousandths) * TEN_THOUSANDTH_Q48 + (1 << 15)) >> 16)
}

/// `base + slope * rank`, from hundredths, hundredths and ten-thousandths.
#[inline]
pub(super) fn ranked(base: i16, slope: i16, rank: u16) -> Number {
    const MILLIONTH_Q51: i64 = 2_251_799_814;
    let millionths = i32::from(slope) * i32::from(rank);
    Number::from_bits(hundredths(base) + ((i64::from(millionths) * MILLIONTH_Q51) >> 19))
}

/// Degrees as a fraction of a turn that wraps at 2³².
#[inline]
pub(super) fn to_turn(degrees: Number) -> i32 {
    const TURNS_PER_DEGREE_Q64: i128 = ((1 << 64) + 180) / 360;
    ((i128::from(degrees.to_bits()) * TURNS_PER_DEGREE_Q64 + (1 << 63)) >> 64) as i32
}

#[inline]
pub(super) fn to_speed(value: Number) -> i32 {
    saturate(((value.to_bits() >> (31 - SPEED_BITS)) + 1) >> 1)
}

#[inline]
pub(super) fn saturate(value: i64) -> i32 {
    i32::try_from(value).unwrap_or(if value < 0 { i32::MIN } else { i32::MAX })
}

#[inline]
pub(super) fn speed_to_fx(speed: i32) -> Fx {
    Fx::from_bits(((speed >> (SPEED_BITS - 17)) + 1) >> 1)
}

/// A parameter in one stack word: 26 leading bits, and how far to shift them.
#[inline]
pub(super) fn pack(value: Number) -> i32 {
    let magnitude = value.to_bits().unsigned_abs();
    let shift = 39_u32.saturating_sub(magnitude.leading_zeros());
    // Away from zero, so that a count made from it does not fall short.
    let digits = ((magnitude + (1 << shift) - 1) >> shift) as i32;
    let (digits, shift) =
        if digits >> 25 == 0 { (digits, shift) } else { (digits >> 1, shift + 1) };
    (if value.is_negative() { -digits } else { digits }) << 6 | shift as i32
}

#[inline]
pub(super) fn unpack(word: i32) -> Number {
    let (digits, shift) = (i64::from(word >> 6), word & 63);
    Number::from_bits(match shift {
        ..=38 => digits << shift,
        _ => digits.saturating_mul(1 << shift.min(62)),
    })
}

/// About 2⁶³ / `divisor`, and never more, for a divisor with its top bit set. Newton's method.
#[inline]
fn reciprocal(divisor: u32) -> u32 {
    let product = |a: u32, b: u32| u64::from(a) * u64::from(b);
    // 48/17 - 32/17 x, which is within 1/17.
    let mut estimate = (0x1_6969_6969 - (product(divisor, 0xF0F0_F0F0) >> 32)) as u32;
    for _ in 0..3 {
        let correction = (product(divisor, estimate).wrapping_neg() >> 32) as u32;
        estimate = (product(estimate, correction) >> 31) as u32;
    }
    estimate.saturating_sub(2)
}

/// The quotient, or zero for a divisor of zero.
pub(super) fn divide(dividend: Number, divisor: Number) -> Number {
    let (above, below) = (dividend.to_bits().unsigned_abs(), divisor.to_bits().unsigned_abs());
    let quotient = narrow_quotient(above, below).unwrap_or_else(|| wide_quotient(above, below));
    let magnitude = Number::from_bits(quotient);
    if dividend.is_negative() == divisor.is_negative() { magnitude } else { -magnitude }
}

#[cold]
fn wide_quotient(above: u64, below: u64) -> i64 {
    if below == 0 {
        return 0;
    }
    let zeros = below.leading_zeros();
    let inverse = u128::from(reciprocal((below << zeros >> 32) as u32));
    let rough = (u128::from(above) * inverse) >> (63 - zeros);
    // Dividing what is left over doubles the number of good bits.
    let left_over = (u128::from(above) << 32) - rough * u128::from(below);
    let quotient = rough + ((left_over * inverse + (1 << (94 - zeros))) >> (95 - zeros));
    quotient.min(i64::MAX as u128) as i64
}

/// [`wide_quotient`] to the bit, where 64 bits are enough: for divisors from 1 up, and numbers
/// under 2²⁶.
#[inline]
fn narrow_quotient(above: u64, below: u64) -> Option<i64> {
    let whole = (below >> 32) as u32;
    if whole == 0 || (above | below) >> 58 != 0 {
        return None;
    }
    if below == 1 << 32 {
        return Some(above.cast_signed());
    }
    let shift = whole.ilog2();
    let inverse = u64::from(reciprocal((below >> 1 >> shift) as u32));
    let by_inverse =
        |value: u64| (value >> 32) * inverse + ((u64::from(value as u32) * inverse) >> 32);
    let rough = by_inverse(above) >> shift;
    let left_over = (above << 32).wrapping_sub(rough.wrapping_mul(below));
    let halves = (by_inverse(left_over) >> 31) as u32 >> shift;
    Some((rough + u64::from((halves + 1) >> 1)).cast_signed())
}

/// The remainder with the dividend's sign, or zero for a divisor of zero.
pub(super) fn remainder(dividend: Number, divisor: Number) -> Number {
    if divisor == Number::ZERO {
        return Number::ZERO;
    }
    dividend.saturating_sub(divisor.saturating_mul_int(truncate(divide(dividend, divisor)).into()))
}

#[cfg(test)]
mod tests {
    use super::{narrow_quotient, wide_quotient};
    use crate::math::Random;

    #[test]
    fn both_ways_of_dividing_agree_to_the_bit() {
        let mut random = Random::new(1);
        let mut number = || {
            let bits = u64::from(random.bits()) << 32 | u64::from(random.bits());
            // Of any size, and with any number of trailing zeroes or ones.
            let (bits, tail) = (bits >> random.below(40), (1 << random.below(58)) - 1);
            if random.below(2) == 0 { bits & !tail } else { bits | tail }
        };
        let mut compared = 0;
        for _ in 0..30_000 {
            let above = number();
            for below in [number(), 1 << 32] {
                if let Some(quotient) = narrow_quotient(above, below) {
                    assert_eq!(quotient, wide_quotient(above, below), "{above} / {below}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 30_000);
    }
}
