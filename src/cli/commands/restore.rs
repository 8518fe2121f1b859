use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::import::Findings;
use crate::cli::context::Context;
use crate::cli::source::text_of;
use crate::notation::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that pbm backup or the web page has written, or - for standard input
    file: PathBuf,
}

#[derive(Serialize)]
struct Facts {
    key: Option<String>,
    new_contacts: usize,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let restored = context.player.restore(&text_of(&arguments.file, 256, context)?).await?;
    for error in &restored.left_out {
        context.output.warn(&format!("{error} It was damaged before the backup was made, and is left out."));
    }
    let about_key = match restored.key_kept_beside {
        Some(key) => format!(
            "This machine had a key already, and new games go on using it. The backup's games use the backup's key, {}.",
            key.short()
        ),
        None => "Your key is restored.".to_owned(),
    };
    let mut findings = Findings::default();
    findings.add(restored.games);
    let contacts = match restored.new_contacts {
        0 => String::new(),
        count => format!(" Added {}.", counted(count, "contact")),
    };
    let heading = format!("{about_key}{contacts}\nFound {}.", counted(findings.game_count(), "game"));
    let facts = Facts { key: restored.key.map(|key| key.to_string()), new_contacts: restored.new_contacts };
    findings.print(&heading, facts, context)
}
