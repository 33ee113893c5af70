//! A game for testing a board. Over a still backdrop it shows a bar for each button that is down, and
//! one as long as the count of presses of South, which it saves. It cannot halt while East is down.
//! It plays a ramp on each channel.

#![no_std]

use hadal_engine::game::{Game, Host, Info, MAX_SAVE_BYTES, Requests};
use hadal_engine::input::{Button, Buttons, Devices};
use hadal_engine::pack::{Name, Pack, PackError};
use hadal_engine::persist::Damaged;
use hadal_engine::raster::{BandSink, DrawList, Rect, Renderer};

/// From the top of the screen down.
pub const BUTTONS: [Button; 10] = {
    use Button::*;
    [PadUp, PadDown, PadLeft, PadRight, PadSouth, PadEast, PadWest, PadNorth, PadSelect, PadStart]
};
const BAR_PX: i32 = 24;
/// White.
const BAR_INDEX: u8 = 8;

/// All its memory.
pub struct State {
    list: DrawList<64>,
    renderer: Renderer,
    held: Buttons,
    presses: u8,
    /// Not zero at first, so that a board's start-up must set it.
    step: i16,
    sample: i16,
}

/// The running game.
pub struct TestCard {
    state: &'static mut State,
    pack: Pack<'static>,
}

impl Game<'static> for TestCard {
    const INFO: Info = Info { save_bytes: MAX_SAVE_BYTES, ..Info::new("Test card") };
    type State = State;
    const NEW_STATE: State = State {
        list: DrawList::new(),
        renderer: Renderer::new(),
        held: Buttons::NONE,
        presses: 0,
        step: 256,
        sample: 0,
    };

    fn built_in_pack() -> Result<Pack<'static>, PackError> {
        bricks::Bricks::built_in_pack()
    }

    fn start(state: &'static mut State, pack: Pack<'static>, _: Host<'static>) -> Self {
        Self { state, pack }
    }

    fn reset(&mut self) {}

    fn tick(&mut self, devices: &Devices) -> Requests {
        let before = core::mem::replace(&mut self.state.held, devices.buttons);
        let save = devices.buttons.contains(Button::PadSouth) && !before.contains(Button::PadSouth);
        self.state.presses = self.state.presses.wrapping_add(save.into());
        Requests { save, ..Requests::default() }
    }

    fn draw(&mut self, sink: &mut dyn BandSink, notice: &str) {
        let State { list, renderer, held, presses, .. } = self.state;
        list.begin(&self.pack.graphics, Name::of("dusk"), 0, 0);
        let lengths = BUTTONS.map(|button| held.contains(button).into());
        let last = if notice.is_empty() { i32::from(*presses) } else { i32::from(u8::MAX) };
        for (row, length) in (0..).zip(lengths.into_iter().chain([last])) {
            list.fill(Rect::new(0, row * BAR_PX, length * BAR_PX, BAR_PX), BAR_INDEX);
        }
        renderer.render(list, &self.pack.graphics, sink);
    }

    fn mix(&mut self, samples: &mut [i16]) {
        for pair in samples.as_chunks_mut().0 {
            self.state.sample = self.state.sample.wrapping_add(self.state.step);
            *pair = [self.state.sample, !self.state.sample];
        }
    }

    fn write_save(&self, bytes: &mut [u8]) {
        bytes.fill(self.state.presses);
    }

    fn can_halt(&self) -> bool {
        !self.state.held.contains(Button::PadEast)
    }

    fn read_save(&mut self, bytes: &[u8]) -> Result<(), Damaged> {
        self.state.presses = bytes[0];
        Damaged::unless(bytes.iter().all(|&byte| byte == bytes[0]))
    }
}
