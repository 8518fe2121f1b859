//! Scripts and styles, made fit to stand inside a page. The packer of the playing page includes this file too.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

/// Joins style sheets, or JavaScript modules in the order of their imports. The modules then share one scope, so
/// their imports are dropped, and no two may declare the same name.
pub fn joined<S: AsRef<str>>(sources: &[S]) -> String {
    let mut whole = String::new();
    let mut is_import = false;
    // A browser reads every line ending as a line feed before it hashes.
    for line in sources.iter().flat_map(|source| source.as_ref().lines()) {
        is_import |= line.starts_with("import ");
        if !is_import {
            whole += line;
            whole.push('\n');
        }
        is_import &= !line.ends_with(';');
    }
    whole
}

/// How a content security policy names an inline script or style.
pub fn policy_source(inline: &str) -> String {
    format!("'sha256-{}'", STANDARD.encode(Sha256::digest(inline)))
}
