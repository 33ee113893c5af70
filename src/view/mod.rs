//! All that is only seen or heard. It reads a simulation, and nothing here can change one.

mod actors;
mod banners;
mod beams;
mod bombs;
mod canvas;
mod content;
mod effects;
mod enemies;
mod hud;
#[cfg(feature = "work")]
mod meter;
mod mood;
mod offer;
mod overlay;
mod remains;
mod soundtrack;
mod waters;

use hadal_engine::math::Vec2;
use hadal_engine::work;
use hadal_pack::Name;

pub(crate) use actors::{draw_bullets, draw_range};
pub(crate) use canvas::{Canvas, Ink, Pen, colour};
pub(crate) use content::{Content, Links};
pub(crate) use effects::Effects;
pub(crate) use hud::Record;
#[cfg(feature = "work")]
pub use meter::Estimate;
pub(crate) use mood::ambient_light;
pub(crate) use overlay::Overlay;
pub(crate) use waters::draw_light;

use crate::kinds;
use crate::sim::Sim;

/// The parts of a run's picture, back to front. Each is recorded once, in any order.
#[derive(Clone, Copy)]
enum Layer {
    Rock,
    Motes,
    Swarm,
    Enemies,
    Shots,
    Crew,
    Particles,
    Pickups,
    Notes,
    Arrows,
    Beams,
    Bullets,
    Hud,
}

impl Canvas<'_> {
    fn layer(&mut self, layer: Layer) {
        self.list.layer(layer as u8);
    }
}

/// A run, and how the player is to see it.
pub(crate) struct RunView<'a> {
    pub sim: &'a Sim,
    pub effects: &'a Effects,
    /// It stands still under a menu, which a passing effect must then not hide or dim.
    pub is_paused: bool,
    /// Where the pointer is, while it is in use.
    pub pointer: Option<Vec2>,
    pub less_flashing: bool,
    /// The ship and its shots keep clear of the amber that enemy bullets then have.
    pub colour_blind: bool,
    pub less_shake: bool,
    /// What the player presses to flare. Empty if there is nothing to press.
    pub flare_button: heapless::String<10>,
    pub record: Record<'a>,
}

impl RunView<'_> {
    /// Starts the frame with `backdrop`, scrolled as far as the run has come.
    pub fn begin(&self, backdrop: Name, canvas: &mut Canvas<'_>) {
        let camera = self.sim.timeline().camera().position;
        // By whole pixels, as the rock is.
        let scrolled = self.sim.water().scrolled().wrapping_add_signed(camera.pixel().0 << 8);
        canvas.begin(backdrop, scrolled, self.sim.ticks());
        canvas.list.scroll_down(camera.pixel().1);
    }

    /// The actors, whatever is being announced, the bullets over both, and the HUD's strip. A full
    /// list drops what comes last, so they are recorded by how much they matter and not back to front.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        work::count(kinds::RUN_PICTURES, 1);
        let ambient = ambient_light(self.sim, canvas.rules);
        mood::tint(self.sim, ambient, canvas);
        canvas.layer(Layer::Hud);
        hud::draw(self, canvas);
        canvas.layer(Layer::Notes);
        hud::draw_notes(self, canvas);
        actors::draw(self, ambient, canvas);
        canvas.layer(Layer::Hud);
    }
}
