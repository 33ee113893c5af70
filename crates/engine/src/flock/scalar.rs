//! Steering for a CPU with no vectors, where sums in sixteen bits and their limits are slow.
//! It gives the same results in whole words.

use super::Columns;

/// A [`Steering`](super::Steering) within its limits, in a flock's units.
pub(super) struct Terms {
    pub axes: [[i16; 3]; 2],
    pub centre: [i16; 2],
    pub flow: [i16; 2],
    pub pull: i16,
    pub agility: i16,
    pub bow: i16,
    pub curl: i16,
    pub top: i16,
    pub rounding: i16,
}

#[inline(never)]
pub(super) fn steer(
    ([xs, ys], [steps_x, steps_y]): Columns<'_>,
    [across, down, deep]: [&[i8]; 3],
    terms: &Terms,
) {
    let Terms { pull, agility, bow, curl, top, rounding, .. } = *terms;
    let [pull, agility, bow, curl, top, rounding] =
        [pull, agility, bow, curl, top, rounding].map(i32::from);
    // In the high half of a word, a sum wraps as it would in sixteen bits.
    let high = |value: i16| i32::from(value) << 16;
    let (axes, centre) = (terms.axes.map(|axis| axis.map(high)), terms.centre.map(high));
    let (lifts, span, bias) = (terms.flow.map(|it| i32::from(it) + top), 2 * top, top * agility);
    let members = xs.iter_mut().zip(ys).zip(steps_x.iter_mut().zip(steps_y));
    for (((x, y), (step_x, step_y)), ((&a, &b), &c)) in
        members.zip(across.iter().zip(down).zip(deep))
    {
        let [a, b, c] = [a, b, c].map(i32::from);
        let [place_x, place_y] = axes.map(|[of_a, of_b, of_c]| {
            a.wrapping_mul(of_a)
                .wrapping_add(b.wrapping_mul(of_b))
                .wrapping_add(c.wrapping_mul(of_c))
                >> 19
        });
        let trail = ((((place_y >> 5) * (place_y >> 5)) >> 6) * bow) >> 2;
        // The gap, negated. A limit to eleven bits is one instruction, and two leave 1,023 either way.
        let excess = |centre: i32, place: i32, at: i16| {
            let gap = centre.wrapping_add((place - i32::from(at)) << 16) >> 18;
            (-gap.clamp(-1024, 1023)).clamp(-1024, 1023)
        };
        let (over_x, over_y) =
            (excess(centre[0], place_x - trail, *x), excess(centre[1], place_y, *y));
        let turn = |step: &mut i8, at: &mut i16, urge: i32, lift: i32| {
            // How far the wish is below the top speed, since a limit at zero is one instruction too.
            let below = (span - ((urge >> 5) + lift).max(0)).max(0);
            let now = i32::from(*step);
            let next = now + ((bias + rounding - (below + now) * agility) >> 5);
            (*step, *at) = (next as i8, at.wrapping_add(next as i16));
        };
        turn(step_x, x, over_y * curl - over_x * pull, lifts[0]);
        turn(step_y, y, -(over_y * pull) - over_x * curl, lifts[1]);
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use crate::flock::{Steering, steer};
    use crate::math::{Fx, Random, Vec2};

    #[test]
    fn both_ways_of_steering_agree_to_the_bit() {
        let random = &mut Random::new(1);
        // Of any size, so that limits are both kept to and passed.
        let number = |random: &mut Random| random.bits().cast_signed() >> random.below(32);
        for _ in 0..4000 {
            let turn = [random.angle(), random.angle()];
            let [a, b, c, d, top_speed] = from_fn(|_| Fx::from_bits(number(random)));
            let [wide, tall, bow_px, pull, curl, agility] = from_fn(|_| number(random) as u8);
            let steering = Steering {
                centre: Vec2::new(a, b),
                radius_px: [wide, tall],
                turn,
                bow_px,
                pull,
                curl: curl as i8,
                flow: Vec2::new(c, d),
                top_speed,
                agility,
            };
            let positions: [[i16; 16]; 2] = from_fn(|_| from_fn(|_| number(random) as i16));
            let [steps_x, steps_y, across, down, deep]: [[i8; 16]; 5] =
                from_fn(|_| from_fn(|_| random.bits() as i8));
            let rounding = random.below(32) as i16;
            let [narrow, whole] = [steer::<false>, steer::<true>].map(|steer| {
                let ([mut xs, mut ys], mut steps_x, mut steps_y) = (positions, steps_x, steps_y);
                let places = [&across[..], &down, &deep];
                steer(&mut xs, &mut ys, &mut steps_x, &mut steps_y, places, &steering, rounding);
                (xs, ys, steps_x, steps_y)
            });
            assert_eq!(narrow, whole, "{steering:?}");
        }
    }
}
