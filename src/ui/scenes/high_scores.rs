//! The high scores and progress of every ship, for one contest and difficulty at a time.

use core::fmt;

use hadal_engine::math::Vec2;
use strum::VariantArray;

use super::menu::{Column, Cursor, cycled};
use super::{Handoff, Scene, SceneId, sheet};
use crate::assets::Sfx;
use crate::formats::scores::{Board, Clear, Contest, PLACES, Progress, SHIPS};
use crate::run::Context;
use crate::ui::Session;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen, colour};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column::at(186);
const TABLE_PX: i32 = 156;
/// From here on a score takes the room of the stage beside it.
const WIDE_SCORE: u64 = 100_000_000_000;

#[derive(Clone, Copy, VariantArray)]
enum Row {
    Contest,
    Difficulty,
    Back,
}

fn enter(session: &mut Session, _: Handoff, _: &mut Context<'_>) {
    sheet::enter(session, SceneId::HighScores);
    let chosen = Board { difficulty: session.choice.difficulty, ..Board::default() };
    session.pages.board = session.logbook.latest_board().unwrap_or(chosen);
    session.pages.sheet = Cursor::TOP;
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let (cursor, board) = (&mut session.pages.sheet, &mut session.pages.board);
    let Some(action) = cursor.work(Row::VARIANTS, COLUMN, input, cx) else { return };
    let (step, before) = (if action.is_confirmed { 1 } else { action.turn }, *board);
    match action.item {
        Row::Contest => {
            let contest = cycled(board.contest as u8, step, Contest::VARIANTS.len());
            board.contest = Contest::from_repr(contest).unwrap_or_default();
        }
        Row::Difficulty => {
            board.difficulty = super::hangar::turned_difficulty(board.difficulty, step)
        }
        Row::Back => {}
    }
    if input.back || (action.is_chosen() && matches!(action.item, Row::Back)) {
        sheet::leave(session, SceneId::HighScores, cx);
    } else if *board != before {
        cx.play(Sfx::MenuMove);
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let (cursor, board) = (session.pages.sheet, session.pages.board);
    let help = match session.logbook.modded {
        true => "A mod is loaded, so no score is kept.",
        false => "A continue starts the score again. Practice does not count.",
    };
    sheet::draw("HIGH SCORES", help, canvas);
    for (ship, rules) in (0..).zip(canvas.rules.ships.iter().take(SHIPS)) {
        let left = 6 + i32::from(ship) * TABLE_PX;
        canvas.looping(rules.clips[1], canvas.ticks, Vec2::px(left + 28, 68));
        canvas.text(Pen::small(Ink::White), left + 56, 57, rules.title.as_str());
        draw_table(session, Board { ship, ..board }, left, canvas);
    }
    let difficulty: &str = board.difficulty.into();
    let labels: [&dyn fmt::Display; 3] =
        [&format_args!("<  {}  >", board.contest), &format_args!("<  {difficulty}  >"), &"Back"];
    cursor.draw(labels, COLUMN, canvas);
}

fn draw_table(session: &Session, board: Board, left: i32, canvas: &mut Canvas<'_>) {
    let (logbook, right) = (&session.logbook, left + TABLE_PX - 8);
    let table = logbook.records.table(board);
    let latest = logbook.latest_place().filter(|_| logbook.latest_board() == Some(board));
    let (pen, x) = (Pen::small(Ink::Cyan), left + 56);
    match table.progress() {
        Progress { clear: Clear::Clean, .. } => {
            canvas.text(Pen::small(Ink::Gold), x, 69, "Cleared")
        }
        Progress { clear: Clear::Continued, .. } => canvas.text(pen, x, 69, "Cleared, continued"),
        Progress { stage: 0, .. } => canvas.text(Pen::small(Ink::Grey), x, 69, "Not yet cleared"),
        Progress { stage, .. } => canvas.text(pen, x, 69, format_args!("Reached stage {stage}")),
    };
    for y in [88, 176] {
        canvas.fill([left + 8, y, TABLE_PX - 16, 1], colour::SLATE);
    }
    for (place, y) in (0..PLACES).zip((96..).step_by(15)) {
        canvas.text(Pen::small(Ink::Grey).centred(), left + 11, y, place + 1);
        let Some(entry) = table.entries().get(place) else {
            canvas.text(Pen::small(Ink::Grey), left + 22, y, "-");
            continue;
        };
        let pen = Pen::small(if latest == Some(place) { Ink::Gold } else { Ink::White });
        canvas.text(pen, left + 22, y, entry.name.as_str());
        if entry.score >= WIDE_SCORE {
            canvas.text(pen.right(), right + 8, y, entry.score);
            continue;
        }
        canvas.text(pen.right(), right - 28, y, entry.score);
        let pen = Pen::small(Ink::Cyan).right();
        match entry.progress {
            Progress { clear: Clear::NotYet, stage: 0 } => continue,
            Progress { clear: Clear::NotYet, stage } => {
                canvas.text(pen, right, y, format_args!("St {stage}"))
            }
            _ => canvas.text(pen, right, y, "All"),
        };
    }
}
