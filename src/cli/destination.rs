//! The one way that a command writes a file: whole or not at all, and never over what must be kept.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use same_file::Handle;

use super::context::Context;
use super::output::Output;
use super::source::is_standard_stream;
use crate::player::loses_a_private_key;
use crate::store::{Readers, folder_of, replace_file, resolved, shown, sync_folder};
use crate::transport::decoded;

/// A place that may be written.
#[derive(Debug, Clone)]
pub enum Destination {
    StandardOutput,
    /// Such as a pipe or `/dev/null`, which is written into and not replaced.
    Device(PathBuf),
    File {
        named: PathBuf,
        resolved: PathBuf,
    },
}

fn refused(path: &Path, why: &str) -> anyhow::Error {
    anyhow!("pbm will not write {}, because {why}. Choose another name.", shown(path))
}

fn cannot_write(path: &Path, cause: &io::Error) -> anyhow::Error {
    anyhow!("Cannot write {}: {cause}. Check the folder, the permissions and the disk.", shown(path))
}

impl Destination {
    /// Call this once the inputs have been read, and before anything is signed. `-` is standard output.
    pub fn checked(path: &Path, context: &Context) -> Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self::StandardOutput);
        }
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|it| !it.is_file() && !it.is_dir()) {
            return Ok(Self::Device(path.to_owned()));
        }
        let resolved = outside_the_store(path, context)?;
        let is_input = Handle::from_path(path).is_ok_and(|file| context.inputs.borrow().contains(&file));
        match existing {
            Some(it) if it.is_dir() => Err(refused(path, "it is a folder")),
            Some(_) if is_input => Err(refused(path, "this command has just read it")),
            Some(it) if it.permissions().readonly() => Err(refused(path, "it is read-only")),
            None if !folder_of(&resolved).is_dir() => Err(refused(path, "its folder does not exist")),
            _ => Ok(Self::File { named: path.to_owned(), resolved }),
        }
    }

    /// The file's name as it was given, unless this is standard output.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::StandardOutput => None,
            Self::Device(named) | Self::File { named, .. } => Some(named),
        }
    }

    /// Whether what is written here goes straight on to another program.
    pub fn is_read_by_a_program(&self) -> bool {
        let is_a_file =
            || Handle::stdout().and_then(|it| it.as_file().metadata()).is_ok_and(|it| it.is_file());
        match self {
            Self::StandardOutput => !io::stdout().is_terminal() && !is_a_file(),
            Self::Device(_) => true,
            Self::File { .. } => false,
        }
    }

    /// Removes the file that is to be replaced, if its start shows that pbm can write it again.
    pub fn remove_if(&self, is_own: impl Fn(&[u8]) -> bool) -> Result<()> {
        match self {
            Self::File { named, resolved } if is_own(&start_of(resolved)) => {
                fs::remove_file(resolved).map_err(|error| cannot_write(named, &error))
            }
            _ => Ok(()),
        }
    }

    pub fn write(&self, bytes: &[u8], output: Output) -> Result<()> {
        self.write_for(Readers::AsUsual, bytes, output)
    }

    pub fn write_for(&self, readers: Readers, bytes: &[u8], output: Output) -> Result<()> {
        match self {
            Self::StandardOutput => output.print_bytes(bytes),
            Self::Device(path) => fs::write(path, bytes).map_err(|error| cannot_write(path, &error)),
            Self::File { named, resolved } => {
                if loses_a_private_key(&start_of(resolved), bytes) {
                    return Err(refused(named, "it holds a private key that would be lost"));
                }
                replace_file(resolved, bytes, readers).map_err(|error| cannot_write(named, &error))?;
                // The file is whole either way, and can be written again.
                let _ = sync_folder(folder_of(resolved));
                Ok(())
            }
        }
    }
}

/// The path with its links resolved, unless it lies in the store.
pub fn outside_the_store(path: &Path, context: &Context) -> Result<PathBuf> {
    let resolved = resolved(path).map_err(|error| cannot_write(path, &error))?;
    if context.player.storage().holds(&resolved) {
        return Err(refused(path, "it is inside the folder where pbm keeps your key and games"));
    }
    Ok(resolved)
}

/// Enough of a file to hold any key file, and any backup of a usual size.
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = fs::File::open(path).and_then(|file| decoded(file).take(64 << 20).read_to_end(&mut start));
    start
}
