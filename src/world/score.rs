//! Points reward risk. Kills and grazes add links to a chain, the chain multiplies everything,
//! and it breaks after a quiet moment, a bomb or a death. Totals saturate.

use hadal_engine::persist::Persist;
use hadal_pack::rules::Tuning;

use super::World;
use crate::assets::Sfx;
use crate::context::Context;

#[derive(Debug, Persist)]
pub(crate) struct Score {
    pub points: u64,
    pub chain: u32,
    pub chain_ticks_left: u16,
    pub best_chain: u32,
    pub kills: u32,
    pub grazes: u32,
    pub deaths: u32,
    pub continues: u8,
    /// The multiplier, less one.
    raises: u8,
    links_since_raise: u16,
    lives_earned: u8,
}

impl Score {
    pub const BLANK: Self = Self {
        points: 0,
        chain: 0,
        chain_ticks_left: 0,
        best_chain: 0,
        kills: 0,
        grazes: 0,
        deaths: 0,
        continues: 0,
        raises: 0,
        links_since_raise: 0,
        lives_earned: 0,
    };

    pub fn multiplier(&self) -> u32 {
        u32::from(self.raises) + 1
    }

    /// Adds points as they are.
    pub fn award(&mut self, points: u64) {
        self.points = self.points.saturating_add(points);
    }

    /// Adds points times the chain's multiplier.
    pub fn earn(&mut self, points: u32) {
        self.award(u64::from(points) * u64::from(self.multiplier()));
    }

    pub fn add_link(&mut self, tuning: &Tuning) {
        self.chain = self.chain.saturating_add(1);
        self.best_chain = self.best_chain.max(self.chain);
        self.links_since_raise = self.links_since_raise.saturating_add(1);
        if self.links_since_raise >= tuning.chain_step
            && self.multiplier() < u32::from(tuning.max_multiplier)
        {
            (self.raises, self.links_since_raise) = (self.raises + 1, 0);
        }
        self.feed_chain(tuning);
    }

    /// Keeps the chain from breaking, without making it longer.
    pub fn feed_chain(&mut self, tuning: &Tuning) {
        if self.chain > 0 {
            self.chain_ticks_left = tuning.chain_ticks;
        }
    }

    pub fn break_chain(&mut self) {
        (self.chain, self.chain_ticks_left, self.raises, self.links_since_raise) = (0, 0, 0, 0);
    }

    pub fn graze(&mut self, tuning: &Tuning) {
        self.grazes = self.grazes.saturating_add(1);
        self.earn(tuning.graze_score);
        self.add_link(tuning);
    }
}

impl World {
    pub(super) fn settle_score(&mut self, cx: &mut Context<'_>) {
        // The chain waits while there is nothing to keep it alive with.
        let lull = self.enemies.count() == 0
            || self.boss.as_ref().is_some_and(|boss| !boss.is_vulnerable());
        let score = &mut self.score;
        if !lull {
            score.chain_ticks_left = score.chain_ticks_left.saturating_sub(1);
            if score.chain_ticks_left == 0 {
                score.break_chain();
            }
        }
        let next_life = cx.rules().tuning.extra_life_scores.get(usize::from(score.lives_earned));
        if next_life.is_some_and(|&points| score.points >= u64::from(points)) {
            score.lives_earned += 1;
            self.ship.stock.add(|stock| stock.lives += 1);
            cx.play(Sfx::ExtraLife);
        }
    }
}
