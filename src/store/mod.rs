//! The key, the games and the contacts, as plain files. `docs/store.md` describes them.
//!
//! Reading needs no lock, because every write replaces a whole file at once. Writing needs a [`Lock`].

mod contacts;
mod games;
mod keys;
mod standing;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use contacts::Contacts;
pub use games::StoredGame;
pub use keys::{key_text, parse_key};
use serde::de::DeserializeOwned;
pub use standing::Standing;

use crate::notation::printable;

/// The version of the JSON files.
const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(
        "Cannot {verb} {}: {cause}. Check the disk and the permissions, or set PBM_HOME to another folder.",
        shown(path)
    )]
    Io { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} cannot be read: {cause}. {remedy}", shown(path))]
    Damaged { path: PathBuf, cause: String, remedy: String },
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(path.to_string_lossy().chars().take(300))
}

fn failed_to(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| StoreError::Io { verb, path: path.to_owned(), cause }
}

pub struct Store {
    home: PathBuf,
}

/// The right to write, held against every other run of pbm until it is dropped.
pub struct Lock<'a> {
    store: &'a Store,
    _file: File,
}

impl Store {
    pub fn at(home: PathBuf) -> Self {
        Self { home }
    }

    /// Waits for any other run to finish writing.
    pub fn lock(&self) -> Result<Lock<'_>, StoreError> {
        create_folder(&self.home)?;
        let path = self.home.join("lock");
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(&path)
            .map_err(failed_to("write", &path))?;
        file.lock().map_err(failed_to("lock", &path))?;
        Ok(Lock { store: self, _file: file })
    }

    /// The names in a folder of the store that end in `suffix`, without it, sorted.
    fn names_in(&self, folder: &str, suffix: &str) -> Result<Vec<String>, StoreError> {
        let path = self.home.join(folder);
        let entries = if_present(fs::read_dir(&path)).map_err(failed_to("read", &path))?;
        let entries: Vec<fs::DirEntry> =
            entries.into_iter().flatten().collect::<Result<_, _>>().map_err(failed_to("read", &path))?;
        let name = |entry: &fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(suffix)?.to_owned());
        let mut names: Vec<String> = entries.iter().filter_map(name).collect();
        names.sort_unstable();
        Ok(names)
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// A file's text, even after an editor has saved it with a byte order mark. `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    let mut text = Vec::new();
    let read = File::open(path)
        .and_then(|file| io::Read::read_to_end(&mut crate::transport::inbox::decoded(file), &mut text));
    Ok(if_present(read).map_err(failed_to("read", path))?.map(|_| text))
}

fn read_json<T: DeserializeOwned>(path: &Path, remedy: &str) -> Result<Option<T>, StoreError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let Some(text) = read(path)? else { return Ok(None) };
    let damaged = |cause: String, remedy: &str| StoreError::Damaged {
        path: path.to_owned(),
        cause,
        remedy: remedy.to_owned(),
    };
    let garbled =
        |error: serde_json::Error| damaged(format!("it is damaged at line {}", error.line()), remedy);
    if serde_json::from_slice::<Versioned>(&text).map_err(garbled)?.format != FORMAT {
        return Err(damaged("a newer pbm wrote it".to_owned(), "Update pbm."));
    }
    serde_json::from_slice(&text).map(Some).map_err(garbled)
}

fn create_folder(path: &Path) -> Result<(), StoreError> {
    let mut builder = fs::DirBuilder::new();
    // Elsewhere, the data directory is already private to its user.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(failed_to("create", path))
}

impl Lock<'_> {
    /// Replaces a file whole, for its owner's eyes only. It is on the disk when this returns.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
        let folder = path.parent().unwrap_or(&self.store.home);
        create_folder(folder)?;
        let replace = || {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.as_file_mut().write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            // Windows cannot open a folder, and journals the rename without being asked.
            if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
        };
        replace().map_err(failed_to("write", path))
    }

    fn write_json(&self, path: &Path, value: &impl serde::Serialize) -> Result<(), StoreError> {
        let mut text =
            serde_json::to_vec_pretty(value).map_err(|error| failed_to("write", path)(error.into()))?;
        text.push(b'\n');
        self.write(path, &text)
    }

    /// A path in `folder` that no file has yet.
    fn unused_path(&self, folder: &str, name: &str, suffix: &str) -> PathBuf {
        let folder = self.store.home.join(folder);
        (1..)
            .map(|number| folder.join(format!("{name}-{number}{suffix}")))
            .find(|path| !path.exists())
            .unwrap_or_default()
    }
}
