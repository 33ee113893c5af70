//! The way back up, after a cleared arcade run. The run is logged before the first line shows.

use hadal_engine::math::{Angle, Vec2, px};
use hadal_engine::scene::Resource;

use super::{Handoff, Scene, SceneId};
use crate::assets::{Backdrop, Clip, Song};
use crate::run::Context;
use crate::sim::{Difficulty, Summary};
use crate::ui::Session;
use crate::ui::Switch;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const VERSES: [[&str; 2]; 4] = [
    [
        "The great eye closes, and the trench goes dark.",
        "For the first time, nothing down there is hunting.",
    ],
    ["You drop your ballast and rise:", "past the smokers, the lures and the falling snow."],
    [
        "The black turns to indigo, the indigo to green.",
        "Something vast swims beside you, and lets you go.",
    ],
    ["Overhead is one light that means you no harm.", "It is morning."],
];
const VERSE_TICKS: u32 = 390;
const FADE_TICKS: u32 = 120;
/// When the last verse gives way to the last words.
const END_TICKS: u32 = FADE_TICKS + VERSES.len() as u32 * VERSE_TICKS;
const DEPTH_METRES: u32 = 10_935;

fn enter(session: &mut Session, handoff: Handoff, cx: &mut Context<'_>) {
    session.resources.take(SceneId::Ending, Resource::Backdrop, Backdrop::Ending.name());
    session.resources.take(SceneId::Ending, Resource::Music, Song::Ending.name());
    session.pages.ending_ticks = 0;
    if let Handoff::Summary(run) = handoff {
        session.log_run(&run, cx.rules());
    }
}

/// Confirming turns to the next verse, so that fire still held from the fight skips nothing.
fn update(session: &mut Session, input: &Input, _: &mut Context<'_>) {
    let ticks = session.pages.ending_ticks.saturating_add(1);
    session.pages.ending_ticks = ticks;
    let Some(told_ticks) = ticks.checked_sub(FADE_TICKS) else { return };
    let turns = input.confirm || input.click.is_some();
    if input.back || (turns && ticks >= END_TICKS) {
        session.end_run(SceneId::Result);
    } else if turns {
        session.pages.ending_ticks = FADE_TICKS + (told_ticks / VERSE_TICKS + 1) * VERSE_TICKS;
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let (ticks, run) = (session.pages.ending_ticks, session.summary());
    let left_ticks = END_TICKS.saturating_sub(ticks);
    draw_ship(&run, left_ticks, canvas);
    canvas.list.front_layers();
    let depth = DEPTH_METRES * left_ticks / END_TICKS;
    canvas.text(Pen::small(Ink::White).right(), 472, 6, format_args!("{depth} m"));
    // The light comes back with the rise.
    if !session.settings.switches.has(Switch::DimBackground) {
        canvas.list.dim_stage((200 * left_ticks / END_TICKS) as u8);
    }
    let Some(told_ticks) = ticks.checked_sub(FADE_TICKS) else {
        return canvas.list.fade([2, 8, 20], (255 - ticks * 255 / FADE_TICKS) as u8);
    };
    canvas.shade([0, 222, 480, 38]);
    let Some(verse) = VERSES.get((told_ticks / VERSE_TICKS) as usize) else {
        canvas.text(Pen::large(Ink::Gold).centred(), 240, 132, "THE END");
        canvas.text(Pen::small(Ink::White).centred(), 240, 228, "Thank you for diving.");
        canvas.text(Pen::small(Ink::Gold).centred(), 240, 243, challenge(&run));
        return;
    };
    let mut letters = (told_ticks % VERSE_TICKS) as usize / 2;
    for (line, y) in verse.iter().zip([228, 243]) {
        canvas.text(Pen::small(Ink::White), 100, y, line.get(..letters).unwrap_or(line));
        letters = letters.saturating_sub(line.len() + 12);
    }
}

fn challenge(run: &Summary) -> &'static str {
    match run.setup.difficulty {
        _ if run.continues > 0 => "Next time, try it without a continue.",
        Difficulty::Easy => "The sea was being kind. Try Normal.",
        Difficulty::Normal => "It has more to show you on Hard.",
        Difficulty::Hard => "Only Abyssal is left.",
        Difficulty::Abyssal => "There is nothing deeper.",
    }
}

fn draw_ship(run: &Summary, left_ticks: u32, canvas: &mut Canvas<'_>) {
    let Some(ship) = canvas.rules.ships.get(usize::from(run.setup.ship)) else { return };
    let below_px = (130 * left_ticks / END_TICKS) as i32;
    let swell = Angle::from_bits(canvas.ticks.wrapping_mul(300) as u16).vector(px(3));
    let at = Vec2::px(240 - below_px, 70 + below_px) + swell;
    for offset in [0, 16, 32] {
        let age = (canvas.ticks.wrapping_add(offset) % 48) as i32;
        canvas.clip(Clip::Bubble, at + Vec2::px(-18 - age, -age * age / 120));
    }
    let [rising, level, _] = ship.clips;
    canvas.looping(if left_ticks > 0 { rising } else { level }, canvas.ticks, at);
}
