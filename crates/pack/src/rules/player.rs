//! The player's side of the rules: ships, pick-ups and the numbers behind scoring.

use bytemuck::{Pod, Zeroable};
use fixed::types::I16F16;

use super::Label;
use crate::Name;
use crate::clips::ClipId;

/// How many difficulties there are.
pub const DIFFICULTIES: usize = 4;
/// The most drones that a ship has, which is also its highest power level.
pub const MAX_DRONES: usize = 4;

/// A ship. Its weapons are [`Weapon`](super::Weapon)s, or else powers in the game's code, by name.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Ship {
    /// Its name on screen.
    pub title: Label<16>,
    /// One line on how it plays.
    pub blurb: Label<64>,
    /// Pixels per tick, plain and focused.
    pub speeds: [I16F16; 2],
    /// The plain and the focused shot.
    pub shots: [Name; 2],
    /// The bomb.
    pub bomb: Name,
    /// Where the drones fly, plain and focused.
    pub drones_px: [[[i16; 2]; MAX_DRONES]; 2],
    /// What it shows when rising, level and diving.
    pub clips: [ClipId; 3],
    /// 1 if its shots follow the player's aim.
    pub aims: u16,
}

crate::record!(Ship, b"SHIP");

/// A kind of thing to collect.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pickup {
    /// Its name in the sources.
    pub name: Name,
    /// The power that runs when it is collected.
    pub power: Name,
    /// Points, before the chain's multiplier.
    pub score: u16,
    /// What it shows.
    pub clip: ClipId,
}

crate::record!(Pickup, b"PICK");

/// Numbers that hold for the whole game.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Tuning {
    /// `$rank` on each difficulty.
    pub ranks: [I16F16; DIFFICULTIES],
    /// The ship's hitbox.
    pub hit_radius_px: I16F16,
    /// A bullet this near, from its edge, is grazed.
    pub graze_radius_px: I16F16,
    /// Points for a graze.
    pub graze_score: u32,
    /// Points for clearing a stage, times its number.
    pub stage_score: u32,
    /// Scores that earn a life, in rising order.
    pub extra_life_scores: [u32; 4],
    /// A chain breaks after this long with no kill, hit on a boss or graze.
    pub chain_ticks: u16,
    /// Links of the chain that raise the multiplier by one.
    pub chain_step: u16,
    /// A bomb this soon after a hit still saves the ship.
    pub grace_ticks: u16,
    /// How long a new ship cannot be hit.
    pub shield_ticks: u16,
    /// The highest multiplier.
    pub max_multiplier: u8,
    /// Ships at the start of a run.
    pub lives: u8,
    /// Bombs with each ship.
    pub bombs: u8,
    /// Continues in the arcade.
    pub continues: u8,
}

crate::record!(Tuning, b"TUNE");

impl Tuning {
    /// For packs of other games, which have no tuning.
    pub const NONE: Self = bytemuck::zeroed();
}
