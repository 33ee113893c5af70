//! The scripted player: a tap and a button start a run, and after firing a while the stick takes
//! the ship into harm's way.

use core::ffi::c_int;
use core::sync::atomic::{AtomicBool, Ordering::SeqCst};

use vitasdk_sys as sce;

use crate::VBLANKS;

const CEASE_FIRE_VBLANK: u32 = 600;
const CENTRED: u8 = 128;

static STICKS_ON: AtomicBool = AtomicBool::new(false);
static TOUCH_ON: AtomicBool = AtomicBool::new(false);

#[unsafe(no_mangle)]
extern "C" fn sceCtrlSetSamplingMode(mode: u32) -> c_int {
    STICKS_ON.swap(mode == sce::SCE_CTRL_MODE_ANALOG, SeqCst).into()
}

#[unsafe(no_mangle)]
extern "C" fn sceTouchSetSamplingState(port: u32, state: u32) -> c_int {
    assert_eq!(port, sce::SCE_TOUCH_PORT_FRONT);
    TOUCH_ON.store(state == sce::SCE_TOUCH_SAMPLING_STATE_START, SeqCst);
    0
}

#[unsafe(no_mangle)]
extern "C" fn sceCtrlPeekBufferPositive(
    port: c_int,
    pad: &mut sce::SceCtrlData,
    n: c_int,
) -> c_int {
    assert!(port == 0 && n == 1 && STICKS_ON.load(SeqCst));
    let now = VBLANKS.load(SeqCst);
    pad.buttons = if (90..CEASE_FIRE_VBLANK).contains(&now) { sce::SCE_CTRL_CROSS } else { 0 };
    (pad.ly, pad.rx, pad.ry) = (CENTRED, CENTRED, CENTRED);
    pad.lx = if now < CEASE_FIRE_VBLANK { CENTRED } else { u8::MAX };
    n
}

#[unsafe(no_mangle)]
extern "C" fn sceTouchPeek(port: u32, panel: &mut sce::SceTouchData, count: u32) -> c_int {
    assert!(port == sce::SCE_TOUCH_PORT_FRONT && count == 1 && TOUCH_ON.load(SeqCst));
    panel.reportNum = (VBLANKS.load(SeqCst) == 45).into();
    (panel.report[0].x, panel.report[0].y) = (960, 560);
    1
}
