//! Fixed-point geometry, against floats.

use std::f64::consts::TAU;

use hadal_engine::math::{Angle, Fx, Random, Vec2, px};

fn radians(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) / 65_536.0 * TAU
}

#[test]
fn sine_and_cosine_are_within_their_stated_error() {
    for angle in (0..=u16::MAX).step_by(7).map(Angle::from_bits) {
        assert!((angle.sin().to_num::<f64>() - radians(angle).sin()).abs() < 0.002);
        assert!((angle.cos().to_num::<f64>() - radians(angle).cos()).abs() < 0.002);
    }
}

#[test]
fn zero_is_up_and_angles_go_clockwise() {
    let compass =
        [(Angle::UP, 0, -5), (Angle::RIGHT, 5, 0), (Angle::DOWN, 0, 5), (Angle::LEFT, -5, 0)];
    for (angle, x, y) in compass {
        assert_eq!(angle.vector(px(5)), Vec2::px(x, y));
        assert_eq!(angle.rotate(Vec2::px(0, -5)), Vec2::px(x, y));
        assert_eq!(Angle::of(Vec2::px(x, y)), angle);
    }
    assert_eq!((Angle::degrees(-90), Angle::degrees(450)), (Angle::LEFT, Angle::RIGHT));
}

#[test]
fn direction_of_any_vector_is_within_its_stated_error() {
    let mut random = Random::new(1);
    for round in 0..20_000 {
        let [x, y] = [(); 2].map(|()| Fx::from_bits(random.bits().cast_signed() >> (round % 28)));
        let exact = x.to_num::<f64>().atan2(0.0 - y.to_num::<f64>());
        let error =
            (radians(Angle::of(Vec2::new(x, y))) - exact + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0;
        assert!(error.to_degrees().abs() < 0.05, "{x}, {y}");
    }
}

#[test]
fn turning_goes_the_short_way_and_stops_at_the_goal() {
    let turn = |from, to, by| Angle::degrees(from).toward(Angle::degrees(to), Angle::degrees(by));
    assert_eq!(
        [turn(0, 270, 45), turn(315, 45, 45), turn(0, 45, 90)],
        [315, 0, 45].map(Angle::degrees)
    );
}

#[test]
fn long_distances_neither_wrap_nor_panic() {
    assert!(!Vec2::px(256, 0).is_within(Vec2::ZERO, px(4)));
    assert!(Vec2::px(480, 272).is_within(Vec2::ZERO, px(552)));
    let far = Vec2::new(Fx::MIN, Fx::MIN);
    assert_eq!(((far + far), far.length_squared()), (Vec2::ZERO, 1 << 63));
}

#[test]
fn random_stream_is_even_and_follows_its_seed() {
    let mut counts = [0; 10];
    let mut random = Random::new(3);
    (0..50_000).for_each(|_| counts[random.below(10) as usize] += 1);
    assert!(counts.iter().all(|count| (4700..5300).contains(count)), "{counts:?}");
    assert_eq!(Random::new(3).bits(), Random::new(3).bits());
    assert_ne!(Random::new(3).bits(), Random::new(4).bits());
}
