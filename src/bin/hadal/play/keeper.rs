//! Keeps the settings, the scores and screenshots, and tells the player of any trouble.
//! The frame only copies values into buffers made at start-up.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use hadal::stored::{Records, SettingsFile};
use hadal::{Hadal, Switch};
use hadal_desktop::storage::{self, Job, Storage, StoredFile};
use hadal_engine::input::Layout;
use hadal_engine::{HEIGHT_PX, TICK_HZ, WIDTH_PX};

use crate::console;
use crate::content::Folders;

const SETTINGS_FILE: &str = "settings.toml";
const SCORES_FILE: &str = "scores.dat";
const TROUBLE_FRAMES: u32 = 8 * TICK_HZ;
const NEWS_FRAMES: u32 = 2 * TICK_HZ;
const NO_HOME: &str = "There is no home folder, so nothing is saved. Give one with --data-dir.";

fn find(folders: &Folders) -> Option<storage::Folders> {
    storage::Folders::find("hadal", folders.data_dir.as_deref())
}

/// Where all but the settings are, if the user has a place for them.
pub fn data_folder(folders: &Folders) -> Option<PathBuf> {
    find(folders).map(|folders| folders.data)
}

/// Where the settings are, if the user has a place for them.
pub fn settings_path(folders: &Folders) -> Option<PathBuf> {
    find(folders).map(|folders| folders.settings.join(SETTINGS_FILE))
}

struct Files {
    settings_path: PathBuf,
    scores_path: PathBuf,
    settings: StoredFile<SettingsFile>,
    scores: StoredFile<Records>,
    screenshots: Job<Vec<u32>>,
}

pub struct Keeper {
    pub storage: Storage,
    files: Option<Files>,
    settings: SettingsFile,
    has_old_key_names: bool,
    screenshots_taken: Receiver<PathBuf>,
    notice: String,
    notice_frames_left: u32,
}

impl Keeper {
    pub fn open(folders: &Folders) -> Self {
        let (storage, (taken, screenshots_taken)) = (Storage::new(), channel());
        let files = find(folders).map(|folders| {
            let settings_path = folders.settings.join(SETTINGS_FILE);
            let scores_path = folders.data.join(SCORES_FILE);
            let first_shot = folders.data.join("screenshots").join("hadal.png");
            let frame = vec![0; WIDTH_PX * HEIGHT_PX];
            Files {
                settings: storage.file(&settings_path, SettingsFile::default()),
                scores: storage.file(&scores_path, Records::new()),
                screenshots: storage.job(&first_shot.clone(), frame, move |frame| {
                    write_png(&first_shot, &frame).map(|path| drop(taken.send(path)))
                }),
                settings_path,
                scores_path,
            }
        });
        let (settings, notice) = (SettingsFile::default(), String::new());
        Self {
            storage,
            files,
            settings,
            has_old_key_names: false,
            screenshots_taken,
            notice,
            notice_frames_left: 0,
        }
    }

    /// Gives the game what is stored. A first start leaves a settings file to edit.
    /// `fullscreen` holds for this sitting only.
    pub fn load_into(&mut self, game: &mut Hadal<'_>, fullscreen: bool) {
        if let Some(files) = &self.files {
            game.merge_records(&self.storage.load(&files.scores_path).unwrap_or_default());
            match self.storage.load::<SettingsFile>(&files.settings_path) {
                Some(stored) => {
                    game.settings_mut().clone_from(stored.settings());
                    self.has_old_key_names = stored.names_keys_by_label();
                }
                None => files.settings.save(&self.settings),
            }
        } else {
            self.tell(NO_HOME, TROUBLE_FRAMES);
        }
        if fullscreen {
            game.settings_mut().switches.set(Switch::Fullscreen, true);
        }
        self.settings = SettingsFile::new(game.settings().clone());
    }

    /// Keeps the keys that a player chose in 0.1.0 under their fingers. Only the window knows `layout`.
    pub fn migrate_keys(&mut self, game: &mut Hadal<'_>, layout: &Layout) {
        if std::mem::take(&mut self.has_old_key_names) && *layout != Layout::US {
            game.settings_mut().move_keys_to_labels(layout);
            self.save(game, false, true);
        }
    }

    pub fn save(&mut self, game: &Hadal<'_>, records: bool, settings: bool) {
        let Some(files) = &self.files else { return };
        if records {
            files.scores.save(game.records());
        }
        if settings {
            if files.settings.is_done() {
                // What is stored must not be written again, over a later edit or another copy's.
                self.settings = SettingsFile::new(self.settings.settings().clone());
            }
            self.settings.change_to(game.settings());
            files.settings.save(&self.settings);
        }
    }

    /// The scores that are on the disk now. `None` if some may be where they cannot be read.
    pub fn stored_records(&self) -> Option<Records> {
        let Files { scores, scores_path, .. } = self.files.as_ref()?;
        scores.flush();
        let stored = self.storage.load(scores_path);
        let is_absent = |suffix| {
            let found = scores_path.with_added_extension(suffix).symlink_metadata();
            found.is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
        };
        let never_scored = || (is_absent("") && is_absent("bak")).then(Records::new);
        stored.or_else(never_scored).filter(|_| is_absent("damaged"))
    }

    pub fn screenshot(&self, frame: &[u32]) {
        if let Some(files) = &self.files {
            files.screenshots.submit(|buffer| buffer.copy_from_slice(frame));
        }
    }

    /// What to show over the picture.
    pub fn notice(&self) -> &str {
        &self.notice
    }

    /// Once a frame. Only a new message allocates.
    pub fn gather_messages(&mut self) {
        self.notice_frames_left = self.notice_frames_left.saturating_sub(1);
        if self.notice_frames_left == 0 {
            self.notice.clear();
        }
        while let Some(message) = self.storage.message() {
            self.tell(&message.to_string(), TROUBLE_FRAMES);
        }
        if self.notice.is_empty()
            && let Some(path) = self.screenshots_taken.try_iter().last()
        {
            self.tell(&format!("Saved {}", path.display()), NEWS_FRAMES);
        }
    }

    /// Tells the player of trouble with some other file.
    pub fn warn(&mut self, error: &anyhow::Error) {
        self.tell(&format!("{error:#}"), TROUBLE_FRAMES);
    }

    fn tell(&mut self, message: &str, frames: u32) {
        console::note(message);
        self.notice.extend([message, "\n"]);
        self.notice_frames_left = frames;
    }

    /// Waits for the last saves, and prints what went wrong with them.
    pub fn close(&mut self) {
        self.files = None;
        self.gather_messages();
    }
}

/// Writes the picture under the first free name like `path`, and gives that name.
fn write_png(path: &Path, frame: &[u32]) -> io::Result<PathBuf> {
    let png = hadal_report::png(frame)?;
    let (mut file, path) = storage::create_numbered(path)?;
    file.write_all(&png).inspect_err(|_| drop(std::fs::remove_file(&path)))?;
    Ok(path)
}
