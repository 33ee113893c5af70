//! The parts of a frame that the profiler tells apart.

use hadal_engine::profile::Zone;

macro_rules! zones {
    ($($(#[$doc:meta])* $constant:ident = $index:literal $name:literal,)*) => {
        $($(#[$doc])* pub const $constant: Zone = Zone($index);)*
        /// The name of each zone, by index.
        pub const NAMES: &[&str] = &[$($name),*];
    };
}

zones! {
    /// Input, scenes, and whatever in a tick has no zone of its own.
    TICK = 0 "tick",
    /// The ship, the timeline and the enemies' movement.
    ACTORS = 1 "actors",
    /// Guns and BulletML.
    PATTERNS = 2 "patterns",
    /// Moving enemy bullets, and colliding them with the ship.
    BULLETS = 3 "bullets",
    /// The ship's shots, and what they and the ship touch.
    COLLISIONS = 4 "collisions",
    /// Pick-ups and particles.
    EFFECTS = 5 "effects",
    /// Returning the dead to their pools.
    SWEEP = 6 "sweep",
    /// Recording what to draw.
    RECORD = 7 "record",
    /// Drawing the bands.
    RASTER = 8 "raster",
    /// Handing the bands to the platform.
    PRESENT = 9 "present",
    /// Mixing sound.
    MIX = 10 "mix",
    /// What a profiling scenario spawns, despawns and loads.
    SCENARIO = 11 "scenario",
}
