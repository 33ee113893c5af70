//! The game's scenes. Each is a file with four hooks, registered once in the list below.

mod demo;
mod dive;
mod game_over;
mod hangar;
mod lab;
mod menu;
mod pause;
mod practice;
pub(crate) mod replays;
mod result;
mod study;
mod title;
mod watch;

use hadal_engine::math::Vec2;
use hadal_engine::scene::Resource;

use crate::assets::{Backdrop, Song};
use crate::context::Context;
use crate::controls::Input;
use crate::rewind::Pace;
use crate::session::Session;
use crate::view::Canvas;
use crate::{Setup, Summary};

macro_rules! scenes {
    ($($(#[$meta:meta])* $id:ident = $module:ident,)*) => {
        /// Every scene. Its name is its variant's, in snake case.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(strum::EnumString, strum::FromRepr, strum::VariantArray, strum::VariantNames)]
        #[strum(serialize_all = "snake_case")]
        #[repr(u8)]
        pub enum SceneId {
            $($(#[$meta])* $id,)*
        }

        impl SceneId {
            pub(crate) fn scene(self) -> &'static Scene {
                match self {
                    $(Self::$id => &$module::SCENE,)*
                }
            }
        }
    };
}

// Snapshots store the position in this list, so add only at the end.
scenes! {
    /// The first screen.
    #[default]
    Title = title,
    /// The choice of ship and difficulty.
    Hangar = hangar,
    /// A run.
    Dive = dive,
    /// The menu over a frozen run.
    Pause = pause,
    /// The menu over a lost run.
    GameOver = game_over,
    /// What a run came to.
    Result = result,
    /// The spawn lab.
    Lab = lab,
    /// One pattern, with a rank control and single steps.
    Study = study,
    /// The recorded runs.
    Replays = replays,
    /// One of them, playing.
    Watch = watch,
    /// The choice of a stage or an attack to practise.
    Practice = practice,
    /// The attract demo.
    Demo = demo,
}

hadal_engine::persist_enum!(SceneId);

/// What one scene hands to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Handoff {
    None,
    /// The run to prepare or to play.
    Setup(Setup),
    /// The run that has ended.
    Summary(Summary),
    /// The world holds a run already, from a replay or a snapshot.
    Loaded,
}

/// A scene's hooks.
pub(crate) struct Scene {
    /// Takes its resources.
    pub enter: fn(&mut Session, Handoff, &mut Context<'_>),
    pub update: fn(&mut Session, &Input, &mut Context<'_>),
    pub draw: fn(&Session, &mut Canvas<'_>),
    /// Gives back what it took.
    pub exit: fn(&mut Session, SceneId),
}

/// What each scene remembers while it is loaded.
#[derive(Debug)]
pub(crate) struct Pages {
    title: menu::Cursor,
    hangar: menu::Cursor,
    /// Pause, game over and result are never up together.
    run_menu: menu::Cursor,
    study: study::Page,
    demo: demo::Page,
    lab_target: Vec2,
    pub replays: replays::Page,
    pub watch: watch::Page,
    practice: menu::Cursor,
    pub pace: Pace,
}

hadal_engine::persist_struct!(Pages {
    title,
    hangar,
    run_menu,
    study,
    demo,
    lab_target,
    replays,
    watch,
    practice,
    pace
});

impl Pages {
    pub const BLANK: Self = Self {
        title: menu::Cursor::TOP,
        hangar: menu::Cursor::TOP,
        run_menu: menu::Cursor::TOP,
        study: study::Page::BLANK,
        demo: demo::Page::BLANK,
        lab_target: Vec2::ZERO,
        replays: replays::Page::BLANK,
        watch: watch::Page::BLANK,
        practice: menu::Cursor::TOP,
        pace: Pace::NEW_RUN,
    };
}

/// Takes the backdrop and music of the menus.
fn take_title_look(session: &mut Session, scene: SceneId) {
    session.resources.take(scene, Resource::Backdrop, Backdrop::Title.name());
    session.resources.take(scene, Resource::Music, Song::Title.name());
}

/// The exit of a scene that holds only resources.
fn give_back(session: &mut Session, scene: SceneId) {
    session.resources.give_back(scene);
}

impl Handoff {
    /// The setup handed on, or else what the menus are set to.
    fn setup_or_choice(self, session: &Session) -> Setup {
        if let Self::Setup(setup) = self { setup } else { session.choice }
    }
}
