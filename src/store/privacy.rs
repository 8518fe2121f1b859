//! Keeping a key's file from the other users of a machine. A copy or an unpacked archive often loses its permissions.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::shown;
use crate::player::StorageError;

const OWNER: u32 = 0o700;
const OTHERS: u32 = 0o077;
const OTHERS_READ: u32 = 0o044;
const OTHERS_ENTER: u32 = 0o011;

fn mode_of(path: &Path) -> u32 {
    path.metadata().map_or(0, |metadata| metadata.permissions().mode())
}

/// Whether the folders above it let others through too.
fn others_can_read(path: &Path) -> bool {
    let is_reachable =
        |file: &Path| file.ancestors().skip(1).all(|folder| mode_of(folder) & OTHERS_ENTER != 0);
    mode_of(path) & OTHERS_READ != 0 && path.canonicalize().is_ok_and(|file| is_reachable(&file))
}

/// Gives a warning if others could read the key until now, and fails if they still can.
pub fn make_private(path: &Path) -> Result<Option<String>, StorageError> {
    let mode = mode_of(path);
    if mode & OTHERS == 0 {
        return Ok(None);
    }
    let was_readable = others_can_read(path);
    // Some file systems report success and change nothing, so it is the result that counts.
    let _ = fs::set_permissions(path, Permissions::from_mode(mode & OWNER));
    let name = shown(path);
    if others_can_read(path) {
        let quoted = name.replace('\'', r"'\''");
        return Err(StorageError::new(format!(
            "Other users of this machine can read your key, and pbm could not change that. Run: chmod 600 '{quoted}'\n\
             If that disk has no permissions, move the store to another, and set PBM_HOME to it."
        )));
    }
    Ok(was_readable.then(|| {
        format!("Other users of this machine could read your key in {name}. It is now private again.")
    }))
}
