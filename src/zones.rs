//! The parts of a frame that the profiler tells apart. Reports quote these comments.

hadal_engine::zones! {
    /// Input, scenes, and whatever in a tick has no zone of its own.
    TICK = "tick",
    /// The ship, the timeline and the enemies' movement.
    ACTORS in TICK = "actors",
    /// Guns and BulletML.
    PATTERNS in TICK = "patterns",
    /// Moving enemy bullets, and colliding them with the ship.
    BULLETS in TICK = "bullets",
    /// The ship's shots, and what they and the ship touch.
    COLLISIONS in TICK = "collisions",
    /// Pick-ups and particles.
    EFFECTS in TICK = "effects",
    /// Returning the dead to their pools.
    SWEEP in TICK = "sweep",
    /// Listing what to draw, and culling the bullets that others hide.
    RECORD = "record",
    /// Painting the backdrop, the sprites and the light, a band of rows at a time.
    RASTER = "raster",
    /// Turning each band's palette indices into pixels in the platform's frame.
    PRESENT in RASTER = "present",
    /// Mixing sound.
    MIX = "mix",
    /// What a profiling scenario spawns, despawns and loads.
    SCENARIO = "scenario",
    /// Moving the motes and the swarm, and what they meet.
    SHOAL in TICK = "shoal",
}
