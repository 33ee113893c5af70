//! Shots, bombs and pick-ups are *powers*. Each is one file in `powers/`, found by the build,
//! with one function, `run`, that can reach only the [`Sandbox`]. Data refers to it by file name.
//!
//! A weapon in the rules takes the place of the power of its name. So the six shots here are fired only
//! under the rules of 0.1.0, which its replays and packs bring along, and must stay as they are.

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
