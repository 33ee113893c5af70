//! The bounded queue between game code and the provider.
//! It holds each effect at most once, and when full keeps the most important.

use hadal_pack::Name;

use super::Event;
use crate::persist::Persist;

/// Distinct effects that one tick can post.
pub const QUEUE_EVENTS: usize = 12;

/// An [`Event`] in a form that may be all zeroes.
#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Posted {
    pub name: Name,
    importance: u16,
    pub pan: i8,
    is_music: bool,
}

impl Posted {
    pub const fn effect(name: Name, importance: u16, pan: i8) -> Self {
        Self { name, importance, pan, is_music: false }
    }

    pub fn music(name: Name) -> Self {
        Self { name, importance: 0, pan: 0, is_music: true }
    }

    pub fn event(self) -> Event {
        match (self.is_music, self.name) {
            (false, name) => Event::Effect { name, pan: self.pan },
            (true, Name::NONE) => Event::StopMusic,
            (true, name) => Event::Music(name),
        }
    }
}

/// First in, first out. A push to a full ring replaces the oldest. Any `first` and `len` are safe.
#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Ring<const N: usize> {
    items: [Posted; N],
    first: u8,
    len: u8,
}

impl<const N: usize> Ring<N> {
    pub const NEW: Self = Self { items: [Posted::effect(Name::NONE, 0, 0); N], first: 0, len: 0 };

    fn is_full(&self) -> bool {
        usize::from(self.len) >= N
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Posted> {
        let (wrapped, oldest) = self.items.split_at_mut(usize::from(self.first) % N);
        oldest.iter_mut().chain(wrapped).take(self.len.into())
    }

    pub fn push(&mut self, item: Posted) {
        if self.is_full() {
            self.pop();
        }
        let end = usize::from(self.first) + usize::from(self.len);
        if let Some(slot) = self.items.get_mut(end % N) {
            *slot = item;
            self.len += 1;
        }
    }

    pub fn pop(&mut self) -> Option<Posted> {
        let item = *self.iter_mut().next()?;
        self.len -= 1;
        // An empty ring starts over, so one tick's posts always land in the same slots.
        self.first = if self.len == 0 { 0 } else { ((usize::from(self.first) + 1) % N) as u8 };
        Some(item)
    }
}

#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Queue {
    ring: Ring<QUEUE_EVENTS>,
    dropped: u32,
}

impl Queue {
    pub const NEW: Self = Self { ring: Ring::NEW, dropped: 0 };

    pub fn post(&mut self, posted: Posted) {
        if let Some(twin) = self.ring.iter_mut().find(|other| other.name == posted.name) {
            twin.pan = twin.pan.midpoint(posted.pan);
            return;
        }
        if !self.ring.is_full() {
            return self.ring.push(posted);
        }
        self.dropped = self.dropped.saturating_add(1);
        let least = self.ring.iter_mut().min_by_key(|other| other.importance);
        if let Some(least) = least.filter(|least| least.importance < posted.importance) {
            *least = posted;
        }
    }

    pub fn pop(&mut self) -> Option<Posted> {
        self.ring.pop()
    }

    pub fn dropped(&self) -> u32 {
        self.dropped
    }
}
