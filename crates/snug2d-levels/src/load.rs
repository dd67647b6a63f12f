//! The way from a path to a level: read a draft, choose what collides, build it.

use std::io;
use std::path::Path;

use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::level::{Level, Warning};
use crate::options::Options;
use crate::{build, disk, ldtk, tiled};

impl Level {
    /// Loads a Tiled map or an LDtk project from disk, with the tilesets, templates and levels that it names.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Self::read(&path.as_ref().to_string_lossy(), options, |path| disk::read(Path::new(path)))
    }

    /// Loads a level through `read`, which turns a path into bytes.
    ///
    /// `read` is asked for `path`, and then for each file that the level names. Those paths are joined to the folder
    /// of the file that names them, with forward slashes and with `..` folded. They can lead out of that folder, so a
    /// reader of strangers' levels should check them. The format is told from the content, not from the extension.
    ///
    /// ```
    /// use snug2d_levels::{Level, Options};
    ///
    /// let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
    ///   <objectgroup name="Collision"><object id="1" x="0" y="48" width="64" height="16"/></objectgroup>
    /// </map>"#;
    /// let level = Level::read("room.tmx", &Options::new(), |_path| Ok(map.into()))?;
    /// assert_eq!(level.bodies[0].id, "Collision#1");
    /// # Ok::<(), snug2d_levels::Error>(())
    /// ```
    pub fn read(path: &str, options: &Options, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        load(path, options, Files::new(&mut read)).map_err(|error| error.in_file(path))
    }
}

fn load(path: &str, options: &Options, mut files: Files<'_>) -> Result<Level> {
    let draft = read_draft(path, options.name.as_deref(), &mut files)?;
    build::level(draft, options, files.warnings)
}

fn read_draft(path: &str, name: Option<&str>, files: &mut Files<'_>) -> Result<Draft> {
    let text = files.read(path)?;
    if ldtk::recognises(&text) {
        return ldtk::read(path, &text, name, files);
    }
    let map = tiled::parse(&text)?;
    drop(text);
    if map.has("maps") {
        return Err(Error::new("this is a Tiled world: load each of its maps"));
    }
    if let Some(name) = name {
        files.warnings.push(Warning::other(format_args!("the name \"{name}\" is ignored: a Tiled map is one level")));
    }
    tiled::read(path, map, files)
}
