//! Rewind and slow motion in practice. Both change only which ticks are played, never what a tick
//! does, and either one costs the run its rank.

use hadal_engine::TICK_HZ;
use hadal_engine::input::Button;
use hadal_engine::persist::Persist;

use crate::controls::Input;
use crate::lent::History;
use crate::session::Session;
use crate::view::{Canvas, Ink, Pen, colour};
use crate::{Command, Mode, SceneId};

const REWIND: [Button; 2] = [Button::R, Button::PadNorth];
const SLOW: [Button; 2] = [Button::T, Button::PadSelect];
/// Ticks from one moment in the history to the next. Odd, or a blinking ship could stay hidden.
const MOMENT_TICKS: u32 = 9;
/// How long each moment is shown on the way back.
const SHOWN_TICKS: u8 = 3;
const HELP_TICKS: u32 = 3 * TICK_HZ;

#[derive(Debug, Persist)]
pub(crate) struct Pace {
    /// Whether the history holds this run and no other.
    remembered: bool,
    can_rewind: bool,
    /// While rewinding, how long until the next step back.
    rewind_ticks_left: Option<u8>,
    slow: bool,
    /// A bomb pressed between two slow ticks.
    wants_bomb: bool,
}

impl Pace {
    pub const NEW_RUN: Self = Self {
        remembered: false,
        can_rewind: false,
        rewind_ticks_left: None,
        slow: false,
        wants_bomb: false,
    };
}

fn is_practising(session: &Session) -> bool {
    session.world.setup.mode == Mode::Practice && session.scenes.top() == Some(SceneId::Dive)
}

/// The input for this frame's tick of the run, or `None` if the run is to stand still.
pub(crate) fn pace(session: &mut Session, input: &Input) -> Option<Input> {
    if !is_practising(session) {
        return Some(*input);
    }
    // A button that the player has given to the ship is the ship's alone.
    let is_free = |button| session.settings.bindings.commands([button].into_iter().collect()) == 0;
    let pace = &mut session.pages.pace;
    pace.slow ^= SLOW.into_iter().any(|button| input.pressed.contains(button) && is_free(button));
    let held = REWIND.into_iter().any(|button| session.controls.is_down(button) && is_free(button));
    pace.rewind_ticks_left = (held && pace.can_rewind).then(|| pace.rewind_ticks_left.unwrap_or(0));
    session.world.ranked.0 &= !pace.slow;
    pace.wants_bomb |= input.commands.has(Command::Bomb);
    if pace.rewind_ticks_left.is_some() || (pace.slow && session.ticks.is_multiple_of(2)) {
        return None;
    }
    let mut input = *input;
    input.commands = input.commands.with(Command::Bomb, core::mem::take(&mut pace.wants_bomb));
    Some(input)
}

/// Keeps this moment of a practice run, or steps back to an earlier one.
pub(crate) fn turn(session: &mut Session, history: &mut History<'_>) {
    if !is_practising(session) {
        return;
    }
    let (pace, world) = (&mut session.pages.pace, &mut session.world);
    if !core::mem::replace(&mut pace.remembered, true) {
        history.clear();
    }
    pace.can_rewind = history.slots() > 0;
    match &mut pace.rewind_ticks_left {
        None if world.ticks.is_multiple_of(MOMENT_TICKS) => {
            history.keep(world.ticks / MOMENT_TICKS, world);
        }
        None => {}
        Some(ticks_left @ 1..) => *ticks_left -= 1,
        Some(ticks_left) => {
            *ticks_left = SHOWN_TICKS - 1;
            let moment = world.ticks.saturating_sub(1) / MOMENT_TICKS;
            if history.has(moment) {
                session.recorder.end(world);
                history.restore(moment, world);
                history.forget(moment + 1);
                (world.ranked.0, pace.wants_bomb) = (false, false);
            }
        }
    }
}

pub(crate) fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let pace = &session.pages.pace;
    let (ink, text) = match pace {
        _ if session.world.setup.mode != Mode::Practice => return,
        Pace { rewind_ticks_left: Some(_), .. } => (Ink::Gold, "<< Rewinding"),
        Pace { slow: true, .. } => (Ink::Gold, "Half speed"),
        _ if session.world.ticks > HELP_TICKS && is_practising(session) => return,
        Pace { can_rewind: true, .. } => {
            (Ink::Cyan, "Hold R/North: rewind    T/Select: half speed")
        }
        _ => (Ink::Cyan, "T/Select: half speed"),
    };
    canvas.fill([0, 255, 480, 17], colour::NAVY);
    canvas.text(Pen::small(ink).centred(), 240, 259, text);
}
