//! Shots, bombs and pick-ups are *powers*. Each is one file in `powers/`, found by the build,
//! with one function, `run`, that can reach only the [`Sandbox`]. Data refers to it by file name.

use hadal_pack::Name;

use super::Burst;
use super::sandbox::Sandbox;
use super::shots::Weapon;

macro_rules! powers {
    ($($name:ident = $path:literal,)*) => {
        $(#[path = $path] mod $name;)*

        /// The powers to which ships and pick-ups can refer.
        pub const POWER_NAMES: &[&str] = &[$(stringify!($name)),*];

        pub(super) fn run(name: Name, sandbox: &mut Sandbox<'_, '_>) {
            $(if name == const { Name::of(stringify!($name)) } {
                $name::run(sandbox);
            })*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/powers.rs"));
