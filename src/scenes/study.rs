//! One pattern with a ship to dodge in: a rank control, pause and single steps.

use hadal_engine::input::Button;
use hadal_engine::math::Fx;
use hadal_engine::persist::Persist;

use super::{Handoff, Scene, SceneId, dive};
use crate::context::Context;
use crate::controls::Input;
use crate::session::Session;
use crate::view::{self, Canvas, Ink, Pen};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit: dive::exit };

const RANK_STEP: Fx = Fx::lit("0.1");

#[derive(Debug, Persist)]
pub(super) struct Page {
    paused: bool,
    rank_tenths: u8,
}

impl Page {
    pub const BLANK: Self = Self { paused: false, rank_tenths: 0 };
}

fn enter(session: &mut Session, handoff: Handoff, cx: &mut Context<'_>) {
    session.world.begin(handoff.setup_or_choice(session), cx);
    let rank_tenths =
        session.world.timeline.rank.saturating_mul_int(10).saturating_round().saturating_to_num();
    session.pages.study = Page { paused: false, rank_tenths };
    dive::take_water(session, SceneId::Study);
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    let (page, pressed) = (&mut session.pages.study, |button| input.pressed.contains(button));
    let change = i8::from(pressed(Button::Digit2)) - i8::from(pressed(Button::Digit1));
    if change != 0 || pressed(Button::R) {
        page.rank_tenths = page.rank_tenths.saturating_add_signed(change).min(10);
        session.world.begin(session.world.setup, cx);
        session.world.timeline.rank = (RANK_STEP * i32::from(page.rank_tenths)).min(Fx::ONE);
    }
    page.paused = (page.paused != pressed(Button::P)) || pressed(Button::N);
    session.requests.quit |= pressed(Button::Escape);
    if !page.paused || pressed(Button::N) {
        session.fly(input, cx);
    }
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    let (world, page) = (&session.world, &session.pages.study);
    view::draw_run(session, canvas);
    canvas.shade([0, 258, 480, 14]);
    let (whole, tenths) = (page.rank_tenths / 10, page.rank_tenths % 10);
    let facts = format_args!(
        "Rank {whole}.{tenths}  Frame {}  Bullets {}",
        world.ticks,
        world.bullets.count()
    );
    canvas.text(Pen::small(if page.paused { Ink::Gold } else { Ink::White }), 4, 260, facts);
    canvas.text(Pen::small(Ink::Cyan).right(), 476, 260, "1/2 rank  P pause  N step  R restart");
}
