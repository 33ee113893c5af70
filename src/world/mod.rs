//! One run of the game: everything that a replay must reproduce, and the tick that moves it on.
//!
//! A tick depends on nothing but the [`Setup`], the rules and each tick's [`Commands`].
//! [`Effects`] ride along for the eye, on their own random stream, and never feed back.

mod boss;
mod bullets;
mod collisions;
mod effects;
mod enemy;
mod guns;
mod itinerary;
mod pickups;
mod sandbox;
mod saved;
mod score;
mod setup;
mod ship;
mod shots;
mod timeline;
mod water;

#[cfg(test)]
mod endurance;
#[cfg(test)]
#[cfg(feature = "desktop")]
mod tests;

use hadal_engine::math::{Random, Vec2};
use hadal_engine::pattern::Scripts;
use hadal_engine::persist::{self, Persist};
use hadal_engine::pool::{Pool, Usage};
use hadal_engine::tree::Tree;

pub(crate) use boss::{Boss, BossState};
pub use bullets::Bullet;
pub(crate) use bullets::Bullets;
pub(crate) use collisions::Hitbox;
pub(crate) use effects::{Effects, Spark};
pub(crate) use enemy::{Enemy, EnemyHandle};
pub use itinerary::{Bout, bouts};
pub(crate) use sandbox::Sandbox;
pub use setup::{Difficulty, Finish, Mode, Setup, Status, Summary};
pub(crate) use ship::ShipState;
pub(crate) use shots::Weapon;
pub(crate) use timeline::TALLY_TICKS;

use crate::context::Context;
use crate::{Command, Commands, capacity, zones};

/// The HUD covers the rows above this.
pub(crate) const FIELD_TOP_PX: i32 = 14;
pub(crate) const FIELD_MIN: Vec2 = Vec2::px(0, FIELD_TOP_PX);
pub(crate) const FIELD_MAX: Vec2 =
    Vec2::px(hadal_engine::WIDTH_PX as i32, hadal_engine::HEIGHT_PX as i32);

/// The pools, in the order in which their usage is reported. All but the last are gameplay.
pub const POOL_NAMES: [&str; 8] =
    ["bullets", "scripts", "enemies", "guns", "shots", "crew", "pickups", "particles"];

/// Whether `position` is on the playfield, or within `margin_px` of it.
#[inline]
fn is_near_field(position: Vec2, margin_px: i32) -> bool {
    let margin = Vec2::px(margin_px, margin_px);
    position.is_inside(FIELD_MIN - margin, FIELD_MAX + margin)
}

#[derive(Persist)]
pub(crate) struct World {
    pub setup: Setup,
    pub ticks: u32,
    pub finish: Option<Finish>,
    pub random: Random,
    pub hit_stop_ticks: u8,
    pub timeline: timeline::Timeline,
    /// Stretches of the endless dive that are behind.
    pub stretches: u32,
    pub water: water::Water,
    pub score: score::Score,
    pub ship: ship::Ship,
    pub boss: Option<Boss>,
    pub crew: Tree<ship::Crew, { capacity::CREW }>,
    pub shots: Pool<shots::Shot, { capacity::SHOTS }>,
    pub enemies: Tree<Enemy, { capacity::ENEMIES }>,
    pub guns: Pool<guns::Gun, { capacity::GUNS }>,
    pub scripts: Scripts<guns::Body, { capacity::SCRIPT_SLOTS }>,
    pub bullets: Bullets,
    pub pickups: Pool<pickups::Pickup, { capacity::PICKUPS }>,
    pub peak_bullets: u32,
    pub effects: Effects,
    pub ranked: saved::Ranked,
}

/// Runs one method on every pool that a hit-stop freezes.
macro_rules! each_gameplay_pool {
    ($world:ident.$method:ident($($argument:expr)?)) => {
        [
            $world.bullets.$method($($argument)?),
            $world.scripts.$method($($argument)?),
            $world.enemies.$method($($argument)?),
            $world.guns.$method($($argument)?),
            $world.shots.$method($($argument)?),
            $world.crew.$method($($argument)?),
            $world.pickups.$method($($argument)?),
        ]
    };
}

impl World {
    pub const fn new() -> Self {
        Self {
            setup: Setup::BLANK,
            ticks: 0,
            finish: None,
            random: Random::new(0),
            hit_stop_ticks: 0,
            timeline: timeline::Timeline::BLANK,
            stretches: 0,
            water: water::Water::new(),
            score: score::Score::BLANK,
            ship: ship::Ship::new(),
            boss: None,
            crew: Tree::new(),
            shots: Pool::new(),
            enemies: Tree::new(),
            guns: Pool::new(),
            scripts: Scripts::new(),
            bullets: Bullets::new(),
            pickups: Pool::new(),
            peak_bullets: 0,
            effects: Effects::new(),
            ranked: saved::Ranked(false),
        }
    }

    /// Prepares the pools. Once, at start-up: they outlive every scene.
    pub fn open(&mut self) {
        self.crew.open(capacity::CREW);
        self.shots.open(capacity::SHOTS);
        self.enemies.open(capacity::ENEMIES);
        self.guns.open(capacity::GUNS);
        self.scripts.open(capacity::SCRIPTS);
        self.bullets.open(capacity::BULLETS);
        self.pickups.open(capacity::PICKUPS);
        self.effects.particles.open(capacity::PARTICLES);
    }

    /// Starts a run. Nothing of an earlier one shows through.
    pub fn begin(&mut self, setup: Setup, cx: &mut Context<'_>) {
        self.empty();
        // The bot tells bullets apart by their numbers, so every run gives those out alike.
        self.bullets.open(self.bullets.usage().capacity as usize);
        (self.setup, self.ticks, self.stretches, self.finish) = (setup, 0, 0, None);
        self.random = Random::new(setup.seed);
        self.ranked = saved::Ranked(true);
        self.score = score::Score::BLANK;
        self.effects.reseed(setup.seed);
        self.launch_ship(cx);
        self.begin_stage(setup.stage, cx);
        self.sweep();
    }

    /// Removes every actor, and starts the pools' counters again.
    pub fn empty(&mut self) {
        each_gameplay_pool!(self.clear());
        each_gameplay_pool!(self.freeze(false));
        self.effects.particles.clear();
        self.sweep();
        each_gameplay_pool!(self.reset_usage());
        self.effects.particles.reset_usage();
        (self.boss, self.hit_stop_ticks, self.peak_bullets) = (None, 0, 0);
        self.water = water::Water::new();
    }

    /// One tick, top to bottom.
    pub fn tick(&mut self, commands: Commands, cx: &mut Context<'_>) {
        if commands.has(Command::Start) && self.can_continue(cx.rules()) {
            self.use_continue(cx);
        }
        if self.finish.is_some() {
            return self.effects.settle(cx);
        }
        self.ticks = self.ticks.wrapping_add(1);
        self.ship.listen(commands);
        let frozen = self.hit_stop_ticks > 0;
        self.hit_stop_ticks = self.hit_stop_ticks.saturating_sub(1);
        each_gameplay_pool!(self.freeze(frozen));
        if !frozen {
            cx.zone(zones::ACTORS, |cx| {
                self.fly_ship(cx);
                self.advance_timeline(cx);
                self.move_enemies(cx);
            });
            cx.zone(zones::PATTERNS, |cx| self.run_guns(cx));
            cx.zone(zones::BULLETS, |cx| self.move_bullets(cx));
            cx.zone(zones::COLLISIONS, |cx| self.collide(cx));
            cx.zone(zones::EFFECTS, |cx| self.move_pickups(cx));
            // The boss goes first, so a ship that falls in the same tick is spared.
            self.direct_boss(cx);
            self.settle_ship(cx);
            self.settle_score(cx);
            self.settle_stage(cx);
        }
        cx.zone(zones::EFFECTS, |cx| self.effects.update(cx));
        cx.zone(zones::SWEEP, |_| self.sweep());
    }

    /// Freezes the ship, enemies and bullets for a moment, while effects play on.
    pub fn hit_stop(&mut self, ticks: u8) {
        self.hit_stop_ticks = self.hit_stop_ticks.max(ticks);
    }

    pub fn sweep(&mut self) {
        each_gameplay_pool!(self.sweep());
        self.effects.particles.sweep();
        self.peak_bullets = self.peak_bullets.max(self.bullets.count() as u32);
    }

    /// In the order of [`POOL_NAMES`].
    pub fn usage(&self) -> [Usage; POOL_NAMES.len()] {
        let [a, b, c, d, e, f, g] = each_gameplay_pool!(self.usage());
        [a, b, c, d, e, f, g, self.effects.particles.usage()]
    }

    pub fn state_hash(&self) -> u64 {
        persist::hash(|out| self.save(out))
    }

    pub fn status(&self) -> Status {
        let boss = self.boss.as_ref().filter(|boss| boss.is_vulnerable());
        Status {
            ship: self.ship_position(),
            commands: self.ship.commands,
            is_hit: self.ship.is(ShipState::Struck),
            lives: self.ship.stock.lives,
            bombs: self.ship.stock.bombs,
            stage: self.timeline.stage,
            rank: self.timeline.rank,
            boss_health: boss.map(|boss| boss.health),
        }
    }

    pub fn summary(&self) -> Summary {
        let refused = each_gameplay_pool!(self.usage()).map(|usage| usage.refused);
        Summary {
            setup: self.setup,
            finish: self.finish,
            stage: self.timeline.stage,
            ticks: self.ticks,
            score: self.score.points,
            deaths: self.score.deaths,
            kills: self.score.kills,
            grazes: self.score.grazes,
            best_chain: self.score.best_chain,
            continues: self.score.continues,
            peak_bullets: self.peak_bullets,
            refused_spawns: refused.into_iter().fold(0, u32::saturating_add),
            stopped_scripts: self.scripts.stopped(),
            ranked: self.ranked.0,
            state_hash: self.state_hash(),
        }
    }
}
