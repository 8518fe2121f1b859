//! The keys, contacts and games as one text, and taking that in again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::import::{Change, Finding, ImportReport};
use crate::log::PublicKey;
use crate::player::base::error::{Damage, PlayerError, UnreadableGame};
use crate::player::base::extras::extras_name;
use crate::player::base::files::{
    CONTACTS, EXTRAS, FOLDERS, GAMES, KEY, LEAGUES, OLD_KEYS, PUT_AWAY, SETTINGS, digest, from_json, to_json,
};
use crate::player::base::keys::parse_key;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::people::contacts::Contacts;
use crate::player::record::GameRecord;
use crate::player::record::storing::is_id;
use crate::transport::text_of;

const FORMAT: u32 = 1;
const KIND: &str = "pbm backup";

#[derive(Serialize, Deserialize)]
struct Backup {
    kind: String,
    format: u32,
    /// Each item of the storage, by name.
    files: BTreeMap<String, String>,
    checksum: String,
}

impl Backup {
    fn parse(bytes: &[u8]) -> Result<Self, Damage> {
        let backup: Self = from_json(text_of(bytes).as_bytes(), FORMAT)?;
        if backup.checksum == digest(&to_json(&backup.files)) { Ok(backup) } else { Err(Damage::Checksum) }
    }

    /// The items of a folder, each with its name within it.
    fn folder<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        self.files.iter().filter_map(move |(name, text)| {
            Some((name.strip_prefix(folder)?.strip_prefix('/')?, text.as_bytes()))
        })
    }
}

/// What restoring a backup has done.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct RestoreReport {
    /// The key for new games.
    pub key: Option<PublicKey>,
    /// The backup's key, if this machine has another for new games. It is kept, and plays its games.
    pub key_kept_beside: Option<PublicKey>,
    /// How many contacts were added.
    pub new_contacts: usize,
    /// What became of each game.
    pub games: ImportReport,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The private keys, the contacts and every game, as one text. Whoever has it can sign as this player.
    pub async fn backup(&self) -> Result<String, PlayerError> {
        self.own_secret_key().await?;
        let mut names = vec![KEY.to_owned(), CONTACTS.to_owned(), SETTINGS.to_owned()];
        for folder in FOLDERS {
            names.extend(self.storage.names(folder).await?.iter().map(|name| format!("{folder}/{name}")));
        }
        let mut files = BTreeMap::new();
        for name in names {
            if let Some(bytes) = self.storage.read(&name).await? {
                files.insert(name, String::from_utf8_lossy(&bytes).into_owned());
            }
        }
        let backup =
            Backup { kind: KIND.to_owned(), format: FORMAT, checksum: digest(&to_json(&files)), files };
        Ok(String::from_utf8(to_json(&backup)).expect("JSON is text"))
    }

    /// Whether a file that starts with these bytes means to be a backup.
    pub fn is_backup(&self, start: &[u8]) -> bool {
        String::from_utf8_lossy(&start[..start.len().min(80)]).contains(KIND)
    }

    /// Adds what a backup holds. Nothing that is here already is replaced by something older, and no key is lost.
    pub async fn restore(&self, bytes: &[u8]) -> Result<RestoreReport, PlayerError> {
        let backup = Backup::parse(bytes).map_err(PlayerError::NotABackup)?;
        let key_kept_beside = self.restore_keys(&backup).await?;
        let games = self.restore_games(&backup).await?;
        self.restore_leagues(&backup).await?;
        if let Some(saved) = backup.files.get(SETTINGS) {
            self.restore_extras(SETTINGS, saved.as_bytes()).await?;
        }
        let saved_contacts =
            backup.files.get(CONTACTS).map(|text| Contacts::from_bytes(text.as_bytes())).transpose();
        let saved_contacts = saved_contacts.map_err(|damage| damage.within_backup(CONTACTS))?;
        let saved_contacts = saved_contacts.unwrap_or_default();
        let new_contacts = self.change_contacts(|contacts| Ok(contacts.fill_from(&saved_contacts))).await?;
        let key = self.keys().await?.current.map(|key| key.public());
        Ok(RestoreReport { key, key_kept_beside, new_contacts, games })
    }

    /// Returns the backup's key if it has not become the one for new games.
    async fn restore_keys(&self, backup: &Backup) -> Result<Option<PublicKey>, PlayerError> {
        let saved = backup.files.get(KEY).map(String::as_bytes);
        let saved_key = saved.and_then(parse_key).ok_or(PlayerError::NotABackup(Damage::Key))?;
        if self.usable_key().await?.is_none() {
            self.mark_games_of_arriving_key(saved_key.public()).await?;
            self.set_key(&saved_key).await?;
        }
        let texts = saved.into_iter().chain(backup.folder(OLD_KEYS).map(|(_, text)| text));
        self.keep_beside(&texts.filter_map(parse_key).collect::<Vec<_>>()).await?;
        let current = self.public_keys().await?.first().copied();
        Ok(Some(saved_key.public()).filter(|saved| current != Some(*saved)))
    }

    async fn restore_leagues(&self, backup: &Backup) -> Result<(), PlayerError> {
        let is_plain = |stem: &str| stem.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        for (name, bytes) in backup.folder(LEAGUES) {
            if let Some((stem, _)) = name.rsplit_once('-').filter(|(stem, _)| is_plain(stem)) {
                self.keep_aside(&format!("{LEAGUES}/{stem}"), ".json", bytes).await?;
            }
        }
        Ok(())
    }

    async fn restore_games(&self, backup: &Backup) -> Result<ImportReport, PlayerError> {
        let id_of = |name: &str| name.get(..64).filter(|id| is_id(id)).map(str::to_owned);
        let mut records = Vec::new();
        let mut failures = Vec::new();
        for (name, bytes) in backup.folder(GAMES) {
            let Some(id) = id_of(name) else { continue };
            match GameRecord::from_bytes(bytes, &self.games) {
                Ok(record) => records.push(record),
                Err(damage) => {
                    let error = damage.within_backup(&format!("game {}", &id[..8]));
                    failures.push(UnreadableGame { id, error });
                }
            }
        }
        let finding = |record| Finding::Record { record, place: "the backup", brings_back: false };
        let mut report = self.import_findings(records.iter().map(finding)).await?;
        report.failures.extend(failures);
        // These come last, or a game that was forgotten and brought back would stay aside.
        for (name, bytes) in backup.folder(PUT_AWAY) {
            if let Some(id) = id_of(name) {
                self.keep_put_away(&id, bytes).await?;
            }
        }
        for (name, bytes) in backup.folder(EXTRAS) {
            if let Some(id) = id_of(name)
                && let Err(error) = self.restore_extras(&extras_name(&id), bytes).await
            {
                report.failures.push(UnreadableGame { id, error });
            }
        }
        // A game that was forgotten there may be stored here, without its promises or its resignation.
        let stored = self.game_ids().await?;
        let is_stored = |name: &str| id_of(name).is_some_and(|id| stored.contains(&id));
        let of_stored_games = backup.folder(PUT_AWAY).filter(|(name, _)| is_stored(name));
        let forgotten: Vec<_> =
            of_stored_games.flat_map(|(_, bytes)| GameRecord::from_bytes(bytes, &self.games)).collect();
        let remembered = self.import_findings(forgotten.iter().map(Finding::Forgotten)).await?;
        report.games.extend(remembered.games.into_iter().filter(|game| game.change == Change::Updated));
        report.failures.extend(remembered.failures);
        Ok(report)
    }
}
