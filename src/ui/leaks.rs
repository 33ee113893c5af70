//! Finds what a scene has left behind.

use core::fmt;

use hadal_engine::scene::Resource;

use super::{SceneId, Session};
use crate::run::POOL_NAMES;

/// Something that a scene left behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leak {
    /// Actors alive in a pool, with no scene to own them.
    Actors {
        /// One of [`POOL_NAMES`].
        pool: &'static str,
        /// How many.
        count: u32,
    },
    /// A resource that was not given back.
    Resource {
        /// The scene that took it.
        scene: SceneId,
        /// What it is.
        resource: Resource,
    },
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Actors { pool, count } => write!(f, "{count} left in the pool of {pool}"),
            Self::Resource { scene, resource } => write!(f, "{scene:?} kept its {resource:?}"),
        }
    }
}

impl Session {
    pub fn leaks(&self) -> impl Iterator<Item = Leak> {
        let is_owned = self.uses_sim();
        let pools = POOL_NAMES.into_iter().zip(self.run.usage());
        let actors = pools
            .filter(move |(_, usage)| usage.alive > 0 && !is_owned)
            .map(|(pool, usage)| Leak::Actors { pool, count: usage.alive });
        let kept = self.resources.iter().filter(|held| !self.scenes.contains(held.owner));
        actors.chain(kept.map(|held| Leak::Resource { scene: held.owner, resource: held.resource }))
    }
}

#[cfg(test)]
mod tests {
    use std::boxed::Box;

    use hadal_engine::Blank;

    use super::*;
    use crate::sim::Bullet;

    #[test]
    fn what_no_scene_accounts_for_is_named() {
        let (mut session, pack) = (Box::new(Session::BLANK), crate::assets::pack().unwrap());
        session.open();
        assert_eq!(session.leaks().count(), 0);
        session.run.testbed(&pack.rules).spawn_bullet(Bullet::default());
        session.resources.take(SceneId::Pause, Resource::Music, hadal_pack::Name(1));
        assert!(session.leaks().eq([
            Leak::Actors { pool: "bullets", count: 1 },
            Leak::Resource { scene: SceneId::Pause, resource: Resource::Music },
        ]));
    }
}
