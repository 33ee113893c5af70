//! Turns state into a list of things to draw. Nothing here can change the game.

mod actors;
mod banners;
mod canvas;
mod enemies;
mod hud;

pub(crate) use canvas::{Canvas, Ink, Pen, colour};

use crate::session::Session;

/// A run: its actors, whatever is being announced, the bullets over both, and the HUD's strip.
pub(crate) fn draw_run(session: &Session, canvas: &mut Canvas<'_>) {
    actors::draw(session, canvas);
    banners::draw(&session.world, canvas);
    hud::draw_boss(&session.world, canvas);
    actors::draw_front(session, canvas);
    hud::draw(&session.world, canvas);
}

pub(crate) use actors::draw_bullets;
