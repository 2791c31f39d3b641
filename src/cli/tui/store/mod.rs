//! The folder of saves: one file for each unfinished game.

#[cfg(test)]
pub mod tests;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use sumoku::Puzzle;
use sumoku::game::{Game, save};

/// The draft of a save. Its name is fixed, so the next save replaces one that a killed game left behind.
const DRAFT: &str = ".tmp";
/// A draft of this age is no longer being written.
const DRAFT_LIFETIME: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// A game read from the store, and the slot in which it goes on.
#[derive(Clone, Debug)]
pub struct Saved {
    pub game: Game,
    pub slot: SaveSlot,
    pub modified: SystemTime,
}

/// What the store holds.
#[derive(Debug, Default)]
pub struct Listing {
    /// The latest first.
    pub games: Vec<Saved>,
    /// A sentence for each file that cannot be used. Such files are left as they are.
    pub problems: Vec<String>,
}

impl Listing {
    /// The latest game of this puzzle.
    pub fn game_of(&self, puzzle: &Puzzle) -> Option<&Saved> {
        self.games.iter().find(|saved| saved.game.is_of(puzzle))
    }
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The store in the platform's data folder.
    pub fn of_user() -> Result<Self> {
        let folders = etcetera::base_strategy::choose_native_strategy().context("cannot find a folder for saves")?;
        Ok(Self::new(folders.data_dir().join("sumoku").join("saves")))
    }

    /// A slot that no other game has.
    pub fn new_slot(&self) -> SaveSlot {
        SaveSlot { folder: self.folder.clone(), file: None }
    }

    pub fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let paths = self.paths().unwrap_or_else(|error| {
            if error.kind() != io::ErrorKind::NotFound {
                listing.problems.push(format!("Cannot read {}: {error}.", self.folder.display()));
            }
            Vec::new()
        });
        for path in paths.iter().filter(|path| is_abandoned_draft(path)) {
            // One that cannot be deleted does no harm.
            let _ = fs::remove_file(path);
        }
        for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "json")) {
            match self.load(path) {
                Ok(saved) => listing.games.push(saved),
                Err(error) => listing.problems.push(format!("Kept but not loaded: {}: {error:#}.", path.display())),
            }
        }
        listing.games.sort_by_key(|saved| Reverse(saved.modified));
        listing
    }

    fn paths(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths: Vec<_> =
            fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
        paths.sort();
        Ok(paths)
    }

    fn load(&self, path: &Path) -> Result<Saved> {
        let bytes = fs::read(path)?;
        let game = save::decode(&bytes)?;
        let slot = SaveSlot { file: Some(OwnFile { path: path.to_owned(), bytes }), ..self.new_slot() };
        Ok(Saved { game, slot, modified: fs::metadata(path)?.modified()? })
    }
}

/// Version 1.0.0 gave each draft a name of its own, with six more characters.
fn is_abandoned_draft(path: &Path) -> bool {
    let suffix = path.file_name().and_then(|name| name.to_str()?.strip_prefix(DRAFT));
    let age = || fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
    suffix.is_some_and(|suffix| matches!(suffix.len(), 0 | 6) && !suffix.contains('.')) && age() > Some(DRAFT_LIFETIME)
}

/// Where one game is saved.
#[derive(Clone, Debug)]
pub struct SaveSlot {
    folder: PathBuf,
    file: Option<OwnFile>,
}

/// A save and what this process last saw in it.
#[derive(Clone, Debug)]
struct OwnFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl SaveSlot {
    /// Replaces the save in one step. If something else has changed it meanwhile, the game moves to a new file.
    pub fn save(&mut self, game: &Game) -> Result<()> {
        let bytes = save::encode(game)?;
        let path = self.write(&bytes).with_context(|| format!("cannot save the game in {}", self.folder.display()))?;
        self.file = Some(OwnFile { path, bytes });
        Ok(())
    }

    /// Deletes the save.
    pub fn clear(&mut self) -> Result<()> {
        self.remove().with_context(|| format!("cannot delete the save in {}", self.folder.display()))?;
        self.file = None;
        Ok(())
    }

    /// Keeps other games from changing a save between its comparison and its replacement, until the result is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.with_extension("lock"))?;
        match lock.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
            _ => Ok(lock),
        }
    }

    fn untouched_path(&self) -> Option<&Path> {
        let OwnFile { path, bytes } = self.file.as_ref()?;
        fs::read(path).is_ok_and(|found| found == *bytes).then_some(path)
    }

    fn remove(&self) -> io::Result<()> {
        let _lock = self.lock()?;
        self.untouched_path().map_or(Ok(()), fs::remove_file)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let _lock = self.lock()?;
        let draft_path = self.folder.join(DRAFT);
        let mut draft = File::create(&draft_path)?;
        draft.write_all(bytes)?;
        draft.sync_data()?;
        let path = match self.untouched_path() {
            Some(path) => path.to_owned(),
            None => self.folder.join(format!("game-{:016x}.json", getrandom::u64().map_err(io::Error::other)?)),
        };
        fs::rename(draft_path, &path)?;
        Ok(path)
    }
}
