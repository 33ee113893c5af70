//! Counts a frame's work by kind, and says which content caused it. A target's prices for the kinds
//! then give its time on a machine that is not at hand.
//!
//! Counting needs the feature `work`, and with it `std`. Without that, all here is empty.
//! With it, a thread counts only between [`open`] and the end of the [`Ledger`], inside a [`zone`].
//! Nothing that is counted flows back into the simulation.

#[cfg(feature = "work")]
mod ledger;

pub mod kinds;

use hadal_pack::Name;
use hadal_pack::graphics::FrameId;
use hadal_pack::patterns::PatternId;
use hadal_pack::rules::BreedId;

#[cfg(feature = "work")]
pub use ledger::{Entry, Ledger, open};

use crate::profile::Zone;

/// A kind of work: an index into the engine's [names](kinds::NAMES) and then the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub u8);

/// The content that some work is done for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// None in particular.
    Game,
    /// A pattern's script.
    Pattern(PatternId),
    /// A kind of enemy.
    Breed(BreedId),
    /// A sprite's frame.
    Frame(FrameId),
    /// The small frame that has this row of the pack's pixels.
    Row(u16),
    /// A backdrop's layers.
    Backdrop(Name),
    /// Bullets in flight, which do not know what fired them.
    Bullets,
    /// Thick lines, which do not know what drew them.
    Lines,
}

/// Declares [`Kind`]s as constants that are numbered from `first`, and their names as `NAMES`.
#[macro_export]
#[doc(hidden)]
macro_rules! work_kinds {
    (from $first:expr; $($(#[$doc:meta])* $constant:ident = $name:literal),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum KindIndex { $($constant),* }
        $($(#[$doc])* #[doc = concat!("`", $name, "`.")] pub const $constant: $crate::work::Kind =
            $crate::work::Kind($first as u8 + KindIndex::$constant as u8);)*
        /// The name of each kind, in their order.
        pub const NAMES: &[&str] = &[$($name),*];
    };
}

/// Whether work is being counted, for a count that takes some finding.
#[inline(always)]
pub fn is_counted() -> bool {
    #[cfg(feature = "work")]
    return ledger::is_counting();
    #[cfg(not(feature = "work"))]
    false
}

/// Counts `amount` of `kind`, for the cause that is [blamed](blame).
#[inline(always)]
pub fn count(_kind: Kind, _amount: usize) {
    #[cfg(feature = "work")]
    if is_counted() && _amount > 0 {
        ledger::count(_kind, _amount);
    }
}

/// Counts `amount` of `kind` for `cause`.
#[inline(always)]
pub fn charge(cause: Cause, kind: Kind, amount: usize) {
    let _blame = blame(cause);
    count(kind, amount);
}

/// Charges what is counted to `cause`, until the result is dropped.
#[inline(always)]
#[must_use]
pub fn blame(_cause: Cause) -> Blame {
    Blame {
        #[cfg(feature = "work")]
        _before: is_counted().then(|| ledger::Blamed::new(_cause)),
    }
}

/// See [`blame`].
pub struct Blame {
    #[cfg(feature = "work")]
    _before: Option<ledger::Blamed>,
}

/// Files what is counted under `zone`. With none, nothing is counted. It can be a profiler's
/// [observer](crate::profile::Profiler::set_observer).
#[inline(always)]
pub fn zone(_zone: Option<Zone>) {
    #[cfg(feature = "work")]
    ledger::enter(_zone);
}
