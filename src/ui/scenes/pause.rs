//! The menu over a frozen run.

use strum::VariantArray;

use super::menu::{Column, Cursor};
use super::{Handoff, Scene, SceneId};
use crate::assets::Sfx;
use crate::run::Context;
use crate::ui::Session;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column { centre_x: 240, top: 126 };

#[derive(Clone, Copy, strum::Display, VariantArray)]
enum Item {
    Resume,
    Retry,
    Options,
    #[strum(to_string = "Give up")]
    GiveUp,
}

fn enter(session: &mut Session, _: Handoff, cx: &mut Context<'_>) {
    session.pages.run_menu = Cursor::TOP;
    cx.play(Sfx::Pause);
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let unpaused = input.back || input.pause_pressed();
    match session.pages.run_menu.choose(Item::VARIANTS, COLUMN, input, cx) {
        Some(Item::Retry) => session.start_fresh_run(session.run.sim().setup()),
        Some(Item::Options) => super::sheet::open(session, SceneId::Options),
        Some(Item::GiveUp) => session.end_run(SceneId::Result),
        Some(Item::Resume) => drop(session.scenes.unload(SceneId::Pause)),
        None if unpaused && input.step == [0, 0] => drop(session.scenes.unload(SceneId::Pause)),
        None => {}
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    if session.scenes.top() != Some(SceneId::Pause) {
        return;
    }
    canvas.panel([150, 88, 180, 46 + 14 * Item::VARIANTS.len() as i32]);
    canvas.text(Pen::large(Ink::White).centred(), 240, 98, "PAUSED");
    session.pages.run_menu.draw(Item::VARIANTS, COLUMN, canvas);
}
