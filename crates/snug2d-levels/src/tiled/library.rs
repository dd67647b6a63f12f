//! The tilesets and templates that a map names, each read once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::node::Node;
use super::tileset::{Tileset, Tilesets};
use super::{figure, parse, properties};
use crate::error::{Error, Result};
use crate::files::{Files, resolve};
use crate::level::Properties;
use crate::limits::MAX_NESTING;

pub struct Library<'a, 'b> {
    files: &'a mut Files<'b>,
    /// Files that were read ahead, and are not parsed yet.
    texts: FxHashMap<String, String>,
    tilesets: FxHashMap<String, Rc<Tileset>>,
    templates: FxHashMap<String, Rc<Instance>>,
    /// The templates being read, outermost first.
    chain: Vec<String>,
}

/// An object with what it inherits from its template.
pub struct Instance {
    pub object: Node,
    pub properties: Properties,
    /// What its gid refers to.
    pub tilesets: Rc<Tilesets>,
}

impl<'a, 'b> Library<'a, 'b> {
    /// Reads every file that the map itself names.
    pub fn new(path: &str, map: &Node, files: &'a mut Files<'b>) -> Result<Self> {
        let mut paths: Vec<_> = map.list("tilesets")?.iter().map(|tileset| tileset.text("source")).collect();
        let mut layers = vec![map];
        while let Some(layer) = layers.pop() {
            layers.extend(layer.list("layers")?);
            paths.extend(layer.list("objects")?.iter().map(|object| object.text("template")));
        }
        let mut paths: Vec<_> =
            paths.iter().filter(|target| !target.is_empty()).map(|target| resolve(path, target)).collect();
        paths.sort_unstable();
        paths.dedup();
        let texts = files.read_all(&paths).map_err(|error| error.within("tilesets and templates"))?;
        let texts = paths.into_iter().zip(texts).collect();
        Ok(Self { files, texts, tilesets: FxHashMap::default(), templates: FxHashMap::default(), chain: Vec::new() })
    }

    fn document(&mut self, path: &str, kind: &str) -> Result<Node> {
        let text = self.texts.remove(path).map_or_else(|| self.files.read(path), Ok)?;
        let node = parse(&text).map_err(|error| error.in_file(path))?;
        match node.text("type") {
            found if found == kind || (found.is_empty() && !node.has("layers")) => Ok(node),
            _ => Err(Error::new(format_args!("\"{path}\" is not a {kind}"))),
        }
    }

    /// The tilesets that `file` embeds or names.
    pub fn tilesets(&mut self, file: &str, entries: &[Node]) -> Result<Rc<Tilesets>> {
        let mut tilesets = Vec::new();
        for entry in entries {
            let name = if entry.has("source") { entry.text("source") } else { entry.text("name") };
            let read = entry.whole("firstgid").and_then(|first| Ok((first.unwrap_or(1), self.tileset(file, entry)?)));
            tilesets.push(read.map_err(|error| error.within(format_args!("tileset \"{name}\"")))?);
        }
        Ok(Rc::new(Tilesets::new(tilesets)))
    }

    fn tileset(&mut self, file: &str, entry: &Node) -> Result<Rc<Tileset>> {
        if entry.text("source").is_empty() {
            return Tileset::read(entry).map(Rc::new);
        }
        let path = resolve(file, entry.text("source"));
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(Rc::clone(known));
        }
        let node = self.document(&path, "tileset")?;
        if node.has("source") {
            return Err(Error::new("a tileset file cannot refer to another, or to itself").in_file(&path));
        }
        let tileset = Rc::new(Tileset::read(&node).map_err(|error| error.in_file(&path))?);
        self.tilesets.insert(path, Rc::clone(&tileset));
        Ok(tileset)
    }

    /// Completes an object of `file`, whose own gid would refer to `tilesets`.
    pub fn instance(&mut self, file: &str, object: Node, tilesets: &Rc<Tilesets>) -> Result<Instance> {
        let mut own = properties::of(&object);
        if object.text("template").is_empty() {
            return Ok(Instance { object, properties: own, tilesets: Rc::clone(tilesets) });
        }
        let template = self.template(resolve(file, object.text("template")))?;
        let mut properties = template.properties.clone();
        properties.append(&mut own);
        let tilesets = Rc::clone(if object.has("gid") { tilesets } else { &template.tilesets });

        let has_figure = figure::KINDS.iter().any(|kind| object.has(kind));
        let inherits = |key| match key {
            "id" | "x" | "y" | "properties" => false,
            "type" | "class" => object.class().is_empty(),
            _ => !(has_figure && figure::KINDS.contains(&key)),
        };
        // The first field of a name counts, and an empty one overrides nothing.
        let overrides =
            object.fields().iter().filter(|(_, value)| !matches!(value, Node::Text(text) if text.is_empty()));
        let inherited = template.object.fields().iter().filter(|(key, _)| inherits(key));
        Ok(Instance { object: Node::Record(overrides.chain(inherited).cloned().collect()), properties, tilesets })
    }

    fn template(&mut self, path: String) -> Result<Rc<Instance>> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(Rc::clone(known));
        }
        if self.chain.contains(&path) {
            return Err(Error::new(format_args!(
                "the template refers to itself: {} -> {path}",
                self.chain.join(" -> ")
            )));
        }
        if self.chain.len() == MAX_NESTING {
            return Err(Error::new(format_args!("templates nest deeper than the limit of {MAX_NESTING}")));
        }
        let node = self.document(&path, "template")?;
        self.chain.push(path.clone());
        let template = Rc::new(self.read_template(&path, node).map_err(|error| error.in_file(&path))?);
        self.chain.pop();
        self.templates.insert(path, Rc::clone(&template));
        Ok(template)
    }

    fn read_template(&mut self, path: &str, mut node: Node) -> Result<Instance> {
        if !node.has("object") {
            return Err(Error::new("the template has no object"));
        }
        let entry = node.has("tileset").then(|| node.take("tileset"));
        let tilesets = self.tilesets(path, entry.as_slice())?;
        self.instance(path, node.take("object"), &tilesets).map_err(|error| error.within("object"))
    }
}
