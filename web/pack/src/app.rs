//! The page as a webxdc app: a zip file that a messenger runs within a chat.

use std::fs;
use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The messenger serves `webxdc.js` itself, so no hash can name it. That script may get its updates from the app's own
/// origin, by `fetch` or by a websocket. Only here may the page load a script, or connect to anything.
fn with_messenger(page: &str) -> Result<String> {
    let mut page = page.to_owned();
    for (plain, in_chat) in [
        ("script-src ", "connect-src 'self'; script-src 'self' "),
        ("<script type=\"module\">", "<script src=\"webxdc.js\"></script>\n<script type=\"module\">"),
    ] {
        ensure!(page.contains(plain), "the page has no {plain}");
        page = page.replacen(plain, in_chat, 1);
    }
    Ok(page)
}

pub fn app_of(page: &str) -> Result<Vec<u8>> {
    let files = [
        ("index.html", with_messenger(page)?.into_bytes()),
        ("manifest.toml", fs::read("web/xdc/manifest.toml")?),
        ("icon.png", fs::read("web/xdc/icon.png")?),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
