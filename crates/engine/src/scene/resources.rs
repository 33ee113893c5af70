//! Which scene holds which backdrop and music. The latest holder's is in force, so an overlay
//! borrows the screen or the speakers and the scene beneath gets them back.

use hadal_pack::Name;
use heapless::Vec;

use crate::persist::Persist;

/// Something that one scene at a time has the use of.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, strum::IntoStaticStr, Persist,
)]
#[repr(u8)]
#[non_exhaustive]
pub enum Resource {
    /// A palette and its background tiles.
    #[default]
    Backdrop,
    /// The song that plays.
    Music,
}

/// One scene's hold on one resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
#[non_exhaustive]
pub struct Held<Id> {
    /// The scene.
    pub owner: Id,
    /// What kind of thing it holds.
    pub resource: Resource,
    /// Which one.
    pub name: Name,
}

/// Everything that has been taken and not given back.
#[derive(Debug, Default, Persist)]
#[persist(bound(Id: Persist + Default))]
pub struct Resources<Id> {
    /// Twice what a full stack can hold, so that leaks are kept and can be named.
    held: Vec<Held<Id>, { super::MAX_SCENES * 4 }>,
}

impl<Id: Copy + PartialEq> Resources<Id> {
    /// Nothing held.
    pub const fn new() -> Self {
        Self { held: Vec::new() }
    }

    /// Takes a resource, or exchanges the one of that kind that `owner` already holds.
    pub fn take(&mut self, owner: Id, resource: Resource, name: Name) {
        match self.held.iter_mut().find(|held| held.owner == owner && held.resource == resource) {
            Some(held) => held.name = name,
            None => drop(self.held.push(Held { owner, resource, name })),
        }
    }

    /// Gives back all that `owner` holds.
    pub fn give_back(&mut self, owner: Id) {
        self.held.retain(|held| held.owner != owner);
    }

    /// The resource of this kind that is in force, or [`Name::NONE`].
    pub fn current(&self, resource: Resource) -> Name {
        self.held
            .iter()
            .rfind(|held| held.resource == resource)
            .map_or(Name::NONE, |held| held.name)
    }

    /// Every hold, oldest first. One whose owner is no longer loaded is a leak.
    pub fn iter(&self) -> impl Iterator<Item = &Held<Id>> {
        self.held.iter()
    }
}
