//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const TEMPORARY_PREFIX: &str = ".tmp";
const TEMPORARY_LETTERS: usize = 6;

/// Who may read a file. Only Unix is told: elsewhere a file has the permissions of its folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    Owner,
    /// Those who could read the file that it replaces, or else as for any new file.
    AsUsual,
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path with every link resolved. Its last parts need not exist.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.file_name()) {
        (Err(error), Some(name)) if error.kind() == io::ErrorKind::NotFound => {
            Ok(resolved(folder_of(path))?.join(name))
        }
        (result, _) => result,
    }
}

/// Replaces a file whole, or not at all. [`sync_folder`] then makes that last.
pub fn replace_file(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    // The library would mark the file as temporary on Windows, and only its own `persist` takes that mark off.
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if readers == Readers::Owner { 0o600 } else { 0o666 },
    );
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).rand_bytes(TEMPORARY_LETTERS);
    let made = builder.make_in(folder_of(path), |temporary| options.open(temporary));
    // The library's own errors name the temporary file, which means nothing to a person.
    let mut file = made.map_err(|error| io::Error::from(error.kind()))?;
    if let (Readers::AsUsual, Ok(earlier)) = (readers, path.metadata()) {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    // On Windows `persist` fails while a reader has the target open. `rename` then goes on to a POSIX rename.
    let mut temporary = file.into_temp_path();
    fs::rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    Ok(())
}

pub fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder, and journals its changes without being asked.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

pub(super) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    // Elsewhere, the data directory is already private to its user.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// A file that cannot be removed does no harm, and the next run tries again.
pub(super) fn remove_temporary_files(folder: &Path) {
    let is_temporary = |name: &str| {
        let letters = name.strip_prefix(TEMPORARY_PREFIX).unwrap_or_default();
        letters.len() == TEMPORARY_LETTERS && letters.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
