//! The front end's callbacks, made safe to call. One that was never set does nothing.

use core::ffi::{CStr, c_uint};
use core::fmt::{Display, Write};
use core::ptr;

use hadal_engine::input::{Button, Devices};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_shell::touch;

use crate::abi;

/// The RetroPad's buttons in the order of their ids, each with its label unless the game has one.
const PAD: [(Button, &CStr); 14] = [
    (Button::PadSouth, c"South"),
    (Button::PadWest, c"West"),
    (Button::PadSelect, c"Select"),
    (Button::PadStart, c"Start"),
    (Button::PadUp, c"Up"),
    (Button::PadDown, c"Down"),
    (Button::PadLeft, c"Left"),
    (Button::PadRight, c"Right"),
    (Button::PadEast, c"East"),
    (Button::PadNorth, c"North"),
    (Button::PadL1, c"L1"),
    (Button::PadR1, c"R1"),
    (Button::PadL2, c"L2"),
    (Button::PadR2, c"R2"),
];
const MESSAGE_FRAMES: c_uint = 360;

#[derive(Clone, Copy)]
pub struct FrontEnd {
    pub environment: Option<abi::Environment>,
    pub video: Option<abi::VideoRefresh>,
    pub audio: Option<abi::AudioSampleBatch>,
    pub poll: Option<abi::InputPoll>,
    pub input: Option<abi::InputState>,
}

impl FrontEnd {
    pub const NONE: Self =
        Self { environment: None, video: None, audio: None, poll: None, input: None };

    /// `data` must be of the type that `libretro.h` gives for `command`.
    fn ask<T>(&self, command: c_uint, data: &mut T) -> bool {
        // SAFETY: the callers below pair each command with its type.
        self.environment.is_some_and(|ask| unsafe { ask(command, ptr::from_mut(data).cast()) })
    }

    pub fn allow_no_content(&self) {
        self.ask(abi::SET_SUPPORT_NO_GAME, &mut true);
    }

    pub fn accepts_pixel_format(&self) -> bool {
        self.ask(abi::SET_PIXEL_FORMAT, &mut { abi::PIXEL_FORMAT_XRGB8888 })
    }

    pub fn describe_pad(&self, labels: &[(Button, &'static CStr)]) {
        let label = |&(button, name): &(Button, &CStr)| {
            let own = labels.iter().find(|&&(labelled, _)| labelled == button);
            own.map_or(name, |&(_, label)| label).as_ptr()
        };
        let mut list: [_; PAD.len() + 1] = core::array::from_fn(|id| abi::InputDescriptor {
            port: 0,
            device: abi::DEVICE_JOYPAD,
            index: 0,
            id: id as c_uint,
            description: PAD.get(id).map_or(ptr::null(), label),
        });
        self.ask(abi::SET_INPUT_DESCRIPTORS, &mut list);
    }

    pub fn tell(&self, message: impl Display) {
        let mut text = heapless::String::<256>::new();
        if write!(text, "{message}\0").is_ok() {
            let mut message = abi::Message { text: text.as_ptr(), frames: MESSAGE_FRAMES };
            self.ask(abi::SET_MESSAGE, &mut message);
        }
    }

    pub fn shut_down(&self) {
        self.ask(abi::SHUTDOWN, &mut ());
    }

    /// Whether this frame's picture and its sound are wanted. Run-ahead discards some.
    pub fn wants(&self) -> [bool; 2] {
        let mut bits: c_uint = 0;
        let answered = self.ask(abi::GET_AUDIO_VIDEO_ENABLE, &mut bits);
        [abi::VIDEO_ENABLED, abi::AUDIO_ENABLED].map(|bit| !answered || bits & bit != 0)
    }

    /// Whether the state being loaded is for run-ahead, if the front end says. One for netplay may
    /// be another player's, so it counts as unexplained.
    pub fn is_rolling_back(&self) -> Option<bool> {
        let rollbacks =
            abi::SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE..abi::SAVESTATE_CONTEXT_ROLLBACK_NETPLAY;
        let (mut context, mut bits): (c_uint, c_uint) = (0, 0);
        if self.ask(abi::GET_SAVESTATE_CONTEXT, &mut context) {
            let is_netplay = context == abi::SAVESTATE_CONTEXT_ROLLBACK_NETPLAY;
            return (!is_netplay).then(|| rollbacks.contains(&context));
        }
        // The older sign of the same.
        let answered = self.ask(abi::GET_AUDIO_VIDEO_ENABLE, &mut bits);
        (answered && bits & abi::FAST_SAVESTATES != 0).then_some(true)
    }

    pub fn devices(&self) -> Devices {
        self.poll.inspect(|poll| poll());
        let read = |device, index, id| self.input.map_or(0, |read| read(0, device, index, id));
        let held = PAD.iter().zip(0..).filter(|&(_, id)| read(abi::DEVICE_JOYPAD, 0, id) != 0);
        let stick = |index| [0, 1].map(|axis| (read(abi::DEVICE_ANALOG, index, axis) >> 8) as i8);
        let mut devices = Devices {
            buttons: held.map(|(&(button, _), _)| button).collect(),
            left_stick: touch::stick(stick(0)),
            right_stick: touch::stick(stick(1)),
            ..Devices::default()
        };
        let place = |(axis, side_px): (c_uint, usize)| {
            (((i32::from(read(abi::DEVICE_POINTER, 0, axis)) + 0x8000) * side_px as i32) >> 16)
                as i16
        };
        let pressed = read(abi::DEVICE_POINTER, 0, abi::POINTER_PRESSED) != 0;
        touch::finger(pressed.then(|| [(0, WIDTH_PX), (1, HEIGHT_PX)].map(place)), &mut devices);
        devices
    }

    pub fn show(&self, pixels: &[u32; WIDTH_PX * HEIGHT_PX]) {
        if let Some(show) = self.video {
            // SAFETY: the sizes are those of `pixels`.
            unsafe { show(pixels.as_ptr(), WIDTH_PX as c_uint, HEIGHT_PX as c_uint, WIDTH_PX * 4) }
        }
    }

    pub fn play(&self, mut samples: &[i16]) {
        while let Some(play) = self.audio.filter(|_| !samples.is_empty()) {
            // SAFETY: a frame is two of `samples`.
            let frames = unsafe { play(samples.as_ptr(), samples.len() / 2) };
            samples = samples.get(2 * frames..).filter(|_| frames > 0).unwrap_or_default();
        }
    }
}
