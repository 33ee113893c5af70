//! What holds between ticks. A saved run is checked once, as it comes in, and refused if it breaks
//! one of these. From then on a broken one is a bug: debug builds stop, and others carry on.

use hadal_pack::rules::Rules;

use super::{Finish, GAMEPLAY_POOLS, ShipState, Sim};

/// The field that is not as it must be.
pub(super) type Verdict = Result<(), &'static str>;

pub(super) fn require(field: &'static str, holds: bool) -> Verdict {
    if holds { Ok(()) } else { Err(field) }
}

/// For a look-up that the invariants, or the checks of the rules, make certain.
pub(super) trait Assured: Sized {
    #[must_use]
    fn assured(self) -> Self;
}

impl<T> Assured for Option<T> {
    #[inline(always)]
    #[track_caller]
    fn assured(self) -> Self {
        debug_assert!(self.is_some(), "an invariant of the simulation is broken");
        self
    }
}

impl Sim {
    /// Whether this is a state that play under `rules` can come to.
    pub fn check(&self, rules: &Rules<'_>) -> Verdict {
        require("finish", self.finish != Some(Finish::Sunk) || self.ship.is(ShipState::Dying))?;
        self.ship.check()?;
        self.foes.check(rules)?;
        self.shoal.check()?;
        self.pickups.check(rules)
    }

    /// Pools outlive a run, so a saved one of another size would change every later run.
    pub fn check_capacities(&self) -> Verdict {
        let mut pools = GAMEPLAY_POOLS.into_iter().zip(self.usage());
        pools.try_for_each(|((name, capacity), it)| require(name, it.capacity as usize == capacity))
    }
}
