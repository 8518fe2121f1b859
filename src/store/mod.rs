//! A player's [`Storage`] as plain files. `docs/files.md` describes them.
//!
//! Reading needs no lock, because every write replaces a whole file at once.

mod disk;
#[cfg(unix)]
mod privacy;

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use disk::{Readers, folder_of, replace_file, resolved, sync_folder};

use crate::notation::printable;
use crate::player::{Storage, StorageError};
use crate::transport::decoded;

/// The folder that remembers what has been read of each mailbox. It is this machine's alone, so no backup holds it.
pub const MAILBOXES: &str = "mailboxes";

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(path.to_string_lossy().chars().take(300))
}

fn failed_to(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StorageError {
    move |cause| {
        StorageError::new(format!(
            "Cannot {verb} {}: {cause}. Check the disk and the permissions, or set PBM_HOME to another folder.",
            shown(path)
        ))
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub struct FileStorage {
    /// A system with no data directory has none. Nothing is stored there, and nothing can be.
    home: Option<PathBuf>,
    has_swept: Cell<bool>,
    failed_sync: RefCell<Option<String>>,
    /// A sentence on each key that others could read.
    exposed_keys: RefCell<Vec<String>>,
}

impl FileStorage {
    /// In `$PBM_HOME`, or else under the data directory.
    pub fn of_this_user() -> Self {
        let chosen = std::env::var_os("PBM_HOME").filter(|home| !home.is_empty());
        let home = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("pbm")));
        Self {
            home,
            has_swept: Cell::new(false),
            failed_sync: RefCell::new(None),
            exposed_keys: RefCell::default(),
        }
    }

    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        Some(name.split('/').fold(self.home.clone()?, |path, part| path.join(part)))
    }

    /// Whether a path with its links resolved lies in the store, or in something that the store links to.
    pub fn holds(&self, path: &Path) -> bool {
        let Some(home) = &self.home else { return false };
        let entries = fs::read_dir(home).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut parts = entries.chain([home.clone()]).flat_map(|part| resolved(&part));
        parts.any(|part| path.starts_with(part))
    }

    /// What to tell the player if a write is done but might not outlast a power cut, or if a key was not private.
    pub fn take_warning(&self) -> Option<String> {
        let warnings: Vec<String> =
            self.exposed_keys.take().into_iter().chain(self.failed_sync.take()).collect();
        (!warnings.is_empty()).then(|| warnings.join("\n"))
    }

    /// The change is made by now, so a failure here must not be reported as if it were not.
    fn sync(&self, folder: &Path) {
        if let Err(cause) = sync_folder(folder) {
            self.failed_sync.replace(Some(format!(
                "All is stored, but the system could not sync {}: {cause}. A power cut just now might undo it.",
                shown(folder)
            )));
        }
    }

    fn create_folder(&self, folder: &Path) -> Result<(), StorageError> {
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.is_dir();
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        disk::create_private_folder(folder).map_err(failed_to("create", folder))?;
        missing.into_iter().for_each(|made| self.sync(folder_of(made)));
        Ok(())
    }

    /// Waits for any other run to finish writing. The right to write lasts until the file is dropped.
    fn lock(&self, home: &Path) -> Result<File, StorageError> {
        self.create_folder(home)?;
        let path = home.join("lock");
        let file = File::options().create(true).append(true).read(true).open(&path);
        let file = file.map_err(failed_to("write", &path))?;
        file.lock().map_err(failed_to("lock", &path))?;
        // Under the lock, any temporary file is that of a run which was killed.
        if !self.has_swept.replace(true) {
            for folder in
                crate::player::FOLDERS.into_iter().chain([MAILBOXES]).map(|folder| home.join(folder))
            {
                disk::remove_temporary_files(&folder);
            }
            disk::remove_temporary_files(home);
        }
        Ok(file)
    }
}

impl Storage for FileStorage {
    /// An editor may have saved the file with a byte order mark, which is taken off.
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let Some(path) = self.path_of(name) else { return Ok(None) };
        let mut text = Vec::with_capacity(8 << 10);
        let read = File::open(&path).and_then(|file| decoded(file).read_to_end(&mut text));
        let Some(_) = if_present(read).map_err(failed_to("read", &path))? else { return Ok(None) };
        #[cfg(unix)]
        if name == "key" || name.starts_with("old-keys/") {
            self.exposed_keys.borrow_mut().extend(privacy::make_private(&path)?);
        }
        Ok(Some(text))
    }

    /// Hidden files are temporary, or the system's.
    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let Some(path) = self.path_of(folder) else { return Ok(Vec::new()) };
        let entries = fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = if_present(entries).map_err(failed_to("read", &path))?.unwrap_or_default();
        let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.filter(|name| !name.starts_with('.')).collect())
    }

    async fn replace(
        &self,
        name: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        let (Some(home), Some(path)) = (&self.home, self.path_of(name)) else {
            return Err(StorageError::new(
                "This system has no data directory. Set PBM_HOME to a folder for your key and games.",
            ));
        };
        let _lock = self.lock(home)?;
        if self.read(name).await?.as_deref() != expected {
            return Ok(false);
        }
        let folder = folder_of(&path);
        match new {
            Some(bytes) => {
                self.create_folder(folder)?;
                replace_file(&path, bytes, Readers::Owner).map_err(failed_to("write", &path))?;
            }
            None => drop(if_present(fs::remove_file(&path)).map_err(failed_to("move", &path))?),
        }
        self.sync(folder);
        Ok(true)
    }

    fn place_of(&self, name: &str) -> String {
        self.path_of(name).map_or_else(|| name.to_owned(), |path| shown(&path))
    }
}
