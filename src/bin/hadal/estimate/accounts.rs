//! Adds a frame's priced work up by pattern, breed, sprite and backdrop.

use std::collections::HashMap;

use hadal::{Hadal, kinds};
use hadal_engine::work::kinds::{SCRIPT_LAPS, SINGLE_SHOTS, VOLLEY_SHOTS};
use hadal_engine::work::{self, Entry};
use hadal_pack::Name;
use hadal_pack::graphics::Graphics;
use hadal_report::{CHARGES_PER_FRAME, Cause, CauseKind, Charge};

use super::Catalogue;

/// The kinds that have a table in the pack. An account's number is its kind's place here, above its index there.
const TABLES: [CauseKind; 4] =
    [CauseKind::Pattern, CauseKind::Breed, CauseKind::Sprite, CauseKind::Backdrop];
const INDEX_BITS: u32 = u16::BITS;
/// A share of under this many bullets is forgotten.
const LEAST_BULLETS: f64 = 0.01;

type Account = usize;

fn account(kind: CauseKind, index: usize) -> Account {
    TABLES.iter().position(|&it| it == kind).unwrap_or(0) << INDEX_BITS | index
}

/// Work that does not know its cause, and the parts in which accounts share it.
#[derive(Default)]
struct Shared {
    ms: f64,
    parts: Vec<(Account, f64)>,
}

impl Shared {
    fn add_part(&mut self, account: Account, amount: u32) {
        match self.parts.iter_mut().find(|(it, _)| *it == account) {
            Some((_, part)) => *part += f64::from(amount),
            None => self.parts.push((account, amount.into())),
        }
    }

    /// Shares its time out, and leaves parts that add up to at most `kept`.
    fn settle(&mut self, kept: f64, mut charge: impl FnMut(Account, f64)) {
        let (ms, whole) =
            (std::mem::take(&mut self.ms), self.parts.iter().map(|it| it.1).sum::<f64>());
        self.parts.retain_mut(|(account, part)| {
            charge(*account, ms * *part / whole);
            *part *= (kept / whole).min(1.0);
            *part >= LEAST_BULLETS
        });
    }
}

/// Each account's time in the frame in hand.
struct Balances {
    ms: Vec<f64>,
    open: Vec<Account>,
}

impl Balances {
    fn add(&mut self, account: Account, ms: f64) {
        if ms > 0.0 && self.ms[account] == 0.0 {
            self.open.push(account);
        }
        self.ms[account] += ms;
    }
}

pub struct Accounts {
    catalogue: Catalogue,
    /// The sprite of each frame, and of each row that a strip can start at. A font's have none.
    frames: Vec<Option<u16>>,
    rows: Vec<Option<u16>>,
    backdrops: Vec<Name>,
    balances: Balances,
    /// Patterns share the bullets as they fired them, and breeds the lines as their beams have segments.
    bullets: Shared,
    lines: Shared,
    causes: Vec<Cause>,
    numbers: HashMap<(CauseKind, u32), u32>,
}

impl Accounts {
    pub fn new(catalogue: Catalogue, graphics: &Graphics<'_>) -> Self {
        let (mut frames, mut rows) = (vec![None; 1 << INDEX_BITS], vec![None; 1 << INDEX_BITS]);
        for (sprite, index) in graphics.sprites.iter().zip(0..=u16::MAX) {
            for id in (0..sprite.sheet.frame_count()).map(|number| sprite.sheet.frame(number)) {
                frames[usize::from(id.0)] = Some(index);
                let Some(frame) = id.of(graphics.frames) else { continue };
                let count = frame.strips() as usize * usize::from(frame.height_px);
                rows.iter_mut()
                    .skip(frame.first_row as usize)
                    .take(count)
                    .for_each(|row| *row = Some(index));
            }
        }
        Self {
            catalogue,
            frames,
            rows,
            backdrops: graphics.backdrops.iter().map(|backdrop| backdrop.name).collect(),
            balances: Balances { ms: vec![0.0; TABLES.len() << INDEX_BITS], open: Vec::new() },
            bullets: Shared::default(),
            lines: Shared::default(),
            causes: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    pub fn enter(&mut self, entry: &Entry, ms: f64) {
        let sprite = |index: Option<u16>| index.map(|it| account(CauseKind::Sprite, it.into()));
        let found = match entry.cause {
            work::Cause::Game => None,
            work::Cause::Pattern(id) => Some(account(CauseKind::Pattern, id.0.into())),
            work::Cause::Breed(id) => Some(account(CauseKind::Breed, id.0.into())),
            work::Cause::Frame(id) => sprite(self.frames[usize::from(id.0)]),
            work::Cause::Row(row) => sprite(self.rows[usize::from(row)]),
            work::Cause::Backdrop(name) => (self.backdrops.binary_search(&name).ok())
                .map(|index| account(CauseKind::Backdrop, index)),
            work::Cause::Bullets => return self.bullets.ms += ms,
            work::Cause::Lines => return self.lines.ms += ms,
        };
        let Some(account) = found else { return };
        self.balances.add(account, ms);
        match entry.kind {
            SCRIPT_LAPS | SINGLE_SHOTS | VOLLEY_SHOTS => {
                self.bullets.add_part(account, entry.amount)
            }
            kinds::BEAM_SEGMENTS => self.lines.add_part(account, entry.amount),
            _ => {}
        }
    }

    /// Ends the frame, and gives its dearest causes.
    pub fn close(&mut self, game: &Hadal<'_>) -> [Charge; CHARGES_PER_FRAME] {
        let [bullets, ..] = game.pools();
        self.bullets.settle(bullets.alive.into(), |account, ms| self.balances.add(account, ms));
        self.lines.settle(0.0, |account, ms| self.balances.add(account, ms));
        let (Balances { ms, open }, rules) = (&mut self.balances, game.rules_in_use());
        open.sort_unstable_by(|&a, &b| ms[b].total_cmp(&ms[a]).then(a.cmp(&b)));
        let named = open.iter().filter_map(|&account| {
            let (kind, index) = (TABLES[account >> INDEX_BITS], usize::from(account as u16));
            let name = match kind {
                CauseKind::Pattern => rules.patterns.patterns.get(index)?.name,
                CauseKind::Breed => rules.breeds.get(index)?.name,
                CauseKind::Sprite => game.pack().graphics.sprites.get(index)?.name,
                _ => *self.backdrops.get(index)?,
            };
            Some((kind, name, ms[account] as f32))
        });
        let mut charges = [Charge::default(); _];
        for (charge, (kind, name, ms)) in charges.iter_mut().zip(named) {
            let cause = *self.numbers.entry((kind, name.0)).or_insert_with(|| {
                self.causes.push(self.catalogue.cause(kind, name));
                self.causes.len() as u32 - 1
            });
            *charge = Charge { cause, ms };
        }
        open.drain(..).for_each(|account| ms[account] = 0.0);
        charges
    }
}
