//! When to hide the pointer and hold off the screen saver: in full screen, and while the player is
//! on a pad, which the window system does not take for activity.

use hadal_engine::TICK_HZ;
use hadal_engine::input::{Device, Devices};

const POINTER_REST_TICKS: u32 = 2 * TICK_HZ;
/// How long after its last use a pad still counts as being played with.
const PAD_REST_TICKS: u32 = 10 * TICK_HZ;
/// Well below any screen saver's delay.
const WAKE_PERIOD_TICKS: u32 = TICK_HZ / 2;

#[derive(Default)]
pub(super) struct Idle {
    pointer: Option<[i32; 2]>,
    mouse_ticks_left: u32,
    pad_ticks_left: u32,
    ticks_until_wake: u32,
}

/// What to do in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub shows_pointer: bool,
    pub wakes_screen: bool,
}

impl Idle {
    /// `pointer` is in the window's own pixels.
    pub fn tick(&mut self, devices: &Devices, pointer: [i32; 2], fullscreen: bool) -> Verdict {
        let uses = |device| devices.buttons.iter().any(|button| button.device() == device);
        let count_down = |left: u32, is_used: bool, from| match is_used {
            true => from,
            false => left.saturating_sub(1),
        };
        let moved = self.pointer.replace(pointer).is_some_and(|before| before != pointer);
        let tilted = [devices.left_stick, devices.right_stick] != [[0; 2]; 2];
        self.mouse_ticks_left =
            count_down(self.mouse_ticks_left, moved || uses(Device::Mouse), POINTER_REST_TICKS);
        self.pad_ticks_left =
            count_down(self.pad_ticks_left, tilted || uses(Device::Pad), PAD_REST_TICKS);

        let has_screen = !devices.unfocused && (fullscreen || self.pad_ticks_left > 0);
        let wakes_screen = has_screen && self.ticks_until_wake == 0;
        self.ticks_until_wake = count_down(self.ticks_until_wake, wakes_screen, WAKE_PERIOD_TICKS);
        Verdict { shows_pointer: !has_screen || self.mouse_ticks_left > 0, wakes_screen }
    }
}

#[cfg(test)]
mod tests {
    use hadal_engine::input::Button;

    use super::*;

    const LEFT_ALONE: Verdict = Verdict { shows_pointer: true, wakes_screen: false };

    #[test]
    fn pad_takes_the_screen_in_a_window_too_until_it_is_put_down() {
        let (mut idle, resting) = (Idle::default(), Devices::default());
        assert_eq!(idle.tick(&Devices::pressing(&[Button::Z]), [0; 2], false), LEFT_ALONE);
        let on_pad = idle.tick(&Devices { left_stick: [0, 9], ..resting }, [0; 2], false);
        assert_eq!(on_pad, Verdict { shows_pointer: false, wakes_screen: true });
        let verdicts = (0..PAD_REST_TICKS).map(|_| idle.tick(&resting, [0; 2], false));
        assert_eq!(verdicts.filter(|verdict| verdict.wakes_screen).count(), 19);
        assert_eq!(idle.tick(&resting, [0; 2], false), LEFT_ALONE);
    }

    #[test]
    fn full_screen_without_the_focus_leaves_the_desktop_alone() {
        let away = Devices { unfocused: true, ..Devices::default() };
        assert_eq!(Idle::default().tick(&away, [0; 2], true), LEFT_ALONE);
    }
}
