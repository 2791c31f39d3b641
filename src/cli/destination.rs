//! Where results go: stdout, or a file that is replaced only once it is complete.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::cli::style::{Styling, printable};
use crate::cli::{interrupt, progress};

/// An open output. Nothing is buffered, so write in large pieces. A file is dropped unless it is finished.
pub struct Destination {
    name: String,
    target: Target,
}

enum Target {
    Terminal,
    Stdout,
    /// A device or a named pipe, which cannot be replaced.
    Stream(File),
    Draft(NamedTempFile, PathBuf),
}

impl Destination {
    /// Opens the file that `-o` names, or stdout for none or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-") && path != Path::new("/dev/stdout")) else {
            let target = if io::stdout().is_terminal() { Target::Terminal } else { Target::Stdout };
            return Ok(Self { name: "the output".to_owned(), target });
        };
        let name = printable(&path.to_string_lossy()).into_owned();
        let target = open_file(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, target })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Terminal)
    }

    /// Whether this is a file that keeps its old content until [`finish`](Self::finish).
    pub fn is_draft(&self) -> bool {
        matches!(self.target, Target::Draft(..))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn styling(&self) -> Styling {
        match self.target {
            Target::Terminal | Target::Stdout => Styling::of(&io::stdout()),
            Target::Stream(_) | Target::Draft(..) => Styling::Plain,
        }
    }

    /// Writes whole records. Ctrl-C does not cut them short.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let bytes = bytes.as_ref();
        let to_stdout = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        let _uninterrupted = interrupt::hold();
        let written = match &mut self.target {
            Target::Terminal => progress::suspend(to_stdout),
            Target::Stdout => to_stdout(),
            Target::Stream(file) => file.write_all(bytes),
            Target::Draft(draft, _) => draft.as_file_mut().write_all(bytes),
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    /// Puts a complete file in its place.
    pub fn finish(self) -> Result<()> {
        let Target::Draft(draft, path) = self.target else { return Ok(()) };
        // Some file systems report a full disk only when they are synchronised.
        let replaced = draft.as_file().sync_data().and_then(|()| {
            let _uninterrupted = interrupt::hold();
            Ok(draft.persist(path)?)
        });
        replaced.map(drop).with_context(|| format!("cannot write {}", self.name))
    }
}

/// Whether an error only means that the reader of our output has had enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.root_cause().downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn open_file(path: &Path) -> Result<Target> {
    if path == Path::new("/dev/stderr") || path.starts_with("/dev/fd") {
        // The shell has opened it already, perhaps to add to a file.
        return Ok(Target::Stream(OpenOptions::new().append(true).open(path)?));
    }
    // Opening the old file first refuses one that is read-only, or a directory.
    match OpenOptions::new().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => Ok(Target::Stream(file)),
        Ok(file) => {
            let path = fs::canonicalize(path)?;
            let draft = draft_beside(&path).context("its replacement cannot be made in the same directory")?;
            draft.as_file().set_permissions(file.metadata()?.permissions())?;
            Ok(Target::Draft(draft, path))
        }
        Err(error) if error.kind() == ErrorKind::NotFound && !path.to_string_lossy().ends_with(is_separator) => {
            match fs::read_link(path) {
                // A link to a file that is yet to be made stays a link.
                Ok(target) => open_file(&path.with_file_name(target)),
                Err(_) => Ok(Target::Draft(draft_beside(path)?, path.to_owned())),
            }
        }
        Err(error) => Err(error.into()),
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    interrupt::watch();
    interrupt::survive_size_limit();
    let _uninterrupted = interrupt::hold();
    let directory = path.parent().unwrap_or(path);
    // Unlike the default for temporary files, this gives the permissions of any other new file.
    let draft = tempfile::Builder::new().prefix(".sumoku-").make_in(directory, |draft| File::create_new(draft))?;
    interrupt::remove_on_interrupt(draft.path(), path);
    Ok(draft)
}
