//! The table from buttons to commands. Commands are numbered by the game, from 0.
//! Rebinding never leaves a command without a button on a device where it had one.

use heapless::Vec;

use super::{Button, Buttons};
use crate::persist::Persist;

/// The most buttons that one command can have, over all devices.
pub const BUTTONS_PER_COMMAND: usize = 8;

/// Why [`Bindings::rebind`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RebindError {
    /// There is no such command, or it has no room for another button.
    NoRoom,
    /// The button is another command's last on its device, and there is none to give in return.
    LastButton,
}

/// The buttons of each of `COMMANDS` commands.
#[derive(Clone, Debug, PartialEq, Eq, Persist)]
pub struct Bindings<const COMMANDS: usize> {
    buttons: [Vec<Button, BUTTONS_PER_COMMAND>; COMMANDS],
}

impl<const COMMANDS: usize> Default for Bindings<COMMANDS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const COMMANDS: usize> Bindings<COMMANDS> {
    /// A table with nothing bound.
    pub const fn new() -> Self {
        const { assert!(COMMANDS <= u32::BITS as usize) };
        Self { buttons: [const { Vec::new() }; COMMANDS] }
    }

    /// Replaces all of a command's buttons with the first [`BUTTONS_PER_COMMAND`] of `buttons`.
    pub fn set(&mut self, command: usize, buttons: &[Button]) {
        if let Some(bound) = self.buttons.get_mut(command) {
            *bound = buttons.iter().copied().take(BUTTONS_PER_COMMAND).collect();
        }
    }

    /// The buttons of a command.
    pub fn of(&self, command: usize) -> &[Button] {
        self.buttons.get(command).map_or(&[], Vec::as_slice)
    }

    /// The commands that `down` gives, one bit each.
    pub fn commands(&self, down: Buttons) -> u32 {
        self.buttons.iter().rev().fold(0, |bits, bound| {
            bits << 1 | u32::from(bound.iter().any(|&button| down.contains(button)))
        })
    }

    /// Puts `button` in place of the command's first button on the same device. If that takes
    /// another command's last button there, the two swap.
    pub fn rebind(&mut self, command: usize, button: Button) -> Result<(), RebindError> {
        let same_device = |other: &Button| other.device() == button.device();
        let replaced = self.of(command).iter().copied().find(same_device);
        let mut table = self.buttons.clone();
        for (index, bound) in table.iter_mut().enumerate() {
            let had_it = bound.contains(&button);
            bound.retain(|&other| other != button && (index != command || Some(other) != replaced));
            if index != command && had_it && !bound.iter().any(same_device) {
                let _ = bound.push(replaced.ok_or(RebindError::LastButton)?);
            }
        }
        let bound = table.get_mut(command).ok_or(RebindError::NoRoom)?;
        bound.insert(0, button).map_err(|_| RebindError::NoRoom)?;
        self.buttons = table;
        Ok(())
    }
}
