//! What the program that played a run knows of it, and a capture cannot hold.

use std::collections::BTreeMap;

use serde::Serialize;

/// Each frame keeps this many of its charges.
pub const CHARGES_PER_FRAME: usize = 6;

/// What kind of content a [`Cause`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CauseKind {
    /// Its scripts, and the bullets that it fired.
    Pattern,
    /// Moving its creatures, and their beams.
    Breed,
    /// Painting it.
    Sprite,
    /// Painting its layers.
    Backdrop,
}

impl std::fmt::Display for CauseKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Pattern => "pattern",
            Self::Breed => "breed",
            Self::Sprite => "sprite",
            Self::Backdrop => "backdrop",
        })
    }
}

/// A piece of content that takes time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Cause {
    /// What it is.
    pub kind: CauseKind,
    /// Its name in the sources.
    pub name: String,
    /// The file that defines it, if the sources are at hand.
    pub file: Option<String>,
}

/// A cause's part of one frame. One of no time is an empty place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Charge {
    /// An index into [`Explanation::causes`].
    pub cause: u32,
    /// By the report's own method.
    pub ms: f32,
}

/// What a [`Mark`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MarkKind {
    /// A stage begins.
    Stage,
    /// A boss's attack begins.
    Attack,
    /// The player throws a flare.
    Flare,
    /// The player sets off a bomb.
    Bomb,
    /// The player loses a ship.
    Death,
}

/// A moment of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mark {
    /// The index of its frame.
    pub frame: usize,
    /// What happens.
    pub kind: MarkKind,
    /// The stage's or attack's title, or nothing.
    pub label: String,
}

/// Why a run's frames cost what they did, for [`Report::explain`](crate::Report::explain).
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// All that some frame is charged to.
    pub causes: Vec<Cause>,
    /// For each frame, its dearest causes, dearest first.
    pub charges: Vec<[Charge; CHARGES_PER_FRAME]>,
    /// In the order of their frames.
    pub marks: Vec<Mark>,
    /// PNG files, by the index of their frames: see [`Report::frames_to_picture`](crate::Report::frames_to_picture).
    pub pictures: BTreeMap<usize, Vec<u8>>,
}

/// A cause in the worst frame.
#[derive(Debug, Serialize)]
pub(crate) struct Culprit {
    #[serde(flatten)]
    pub cause: Cause,
    pub ms: f64,
}

impl Explanation {
    /// The causes of `frame`, dearest first.
    pub(crate) fn culprits(&self, frame: usize) -> impl Iterator<Item = Culprit> {
        let charges = self.charges.get(frame).into_iter().flatten();
        charges.filter(|charge| charge.ms > 0.0).filter_map(|charge| {
            let cause = self.causes.get(charge.cause as usize)?.clone();
            Some(Culprit { cause, ms: charge.ms.into() })
        })
    }
}
