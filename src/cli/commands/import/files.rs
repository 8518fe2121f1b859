//! The files of a folder or a Maildir, and what their places say of them.

use std::collections::HashSet;
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use walkdir::{DirEntry, WalkDir};

use crate::transport::{Filing, Fingerprint, fingerprint};

/// What mail programs, indexers and systems keep beside the mail.
const BOOKKEEPING: [&str; 11] = [
    ".ds_store",
    ".git",
    ".imap",
    ".mh_sequences",
    ".mu",
    ".nnmaildir",
    ".notmuch",
    ".uidvalidity",
    "maildirfolder",
    "maildirsize",
    "xapian",
];
const BOOKKEEPING_STARTS: [&str; 6] =
    [".isyncuidmap", ".mbsyncstate", "courierimap", "dovecot-", "dovecot.", "folders.db"];
const BOOKKEEPING_ENDS: [&str; 4] = [".cmeta", ".ibex.index", ".ibex.index.data", ".msf"];
const DRAFTS: [&str; 9] = [
    "drafts",
    "draft",
    "postponed",
    "entwürfe",
    "entw&apw-rfe",
    "brouillons",
    "borradores",
    "bozze",
    "concepten",
];
/// A Maildir's flags follow one of these. Windows allows no colon in a name.
const FLAG_STARTS: [&str; 3] = [":2,", ";2,", "!2,"];

pub struct MailFile {
    pub path: PathBuf,
    pub filing: Filing,
    /// Changes with the file, but not as a mail program renames it. A pipe has none.
    pub stamp: Option<Fingerprint>,
}

pub enum Entry {
    File(MailFile),
    /// A symbolic link to something that is gone.
    BrokenLink(PathBuf),
    Unreadable(PathBuf, String),
}

/// The file itself, or every file in a folder and in those that it links to. Each folder is read once.
pub fn entries_under(root: &Path) -> Box<dyn Iterator<Item = Entry> + '_> {
    if !root.is_dir() {
        let metadata = root.metadata().ok().filter(Metadata::is_file);
        let mut file = MailFile::at(root.to_owned(), metadata.as_ref());
        // Whoever names a draft means it.
        file.filing = Filing { is_in_mailbox: false, is_draft: false, ..file.filing };
        return Box::new(std::iter::once(Entry::File(file)));
    }
    let mut folders = HashSet::new();
    let is_wanted = move |entry: &DirEntry| {
        let is_seen =
            |folders: &mut HashSet<PathBuf>| entry.path().canonicalize().is_ok_and(|it| !folders.insert(it));
        let is_passed_over = entry.depth() > 0 && holds_no_mail(entry);
        !(is_passed_over || (entry.file_type().is_dir() && is_seen(&mut folders)))
    };
    let walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()));
    Box::new(walk.into_iter().filter_entry(is_wanted).filter_map(move |entry| {
        match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok((metadata, entry)) => {
                metadata.is_file().then(|| Entry::File(MailFile::at(entry.into_path(), Some(&metadata))))
            }
            Err(error) => {
                // A loop has no such cause, and leads to nothing new.
                let (cause, path) = (error.io_error()?, error.path().unwrap_or(root).to_owned());
                match cause.kind() {
                    _ if path.is_symlink() && matches!(path.try_exists(), Ok(false)) => {
                        Some(Entry::BrokenLink(path))
                    }
                    // A mail program has just moved it.
                    io::ErrorKind::NotFound => None,
                    _ => Some(Entry::Unreadable(path, cause.to_string())),
                }
            }
        }
    }))
}

/// A Maildir's `tmp` holds mail that is still being written.
fn holds_no_mail(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    BOOKKEEPING.contains(&name.as_str())
        || BOOKKEEPING_STARTS.iter().any(|start| name.starts_with(start))
        || BOOKKEEPING_ENDS.iter().any(|end| name.ends_with(end))
        || (name == "tmp" && entry.path().with_file_name("cur").is_dir())
}

/// As `Drafts`, `.INBOX.Drafts` and `Drafts.mbox` are.
fn is_for_drafts(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    DRAFTS.contains(&name.trim_end_matches(".mbox").rsplit('.').next().unwrap_or_default())
}

impl MailFile {
    fn at(path: PathBuf, metadata: Option<&Metadata>) -> Self {
        let modified = metadata.and_then(|it| it.modified().ok()?.duration_since(UNIX_EPOCH).ok());
        let folder = path.parent().unwrap_or(&path);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut filing =
            Filing { is_in_mailbox: true, modified: modified.map(|it| it.as_secs()), ..Filing::default() };
        let identity = if folder.ends_with("cur") || folder.ends_with("new") {
            let flags = FLAG_STARTS.iter().find_map(|start| name.rsplit_once(start)).unwrap_or_default().1;
            filing.is_draft = flags.contains('D') || folder.parent().is_some_and(is_for_drafts);
            // A name starts with the time of delivery. Programs add flags, a size or a number to its end.
            filing.delivered =
                name.split('.').next().and_then(|seconds| seconds.parse::<u32>().ok()).map(u64::from);
            name.split([':', ';', '!', ',']).next().unwrap_or_default().as_bytes()
        } else {
            filing.is_draft = is_for_drafts(&path) || is_for_drafts(folder);
            path.as_os_str().as_encoded_bytes()
        };
        let stamp = metadata.zip(modified).map(|(metadata, modified)| {
            let (length, time) = (metadata.len().to_le_bytes(), modified.as_nanos().to_le_bytes());
            fingerprint(&[identity, &length, &time, &[u8::from(filing.is_draft)]])
        });
        Self { path, filing, stamp }
    }
}
