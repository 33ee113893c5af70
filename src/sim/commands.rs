//! All that the ship ever hears. Keyboard, pad, recording and bot each produce one
//! [`Commands`] a tick, two bytes long.

use hadal_engine::Blank;
use hadal_engine::math::Angle;
use hadal_engine::persist::Persist;

/// One thing that the player can ask for. Saved settings store the position in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Move up.
    Up,
    /// Move down.
    Down,
    /// Move left.
    Left,
    /// Move right.
    Right,
    /// Shoot.
    Fire,
    /// Move slowly, show the hitbox and narrow the shot.
    Focus,
    /// Set off a bomb.
    Bomb,
    /// As a button: pause. In the [`Commands`] of a lost run: go on with a continue.
    Start,
    /// Throw the shoal forward as a wave.
    Flare,
}

impl Command {
    /// Its bit in [`Commands::held`].
    const fn bit(self) -> u8 {
        match self {
            Self::Flare => Self::Start as u8,
            _ => self as u8,
        }
    }
}

/// The commands of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Blank, Persist)]
pub struct Commands {
    /// One bit for each [`Command`]. The last is `Flare` in a live run, and `Start` in a lost one.
    pub held: u8,
    /// In 1/256 of a turn, clockwise from up; 0 when the player is not aiming.
    pub aim: u8,
}

impl Commands {
    /// Nothing asked for.
    pub const NONE: Self = Self { held: 0, aim: 0 };

    /// Whether `command` is given.
    pub const fn has(self, command: Command) -> bool {
        self.held >> command.bit() & 1 == 1
    }

    /// These commands, with `command` given or not.
    #[must_use]
    pub const fn with(self, command: Command, given: bool) -> Self {
        let bit = command.bit();
        Self { held: self.held & !(1 << bit) | (given as u8) << bit, ..self }
    }

    /// These commands, aimed as nearly along `direction` as one byte can say.
    #[must_use]
    pub fn aimed(self, direction: Angle) -> Self {
        Self { aim: ((direction.to_bits().wrapping_add(128) >> 8) as u8).max(1), ..self }
    }

    /// Where the player aims, if anywhere.
    pub fn aim(self) -> Option<Angle> {
        (self.aim != 0).then(|| Angle::from_bits(u16::from(self.aim) << 8))
    }

    /// The way to move along each axis: -1, 0 or 1.
    pub fn direction(self) -> [i32; 2] {
        let axis = |less, more| i32::from(self.has(more)) - i32::from(self.has(less));
        [axis(Command::Left, Command::Right), axis(Command::Up, Command::Down)]
    }

    /// These commands, moving by the sign of `x` and `y`.
    #[must_use]
    pub fn moving(self, [x, y]: [i32; 2]) -> Self {
        let sideways = self.with(Command::Left, x < 0).with(Command::Right, x > 0);
        sideways.with(Command::Up, y < 0).with(Command::Down, y > 0)
    }
}
