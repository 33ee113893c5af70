//! What a run came to.

use core::fmt::Display;

use hadal_engine::TICK_HZ;
use strum::VariantArray;

use super::menu::{Column, Cursor};
use super::{Handoff, Scene, SceneId};
use crate::Finish;
use crate::context::Context;
use crate::controls::Input;
use crate::session::Session;
use crate::view::{Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column { centre_x: 240, top: 216 };

#[derive(Clone, Copy, strum::Display, VariantArray)]
enum Item {
    #[strum(to_string = "Dive again")]
    Retry,
    #[strum(to_string = "Back to the title")]
    Title,
}

fn enter(session: &mut Session, handoff: Handoff, _: &mut Context<'_>) {
    super::take_title_look(session, SceneId::Result);
    session.pages.run_menu = Cursor::AFTER_PLAY;
    if let Handoff::Summary(summary) = handoff {
        session.last_run = Some(summary);
    }
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    match session.pages.run_menu.choose(Item::VARIANTS, COLUMN, input, cx) {
        Some(Item::Retry) => session.start_fresh_run(session.summary().setup),
        Some(Item::Title) => session.go(SceneId::Title, Handoff::None),
        None => {}
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let run = session.summary();
    let (ink, verdict) = match run.finish {
        Some(Finish::Cleared) => (Ink::Gold, "DIVE COMPLETE"),
        Some(Finish::TimeUp) => (Ink::White, "TIME UP"),
        Some(Finish::Sunk | Finish::OutOfTries) => (Ink::Red, "LOST AT SEA"),
        None => (Ink::White, "SURFACED"),
    };
    let stage =
        canvas.rules.stages.get(usize::from(run.stage)).map_or("", |stage| stage.title.as_str());
    let ship =
        canvas.rules.ships.get(usize::from(run.setup.ship)).map_or("", |ship| ship.title.as_str());
    let difficulty: &str = run.setup.difficulty.into();
    canvas.text(Pen::large(ink).centred(), 240, 22, verdict);
    canvas.text(
        Pen::small(Ink::Cyan).centred(),
        240,
        46,
        format_args!("{stage}  -  {ship}  -  {difficulty}"),
    );
    canvas.panel([130, 66, 220, 136]);
    canvas.text(Pen::large(Ink::White).centred(), 240, 76, run.score);
    let seconds = run.ticks / TICK_HZ;
    let time = format_args!(
        "{}:{:02}.{:02}",
        seconds / 60,
        seconds % 60,
        run.ticks % TICK_HZ * 100 / TICK_HZ
    );
    let rows: [(&str, &dyn Display); 6] = [
        ("Time", &time),
        ("Kills", &run.kills),
        ("Grazes", &run.grazes),
        ("Longest chain", &run.best_chain),
        ("Ships lost", &run.deaths),
        ("Continues", &run.continues),
    ];
    for ((label, value), y) in rows.into_iter().zip((108..).step_by(14)) {
        canvas.text(Pen::small(Ink::Cyan), 150, y, label);
        canvas.text(Pen::small(Ink::White).right(), 330, y, value);
    }
    session.pages.run_menu.draw(Item::VARIANTS, COLUMN, canvas);
}
