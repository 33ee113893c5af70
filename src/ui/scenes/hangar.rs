//! The choice of ship and difficulty. A button starts the run from any row.

use hadal_engine::math::Vec2;
use strum::VariantArray;

use super::bindings::title;
use super::menu::{Column, Cursor, cycled};
use super::{Handoff, Scene, SceneId};
use crate::assets::Sfx;
use crate::formats::scores::{Board, Table};
use crate::run::Context;
use crate::sim::{Command, Difficulty};
use crate::ui::Session;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column::at(156);
const SHIP_SPACING_PX: i32 = 110;
/// The rows of the ships' pictures and names.
const SHIPS_Y: core::ops::Range<i32> = 66..124;

#[derive(Clone, Copy, VariantArray)]
enum Row {
    Ship,
    Difficulty,
    Dive,
}

fn enter(session: &mut Session, handoff: Handoff, _: &mut Context<'_>) {
    super::take_title_look(session, SceneId::Hangar);
    session.choice = handoff.setup_or_choice(session);
    session.pages.hangar = Cursor::TOP;
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let Some(action) = session.pages.hangar.work(Row::VARIANTS, COLUMN, input, cx) else { return };
    let (choice, ships) = (&mut session.choice, cx.rules().ships.len());
    let before = *choice;
    match action.item {
        Row::Ship => choice.ship = cycled(choice.ship, action.turn, ships),
        Row::Difficulty => choice.difficulty = turned_difficulty(choice.difficulty, action.turn),
        Row::Dive => {}
    }
    if let Some((x, _)) = input.click.filter(|(_, y)| SHIPS_Y.contains(y)) {
        let is_clicked = |&ship: &u8| (x - ship_x(ship.into(), ships)).abs() < SHIP_SPACING_PX / 2;
        choice.ship = (0..ships as u8).find(is_clicked).unwrap_or(choice.ship);
    }
    if action.is_confirmed || (action.is_chosen() && matches!(action.item, Row::Dive)) {
        cx.play(Sfx::MenuSelect);
        session.start_fresh_run(session.choice);
    } else if input.back {
        super::back_to_title(session, cx);
    } else if *choice != before {
        cx.play(Sfx::MenuMove);
    }
}

pub(super) fn turned_difficulty(difficulty: Difficulty, turn: i32) -> Difficulty {
    Difficulty::from_repr(cycled(difficulty as u8, turn, Difficulty::VARIANTS.len()))
        .unwrap_or_default()
}

fn ship_x(index: i32, ships: usize) -> i32 {
    240 + (2 * index + 1 - ships as i32) * SHIP_SPACING_PX / 2
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let (choice, cursor, ships) = (session.choice, session.pages.hangar, canvas.rules.ships);
    canvas.text(Pen::large(Ink::White).centred(), 240, 22, "READY THE BOAT");
    canvas.panel([0, 56, 480, 146]);
    for (index, ship) in (0..).zip(ships) {
        let x = ship_x(index, ships.len());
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
    if let Some(best) = table.and_then(Table::best) {
        let best = format_args!("Best {}  {}", best.score, best.name.as_str());
        canvas.text(Pen::small(Ink::Cyan).right(), 472, COLUMN.top + 14, best);
    }
    cursor.draw_row(Row::Dive as u8, "Dive", COLUMN, canvas);
    let commands = [Command::Fire, Command::Focus, Command::Bomb, Command::Flare];
    for (command, x) in commands.into_iter().zip((96..).step_by(96)) {
        let Some(button) = session.prompted_button(command) else { return };
        canvas.text(Pen::small(Ink::Gold).centred(), x, 216, button);
        canvas.text(Pen::small(Ink::White).centred(), x, 228, title(command));
    }
}
