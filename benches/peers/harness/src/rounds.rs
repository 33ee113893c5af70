//! Rounds in which every contender does the same work once.

use std::fmt;
use std::time::{Duration, Instant};

use crate::{Outcome, figure};

const MIN_ROUNDS: usize = 5;

/// One contender's turn.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// What it took.
    pub ns: f64,
    /// A digest of what it made, the same for all in a round. A yardstick makes nothing.
    pub result: Option<u64>,
}

/// A median, and the quartiles on either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The first quartile.
    pub low: f64,
    /// The second.
    pub median: f64,
    /// The third.
    pub high: f64,
}

impl Spread {
    /// Of at least one value.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| values[values.len() * quarter / 4]);
        Self { low, median, high }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}–{})", figure(self.median), figure(self.low), figure(self.high))
    }
}

/// The times of every round. Contenders are numbered, and Hadal is number 0.
#[derive(Clone, Debug)]
pub struct Rounds {
    rounds_ns: Vec<Vec<f64>>,
}

impl Rounds {
    /// Calls `turn(round, contender)` for about `length`. Round 0 only warms up, and each round
    /// starts with another contender. Fails as soon as two results differ.
    pub fn run(
        names: &[&str],
        length: Duration,
        mut turn: impl FnMut(u32, usize) -> Sample,
    ) -> Outcome<Self> {
        let (start, mut rounds_ns) = (Instant::now(), Vec::new());
        while rounds_ns.len() <= MIN_ROUNDS || start.elapsed() < length {
            let round = rounds_ns.len();
            let (mut times_ns, mut first) = (vec![0.0; names.len()], None);
            for contender in (0..names.len()).map(|place| (round + place) % names.len()) {
                let Sample { ns, result } = turn(round as u32, contender);
                times_ns[contender] = ns;
                let Some(result) = result else { continue };
                let &mut (other, expected) = first.get_or_insert((names[contender], result));
                if result != expected {
                    let name = names[contender];
                    return Err(format!("{name} and {other} differ in round {round}").into());
                }
            }
            rounds_ns.push(times_ns);
        }
        rounds_ns.remove(0);
        Ok(Self { rounds_ns })
    }

    /// The spread of something worked out from each round's times.
    pub fn spread(&self, of_round: impl Fn(&[f64]) -> f64) -> Spread {
        Spread::of(self.rounds_ns.iter().map(|times_ns| of_round(times_ns)))
    }

    /// A contender's median time.
    pub fn median_ns(&self, contender: usize) -> f64 {
        self.spread(|times_ns| times_ns[contender]).median
    }

    /// A contender's time over Hadal's: above 1, Hadal is ahead.
    pub fn ratio(&self, contender: usize) -> Spread {
        self.spread(|times_ns| times_ns[contender] / times_ns[0])
    }

    /// The least median [`Rounds::ratio`] among `contenders`.
    pub fn least_ratio(&self, contenders: impl Iterator<Item = usize>) -> f64 {
        contenders.map(|contender| self.ratio(contender).median).fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_are_taken_within_rounds_and_leave_out_the_warm_up() {
        let rounds = Rounds::run(&["ours", "theirs"], Duration::ZERO, |round, contender| {
            let factor = if contender == 0 { 1 } else { round };
            Sample { ns: f64::from((100 - round) * factor), result: Some(round.into()) }
        });
        assert_eq!(rounds.unwrap().ratio(1), Spread { low: 2.0, median: 3.0, high: 4.0 });
    }

    #[test]
    fn a_wrong_result_fails_the_benchmark() {
        let rounds = Rounds::run(&["ours", "theirs"], Duration::ZERO, |round, contender| Sample {
            ns: 1.0,
            result: Some((round == 4 && contender == 1).into()),
        });
        assert_eq!(rounds.unwrap_err().to_string(), "theirs and ours differ in round 4");
    }
}
