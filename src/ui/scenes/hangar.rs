//! The choice of ship and difficulty. Confirming on any row starts the run.

use hadal_engine::math::Vec2;
use strum::VariantArray;

use super::bindings::{Bound, title};
use super::menu::{Column, Cursor, cycled};
use super::{Handoff, Scene, SceneId};
use crate::assets::Sfx;
use crate::formats::scores::Board;
use crate::run::Context;
use crate::sim::{Command, Difficulty};
use crate::ui::Session;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column { centre_x: 240, top: 156 };
const SHIP_SPACING_PX: i32 = 110;

#[derive(Clone, Copy, VariantArray)]
enum Row {
    Ship,
    Difficulty,
}

fn enter(session: &mut Session, handoff: Handoff, _: &mut Context<'_>) {
    super::take_title_look(session, SceneId::Hangar);
    session.choice = handoff.setup_or_choice(session);
    session.pages.hangar = Cursor::TOP;
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let (choice, step) = (&mut session.choice, input.step[0]);
    match Row::VARIANTS.get(usize::from(session.pages.hangar.row)) {
        Some(Row::Ship) => choice.ship = cycled(choice.ship, step, cx.rules().ships.len()),
        Some(Row::Difficulty) => {
            let difficulty = cycled(choice.difficulty as u8, step, Difficulty::VARIANTS.len());
            choice.difficulty = Difficulty::from_repr(difficulty).unwrap_or_default();
        }
        None => {}
    }
    if step != 0 {
        cx.play(Sfx::MenuMove);
    }
    if session.pages.hangar.choose(Row::VARIANTS, COLUMN, input, cx).is_some() {
        session.start_fresh_run(session.choice);
    } else if input.back {
        super::back_to_title(session, cx);
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let (choice, cursor, ships) = (session.choice, session.pages.hangar, canvas.rules.ships);
    canvas.text(Pen::large(Ink::White).centred(), 240, 22, "READY THE BOAT");
    canvas.panel([0, 56, 480, 136]);
    for (index, ship) in (0..).zip(ships) {
        let x = 240 + (2 * index + 1 - ships.len() as i32) * SHIP_SPACING_PX / 2;
        let chosen = index == i32::from(choice.ship);
        canvas.looping(ship.clips[1], if chosen { canvas.ticks } else { 0 }, Vec2::px(x, 88));
        canvas.text(
            Pen::small(if chosen { Ink::Gold } else { Ink::Grey }).centred(),
            x,
            108,
            ship.title.as_str(),
        );
        if chosen {
            canvas.fill([x - 26, 121, 52, 1], crate::view::colour::GOLD);
            canvas.text(Pen::small(Ink::Cyan).centred(), 240, 130, ship.blurb.as_str());
            cursor.draw_row(
                Row::Ship as u8,
                format_args!("<  {}  >", ship.title.as_str()),
                COLUMN,
                canvas,
            );
        }
    }
    cursor.draw_row(
        Row::Difficulty as u8,
        format_args!("<  {}  >", <&str>::from(choice.difficulty)),
        COLUMN,
        canvas,
    );
    let table = Board::of(choice, canvas.rules).map(|board| session.logbook.records.table(board));
    if let Some(best) = table.and_then(|table| table.entries().first()) {
        let best = format_args!("Best {}  {}", best.score, best.name.as_str());
        canvas.text(Pen::small(Ink::Cyan).right(), 472, COLUMN.top + 14, best);
    }
    for (x, command) in [(120, Command::Fire), (240, Command::Focus), (360, Command::Bomb)] {
        let button = Bound::keys(&session.settings, &session.layout, command, 1);
        canvas.text(Pen::small(Ink::Gold).centred(), x, 212, button);
        canvas.text(Pen::small(Ink::White).centred(), x, 224, title(command));
    }
}
