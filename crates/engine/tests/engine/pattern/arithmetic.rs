//! Expressions, worked out by the compiler where they are constant and by the VM where not.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// `expression` with `$1`, `$2` and so on set to `params`, as the speed of a shot.
fn value(expression: &str, params: &[f64]) -> f64 {
    let params: String = params.iter().map(|param| format!("<param>{param}</param>")).collect();
    let shot = format!("<fire label='f'><speed>{expression}</speed><bullet/></fire>");
    let mut run = Run::file(&file(&format!("<fireRef label='f'>{params}</fireRef>"), &shot));
    run.ticks(1).water.shots[0].1.speed.to_num()
}

/// `expression` as the count of a repeat, at rank 0.1 and with `$1` set to 0.1.
fn count(expression: &str) -> u32 {
    let counted = format!("<action label='a'>{}</action>", repeat(expression, "<wait>1</wait>"));
    let top = format!("<actionRef label='a'><param>0.1</param></actionRef>{}", fire("", ""));
    let launch = Launch { rank: Fx::lit("0.1"), ..Launch::default() };
    Run::launch(compile(&file(&top, &counted)), launch).ticks(10_001).shot_ticks()[0]
}

#[test]
fn operators_bind_as_in_arithmetic() {
    for (expression, expected) in [
        ("A + B * 2", 11.0),
        ("(A + B) * 2", 14.0),
        ("20 - A - B", 13.0),
        ("20 - (A - B)", 21.0),
        ("24 / A / B", 2.0),
        ("6 / (A / B)", 8.0),
        ("-A + B", 1.0),
        ("2 * -(A - B)", 2.0),
        ("A - -B", 7.0),
        ("11 % B * A", 9.0),
        ("-11.5 % B", -3.5),
        (".5 + A*$rank", 2.0),
        ("A - (1 - $rank*B) / 2 * B", 5.0),
        ("$rank * $rank * B + $rank / 8 * A", 1.1875),
    ] {
        let with = |a, b| value(&expression.replace('A', a).replace('B', b), &[3.0, 4.0]);
        assert_eq!((with("3", "4"), with("$1", "$2")), (expected, expected), "{expression}");
    }
}

#[test]
fn all_nine_parameters_arrive() {
    assert_eq!(value("$9 * 10 + $1", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]), 91.0);
}

#[test]
fn dividing_by_zero_gives_zero() {
    assert_eq!(value("5 / $1 + 5 % $1", &[0.0]), 0.0);
}

#[test]
fn decimal_fractions_count_as_they_are_written() {
    let expressions = ["0.1*30", "$1*30", "$rank*30", "0.3/$1", "$rank*10/3*9", "$1*29.99"];
    assert_eq!(expressions.map(count), [3, 3, 3, 3, 3, 2]);
}

#[test]
fn large_counts_times_small_fractions_stay_exact() {
    assert_eq!(
        ["$1*99990", "$rank*99990*99990/99990", "$rank*10*0.0001*90000"].map(count),
        [9999, 9999, 9]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn division_matches_floating_point(quotient in -500.0..500.0_f64, digits in 1.0..2.0_f64, scale in -8..20) {
        let divisor = digits * 2_f64.powi(scale);
        prop_assert!((value("$1 / $2", &[quotient * divisor, divisor]) - quotient).abs() < 1e-4);
    }
}
