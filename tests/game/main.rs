//! The game library, through its public interface. These also run on ARMv7.

mod modes;
mod options;
mod saves;
mod sitting;
