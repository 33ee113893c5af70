//! Game pads, through gilrs. All connected pads act as one, and may come and go at any time.

mod state;

use std::thread::{self, JoinHandle};

use gilrs::{Axis, EventType, Filter, Gilrs, GilrsBuilder, ev::filter::axis_dpad_to_button};
use hadal_engine::input::{Button, Devices};

use state::{Change, PadStates};

/// How far a trigger travels before it counts as down, and how far back before it is up again.
const TRIGGER_DOWN: f32 = 0.4;
const TRIGGER_UP: f32 = 0.3;

pub(crate) struct Pads {
    opening: Option<JoinHandle<Option<Gilrs>>>,
    /// `None` until then, and where the system offers no pads.
    gilrs: Option<Gilrs>,
    states: PadStates,
}

impl Pads {
    /// Returns at once: looking for pads can take longer than all the rest of start-up.
    pub(crate) fn open() -> Self {
        let opening = thread::spawn(|| {
            // gilrs's own dead zone differs from driver to driver, and would add to ours.
            let builder = GilrsBuilder::new()
                .with_default_filters(false)
                .with_force_feedback(false)
                .set_update_state(false);
            builder.set_axis_to_btn(TRIGGER_DOWN, TRIGGER_UP).build().ok()
        });
        Self { opening: Some(opening), gilrs: None, states: PadStates::default() }
    }

    /// `devices` with the pads' buttons and sticks of this tick.
    pub(crate) fn added_to(&mut self, mut devices: Devices) -> Devices {
        if let Some(opened) = self.opening.take_if(|thread| thread.is_finished()) {
            self.gilrs = opened.join().ok().flatten();
        }
        let Some(gilrs) = &mut self.gilrs else { return devices };
        while let Some(raw) = gilrs.next_event() {
            let Some(event) = Some(raw).filter_ev(&axis_dpad_to_button, gilrs) else { continue };
            // After the filter, which reads back the state of the buttons that it makes up.
            gilrs.update(&event);
            if let Some(change) = change_of(event.event) {
                self.states.apply(event.id.into(), change);
            }
        }
        self.states.take(&mut devices);
        devices
    }
}

fn change_of(event: EventType) -> Option<Change> {
    Some(match event {
        EventType::ButtonPressed(button, _) => Change::Button(button_of(button)?, true),
        EventType::ButtonReleased(button, _) => Change::Button(button_of(button)?, false),
        // In gilrs, up is positive.
        EventType::AxisChanged(axis, value, _) => match axis {
            Axis::LeftStickX => Change::Stick { stick: 0, axis: 0, value },
            Axis::LeftStickY => Change::Stick { stick: 0, axis: 1, value: -value },
            Axis::RightStickX => Change::Stick { stick: 1, axis: 0, value },
            Axis::RightStickY => Change::Stick { stick: 1, axis: 1, value: -value },
            _ => return None,
        },
        EventType::Disconnected => Change::Unplugged,
        _ => return None,
    })
}

fn button_of(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Pad;
    Some(match button {
        Pad::DPadUp => Button::PadUp,
        Pad::DPadDown => Button::PadDown,
        Pad::DPadLeft => Button::PadLeft,
        Pad::DPadRight => Button::PadRight,
        Pad::South => Button::PadSouth,
        Pad::East => Button::PadEast,
        Pad::West => Button::PadWest,
        Pad::North => Button::PadNorth,
        Pad::LeftTrigger => Button::PadL1,
        Pad::RightTrigger => Button::PadR1,
        Pad::LeftTrigger2 => Button::PadL2,
        Pad::RightTrigger2 => Button::PadR2,
        Pad::Select => Button::PadSelect,
        Pad::Start => Button::PadStart,
        _ => return None,
    })
}
