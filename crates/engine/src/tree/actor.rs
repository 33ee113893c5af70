//! One member of a tree, and what its status lets it do.

use hadal_pack::Name;

use super::ActorHandle;
use crate::math::Vec2;
use crate::persist::Persist;
use crate::pool::Handle;

/// What happens to an actor each frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, Persist)]
#[repr(u8)]
pub enum Status {
    /// Updated and drawn.
    #[default]
    Active,
    /// Updated, but not drawn.
    UpdateOnly,
    /// Drawn, but not updated.
    DrawOnly,
    /// Neither, but it keeps its slot and its place in the tree.
    Resting,
    /// Killed in this frame, and waiting for the sweep.
    Dead,
    /// Swept away: the handle refers to nothing.
    Unused,
}

impl Status {
    /// Whether the actor takes its turn.
    pub const fn updates(self) -> bool {
        matches!(self, Self::Active | Self::UpdateOnly)
    }

    /// Whether the actor is drawn.
    pub const fn draws(self) -> bool {
        matches!(self, Self::Active | Self::DrawOnly)
    }

    pub(super) const fn limited_by(self, parent: Self) -> Self {
        match (self.updates() && parent.updates(), self.draws() && parent.draws()) {
            (true, true) => Self::Active,
            (true, false) => Self::UpdateOnly,
            (false, true) => Self::DrawOnly,
            (false, false) => Self::Resting,
        }
    }
}

/// A `T` with its place in a [`Tree`](super::Tree).
#[derive(Clone, Copy, Debug, Default, Persist)]
pub struct Actor<T> {
    /// What [`Tree::find`](super::Tree::find) knows it by.
    pub name: Name,
    /// From its parent, or from the screen's corner if it has none.
    pub offset: Vec2,
    /// The game's own fields.
    pub body: T,
    pub(super) parent: ActorHandle<T>,
    pub(super) status: Status,
    pub(super) deferred: Option<Status>,
    /// Lets the death of a leaf skip the search for orphans.
    pub(super) has_had_children: bool,
}

impl<T> Actor<T> {
    /// An active actor with no name.
    pub const fn new(body: T, offset: Vec2) -> Self {
        Self {
            name: Name::NONE,
            offset,
            body,
            parent: Handle::NONE,
            status: Status::Active,
            deferred: None,
            has_had_children: false,
        }
    }

    /// The same actor, called `name`.
    #[must_use]
    pub fn named(self, name: Name) -> Self {
        Self { name, ..self }
    }

    /// Drops the links that a copy of a living actor would bring along.
    pub(super) fn unlinked(self) -> Self {
        Self::new(self.body, self.offset).named(self.name)
    }
}
