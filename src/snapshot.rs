//! The whole game, its sound and its rules included, in a buffer of constant size.
//! A snapshot that is refused changes nothing.

use hadal_engine::audio::Sound;
use hadal_engine::persist::{Damaged, Persist, Reader, Writer};

use crate::envelope::{self, Envelope, FileError, Kind};
use crate::lent::RulesAt;
use crate::scenes::Handoff;
use crate::session::Session;
use crate::{Hadal, SceneId};

/// The size of the snapshots that this release writes. One that it reads may have any padding.
pub const SNAPSHOT_BYTES: usize = envelope::MAX_BYTES;

const KIND: Kind = Kind { magic: *b"HDLS", name: "snapshot" };

/// Checks a snapshot's version, length and checksum, without loading it.
pub fn check_snapshot(bytes: &[u8]) -> Result<(), FileError> {
    Envelope::open(bytes, KIND).map(drop)
}

fn save(session: &Session, sound: &Sound, out: &mut Writer<'_>) {
    session.save(out);
    sound.save(out);
}

fn load(session: &mut Session, sound: &mut Sound, state: &[u8]) -> Result<(), Damaged> {
    let mut from = Reader(state);
    session.load(&mut from)?;
    sound.load(&mut from)?;
    Damaged::unless(from.0.is_empty())
}

impl Hadal<'_> {
    /// Fills the first [`SNAPSHOT_BYTES`] of `buffer`. This needs no lent memory.
    ///
    /// ```
    /// use hadal::{Hadal, Launch, Memory, SNAPSHOT_BYTES, State};
    ///
    /// let (mut state, mut lent) = (Box::<State>::default(), vec![0; Memory::SNAPSHOTS_BYTES]);
    /// let mut game = Hadal::start(&mut state, hadal::assets::pack().unwrap(), Launch::Title);
    /// game.lend(Memory { snapshots: &mut lent, ..Memory::default() });
    /// let mut snapshot = vec![0; SNAPSHOT_BYTES];
    /// game.save_snapshot(&mut snapshot)?;
    /// game.load_snapshot(&snapshot)?;
    /// # Ok::<(), hadal::FileError>(())
    /// ```
    pub fn save_snapshot(&self, buffer: &mut [u8]) -> Result<(), FileError> {
        let buffer = buffer.get_mut(..SNAPSHOT_BYTES).ok_or(FileError::NoMemory)?;
        let (state, mut out) = (&*self.state, Writer::new(buffer));
        let fields = |out: &mut Writer<'_>| save(&state.session, &state.sound, out);
        envelope::write(KIND, &self.rules(), fields, &mut |bytes| out.put(bytes))?;
        let used_bytes = out.len_bytes();
        buffer.get_mut(used_bytes..).unwrap_or_default().fill(0);
        Ok(())
    }

    /// Goes on from a snapshot, under its rules until the title is next shown.
    /// This needs [`Memory::snapshots`](crate::Memory::snapshots). `bytes` need no alignment.
    pub fn load_snapshot(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let envelope = Envelope::open(bytes, KIND)?;
        let rules = self.examine(&envelope, |_| Ok(()))?;
        let (session, sound) = (&mut self.state.session, &mut self.state.sound);
        session.recorder.end(&session.world);
        // Going back in time forgets no high score.
        let records = session.logbook.records.clone();
        load(session, sound, envelope.state)?;
        session.logbook.records.merge(&records);
        if session.scenes.contains(SceneId::Dive) {
            session.recorder.begin_midway();
        }
        self.lent.history.clear();
        self.use_rules(rules);
        Ok(())
    }

    /// Whether there is a run that [`Hadal::resume`] could go on with.
    pub fn can_suspend(&self) -> bool {
        is_resumable(&self.state.session)
    }

    /// Goes on, paused, with just the run in a snapshot. Settings and scores stay as they are now.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let envelope = Envelope::open(bytes, KIND)?;
        let has_run =
            |session: &Session| is_resumable(session).then_some(()).ok_or(FileError::NoRun);
        let rules = self.examine(&envelope, has_run)?;
        self.with_context(Session::unload_all);
        // The world is the first thing that a session saves.
        self.state.session.world.load(&mut Reader(envelope.state))?;
        self.use_rules(rules);
        self.enter_loaded(SceneId::Dive);
        Ok(())
    }

    /// Enters a scene that plays on in the world as it stands.
    pub(crate) fn enter_loaded(&mut self, scene: SceneId) {
        self.with_context(|session, cx| {
            session.go(scene, Handoff::Loaded);
            session.change_scenes(cx);
        });
    }

    /// Loads a snapshot on trial and puts the game back as it was. Says where its rules now lie.
    fn examine(
        &mut self,
        envelope: &Envelope<'_>,
        suits: impl FnOnce(&Session) -> Result<(), FileError>,
    ) -> Result<RulesAt, FileError> {
        let (session, sound) = (&mut self.state.session, &mut self.state.sound);
        let mut out = Writer::new(self.lent.undo);
        save(session, sound, &mut out);
        let undo_bytes = out.len_bytes();
        let undo = self.lent.undo.get(..undo_bytes).ok_or(FileError::NoMemory)?;
        let loaded = load(session, sound, envelope.state).and_then(|()| {
            Damaged::unless(session.world.has_pools_of_play() && session.scenes.top().is_some())
        });
        let verdict = loaded.map_err(FileError::from).and_then(|()| suits(session));
        load(session, sound, undo)?;
        verdict?;
        self.lent.shelf.keep_rules(envelope.rules, &self.pack.rules, self.state.rules_at)
    }
}

fn is_resumable(session: &Session) -> bool {
    session.scenes.contains(SceneId::Dive) && session.world.finish.is_none()
}
