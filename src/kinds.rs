//! The kinds of work that the game counts, after the [engine's](hadal_engine::work::kinds).

hadal_engine::work_kinds! {
    from hadal_engine::work::kinds::NAMES.len();
    // Once in a frame, or not at all.
    TICKS = "ticks",
    ACTOR_TICKS = "actor_ticks",
    ROCK_TICKS = "rock_ticks",
    COLLISION_TICKS = "collision_ticks",
    SHOAL_TICKS = "shoal_ticks",
    EFFECT_TICKS = "effect_ticks",
    SWEEPS = "sweeps",
    PICTURES = "pictures",
    RUN_PICTURES = "run_pictures",
    PRESENTED_BANDS = "presented_bands",
    /// The first frame of a run, with nothing in the caches.
    COLD_STARTS = "cold_starts",

    // Enemies.
    ENEMIES = "enemies",
    PARTS = "parts",
    ENEMY_BIRTHS = "enemy_births",
    GUNS = "guns",
    HITBOXES = "hitboxes",
    BEAMS = "beams",
    DRAWN_ENEMIES = "drawn_enemies",

    // Bullets.
    FIRED_BULLETS = "fired_bullets",
    MOVED_BULLETS = "moved_bullets",
    TESTED_BULLETS = "tested_bullets",
    BENT_BULLETS = "bent_bullets",
    /// Bent ones whose pictures turn too.
    TURNED_BULLETS = "turned_bullets",
    CURRENT_CHECKS = "current_checks",
    ROCK_CHECKS = "rock_checks",
    FREED_BULLETS = "freed_bullets",
    MARKED_BULLETS = "marked_bullets",

    // The ship's side.
    SHOTS = "shots",
    /// Enemies that are near a shot's step.
    SHOT_CANDIDATES = "shot_candidates",
    PREY_CHECKS = "prey_checks",
    PICKUPS = "pickups",
    PARTICLES = "particles",
    PARTICLE_BIRTHS = "particle_births",
    /// Shots, pick-ups and particles.
    DRAWN_ACTORS = "drawn_actors",

    // The shoal and the swarm.
    GAUNTLET_MOTES = "gauntlet_motes",
    MOTE_BIRTHS = "mote_births",
    FLARE_MOTES = "flare_motes",
    FLARE_CHECKS = "flare_checks",
    SCATTERED_MOTES = "scattered_motes",
    FISH = "fish",
    DRAWN_FISH = "drawn_fish",
}
