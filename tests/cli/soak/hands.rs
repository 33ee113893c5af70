//! A player who presses anything.

use hadal_engine::input::{Button, Devices};
use hadal_engine::math::Random;
use strum::VariantArray;

const SHIP_BUTTONS: [Button; 9] = [
    Button::Up,
    Button::Down,
    Button::Left,
    Button::Right,
    Button::Z,
    Button::Z,
    Button::LeftShift,
    Button::X,
    Button::C,
];

pub struct Hands {
    random: Random,
    devices: Devices,
    keeps_to_the_ship: bool,
}

impl Hands {
    pub fn new(seed: u32) -> Self {
        Self { random: Random::new(seed), devices: Devices::default(), keeps_to_the_ship: true }
    }

    /// Lets everything go. Hands that keep to the ship never pause, so their runs get somewhere.
    pub fn keep_to_the_ship(&mut self, keeps: bool) {
        (self.devices, self.keeps_to_the_ship) = (Devices::default(), keeps);
    }

    /// The devices in the next tick.
    pub fn fumble(&mut self) -> &Devices {
        let Self { random, devices, keeps_to_the_ship } = self;
        let mut pick = |buttons: &[Button]| buttons[random.below(buttons.len() as u32) as usize];
        let (ships, any) = (pick(&SHIP_BUTTONS), pick(Button::VARIANTS));
        match random.below(64) {
            0..12 => devices.buttons.set(ships, random.below(2) == 0),
            12 => *devices = Devices::default(),
            13 => {
                devices.pointer = Some([(); 2].map(|()| random.bits() as i16 >> random.below(9)));
            }
            14 => {
                devices.left_stick = [random.bits() as i8, random.bits() as i8];
                devices.right_stick = [i8::MIN, random.bits() as i8];
            }
            _ if *keeps_to_the_ship => {}
            15..19 => devices.buttons.set(any, true),
            19 => devices.unfocused = random.below(30) == 0,
            _ => {}
        }
        devices
    }
}
