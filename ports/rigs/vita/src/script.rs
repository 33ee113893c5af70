//! What happens to the console, and when. An event is `FRAME:WHAT` or `FRAME:WHAT=NUMBER`, and
//! takes effect once that many frames have been shown.

use crate::{Global, controls, display, files, power, sound};

const MAX_EVENTS: usize = 256;

#[derive(Clone, Copy)]
struct Event {
    frame: u32,
    what: &'static str,
    number: u32,
}

static EVENTS: [Global<Option<Event>>; MAX_EVENTS] = [const { Global::new(None) }; _];

pub fn add(text: &'static str) {
    let parse = || {
        let (frame, rest) = text.split_once(':')?;
        let (what, number) = rest.split_once('=').unwrap_or((rest, "1"));
        Some(Event { frame: frame.parse().ok()?, what, number: number.parse().ok()? })
    };
    let slot = EVENTS.iter().find(|slot| slot.get().is_none()).expect("too many events");
    slot.set(Some(parse().unwrap_or_else(|| panic!("`{text}` is no event"))));
}

pub fn play(frame: u32) {
    let events = EVENTS.iter().map_while(|slot| slot.get());
    for Event { what, number, .. } in events.filter(|event| event.frame == frame) {
        match what {
            "buttons" => controls::BUTTONS.set(number),
            "left-x" => controls::LEFT_X.set(number as u8),
            "touch" => controls::IS_TOUCHED.set(number != 0),
            "picture" => display::save_picture(frame),
            "power-news" => power::NEWS.set(number),
            "sleep" => files::sleep(),
            "sleep-at-step" => files::STEPS_TO_SLEEP.set(Some(number)),
            "resume" => power::RESUMPTIONS.add_one(),
            "overlay" => power::IS_OVERLAID.set(number != 0),
            "sound-errors" => sound::ERRORS_DUE.set(number),
            "disk-us" => files::STEP_US.set(number),
            "disk-full" => files::IS_FULL.set(number != 0),
            "read-errors" => files::HAS_READ_ERRORS.set(number != 0),
            "cut-at-step" => files::STEPS_TO_CUT.set(Some(number)),
            "kill" => files::cut_power("kill"),
            _ => panic!("`{what}` is no event"),
        }
    }
}
