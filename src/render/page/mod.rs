//! A film as one web page. The page holds no rules: it plays the actions and scenes that it is given.

mod script;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::art::geometry::bounds;
use super::art::{Drawings, ROUND_STROKES, board, escape};
use crate::scene::Film;

const STYLE: &str = include_str!("page.css");
const PLAYER: &str = concat!(
    include_str!("film.js"),
    include_str!("sound.js"),
    include_str!("stage.js"),
    include_str!("actions.js"),
    include_str!("player.js"),
);

/// A whole game as an animated replay: one HTML file that loads nothing else.
pub fn html(film: &Film) -> String {
    let (scene, mut drawings) = (&film.opening, Drawings::default());
    let area = bounds(scene.layout);
    let ground = board::ground(scene, &mut drawings);
    // With no `<` left, nothing in the data can end the element that holds it.
    let data = script::script(film, &mut drawings).to_string().replace('<', "\\u003c");
    // A browser reads every line ending as a line feed before it hashes.
    let [style, player] = [STYLE, PLAYER].map(|source| source.replace("\r\n", "\n"));
    let [style_hash, player_hash] = [&style, &player].map(|source| STANDARD.encode(Sha256::digest(source)));
    format!(
        include_str!("page.html"),
        title = escape(&scene.title),
        caption = escape(&scene.caption.join(" ")),
        canvas = format_args!(
            r#"viewBox="{:.1} {:.1} {:.1} {:.1}" {ROUND_STROKES}"#,
            area.left, area.top, area.width, area.height
        ),
        definitions = drawings.definitions(scene.layout),
        coordinates = board::coordinates(scene.layout),
        ground = ground,
        data = data,
        style = style,
        style_hash = style_hash,
        player = player,
        player_hash = player_hash,
    )
}
