//! Shots, bombs and pick-ups are *powers*. Each is one file in `src/powers/`, found by the build,
//! with one function, `run`, that can reach only the [`Sandbox`]. Data refers to it by file name.

use hadal_pack::Name;

pub(crate) use crate::world::{Sandbox, Spark, Weapon};

macro_rules! powers {
    ($($name:ident = $path:literal,)*) => {
        $(#[path = $path] mod $name;)*

        /// The powers to which ships and pick-ups can refer.
        pub const POWER_NAMES: &[&str] = &[$(stringify!($name)),*];

        /// Runs the power called `name` for one tick. An unknown one does nothing.
        pub(crate) fn run(name: Name, sandbox: &mut Sandbox<'_, '_>) {
            $(if name == const { Name::of(stringify!($name)) } {
                $name::run(sandbox);
            })*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/powers.rs"));
