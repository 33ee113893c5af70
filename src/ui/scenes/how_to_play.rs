//! How to play: the controls as they are bound, how to live, and how to score.

use core::fmt::Display;

use hadal_engine::TICK_HZ;
use hadal_engine::math::Vec2;

use super::bindings::{Bound, title};
use super::menu::{Cursor, cycled};
use super::{Handoff, Scene, SceneId, sheet};
use crate::assets::{Clip, Sfx};
use crate::run::Context;
use crate::sim::Command;
use crate::ui::Session;
use crate::ui::controls::Input;
use crate::ui::{Settings, Switch};
use crate::view::{Canvas, Ink, Pen, colour};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const HEADINGS: [&str; 3] = ["HOW TO FLY", "HOW TO LIVE", "HOW TO SCORE"];
const PICTURE_X: i32 = 56;

fn enter(session: &mut Session, _: Handoff, _: &mut Context<'_>) {
    sheet::enter(session, SceneId::HowToPlay);
    session.pages.sheet = Cursor::TOP;
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let (page, turn) = (&mut session.pages.sheet.row, input.step[0] + sheet::HELP_LINE.turn(input));
    if input.back || (input.confirm && usize::from(*page) + 1 >= HEADINGS.len()) {
        sheet::leave(session, SceneId::HowToPlay, cx);
    } else if input.confirm || turn != 0 {
        *page = cycled(*page, if input.confirm { 1 } else { turn }, HEADINGS.len());
        cx.play(Sfx::MenuMove);
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let page = usize::from(session.pages.sheet.row);
    let turning = format_args!("<  Page {} of {}  >", page + 1, HEADINGS.len());
    sheet::draw(HEADINGS.get(page).unwrap_or(&""), turning, canvas);
    match page {
        0 => draw_controls(session, canvas),
        1 => draw_living(canvas),
        _ => draw_scoring(canvas),
    }
}

fn draw_controls(session: &Session, canvas: &mut Canvas<'_>) {
    let settings: &Settings = &session.settings;
    let mut row = |y, ink, cells: [&dyn Display; 3]| {
        for ((cell, x), ink) in cells.into_iter().zip([44, 110, 320]).zip([Ink::Gold, ink, ink]) {
            canvas.text(Pen::small(ink), x, y, cell);
        }
    };
    row(54, Ink::Grey, [&"", &"Keys and mouse", &"Pad"]);
    let ways = [Command::Up, Command::Down, Command::Left, Command::Right];
    let [up, down, left, right] = ways.map(|way| Bound::keys(settings, &session.layout, way, 1));
    let keys = format_args!("{up}, {down}, {left}, {right}");
    let [up, down, left, right] = ways.map(|way| Bound::pad(settings, way, 1));
    row(70, Ink::White, [&"Move", &keys, &format_args!("{up}, {down}, {left}, {right}")]);
    let actions = [Command::Fire, Command::Focus, Command::Bomb, Command::Start];
    for (command, y) in actions.into_iter().zip((84..).step_by(14)) {
        let (keys, pad) =
            (Bound::keys(settings, &session.layout, command, 4), Bound::pad(settings, command, 3));
        row(y, Ink::White, [&title(command), &keys, &pad]);
    }
    row(140, Ink::White, [&"Aim", &"The mouse (Narwhal only)", &"Right stick"]);
    let choose = |switch, on, off| if settings.switches.has(switch) { on } else { off };
    let advice = [
        choose(Switch::AutoFire, "The ship fires by itself.", "Hold fire: it never runs out."),
        choose(
            Switch::ToggleFocus,
            "Press focus to move slowly and narrow your shot.",
            "Hold focus to move slowly and narrow your shot.",
        ),
        if session.windowed { "M mutes, F11 fills the screen, F12 takes a picture." } else { "" },
    ];
    canvas.fill([44, 162, 392, 1], colour::SLATE);
    for (line, y) in advice.into_iter().zip((172..).step_by(15)) {
        canvas.text(Pen::small(Ink::Cyan), 44, y, line);
    }
}

/// Sets one of a page's four topics, and gives the middle of its picture.
fn topic(index: i32, name: &str, lines: [&dyn Display; 2], canvas: &mut Canvas<'_>) -> Vec2 {
    let y = 54 + index * 44;
    canvas.text(Pen::small(Ink::Gold), 104, y, name);
    for (line, y) in lines.into_iter().zip([y + 12, y + 23]) {
        canvas.text(Pen::small(Ink::White), 104, y, line);
    }
    Vec2::px(PICTURE_X, y + 17)
}

fn draw_living(canvas: &mut Canvas<'_>) {
    let lines: [&dyn Display; 2] = [
        &"Only the dot in the middle of the ship can be hit.",
        &"Focus shows it. Gaps are wider than they look.",
    ];
    let at = topic(0, "Hitbox", lines, canvas);
    canvas.clip(Clip::ShipMinnow, at);
    canvas.clip(Clip::Hitbox, at);
    let lines: [&dyn Display; 2] = [
        &"A bomb clears the bullets and shields you for a moment.",
        &"Be quick, and it saves you even after a hit.",
    ];
    let at = topic(1, "Bombs", lines, canvas);
    canvas.clip(Clip::PickupBomb, at);
    let lines: [&dyn Display; 2] = [
        &"Each of these adds a drone that fires with you.",
        &"Your shots hurt more from close by.",
    ];
    let at = topic(2, "Drones", lines, canvas);
    canvas.clip(Clip::PickupPower, at);
    let [first, second, ..] = canvas.rules.tuning.extra_life_scores;
    let earned = format_args!("Points earn more: the first at {first}, the next at {second}.");
    let start = format_args!("You start with {}.", canvas.rules.tuning.lives);
    let at = topic(3, "Ships", [&start, &earned], canvas);
    canvas.clip(Clip::PickupLife, at);
}

fn draw_scoring(canvas: &mut Canvas<'_>) {
    let (tuning, ticks) = (canvas.rules.tuning, canvas.ticks);
    let graze =
        format_args!("Each is worth {} points and a link of the chain.", tuning.graze_score);
    let at = topic(0, "Graze", [&"Let a bullet pass close by.", &graze], canvas);
    canvas.clip(Clip::ShipMinnow, at + Vec2::px(0, 4));
    canvas.clip(Clip::BulletBead, at + Vec2::px(32 - (ticks % 64) as i32, -10));

    let (step, most) = (tuning.chain_step, tuning.max_multiplier);
    let raise = format_args!("Every {step} kills or grazes raise the multiplier, up to x{most}.");
    let tenths = u32::from(tuning.chain_ticks) * 10 / TICK_HZ;
    let (whole, tenth) = (tenths / 10, tenths % 10);
    let ends = format_args!("A bomb, a lost ship or {whole}.{tenth} idle seconds break it.");
    let (x, y) = topic(1, "Chain", [&raise, &ends], canvas).pixel();
    let multiplier = ticks / 45 % u32::from(most.max(1)) + 1;
    canvas.text(Pen::small(Ink::Gold).centred(), x, y - 10, format_args!("x{multiplier}"));
    canvas.gauge([x - 20, y + 4, 40, 3], 45 - ticks % 45, 45, colour::GOLD);

    let lines: [&dyn Display; 2] = [
        &"Breaking a boss's attack turns its bullets into pearls.",
        &"The more on screen, the richer the haul.",
    ];
    let at = topic(2, "Pearls", lines, canvas);
    for (x, y) in [(-12, 4), (0, -5), (12, 3)] {
        canvas.clip(Clip::Pearl, at + Vec2::px(x, y));
    }
    let lines: [&dyn Display; 2] = [
        &"Break an attack in time, with no hit and no bomb,",
        &"for a bonus. Its name stays gold while you still can.",
    ];
    let (x, y) = topic(3, "Flawless", lines, canvas).pixel();
    canvas.text(Pen::large(Ink::Gold).centred(), x, y - 10, "+");
}
