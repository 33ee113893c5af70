//! A run, from its first tick to its result.

use hadal_engine::scene::{Load, Resource};

use super::{Handoff, Scene, SceneId};
use crate::context::Context;
use crate::controls::Input;
use crate::session::Session;
use crate::view::Canvas;
use crate::{Finish, Mode, rewind, view};

pub(super) const SCENE: Scene = Scene { enter, update, draw, exit };

fn enter(session: &mut Session, handoff: Handoff, cx: &mut Context<'_>) {
    if matches!(handoff, Handoff::Loaded) {
        session.recorder.begin_midway();
        // The player needs a moment to see where the bullets are.
        let _ = session.scenes.load(SceneId::Pause, Load::OverFrozen, Handoff::None);
    } else {
        session.world.begin(handoff.setup_or_choice(session), cx);
        session.recorder.begin();
    }
    session.pages.pace = rewind::Pace::NEW_RUN;
    take_water(session, SceneId::Dive);
}

fn update(session: &mut Session, input: &Input, cx: &mut Context<'_>) {
    if let Some(input) = rewind::pace(session, input) {
        session.fly(&input, cx);
    }
    take_water(session, SceneId::Dive);
    let overlay = match session.world.finish {
        None if input.pause => (SceneId::Pause, Load::OverFrozen),
        None => return,
        Some(Finish::Sunk) => (SceneId::GameOver, Load::OverRunning),
        Some(Finish::Cleared) if session.world.setup.mode == Mode::Arcade => {
            return session.end_run(SceneId::Ending);
        }
        Some(_) => return session.end_run(SceneId::Result),
    };
    let _ = session.scenes.load(overlay.0, overlay.1, Handoff::None);
}

fn draw(session: &Session, canvas: &mut Canvas<'_>) {
    view::draw_run(session, canvas);
    rewind::draw(session, canvas);
}

/// Holds the backdrop and music that the stage's timeline has asked for.
pub(super) fn take_water(session: &mut Session, scene: SceneId) {
    session.resources.take(scene, Resource::Backdrop, session.world.water.backdrop);
    session.resources.take(scene, Resource::Music, session.world.water.music);
}

pub(super) fn exit(session: &mut Session, scene: SceneId) {
    session.recorder.end(&session.world);
    session.last_run = Some(session.world.summary());
    session.world.empty();
    super::give_back(session, scene);
}
