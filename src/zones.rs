//! The parts of a frame that the profiler tells apart.

hadal_engine::zones! {
    /// Input, scenes, and whatever in a tick has no zone of its own.
    TICK = "tick",
    /// The ship, the timeline and the enemies' movement.
    ACTORS = "actors",
    /// Guns and BulletML.
    PATTERNS = "patterns",
    /// Moving enemy bullets, and colliding them with the ship.
    BULLETS = "bullets",
    /// The ship's shots, and what they and the ship touch.
    COLLISIONS = "collisions",
    /// Pick-ups and particles.
    EFFECTS = "effects",
    /// Returning the dead to their pools.
    SWEEP = "sweep",
    /// Recording what to draw.
    RECORD = "record",
    /// Drawing the bands.
    RASTER = "raster",
    /// Handing the bands to the platform.
    PRESENT = "present",
    /// Mixing sound.
    MIX = "mix",
    /// What a profiling scenario spawns, despawns and loads.
    SCENARIO = "scenario",
    /// Moving the motes and the swarm, and what they meet.
    SHOAL = "shoal",
}
