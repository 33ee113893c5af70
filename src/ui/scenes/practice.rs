//! The choice of a stage, or of one boss attack in it, to practise. The hangar comes next.

use strum::VariantArray;

use super::menu::{Column, Cursor, cycled};
use super::{Handoff, Scene, SceneId};
use crate::assets::Sfx;
use crate::run::Context;
use crate::sim::{Mode, boss_phases};
use crate::ui::Session;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column::at(108).wide(240);

#[derive(Clone, Copy, VariantArray)]
enum Row {
    Stage,
    Attack,
    Next,
}

fn enter(session: &mut Session, _: Handoff, _: &mut Context<'_>) {
    super::take_title_look(session, SceneId::Practice);
    session.pages.practice = Cursor::TOP;
    let choice = &mut session.choice;
    if choice.mode != Mode::Practice {
        (choice.mode, choice.stage, choice.attack) = (Mode::Practice, 0, None);
    }
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let Some(action) = session.pages.practice.work(Row::VARIANTS, COLUMN, input, cx) else {
        return;
    };
    let (choice, step, rules) = (&mut session.choice, action.turn, cx.rules());
    let goes_on = action.is_confirmed || (action.is_chosen() && matches!(action.item, Row::Next));
    match Some(action.item).filter(|_| step != 0) {
        Some(Row::Stage) => {
            (choice.stage, choice.attack) = (cycled(choice.stage, step, rules.stages.len()), None);
        }
        Some(Row::Attack) => {
            // The whole stage comes before its first attack.
            let place = choice.attack.map_or(0, |attack| attack.saturating_add(1));
            choice.attack =
                cycled(place, step, 1 + boss_phases(rules, choice.stage).count()).checked_sub(1);
        }
        Some(Row::Next) | None => {}
    }
    if step != 0 && !matches!(action.item, Row::Next) {
        cx.play(Sfx::MenuMove);
    }
    if goes_on {
        cx.play(Sfx::MenuSelect);
        session.go(SceneId::Hangar, Handoff::Setup(session.choice));
    } else if input.back {
        super::back_to_title(session, cx);
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let (choice, cursor, rules) = (session.choice, session.pages.practice, canvas.rules);
    let note = Pen::small(Ink::Cyan).centred();
    canvas.text(Pen::large(Ink::White).centred(), 240, 22, "PRACTICE");
    canvas.panel([0, 76, 480, 104]);
    if let Some(stage) = rules.stages.get(usize::from(choice.stage)) {
        canvas.text(note, 240, 88, stage.subtitle.as_str());
        let title = format_args!("<  {}  >", stage.title.as_str());
        cursor.draw_row(Row::Stage as u8, title, COLUMN, canvas);
    }
    let phase =
        choice.attack.and_then(|attack| boss_phases(rules, choice.stage).nth(attack.into()));
    let title = phase.map_or("The whole stage", |phase| phase.attack.title.as_str());
    cursor.draw_row(Row::Attack as u8, format_args!("<  {title}  >"), COLUMN, canvas);
    cursor.draw_row(Row::Next as u8, "Choose a ship", COLUMN, canvas);
    let count = boss_phases(rules, choice.stage).count();
    match choice.attack.map(|attack| usize::from(attack) + 1) {
        Some(number) => {
            canvas.text(note, 240, 158, format_args!("Boss attack {number} of {count}"))
        }
        None => canvas.text(note, 240, 158, format_args!("Boss attacks: {count}")),
    };
    canvas.text(Pen::small(Ink::White).centred(), 240, 196, "Ships never run out here.");
}
