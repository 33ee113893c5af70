//! A field with no edges, in BulletML's own coordinates, on which one pattern runs alone.
//! It keeps only the bodies that still have a script, so a long run needs no more memory.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hadal_engine::math::{Fx, Random, Vec2};
use hadal_engine::pattern::{Field, LOCATE_TICKS, Launch, Scripts, Shot};
use hadal_pack::patterns::{PatternId, Patterns, STACK_WORDS};
use hadal_pack::{PackError, Part, PartKind};

const THREADS: usize = u16::MAX as usize;

/// Too large for a stack.
static SCRIPTS: Mutex<Scripts<u64, THREADS>> = Mutex::new(Scripts::new());

/// What a pattern can ask about the world.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// `$rank`
    pub rank: Fx,
    /// `$rand`, if it is held constant.
    pub rand: Option<Fx>,
    /// What aimed shots fly at.
    pub target: Vec2,
}

struct Body {
    id: u64,
    position: Vec2,
    velocity: Vec2,
    /// It is dropped unless a script asks for it within this many ticks.
    ticks_left: Cell<i32>,
}

struct Water {
    conditions: Conditions,
    random: Random,
    last_id: u64,
    /// In order of id.
    bodies: Vec<Body>,
    /// Fired in this tick; the last of them is `last_id`.
    shots: Vec<Shot>,
}

impl Water {
    fn index_of(&self, id: u64) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok()
    }

    fn move_bodies(&mut self) {
        self.bodies.retain_mut(|body| {
            body.position += body.velocity;
            body.ticks_left.replace(body.ticks_left.get() - 1) > 0
        });
        let ids = self.last_id + 1 - self.shots.len() as u64..;
        self.bodies.extend(ids.zip(&self.shots).map(|(id, shot)| Body {
            id,
            position: shot.position,
            velocity: shot.heading.vector(shot.speed),
            ticks_left: Cell::new(0),
        }));
    }
}

impl Field for Water {
    type Body = u64;

    fn locate(&self, id: u64) -> Option<Vec2> {
        let body = &self.bodies[self.index_of(id)?];
        body.ticks_left.set(LOCATE_TICKS);
        Some(body.position)
    }

    fn target(&self) -> Vec2 {
        self.conditions.target
    }

    fn random(&mut self) -> Fx {
        self.conditions.rand.unwrap_or_else(|| self.random.unit())
    }

    fn fire(&mut self, _from: u64, shot: Shot) -> Option<u64> {
        self.shots.push(shot);
        self.last_id += 1;
        Some(self.last_id)
    }

    fn steer(&mut self, id: u64, velocity: Vec2) {
        if let Some(index) = self.index_of(id) {
            self.bodies[index].velocity = velocity;
        }
    }

    fn vanish(&mut self, id: u64) {
        if let Some(index) = self.index_of(id) {
            self.bodies[index].ticks_left.set(0);
        }
    }
}

/// A pattern running on an emitter that starts at the origin. Only one can exist at a time.
pub struct OpenWater<'a> {
    patterns: Patterns<'a>,
    scripts: MutexGuard<'static, Scripts<u64, THREADS>>,
    water: Water,
}

impl<'a> OpenWater<'a> {
    /// Starts the first pattern of `rules`.
    pub fn start(rules: &'a [u8], conditions: Conditions) -> Result<Self, PackError> {
        let patterns = Patterns::read(&Part::open(rules, PartKind::Rules)?)?;
        let mut scripts = SCRIPTS.lock().unwrap_or_else(PoisonError::into_inner);
        scripts.open(THREADS);
        scripts.reset_usage();
        scripts.start(
            &patterns,
            PatternId(0),
            0,
            Launch { rank: conditions.rank, ..Launch::default() },
        );
        scripts.sweep();
        let emitter =
            Body { id: 0, position: Vec2::ZERO, velocity: Vec2::ZERO, ticks_left: Cell::new(0) };
        let water = Water {
            conditions,
            random: Random::new(0),
            last_id: 0,
            bodies: vec![emitter],
            shots: Vec::new(),
        };
        Ok(Self { patterns, scripts, water })
    }

    /// Runs one frame and gives its shots, or `None` once every script has ended.
    pub fn tick(&mut self) -> Option<&[Shot]> {
        if self.scripts.count() == 0 {
            return None;
        }
        self.water.shots.clear();
        self.scripts.run(&self.patterns, &mut self.water);
        self.scripts.sweep();
        self.water.move_bodies();
        Some(&self.water.shots)
    }

    /// What has kept the pattern from running as it is written, if anything has.
    pub fn trouble(&self) -> Option<String> {
        if self.scripts.stopped() > 0 {
            Some(format!(
                "a script was stopped: it does too much without a <wait>, or has more than \
                 {STACK_WORDS} repeats, references and parameters open at once"
            ))
        } else if self.scripts.usage().refused > 0 {
            Some(format!("more than {THREADS} bullets run scripts at once"))
        } else {
            None
        }
    }
}
