//! What earlier rounds have read of one mailbox. It only saves time, so whatever is wrong with it, all is read again.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::cli::context::Context;
use crate::player::{FOLDERS, Storage};
use crate::store::MAILBOXES;
use crate::transport::{Fingerprint, fingerprint};

/// The stamp of each file, with the fingerprints of its mails if it is an mbox.
pub type Files = HashMap<Fingerprint, Vec<Fingerprint>>;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct MemoryFile {
    /// Another release, or one with other games, may find more.
    reader: String,
    /// The ids of the games and leagues that the mail held.
    stored: HashSet<String>,
    files: Files,
}

pub struct Memory {
    name: String,
    /// What a write must find unchanged.
    loaded: Option<Vec<u8>>,
    earlier: MemoryFile,
}

fn this_reader(context: &Context) -> String {
    let games: Vec<&str> = context.player.games().iter().map(|rules| rules.name()).collect();
    format!("{} {}", env!("CARGO_PKG_VERSION"), games.join(" "))
}

/// A game that has gone from the store is then read from its mail again.
async fn is_all_in_store(ids: &HashSet<String>, context: &Context) -> bool {
    let mut names = Vec::new();
    // What is kept beside a record may outlast it.
    for folder in FOLDERS.into_iter().filter(|&folder| folder != "extras") {
        names.extend(context.player.storage().names(folder).await.unwrap_or_default());
    }
    let in_store: HashSet<&str> = names.iter().filter_map(|name| name.split(['.', '-']).next()).collect();
    ids.iter().all(|id| in_store.contains(id.as_str()))
}

impl Memory {
    pub async fn of(mailbox: &Path, context: &Context) -> Self {
        let path = mailbox.canonicalize().unwrap_or_else(|_| mailbox.to_owned());
        let name = format!("{MAILBOXES}/{:032x}", fingerprint(&[path.as_os_str().as_encoded_bytes()]));
        let loaded = context.player.storage().read(&name).await.unwrap_or_default();
        let mut earlier: MemoryFile =
            loaded.as_ref().and_then(|bytes| serde_json::from_slice(bytes).ok()).unwrap_or_default();
        if earlier.reader != this_reader(context) || !is_all_in_store(&earlier.stored, context).await {
            earlier = MemoryFile::default();
        }
        Self { name, loaded, earlier }
    }

    pub fn files(&self) -> &Files {
        &self.earlier.files
    }

    /// Call this only once all that `files` hold is stored. `ids` are the games and leagues of those that were new.
    pub async fn keep(self, files: Files, ids: impl Iterator<Item = String>, context: &Context) {
        if files == self.earlier.files {
            return;
        }
        let stored = self.earlier.stored.into_iter().chain(ids).collect();
        let bytes = serde_json::to_vec(&MemoryFile { reader: this_reader(context), stored, files });
        // If this fails, the next round only takes longer.
        let _ =
            context.player.storage().replace(&self.name, self.loaded.as_deref(), bytes.ok().as_deref()).await;
    }
}
