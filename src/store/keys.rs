use super::{Lock, Store, StoreError, read};
use crate::log::SecretKey;

const PREFIX: &str = "pbm-secret-key-";

/// A private key as the store and `pbm id --export` write it. The public half follows as a check against damage.
pub fn key_text(key: &SecretKey) -> String {
    format!("{PREFIX}{}-{}\n", hex::encode(key.to_bytes()), key.public().short())
}

/// Reads [`key_text`], also when it has been wrapped or stands among other text.
pub fn parse_key(text: &[u8]) -> Option<SecretKey> {
    let compact: String =
        text.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect();
    let (_, rest) = compact.split_once(PREFIX)?;
    let key = SecretKey::from_bytes(hex::FromHex::from_hex(rest.get(..64)?).ok()?);
    rest[64..].strip_prefix('-')?.starts_with(&key.public().short()).then_some(key)
}

impl Store {
    /// The key for new games, if one has been made.
    pub fn key(&self) -> Result<Option<SecretKey>, StoreError> {
        let path = self.home.join("key");
        let damaged = || StoreError::Damaged {
            path: path.clone(),
            cause: "it does not hold a whole key".to_owned(),
            remedy:
                "Restore your key with pbm id --import FILE, or move this file away to start with a new one."
                    .to_owned(),
        };
        read(&path)?.map(|text| parse_key(&text).ok_or_else(damaged)).transpose()
    }

    /// The keys that an import has replaced. Their games can still be played.
    pub fn old_keys(&self) -> Result<Vec<SecretKey>, StoreError> {
        let mut keys = Vec::new();
        for name in self.names_in("old-keys", "")? {
            keys.extend(read(&self.home.join("old-keys").join(name))?.and_then(|text| parse_key(&text)));
        }
        Ok(keys)
    }
}

impl Lock<'_> {
    /// Makes this the key for new games. Returns where the key that it replaces is now kept, if there was one.
    pub fn set_key(&self, key: &SecretKey) -> Result<Option<std::path::PathBuf>, StoreError> {
        let (path, mut kept) = (self.store.home.join("key"), None);
        if let Some(old) = read(&path)? {
            if parse_key(&old).is_some_and(|old| old.public() == key.public()) {
                return Ok(None);
            }
            self.write(kept.insert(self.unused_path("old-keys", "key", "")), &old)?;
        }
        self.write(&path, key_text(key).as_bytes())?;
        Ok(kept)
    }
}
