//! The keys, contacts and games as one text, and taking that in again.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::import::{Change, Finding, ImportReport};
use crate::log::PublicKey;
use crate::notation::printable;
use crate::player::base::error::{Damage, DamagedItem, PlayerError, UnreadableGame};
use crate::player::base::extras::{GameExtras, Settings, damage_in_extras, extras_name};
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
struct BackupFile {
    kind: String,
    format: u32,
    /// Each item of the storage, by name.
    files: BTreeMap<String, String>,
    checksum: String,
}

impl BackupFile {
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

/// All that a player has.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Backup {
    /// Whoever has it can sign as this player.
    pub text: String,
    /// Tell the player of each. The text holds what is damaged as it is, and restoring leaves that out.
    pub damaged: Vec<PlayerError>,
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
    /// What was damaged already when the backup was made, and has been left out.
    pub left_out: Vec<PlayerError>,
    /// What became of each game.
    pub games: ImportReport,
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The private keys, the contacts and every game, as one text.
    pub async fn backup(&self) -> Result<Backup, PlayerError> {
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
            BackupFile { kind: KIND.to_owned(), format: FORMAT, checksum: digest(&to_json(&files)), files };
        let damaged =
            self.damage_in(&backup).map(|(name, item, damage)| self.damaged(name, item, damage)).collect();
        Ok(Backup { text: String::from_utf8(to_json(&backup)).expect("JSON is text"), damaged })
    }

    /// Each item that cannot be read. A record that was put away may have been put away for that.
    fn damage_in<'a>(
        &'a self,
        backup: &'a BackupFile,
    ) -> impl Iterator<Item = (&'a str, DamagedItem, Damage)> {
        backup.files.iter().filter_map(|(name, text)| {
            let bytes = text.as_bytes();
            let (item, damage) = match name.split_once('/').unwrap_or((name, "")) {
                (CONTACTS, _) => (DamagedItem::Contacts, Contacts::from_bytes(bytes).err()),
                (SETTINGS, _) => (DamagedItem::Extras, damage_in_extras::<Settings>(bytes)),
                (EXTRAS, _) => (DamagedItem::Extras, damage_in_extras::<GameExtras>(bytes)),
                (LEAGUES, _) => (DamagedItem::League, from_json::<IgnoredAny>(bytes, 1).err()),
                (GAMES, file) => {
                    let id = file.strip_suffix(".json").filter(|id| is_id(id))?;
                    (DamagedItem::Game(id.to_owned()), GameRecord::from_bytes(bytes, &self.games).err())
                }
                _ => return None,
            };
            Some((name.as_str(), item, damage?))
        })
    }

    /// Whether a file that starts with these bytes means to be a backup.
    pub fn is_backup(&self, start: &[u8]) -> bool {
        String::from_utf8_lossy(&start[..start.len().min(80)]).contains(KIND)
    }

    /// Adds what a backup holds. Nothing that is here already is replaced by something older, and no key is lost.
    pub async fn restore(&self, bytes: &[u8]) -> Result<RestoreReport, PlayerError> {
        let mut backup = BackupFile::parse(bytes).map_err(PlayerError::NotABackup)?;
        let damaged: Vec<_> =
            self.damage_in(&backup).map(|(name, _, damage)| (name.to_owned(), damage)).collect();
        // What a newer pbm wrote is whole, and to leave it out would lose it.
        if damaged.iter().any(|(_, damage)| *damage == Damage::Newer) {
            return Err(PlayerError::NotABackup(Damage::Newer));
        }
        backup.files.retain(|name, _| damaged.iter().all(|(damaged, _)| damaged != name));
        let left_out = damaged
            .into_iter()
            .map(|(name, damage)| damage.within_backup(&printable(name.chars())))
            .collect();
        let key_kept_beside = self.restore_keys(&backup).await?;
        let games = self.restore_games(&backup).await?;
        self.restore_leagues(&backup).await?;
        if let Some(saved) = backup.files.get(SETTINGS) {
            self.restore_extras(SETTINGS, saved.as_bytes()).await?;
        }
        let saved_contacts =
            backup.files.get(CONTACTS).and_then(|text| Contacts::from_bytes(text.as_bytes()).ok());
        let saved_contacts = saved_contacts.unwrap_or_default();
        let new_contacts = self.change_contacts(|contacts| Ok(contacts.fill_from(&saved_contacts))).await?;
        let key = self.keys().await?.current.map(|key| key.public());
        Ok(RestoreReport { key, key_kept_beside, new_contacts, left_out, games })
    }

    /// Returns the backup's key if it has not become the one for new games.
    async fn restore_keys(&self, backup: &BackupFile) -> Result<Option<PublicKey>, PlayerError> {
        let saved = backup.files.get(KEY).map(String::as_bytes);
        let saved_key = saved.and_then(parse_key).ok_or(PlayerError::NotABackup(Damage::Key))?;
        self.start_doubting().await?;
        if self.usable_key().await?.is_none() {
            self.mark_games_of_arriving_key(saved_key.public()).await?;
            self.set_key(&saved_key).await?;
        }
        let texts = saved.into_iter().chain(backup.folder(OLD_KEYS).map(|(_, text)| text));
        self.keep_beside(&texts.filter_map(parse_key).collect::<Vec<_>>()).await?;
        let current = self.public_keys().await?.first().copied();
        Ok(Some(saved_key.public()).filter(|saved| current != Some(*saved)))
    }

    async fn restore_leagues(&self, backup: &BackupFile) -> Result<(), PlayerError> {
        let is_plain = |stem: &str| stem.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        for (name, bytes) in backup.folder(LEAGUES) {
            if let Some((stem, _)) = name.rsplit_once('-').filter(|(stem, _)| is_plain(stem)) {
                self.keep_aside(&format!("{LEAGUES}/{stem}"), ".json", bytes).await?;
            }
        }
        Ok(())
    }

    async fn restore_games(&self, backup: &BackupFile) -> Result<ImportReport, PlayerError> {
        let id_of = |name: &str| name.get(..64).filter(|id| is_id(id)).map(str::to_owned);
        let read = |(_, bytes)| GameRecord::from_bytes(bytes, &self.games);
        let records: Vec<GameRecord> = backup.folder(GAMES).flat_map(read).collect();
        let finding = |record| Finding::record(record, "the backup");
        let mut report = self.import_findings(records.iter().map(finding)).await?;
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
        let forgotten: Vec<_> = of_stored_games.flat_map(read).collect();
        let remembered = self
            .import_findings(forgotten.iter().map(|it| Finding { places: Vec::new(), ..finding(it) }))
            .await?;
        report.games.extend(remembered.games.into_iter().filter(|game| game.change == Change::Updated));
        report.failures.extend(remembered.failures);
        Ok(report)
    }
}
