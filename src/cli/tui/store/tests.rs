use std::path::PathBuf;
use std::sync::Barrier;
use std::time::SystemTime;
use std::{fs, thread};

use itertools::Itertools;
use sumoku::DigitSet;
use sumoku::game::{Game, save};
use tempfile::TempDir;

use super::Store;
use crate::cli::tui::games::{SAVE_VERSION_1, at, small_killer, with_digits};

/// A folder of saves that is deleted afterwards.
pub struct Saves(TempDir);

impl Saves {
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let saves = Self(tempfile::tempdir().unwrap());
        fs::create_dir(saves.path()).unwrap();
        files.iter().for_each(|(name, text)| fs::write(saves.path().join(name), text).unwrap());
        saves
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("saves")
    }

    pub fn store(&self) -> Store {
        Store::new(self.path())
    }
}

#[test]
fn damaged_and_newer_saves_are_kept_and_reported() {
    let folder = Saves::with_files(&[]);
    let good = String::from_utf8(save::encode(&with_digits(small_killer(), &[(at(2, 2), 4)])).unwrap()).unwrap();
    let files = [
        (good[..good.len() / 2].to_owned(), "it is damaged: EOF"),
        (r#"{"version":4,"moves":"unheard of"}"#.to_owned(), "a newer sumoku saved it, as version 4"),
        (good.replace(r#""digit":4"#, r#""digit":200"#), "r2c2 has a digit out of range"),
        (good.replace(r#""digit":4"#, r#""notes":[0]"#), "r2c2 has a digit out of range"),
        (good.replace(r#""row":1"#, r#""row":4"#), "r5c2 is off the grid"),
        (good.replace(r#""row":1,"column":1"#, r#""row":0,"column":0"#), "changes the given"),
        (good.replace(r#""played":1"#, r#""played":2"#), "moves are missing"),
        (good.replace(r#""mark":null"#, r#""mark":2"#), "moves are missing"),
        (good.replace(r#""marked_cages":[]"#, r#""marked_cages":[8]"#), "a marked cage does not exist"),
    ];
    let path = |number| folder.path().join(format!("{number}.json"));
    files.iter().enumerate().for_each(|(number, (text, _))| fs::write(path(number), text).unwrap());
    let store = folder.store();
    store.new_slot().save(&Game::new(small_killer())).unwrap();
    let listing = store.list();
    assert_eq!(listing.games.len(), 1);
    for (number, (problem, (text, cause))) in listing.problems.iter().zip_eq(files).enumerate() {
        assert!(problem.contains(cause), "{problem}");
        assert_eq!(fs::read_to_string(path(number)).unwrap(), text);
    }
}

#[test]
fn games_never_overwrite_each_other() {
    let folder = Saves::with_files(&[]);
    let store = folder.store();
    let filled = || store.list().games.iter().map(|saved| saved.game.progress().0).sorted().collect_vec();
    let mut slot = store.new_slot();
    slot.save(&Game::new(small_killer())).unwrap();
    let mut same_slot_elsewhere = store.list().games.remove(0).slot;
    slot.save(&with_digits(small_killer(), &[(at(1, 2), 2)])).unwrap();
    assert_eq!(filled(), [1]);
    same_slot_elsewhere.save(&with_digits(small_killer(), &[(at(2, 2), 4), (at(4, 4), 1)])).unwrap();
    store.new_slot().save(&Game::new(small_killer())).unwrap();
    assert_eq!(filled(), [0, 1, 2]);
    slot.clear().unwrap();
    assert_eq!(filled(), [0, 2]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn games_that_save_at_the_same_moment_are_all_kept() {
    for _ in 0..10 {
        let folder = Saves::with_files(&[("shared.json", SAVE_VERSION_1)]);
        let (shared, start) = (folder.store().list().games.remove(0).slot, &Barrier::new(4));
        thread::scope(|scope| {
            for digit in 1..=4 {
                let (mut slot, game) = (shared.clone(), with_digits(small_killer(), &[(at(2, 2), digit)]));
                scope.spawn(move || {
                    start.wait();
                    slot.save(&game).unwrap();
                });
            }
        });
        let kept = folder.store().list().games.into_iter().filter_map(|saved| saved.game.digits().get(at(2, 2)));
        assert_eq!(kept.collect::<DigitSet>(), DigitSet::all(4));
    }
}

#[test]
fn the_drafts_of_killed_games_are_removed_and_nothing_else() {
    let folder = Saves::with_files(&[(".tmp", "{"), (".tmpOld123", "{"), (".tmpNew123", "{"), ("notes.txt", "")]);
    for name in [".tmpOld123", "notes.txt"] {
        let file = fs::File::options().write(true).open(folder.path().join(name)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    folder.store().new_slot().save(&Game::new(small_killer())).unwrap();
    assert_eq!(folder.store().list().games.len(), 1);
    let exists = [".tmp", ".tmpOld123", ".tmpNew123", "notes.txt"].map(|name| folder.path().join(name).exists());
    assert_eq!(exists, [false, false, true, true]);
}
