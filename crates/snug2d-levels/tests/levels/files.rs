//! Files as people save them, and the way that they are asked for.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;

use snug2d_levels::{Level, Options};

use crate::support::*;

const TILESET: &str = r#"<tileset name="outer" tilewidth="16" tileheight="16" tilecount="4"/>"#;

fn naming(source: &str) -> String {
    map(&format!(r#"<tileset firstgid="1" source="{source}"/>{}"#, layer("walls", "1,0,0,1")))
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let xml = map(&format!("{TILES}{}", layer("Wände", "\n1,0,\n0,1\n")));
    let json = r#"{"tilewidth": 16, "tileheight": 16, "width": 2, "height": 2, "new": [{}],
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16}],
        "layers": [{"type": "tilelayer", "name": "Wände", "data": [1, 0, 0, 1]}]}"#;
    let mut saves = vec![
        xml.replace("UTF-8", "ISO-8859-1").chars().map(|letter| letter as u8).collect(),
        xml.replace("<map ", "<!DOCTYPE map SYSTEM \"map.dtd\"><!-- hi --><map new=\"1\" ").into_bytes(),
        xml.replace("<layer", "<new><layer/></new><layer").replace('ä', "&#228;").into_bytes(),
    ];
    for text in [&xml, json] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        saves.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        saves.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        saves.push(marked.into_bytes());
    }
    for bytes in saves {
        let level = load_files(&[("LEVEL.TMX", bytes)], &Options::new().solid(["layer:wände"])).unwrap();
        assert_eq!((&*roles(&level), level.warnings.len()), ("#..#", 0));
    }
}

#[test]
fn paths_are_joined_and_folded() {
    for (map, source, asked) in [
        ("maps/a.tmx", r"..\sets\.\é.tsx", "sets/é.tsx"),
        (r"C:\game\a.tmx", "b.tsx", "C:/game/b.tsx"),
        ("a.tmx", "../../b.tsx", "../../b.tsx"),
        ("maps/a.tmx", "/sets/b.tsx", "/sets/b.tsx"),
        ("https://example.com/maps/a.tmx", "../b.tsx", "https://example.com/b.tsx"),
    ] {
        assert_eq!(roles(&load_files(&[(map, &*naming(source)), (asked, TILESET)], &Options::new()).unwrap()), "#..#");
    }
}

#[test]
fn missing_files_are_named_together_for_a_retry() {
    let text = naming("a.tsx")
        .replace("</map>", r#"<group><objectgroup><object template="b.tx"/></objectgroup></group></map>"#);
    let template = r#"<template><tileset firstgid="1" source="c.tsx"/><object gid="1"/></template>"#;
    let server = HashMap::from([("map", &*text), ("a.tsx", TILESET), ("b.tx", template), ("c.tsx", TILESET)]);
    let mut rounds = Vec::new();
    while let Err(error) = Level::read("map", &Options::new(), |path| {
        let is_fetched = rounds.iter().flatten().any(|own| own == path);
        if is_fetched { Ok(server[path].into()) } else { Err(ErrorKind::NotFound.into()) }
    }) {
        assert!(!error.missing_files().is_empty(), "{error}");
        rounds.push(error.missing_files().to_vec());
    }
    assert_eq!(rounds, [vec!["map"], vec!["a.tsx", "b.tx"], vec!["c.tsx"]]);
}

#[test]
fn files_on_disk_are_found_in_any_letter_case() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("letter-case");
    fs::create_dir_all(folder.join("Sets")).unwrap();
    fs::write(folder.join("Sets/Tiles.TSX"), TILESET).unwrap();
    fs::write(folder.join("map.tmx"), naming(r"sets\tiles.tsx")).unwrap();
    assert_eq!(roles(&Level::load(folder.join("map.tmx"), &Options::new()).unwrap()), "#..#");
    assert!(Level::load(&folder, &Options::new()).unwrap_err().to_string().contains("not a file"));
}
