//! What the arguments name: files, directories, stdin or pasted text.

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use same_file::Handle;
use sumoku::format::{ReadOptions, Reader};

use crate::cli::flags::InputFlags;
use crate::cli::style::printable;

/// The files of a directory that are taken to hold puzzles.
const EXTENSIONS: [&str; 10] = ["json", "jsonl", "txt", "csv", "tsv", "sdk", "sdm", "ss", "killer", "url"];

/// One stream of text, not yet opened.
pub(super) struct Source {
    pub(super) name: Arc<str>,
    /// How many bytes it holds. Only a stream that may keep its reader waiting has no length.
    pub(super) length: Option<u64>,
    origin: Origin,
}

enum Origin {
    Stdin,
    File(PathBuf),
    Pasted(String),
    Broken(io::Error),
}

impl Source {
    /// The sources of a run, in order.
    pub(super) fn list(flags: &InputFlags) -> Result<Vec<Self>> {
        if !flags.inputs.is_empty() {
            return Ok(flags.inputs.iter().flat_map(|argument| Self::named_by(argument, flags)).collect());
        }
        if io::stdin().is_terminal() {
            bail!(
                "no puzzle was given\nName a file, paste a puzzle or link in quotes, or pipe puzzles in.\nTo type them here, give - and end with Ctrl-D."
            );
        }
        Ok(vec![Self::stdin()])
    }

    fn named_by(argument: &Path, flags: &InputFlags) -> Vec<Self> {
        if argument == Path::new("-") {
            return vec![Self::stdin()];
        }
        match fs::metadata(argument) {
            Ok(metadata) if metadata.is_dir() => {
                Self::inside(argument).unwrap_or_else(|error| vec![Self::broken(argument, error)])
            }
            Ok(metadata) => vec![Self::file(argument, &metadata)],
            Err(error) => match argument.to_str().filter(|text| is_pasted(text, flags.read_options())) {
                Some(text) => vec![Self::pasted("argument", text.to_owned())],
                None => vec![Self::broken(argument, error)],
            },
        }
    }

    fn inside(directory: &Path) -> io::Result<Vec<Self>> {
        let mut paths = fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| is_puzzle_file(path));
        paths.sort();
        let source = |path: &PathBuf| match fs::metadata(path) {
            Ok(metadata) => metadata.is_file().then(|| Self::file(path, &metadata)),
            Err(error) => Some(Self::broken(path, error)),
        };
        let sources: Vec<Self> = paths.iter().filter_map(source).collect();
        if sources.is_empty() {
            return Err(io::Error::other(format!("it holds no puzzle file (.{})", EXTENSIONS.join(" ."))));
        }
        Ok(sources)
    }

    fn stdin() -> Self {
        let length = Handle::stdin().and_then(|stdin| stdin.as_file().metadata()).ok().as_ref().and_then(length_of);
        Self { name: "stdin".into(), length, origin: Origin::Stdin }
    }

    fn file(path: &Path, metadata: &fs::Metadata) -> Self {
        Self { name: name_of(path), length: length_of(metadata), origin: Origin::File(path.to_owned()) }
    }

    pub(super) fn pasted(name: &str, text: String) -> Self {
        Self { name: name.into(), length: Some(text.len() as u64), origin: Origin::Pasted(text) }
    }

    fn broken(path: &Path, error: io::Error) -> Self {
        Self { name: name_of(path), length: Some(0), origin: Origin::Broken(error) }
    }

    pub(super) fn open(self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self.origin {
            Origin::Stdin => Box::new(io::stdin()),
            Origin::File(path) => Box::new(File::open(path)?),
            Origin::Pasted(text) => Box::new(Cursor::new(text)),
            Origin::Broken(error) => return Err(error),
        })
    }

    /// A second reader of the bytes, unless they can be read only once.
    pub(super) fn preview(&self) -> Option<Box<dyn Read + '_>> {
        match &self.origin {
            Origin::File(path) if self.length.is_some() => Some(Box::new(File::open(path).ok()?)),
            Origin::Pasted(text) => Some(Box::new(text.as_bytes())),
            _ => None,
        }
    }

    pub(super) fn is_keyboard(&self) -> bool {
        matches!(self.origin, Origin::Stdin) && io::stdin().is_terminal()
    }

    /// Whether this is that very file, under whatever name.
    pub(super) fn is(&self, file: &Handle) -> bool {
        let own = match &self.origin {
            Origin::Stdin => Handle::stdin(),
            Origin::File(path) if self.length.is_some() => Handle::from_path(path),
            _ => return false,
        };
        own.is_ok_and(|own| own == *file)
    }
}

fn name_of(path: &Path) -> Arc<str> {
    printable(&path.to_string_lossy()).into()
}

fn length_of(metadata: &fs::Metadata) -> Option<u64> {
    metadata.is_file().then_some(metadata.len())
}

fn is_puzzle_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && has_puzzle_extension(path)
}

fn has_puzzle_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether an argument that names no file was meant as a puzzle, even a damaged one.
pub fn is_pasted(text: &str, options: ReadOptions) -> bool {
    const SHORTEST_LINE: usize = 12;
    const LONGER_THAN_NAMES: usize = 64;
    let is_line = text.len() >= SHORTEST_LINE && text.chars().filter(|c| c.is_alphabetic()).count() * 4 < text.len();
    let has_syntax = text.contains(['{', '[', '~', ':', '\n']) || text.len() >= LONGER_THAN_NAMES;
    let is_path = has_puzzle_extension(Path::new(text)) || (text.contains('/') && !text.contains([':', '{', '?']));
    ((is_line || has_syntax) && !is_path)
        || Reader::new(text.as_bytes(), options).next().is_some_and(|read| read.is_ok())
}
