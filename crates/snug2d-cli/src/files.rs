//! Reading input, and replacing output only when the new one is whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// The bytes of a file, or of standard input for `-`. Gives up after `limit` of them.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "larger than the limit of {} MiB", limit >> 20);
    Ok(bytes)
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file to be written at the end of a run. Until then, an old one is left as it is.
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// Fails now, before any long work, if the file cannot be written or is the run's own `input`.
    pub fn new(path: &Path, input: &Path) -> Result<Self> {
        // Through a link, it is the file at the far end that is replaced.
        let output = Self { path: path.canonicalize().unwrap_or_else(|_| path.to_owned()) };
        ensure!(!output.path.is_dir(), "cannot write {}: it is a folder", path.display());
        ensure!(!input.canonicalize().is_ok_and(|input| input == output.path), "{} is the input", path.display());
        ensure!(output.folder().is_dir(), "{}: there is no such folder", output.failure());
        if !output.is_device() {
            output.draft().map_err(|error| error.kind()).map_err(io::Error::from).with_context(|| output.failure())?;
        }
        Ok(output)
    }

    pub fn write(&self, content: &str) -> Result<()> {
        if self.is_device() {
            return fs::write(&self.path, content).with_context(|| self.failure());
        }
        let replace = || -> io::Result<()> {
            let mut draft = self.draft()?;
            draft.write_all(content.as_bytes())?;
            if let Ok(old) = self.path.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.persist(&self.path)?;
            Ok(())
        };
        replace().with_context(|| self.failure())
    }

    /// A pipe or a device is written to, never replaced.
    fn is_device(&self) -> bool {
        self.path.metadata().is_ok_and(|found| !found.is_file())
    }

    /// Made by `create_new`, so that it gets the permissions of any new file, not a temporary file's private ones.
    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().make_in(self.folder(), |path| File::create_new(path))
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}
