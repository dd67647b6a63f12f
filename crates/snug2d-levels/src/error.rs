use std::fmt;

use crate::text::write_plain;

/// The result of loading a level.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level did not load. It displays as `file: place: cause`.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    file: Option<String>,
    place: String,
    cause: String,
    missing_files: Vec<String>,
    selectors: Vec<String>,
}

impl Error {
    /// The file at fault. For a missing tileset, template or level, that is the file that names it.
    pub fn file(&self) -> &str {
        self.0.file.as_deref().unwrap_or_default()
    }

    /// The paths for which the reader answered [`NotFound`](std::io::ErrorKind::NotFound); empty for any other error.
    ///
    /// Where files arrive asynchronously, fetch these and load again.
    pub fn missing_files(&self) -> &[String] {
        &self.0.missing_files
    }

    /// The selectors that the level offers, when no convention fits or a selector matches nothing; else empty.
    pub fn selectors(&self) -> &[String] {
        &self.0.selectors
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    /// Adds an enclosing place, unless the error is already placed in another file.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        if self.0.file.is_none() {
            let inner = &self.0.place;
            self.0.place = if inner.is_empty() { place.to_string() } else { format!("{place}, {inner}") };
        }
        self
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub(crate) fn with_missing_files(mut self, paths: Vec<String>) -> Self {
        self.0.missing_files = paths;
        self
    }

    pub(crate) fn with_selectors(mut self, selectors: Vec<String>) -> Self {
        self.0.selectors = selectors;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in [self.file(), &self.0.place].into_iter().filter(|part| !part.is_empty()) {
            write_plain(out, part)?;
            out.write_str(": ")?;
        }
        write_plain(out, &self.0.cause)
    }
}

impl std::error::Error for Error {}

/// Turns the message of `serde_json`, which ends with the place, into ours.
pub fn json_error(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause) {
        _ if error.is_eof() => "the file is cut off".to_owned(),
        "recursion limit exceeded" => "brackets nest deeper than the limit of 128".to_owned(),
        cause => cause.to_owned(),
    };
    Error::new(cause).within(format_args!("line {}, column {}", error.line(), error.column()))
}
