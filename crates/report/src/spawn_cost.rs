//! What one spawn adds to its frame, in any run.

use hadal_engine::profile::capture::Role;
use serde::Serialize;

use crate::Run;

/// With fewer changes in the number of spawns, the margin itself cannot be trusted.
const LEAST_CHANGES: usize = 20;

/// Where the figure comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// A fit to the run's own frames.
    Frames,
    /// The target's prices: [`Run::spawn_us`].
    Prices,
}

#[derive(Debug, Serialize)]
pub struct SpawnCost {
    pub basis: Basis,
    pub us: f64,
    /// Two standard errors of a fit.
    pub margin_us: f64,
}

impl SpawnCost {
    /// `None` if the frames cannot tell.
    pub fn of(run: &Run, times: &[f64]) -> Option<Self> {
        let priced = run.spawn_us.map(|us| Self { basis: Basis::Prices, us, margin_us: 0.0 });
        priced.or_else(|| Self::fit(run, times))
    }

    /// Least squares of the change in time, from each frame to the next, on the change in spawns.
    /// Changes are blind to a scene's steady load, and the change in slots taken is a second term,
    /// so that the cost of being alive is not laid on the spawn.
    fn fit(run: &Run, times: &[f64]) -> Option<Self> {
        let change = |frame: usize| {
            let count = |role| run.total(frame, role) as f64 - run.total(frame - 1, role) as f64;
            [count(Role::Spawns), count(Role::Pool), (times[frame] - times[frame - 1]) * 1e3]
        };
        let changes = Vec::from_iter((1..times.len()).map(change));
        let dot = |a: usize, b: usize| changes.iter().map(|it| it[a] * it[b]).sum::<f64>();
        let [spawns_per_slot, us_per_slot] = [0, 2].map(|term| dot(term, 1) / dot(1, 1).max(1.0));
        let apart_from_slots = changes.iter().map(|&[spawns, slots, us]| {
            (spawns - spawns_per_slot * slots, us - us_per_slot * slots)
        });
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            apart_from_slots.clone().map(|(x, y)| term(x, y)).sum::<f64>()
        };
        let spread = sum(&|x, _| x * x);
        if changes.iter().filter(|it| it[0] != 0.0).count() < LEAST_CHANGES || spread < 1.0 {
            return None;
        }
        let us = sum(&|x, y| x * y) / spread;
        // HC3's error allows for a few bursts that decide the fit, and it is doubled in variance
        // since each frame is in two changes.
        let variance = sum(&|x, y| (x * (y - us * x) / (1.0 - x * x / spread).max(0.01)).powi(2));
        let margin_us = 2.0 * (2.0 * variance).sqrt() / spread;
        // Spawns that seem to save time only go with something else.
        (us >= -margin_us).then_some(Self { basis: Basis::Frames, us, margin_us })
    }

    /// The figure in a few words. One that is lost in its margin is only a bound.
    pub fn describe(&self) -> String {
        let Self { us, margin_us, .. } = *self;
        let digits = |us: f64| {
            if us < 0.1 {
                3
            } else if us < 10.0 {
                2
            } else {
                1
            }
        };
        match self.basis {
            Basis::Prices => format!("{us:.*} µs", digits(us)),
            Basis::Frames if us > margin_us => format!("{us:.0$} ± {margin_us:.0$} µs", digits(us)),
            Basis::Frames => {
                let most = us.max(0.0) + margin_us;
                format!("under {most:.*} µs", digits(most))
            }
        }
    }
}
