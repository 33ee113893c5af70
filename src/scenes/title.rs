//! The first screen.

use hadal_pack::Name;
use strum::VariantArray;

use super::menu::Column;
use super::{Handoff, Scene, SceneId};
use crate::assets::Sprite;
use crate::context::Context;
use crate::controls::Input;
use crate::session::Session;
use crate::view::{Canvas, Ink, Pen};
use crate::{Mode, Setup};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: super::give_back };

const COLUMN: Column = Column { centre_x: 240, top: 140 };

#[derive(Clone, Copy, strum::Display, VariantArray)]
enum Item {
    Continue,
    Dive,
    Sprint,
    #[strum(to_string = "Boss rush")]
    BossRush,
    #[strum(to_string = "Endless dive")]
    Endless,
    Practice,
    Replays,
    #[strum(to_string = "Spawn lab")]
    Lab,
    Quit,
}

fn items(session: &Session) -> heapless::Vec<Item, { Item::VARIANTS.len() }> {
    let offers = session.pages.replays.offers;
    let is_offered = |item: &Item| match item {
        Item::Continue => offers.resume,
        Item::Replays => offers.replays,
        _ => true,
    };
    Item::VARIANTS.iter().copied().filter(is_offered).collect()
}

fn enter(session: &mut Session, _: Handoff, _: &mut Context<'_>) {
    super::take_title_look(session, SceneId::Title);
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    super::demo::wait(session, input);
    let prepare = |mode, stage: usize| {
        Handoff::Setup(Setup { mode, stage: stage as u8, attack: None, ..session.choice })
    };
    let items = items(session);
    match session.pages.title.choose(&items, COLUMN, input, cx) {
        Some(Item::Continue) => session.requests.errand = Some(crate::Errand::Resume),
        Some(Item::Practice) => session.go(SceneId::Practice, Handoff::None),
        Some(Item::Replays) => session.go(SceneId::Replays, Handoff::None),
        Some(Item::Dive) => session.go(SceneId::Hangar, prepare(Mode::Arcade, 0)),
        Some(Item::Sprint) => {
            let sprint = cx
                .rules()
                .stages
                .iter()
                .position(|stage| stage.name == const { Name::of("sprint") });
            session.go(SceneId::Hangar, prepare(Mode::Stage, sprint.unwrap_or(0)));
        }
        Some(Item::BossRush) => session.go(SceneId::Hangar, prepare(Mode::BossRush, 0)),
        Some(Item::Endless) => session.go(SceneId::Hangar, prepare(Mode::Endless, 0)),
        Some(Item::Lab) => session.go(SceneId::Lab, Handoff::None),
        Some(Item::Quit) => session.requests.quit = true,
        None => {}
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    canvas.list.front_layers();
    canvas.sprite(Sprite::Logo, 240, 66);
    canvas.text(Pen::small(Ink::Cyan).centred(), 240, 110, "From the surf to the deepest trench");
    session.pages.title.draw(items(session), COLUMN, canvas);
    canvas.text(Pen::small(Ink::Grey).right(), 476, 259, env!("CARGO_PKG_VERSION"));
}
