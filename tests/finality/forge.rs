//! Any log and any rider of a game, written from `docs/format.md`. Ann is the creator, and Bob the guest.
//!
//! It has both keys. Signatures are deterministic, so signing for Ann gives just what copying her signature would.

use ed25519_dalek::{Signer, SigningKey};
use pbm::game::Rules;
use pbm::log::Log;
use sha2::{Digest, Sha256};

use super::common::cheats::{CREATOR_LINK, GUEST_LINK};
use super::common::games::{invitation, key, seal, start};

const GUEST_SALT: [u8; 16] = [22; 16];

/// A log's entries.
pub type Path = Vec<String>;

pub fn path(entries: &str) -> Path {
    entries.split(',').map(str::to_owned).collect()
}

pub fn joined(path: &[String], entry: &str) -> Path {
    [path, &[entry.to_owned()]].concat()
}

/// Whether this entry, counted from 1, is Ann's.
pub fn is_anns(entry: usize) -> bool {
    entry % 2 == 1
}

fn hash(label: &str, parts: &[&[u8]]) -> Vec<u8> {
    let mut hasher = Sha256::new();
    for part in [label.as_bytes()].iter().chain(parts) {
        hasher.update((part.len() as u32).to_be_bytes());
        hasher.update(part);
    }
    hasher.finalize().to_vec()
}

fn key_number(entry: usize) -> u8 {
    if is_anns(entry) { 1 } else { 2 }
}

/// By the player who makes this entry.
fn signature(entry: usize, message: &[u8]) -> String {
    hex::encode(SigningKey::from_bytes(&[key_number(entry); 32]).sign(message).to_bytes())
}

#[derive(Clone)]
pub struct Forge {
    invitation: Log,
    is_sealed: bool,
}

impl Forge {
    pub fn new(rules: &'static Rules) -> Self {
        let mut terms = invitation(rules, 1);
        terms.invited = Some(key(2).public());
        let game = start(&terms);
        Self { invitation: game.log().clone(), is_sealed: game.view(None).state()["dice"] == "sealed" }
    }

    pub fn id(&self) -> String {
        self.invitation.id()
    }

    pub fn takes_lines(&self) -> bool {
        !self.is_sealed
    }

    pub fn log(&self, path: &[String]) -> String {
        let mut log = self.invitation.clone();
        for (entry, text) in (1..).zip(path) {
            log.sign_unchecked(text, &key(key_number(entry)), GUEST_SALT);
        }
        log.to_string()
    }

    /// The link of the last entry, or Ann's anchor.
    fn link(&self, path: &[String]) -> Vec<u8> {
        let place = if is_anns(path.len()) || path.is_empty() { CREATOR_LINK } else { GUEST_LINK };
        if self.is_sealed { seal(&self.log(path))[place..][..16].to_vec() } else { Vec::new() }
    }

    fn head(&self, path: &[String]) -> Vec<u8> {
        let id = hex::decode(self.id()).unwrap();
        let link = self.link(path);
        let Some((last, before)) = path.split_last() else { return hash("pbm1 start", &[&id, &link]) };
        let before = self.head(before);
        if path.len() != 2 {
            return hash("pbm1 entry", &[&before, last.as_bytes(), &link]);
        }
        let anchor = hash("pbm1 link", &[&id, &[1], &1u32.to_be_bytes(), &link]);
        let length = link.len();
        let guest = hex::decode(key(2).public().to_string()).unwrap();
        hash(
            "pbm1 seat",
            &[&before, last.as_bytes(), &link, &guest, &GUEST_SALT[..length], &anchor[..length]],
        )
    }

    /// The signature of `signer`'s player on a take-back of the last entry of `new`.
    fn takeback_signature(&self, label: &str, signer: usize, new: &[String], old: &str) -> String {
        let old_head = self.head(&joined(&new[..new.len() - 1], old));
        signature(signer, &hash(label, &[&(new.len() as u32).to_be_bytes(), &old_head, &self.head(new)]))
    }

    /// Asks that the last entry of `new` may stand in place of `old`.
    pub fn ask(&self, new: &[String], old: &str) -> String {
        let entry = new.len();
        format!("+rider/ask/{entry},{old},{},fin", self.takeback_signature("pbm1 ask", entry, new, old))
    }

    pub fn agree(&self, new: &[String], old: &str) -> String {
        let consent = self.takeback_signature("pbm1 agree", new.len() + 1, new, old);
        self.ask(new, old).replace("/ask/", "/agree/").replace(",fin", &format!(",{consent},fin"))
    }

    /// Promises the last entry of `path` to the one before it. It rides on the log without those two.
    pub fn promise(&self, path: &[String]) -> String {
        let [.., theirs, answer] = path else { panic!("a line has two moves") };
        format!("+rider/if/{theirs},{answer},{},fin", signature(path.len(), &self.head(path)))
    }

    /// Seat 0 says that it plays this branch, or that the last entry stays in spite of a request.
    pub fn choice(&self, seat: u8, path: &[String], stays: bool) -> String {
        let message = hash("pbm1 play", &[&[seat], &[u8::from(stays)], &self.head(path)]);
        let word = if stays { "stays," } else { "" };
        format!("+rider/play/{seat},{},{word}{},fin", path.len(), signature(usize::from(seat) + 1, &message))
    }

    /// Seat 0 is Ann's.
    pub fn resignation(&self, seat: u8) -> String {
        let parts = [self.id(), key(2).public().to_string()].map(|text| hex::decode(text).unwrap());
        let signed = signature(usize::from(seat) + 1, &hash("pbm1 resign", &[&parts[0], &parts[1], &[seat]]));
        format!("+rider/resign/{seat},{signed},fin")
    }
}
