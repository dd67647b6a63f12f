//! Reads files through the caller's reader, as text.

use std::borrow::Cow;
use std::io;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;

use crate::error::{Error, Result};
use crate::level::Warning;
use crate::limits::MAX_FILE_BYTES;

pub struct Files<'a> {
    reader: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    pub warnings: Vec<Warning>,
}

impl<'a> Files<'a> {
    pub fn new(reader: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Self {
        Self { reader, warnings: Vec::new() }
    }

    pub fn read(&mut self, path: &str) -> Result<String> {
        let bytes = (self.reader)(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                Error::new(format_args!("the file \"{path}\" is missing")).with_missing_files(vec![path.to_owned()])
            }
            _ => Error::new(format_args!("cannot read \"{path}\": {error}")),
        })?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::new(format_args!("\"{path}\" is larger than the limit of {MAX_FILE_BYTES} bytes")));
        }
        let (text, encoding, had_errors) = declared_encoding(&bytes).unwrap_or(UTF_8).decode(&bytes);
        if had_errors {
            let encoding = encoding.name();
            self.warnings.push(Warning::other(format_args!("{path} is not valid {encoding}: some letters were lost")));
        }
        match text {
            // Most files are plain UTF-8, and need no copy.
            Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).map_err(Error::new),
            text => Ok(text.into_owned()),
        }
    }

    /// Reads them all, so that one error names every missing file and a browser can fetch them together.
    pub fn read_all(&mut self, paths: &[String]) -> Result<Vec<String>> {
        let results: Vec<_> = paths.iter().map(|path| self.read(path)).collect();
        let errors = results.iter().filter_map(|result| result.as_ref().err());
        let missing = errors.flat_map(Error::missing_files).cloned().collect();
        results.into_iter().collect::<Result<_>>().map_err(|error| error.with_missing_files(missing))
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let Event::Decl(declaration) = quick_xml::Reader::from_str(&head).read_event().ok()? else { return None };
    // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
    Some(Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?.output_encoding())
}

/// The path of `target` as `file` names it, with forward slashes and with `.` and `..` folded.
pub fn resolve(file: &str, target: &str) -> String {
    let target = target.replace('\\', "/");
    let is_absolute = target.starts_with('/') || target.get(1..3) == Some(":/");
    let folder = if is_absolute { "" } else { file.rfind(['/', '\\']).map_or("", |end| &file[..=end]) };
    let joined = folder.replace('\\', "/") + &target;
    let mut parts = Vec::new();
    for part in joined.split('/') {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(&last)) if !matches!(last, ".." | "") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
