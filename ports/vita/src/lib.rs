//! Hadal on the PS Vita. This has run only against `vita-stand-in`, never on a console.

#![no_std]

mod controls;
mod display;
mod saves;
mod sound;

use hadal::Memory;
use hadal_libc as _;
use hadal_shell::card::Card;
use hadal_shell::{HISTORY_BYTES, Once};

use display::Display;
use sound::Speaker;

const SAVE_FAILED: &str = "Could not save to ux0:data/hadal";
const NOTICE_TICKS: u32 = 300;

/// Plays until the player quits. `None` if the game or the display cannot be started.
pub fn run() -> Option<()> {
    static CARD: Once<Card> = Once::new(Card::BLANK);
    static HISTORY: Once<[u8; HISTORY_BYTES]> = Once::new([0; HISTORY_BYTES]);
    let (mut game, card) = (hadal_shell::start()?, CARD.take()?);
    game.lend(Memory { history: HISTORY.take()?, ..Memory::default() });
    saves::read(&mut card.bytes);
    card.load(&mut game);
    controls::open();
    let (mut display, mut speaker) = (Display::open()?, Speaker::open());
    game.choice_mut().seed = now_us();
    let mut notice_ticks = 0_u32;
    loop {
        let requests = game.tick(&controls::read());
        if card.update(&game, requests) && saves::write(&card.bytes).is_none() {
            notice_ticks = NOTICE_TICKS;
        }
        if requests.quit {
            return Some(());
        }
        if let Some(speaker) = &mut speaker {
            speaker.fill(|samples| game.mix(samples));
        }
        notice_ticks = notice_ticks.saturating_sub(1);
        let notice = if notice_ticks > 0 { SAVE_FAILED } else { card.notice(&game) };
        display.show(|frame| game.draw_with_notice(frame, notice));
    }
}

fn now_us() -> u32 {
    // SAFETY: it takes nothing.
    unsafe { vitasdk_sys::sceKernelGetProcessTimeLow() }
}

/// A system call's result, unless it is an error.
fn checked(result: i32) -> Option<i32> {
    (result >= 0).then_some(result)
}
