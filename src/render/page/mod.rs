//! A film as one web page. The page holds no rules: it plays the actions and scenes that it is given.
//!
//! The playing page under `web/` shares every script and style here but `open-replay.js`.

mod script;
mod source;

pub use script::Script;
use script::inert;
pub use source::{joined, policy_source};

use super::art::escape;
use crate::scene::Film;

pub const THEME: &str = include_str!("theme.css");
const STYLES: [&str; 4] =
    [THEME, include_str!("players.css"), include_str!("stage.css"), include_str!("replay.css")];
const MODULES: [&str; 13] = [
    include_str!("dom.js"),
    include_str!("script.js"),
    include_str!("sound.js"),
    include_str!("motion.js"),
    include_str!("camera.js"),
    include_str!("emblems.js"),
    include_str!("players.js"),
    include_str!("stage.js"),
    include_str!("dice.js"),
    include_str!("actions.js"),
    include_str!("banner.js"),
    include_str!("replay.js"),
    include_str!("open-replay.js"),
];

/// A whole game as an animated replay: one HTML file that loads nothing else.
pub fn html(film: &Film) -> String {
    html_with_log(film, None)
}

/// The same with the game's signed text, from which anyone can check it.
pub fn html_with_log(film: &Film, log: Option<&str>) -> String {
    let proof = |log| format!("<details><summary>The signed log</summary><p>{}</p></details>", escape(log));
    let scene = &film.opening;
    let style = joined(&STYLES);
    let player = joined(&MODULES);
    let mut page = format!(
        include_str!("replay.html"),
        title = escape(&scene.title),
        caption = escape(&scene.caption.join(" ")),
        log = log.map(proof).unwrap_or_default(),
        stage = include_str!("stage.html"),
        controls = include_str!("controls.html"),
        style_source = policy_source(&style),
        player_source = policy_source(&player),
        style = style,
        player = player,
    );
    let mut script = Script::new(scene);
    page += r#"<script id="film" type="application/json">{"board":"#;
    page += &inert(&script.board(scene).to_string());
    page += r#","film":"#;
    script.write_film(film, &mut page);
    page += &inert(&format!(r#","legend":{},"props":{}}}"#, script.legend(scene), script.props()));
    page + "</script>\n</body>\n</html>\n"
}
