//! What a run came to.

use core::fmt::Display;

use hadal_engine::TICK_HZ;

use super::menu::{Column, Cursor};
use super::name_entry::{NameEntry, Outcome};
use super::watch::Time;
use super::{Handoff, Scene, SceneId, sheet};
use crate::assets::Sfx;
use crate::formats::Initials;
use crate::formats::scores::Table;
use crate::run::Context;
use crate::sim::{Finish, Setup};
use crate::ui::Session;
use crate::ui::controls::Input;
use crate::view::{Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column::at(210);

#[derive(Clone, Copy, strum::Display)]
enum Item {
    #[strum(to_string = "Dive again")]
    Retry,
    #[strum(to_string = "Change the name")]
    Rename,
    #[strum(to_string = "High scores")]
    Scores,
    #[strum(to_string = "Back to the title")]
    Title,
}

fn items(session: &Session) -> &'static [Item] {
    match (session.logbook.latest_board(), session.logbook.latest_place()) {
        (_, Some(_)) => &[Item::Retry, Item::Rename, Item::Scores, Item::Title],
        (Some(_), None) => &[Item::Retry, Item::Scores, Item::Title],
        (None, None) => &[Item::Retry, Item::Title],
    }
}

fn enter(session: &mut Session, handoff: Handoff, cx: &mut Context<'_>) {
    super::take_title_look(session, SceneId::Result);
    session.pages.run_menu = Cursor::AFTER_PLAY;
    if let Handoff::Summary(summary) = handoff {
        session.last_run = Some(summary);
        session.log_run(&summary, cx.rules());
    }
    // Asked only until a name has been given, so that a retry stays one press.
    let asks = session.logbook.has_unsigned_score() && session.settings.name == Initials::NONE;
    session.pages.name_entry = asks.then(NameEntry::after_play);
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    if let Some(entry) = &mut session.pages.name_entry {
        match entry.update(input, &session.settings, cx) {
            Some(Outcome::Signed(name)) => {
                session.requests.save_records |= session.logbook.sign_latest(name);
                (session.settings.name, session.requests.save_settings) = (name, true);
            }
            Some(Outcome::Skipped) => {}
            None => return,
        }
        (session.pages.name_entry, session.pages.run_menu) = (None, Cursor::TOP);
        return;
    }
    let items = items(session);
    let Some(action) = session.pages.run_menu.work(items, COLUMN, input, cx) else { return };
    let chosen = action.is_chosen().then_some(action.item).inspect(|_| cx.play(Sfx::MenuSelect));
    match chosen {
        Some(Item::Rename) => {
            session.pages.name_entry = Some(NameEntry::starting_from(session.settings.name));
        }
        Some(Item::Scores) => sheet::open(session, SceneId::HighScores),
        Some(Item::Retry) => session.start_fresh_run(session.summary().setup),
        Some(Item::Title) => session.go_to_title(),
        None if input.back => super::back_to_title(session, cx),
        None => {}
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    if session.scenes.top() != Some(SceneId::Result) {
        return;
    }
    let run = session.summary();
    let (ink, verdict) = match run.finish {
        Some(Finish::Cleared) => (Ink::Gold, "DIVE COMPLETE"),
        Some(Finish::TimeUp) => (Ink::White, "TIME UP"),
        Some(Finish::Sunk | Finish::OutOfTries) => (Ink::Red, "LOST AT SEA"),
        None => (Ink::White, "SURFACED"),
    };
    let [stage, ship] = Setup { stage: run.stage, ..run.setup }.titles(canvas.rules);
    let difficulty: &str = run.setup.difficulty.into();
    canvas.text(Pen::large(ink).centred(), 240, 22, verdict);
    canvas.text(
        Pen::small(Ink::Cyan).centred(),
        240,
        46,
        format_args!("{stage}  -  {ship}  -  {difficulty}"),
    );
    canvas.panel([130, 62, 220, 140]);
    canvas.text(Pen::large(Ink::White).centred(), 240, 69, run.score);
    draw_standing(session, canvas);
    let time = format_args!("{}.{:02}", Time(run.ticks), run.ticks % TICK_HZ * 100 / TICK_HZ);
    let rows: [(&str, &dyn Display); 6] = [
        ("Time", &time),
        ("Kills", &run.kills),
        ("Grazes", &run.grazes),
        ("Ships lost", &run.deaths),
        ("Continues", &run.continues),
        ("Longest chain", &run.best_chain),
    ];
    let shown = rows.len() - usize::from(canvas.rules.shoal.is_some());
    for ((label, value), y) in rows.into_iter().take(shown).zip((110..).step_by(14)) {
        canvas.text(Pen::small(Ink::Cyan), 150, y, label);
        canvas.text(Pen::small(Ink::White).right(), 330, y, value);
    }
    match &session.pages.name_entry {
        Some(entry) => entry.draw(session, canvas),
        None => session.pages.run_menu.draw(items(session), COLUMN, canvas),
    }
}

/// How the score stands among the best.
fn draw_standing(session: &Session, canvas: &mut Canvas<'_>) {
    let (logbook, name) = (&session.logbook, session.settings.name.as_str());
    let mut say = |ink, text: &dyn Display| canvas.text(Pen::small(ink).centred(), 240, 91, text);
    let table = logbook.latest_board().map(|board| logbook.records.table(board));
    match (table.map(Table::best), logbook.latest_place()) {
        (None, _) => say(Ink::Grey, &"Not counted for high scores"),
        (Some(None), _) => return,
        (Some(_), Some(0)) if session.settings.name == Initials::NONE => {
            say(Ink::Gold, &"A new best!")
        }
        (Some(_), Some(0)) => say(Ink::Gold, &format_args!("A new best for {}!", name.trim())),
        (Some(Some(best)), Some(place)) => {
            say(Ink::Gold, &format_args!("Place {}  -  Best {}", place + 1, best.score))
        }
        (Some(Some(best)), None) => say(Ink::Cyan, &format_args!("Best {}", best.score)),
    };
}
