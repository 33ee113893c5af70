//! The verdict in words, which the terminal and the page share, and the losses that can turn it.

use hadal_engine::profile::capture::Role;
use serde::Serialize;

use crate::text::counted;
use crate::{Method, Report, Run, Summary};

/// The counter of a [`Tally`](hadal_engine::profile::Tally) for what the draw list had no room for.
const DROPPED_SPRITES: &str = "sprites dropped";
/// A pool whose name ends so is only for the eye, and may refuse what it likes.
const COSMETIC_POOL: &str = "particles";

/// Work that was left undone for want of room, so that its frames look cheaper than they are.
#[derive(Debug, Serialize)]
pub struct Loss {
    /// The pool that refused spawns, or none for dropped sprites.
    pub pool: Option<String>,
    pub count: u64,
    pub frames: usize,
    pub first_frame: usize,
    #[serde(skip)]
    pub counter: usize,
}

impl Loss {
    pub fn all_of(run: &Run) -> Vec<Self> {
        let loss = |(index, counter): (usize, &crate::Counter)| {
            let pool = match counter.role {
                Role::Refusals if !counter.name.ends_with(COSMETIC_POOL) => {
                    Some(counter.name.clone())
                }
                Role::Other if counter.name == DROPPED_SPRITES => None,
                _ => return None,
            };
            let counts = run.samples.iter().map(|sample| u64::from(sample.counters[index]));
            let first_frame = counts.clone().position(|count| count > 0)?;
            let frames = counts.clone().filter(|&count| count > 0).count();
            Some(Self { pool, count: counts.sum(), frames, first_frame, counter: index })
        };
        run.counters.iter().enumerate().filter_map(loss).collect()
    }

    fn sentence(&self) -> String {
        let what = match &self.pool {
            Some(pool) => {
                format!("The pool of {pool} was full, and refused {}", counted(self.count, "spawn"))
            }
            None => {
                format!("The draw list was full, and dropped {}", counted(self.count, "sprite"))
            }
        };
        format!(
            "{what} in {}, from frame {} on.",
            counted(self.frames as u64, "frame"),
            self.first_frame
        )
    }
}

impl Method {
    /// As `report.json` has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Emulated => "emulated",
            Self::Estimated => "estimated",
        }
    }
}

impl Summary {
    /// The method and the machine.
    pub(crate) fn origin(&self) -> String {
        let link = if self.modelled { "for" } else { "on" };
        format!("{} {link} {}", self.method.name(), self.machine)
    }

    /// The unit of its times.
    pub(crate) fn unit(&self) -> String {
        if self.modelled { format!("{} ms", self.method.name()) } else { "ms".into() }
    }
}

impl Report {
    /// A sentence for each draw list or pool that overflowed. Any of them fails the run.
    pub fn losses(&self) -> Vec<String> {
        self.summary.losses.iter().map(Loss::sentence).collect()
    }

    /// A sentence on the worst frame's dearest cause, or its dearest zone if no causes are known.
    pub fn worst_culprit(&self) -> Option<String> {
        let Summary { culprits, backdrop, zones, worst_frame, frame_ms, .. } = &self.summary;
        let dearest = backdrop.iter().chain(culprits.first()).max_by(|a, b| a.ms.total_cmp(&b.ms));
        let (what, ms) = match dearest {
            Some(culprit) => (format!("The worst culprit is the {}", culprit.cause), culprit.ms),
            None => {
                let zone = zones
                    .iter()
                    .max_by(|a, b| a.in_worst_frame_ms.total_cmp(&b.in_worst_frame_ms))?;
                (format!("The dearest zone is {}", zone.name), zone.in_worst_frame_ms)
            }
        };
        (ms > 0.0).then(|| {
            format!("{what}, with {ms:.2} of frame {worst_frame}'s {:.2} ms.", frame_ms.max)
        })
    }
}
