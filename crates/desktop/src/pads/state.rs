//! What each pad is doing, and their sum. A pad that is unplugged holds nothing down, and
//! pauses the game if it had been used.

use hadal_engine::input::{Button, Buttons, Devices};
use heapless::LinearMap;

use crate::latch::Latch;

const MAX_PADS: usize = 16;
/// The part of a stick's travel, from the centre, that does nothing.
const DEAD_ZONE: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) enum Change {
    Button(Button, bool),
    /// `value` is from -1 to 1, right and down positive.
    Stick {
        stick: usize,
        axis: usize,
        value: f32,
    },
    Unplugged,
}

#[derive(Clone, Copy, Default)]
struct Pad {
    buttons: Latch,
    sticks: [[f32; 2]; 2],
    was_used: bool,
}

#[derive(Default)]
pub(super) struct PadStates {
    pads: LinearMap<usize, Pad, MAX_PADS>,
    lost_used_pad: bool,
}

impl PadStates {
    pub(super) fn apply(&mut self, id: usize, change: Change) {
        let mut pad = self.pads.remove(&id).unwrap_or_default();
        match change {
            Change::Button(button, down) => pad.buttons.set(button, down),
            Change::Stick { stick, axis, value } => pad.sticks[stick][axis] = value,
            Change::Unplugged => {
                self.lost_used_pad |= pad.was_used;
                return;
            }
        }
        pad.was_used |=
            pad.buttons.held() != Buttons::NONE || pad.sticks.map(beyond_dead_zone) != [[0; 2]; 2];
        // A pad beyond the last is ignored.
        let _ = self.pads.insert(id, pad);
    }

    /// Adds this tick's buttons to `devices`, and sets each stick from the pad that tilts it most.
    pub(super) fn take(&mut self, devices: &mut Devices) {
        devices.unfocused |= std::mem::take(&mut self.lost_used_pad);
        for pad in self.pads.values_mut() {
            devices.buttons = devices.buttons.union(pad.buttons.take());
        }
        [devices.left_stick, devices.right_stick] = [0, 1].map(|stick| {
            let tilts = self.pads.values().map(|pad| beyond_dead_zone(pad.sticks[stick]));
            tilts.max_by_key(|&[x, y]| i32::from(x).pow(2) + i32::from(y).pow(2)).unwrap_or([0; 2])
        });
    }
}

/// The zone is round and the rest of the travel is stretched, so that aim keeps its direction and
/// small tilts stay possible.
fn beyond_dead_zone(tilt: [f32; 2]) -> [i8; 2] {
    let length = tilt[0].hypot(tilt[1]);
    if length <= DEAD_ZONE {
        return [0; 2];
    }
    let strength = (length.min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE);
    tilt.map(|part| (part / length * strength * f32::from(i8::MAX)).round() as i8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick(pads: &mut PadStates) -> Devices {
        let mut devices = Devices::default();
        pads.take(&mut devices);
        devices
    }

    fn tilt(pads: &mut PadStates, id: usize, stick: usize, [x, y]: [f32; 2]) -> Devices {
        pads.apply(id, Change::Stick { stick, axis: 0, value: x });
        pads.apply(id, Change::Stick { stick, axis: 1, value: y });
        tick(pads)
    }

    #[test]
    fn stick_rests_in_the_dead_zone_and_grows_smoothly_beyond_it() {
        let pads = &mut PadStates::default();
        assert_eq!(tilt(pads, 0, 0, [0.13, -0.13]).left_stick, [0, 0]);
        assert_eq!(tilt(pads, 0, 0, [0.21, 0.0]).left_stick, [2, 0]);
        assert_eq!(tilt(pads, 0, 0, [-1.0, 0.0]).left_stick, [-127, 0]);
        assert_eq!(tilt(pads, 0, 0, [1.0, 1.0]).left_stick, [90, 90]);
        assert_eq!(tilt(pads, 0, 1, [1.0, 0.1]).right_stick, [126, 13]);
    }

    #[test]
    fn tap_between_ticks_counts_once() {
        let pads = &mut PadStates::default();
        pads.apply(0, Change::Button(Button::PadSouth, true));
        pads.apply(0, Change::Button(Button::PadSouth, false));
        assert_eq!(tick(pads), Devices::pressing(&[Button::PadSouth]));
        assert_eq!(tick(pads), Devices::default());
    }

    #[test]
    fn unplugging_releases_only_that_pad_and_pauses_once() {
        let pads = &mut PadStates::default();
        pads.apply(0, Change::Button(Button::PadL1, true));
        pads.apply(7, Change::Button(Button::PadR1, true));
        assert_eq!(tilt(pads, 7, 0, [0.0, 1.0]).left_stick, [0, 127]);
        pads.apply(7, Change::Unplugged);
        let other_pad = Devices::pressing(&[Button::PadL1]);
        assert_eq!(tick(pads), Devices { unfocused: true, ..other_pad });
        assert_eq!(tick(pads), other_pad);
    }

    #[test]
    fn idle_pad_that_switches_itself_off_does_not_pause() {
        let pads = &mut PadStates::default();
        tilt(pads, 0, 0, [0.05, 0.0]);
        pads.apply(0, Change::Unplugged);
        assert_eq!(tick(pads), Devices::default());
    }
}
