//! Buttons, both sticks and the front touch screen, read without waiting.

use core::mem;

use hadal_engine::input::{Button, Devices};
use hadal_shell::touch;
use vitasdk_sys as sce;

const BUTTONS: [(u32, Button); 12] = [
    (sce::SCE_CTRL_UP, Button::PadUp),
    (sce::SCE_CTRL_DOWN, Button::PadDown),
    (sce::SCE_CTRL_LEFT, Button::PadLeft),
    (sce::SCE_CTRL_RIGHT, Button::PadRight),
    (sce::SCE_CTRL_CROSS, Button::PadSouth),
    (sce::SCE_CTRL_CIRCLE, Button::PadEast),
    (sce::SCE_CTRL_SQUARE, Button::PadWest),
    (sce::SCE_CTRL_TRIANGLE, Button::PadNorth),
    (sce::SCE_CTRL_LTRIGGER, Button::PadL1),
    (sce::SCE_CTRL_RTRIGGER, Button::PadR1),
    (sce::SCE_CTRL_SELECT, Button::PadSelect),
    (sce::SCE_CTRL_START, Button::PadStart),
];
/// The front panel reports 1920x1088.
const TOUCH_UNITS_PER_PX: i16 = 4;

pub fn open() {
    // SAFETY: they take only constants.
    unsafe {
        sce::sceCtrlSetSamplingMode(sce::SCE_CTRL_MODE_ANALOG);
        sce::sceTouchSetSamplingState(
            sce::SCE_TOUCH_PORT_FRONT,
            sce::SCE_TOUCH_SAMPLING_STATE_START,
        );
    }
}

pub fn read() -> Devices {
    let mut devices = Devices::default();
    // SAFETY: both are plain integers.
    let (mut pad, mut panel): (sce::SceCtrlData, sce::SceTouchData) = unsafe { mem::zeroed() };
    // SAFETY: there is room for one sample.
    if unsafe { sce::sceCtrlPeekBufferPositive(0, &raw mut pad, 1) } > 0 {
        let held = BUTTONS.iter().filter(|(bit, _)| pad.buttons & bit != 0);
        let stick = |axes: [u8; 2]| touch::stick(axes.map(|axis| (axis ^ 0x80) as i8));
        devices.buttons = held.map(|&(_, button)| button).collect();
        (devices.left_stick, devices.right_stick) =
            (stick([pad.lx, pad.ly]), stick([pad.rx, pad.ry]));
    }
    // SAFETY: there is room for one sample.
    unsafe { sce::sceTouchPeek(sce::SCE_TOUCH_PORT_FRONT, &raw mut panel, 1) };
    let first = (panel.reportNum > 0).then(|| [panel.report[0].x, panel.report[0].y]);
    touch::finger(first.map(|at| at.map(|units| units / TOUCH_UNITS_PER_PX)), &mut devices);
    devices
}
