//! The game library, through its public interface. These also run on ARMv7.

mod damage;
mod layout;
mod modes;
mod options;
mod replays;
mod rig;
mod saves;
mod sitting;
mod snapshots;
