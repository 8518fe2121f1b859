//! A dishonest client: logs that honest pbm would never make.

use pbm::games::{ASTROLOGIC, DRAUGHTAGONS, WINDMILLS};
use pbm::log::{Log, Mode};
use pbm::referee::Match;

use super::games::{fields, invitation, key, scripted, seal, with_field, with_seal};

/// Where things stand in the seal of a game with no dice.
pub const CREATOR_KEY: std::ops::Range<usize> = 1..33;
pub const CREATOR_SIGNATURE: std::ops::Range<usize> = 49..113;
pub const GUEST_KEY: std::ops::Range<usize> = 113..145;
pub const GUEST_SIGNATURE: std::ops::Range<usize> = 145..209;
/// And with sealed dice.
pub const CREATOR_LINK: usize = 49;
pub const GUEST_SALT: usize = 161;
pub const GUEST_LINK: usize = 177;

pub fn draughtagons() -> Vec<Match> {
    scripted(&invitation(&DRAUGHTAGONS, 1), &["G7-F6", "E5xG7", "H7xF7", "D4-E5"])
}

pub fn windmills() -> Vec<Match> {
    scripted(&invitation(&WINDMILLS, 1), &["A1", "E6", "A6", "E1", "A2"])
}

/// The log with one more entry, signed with no questions asked.
pub fn forced(log: impl ToString, entry: &str, signer: u8) -> String {
    let mut log: Log = log.to_string().parse().unwrap();
    log.sign_unchecked(entry, &key(signer), [33; 16]);
    log.to_string()
}

pub fn public_bytes(number: u8) -> Vec<u8> {
    hex::decode(key(number).public().to_string()).unwrap()
}

/// The log with its entries edited, and nothing signed again.
pub fn edited(log: impl ToString, edit: impl FnOnce(&str) -> String) -> String {
    let log = log.to_string();
    with_field(&log, 3, &edit(fields(&log)[3]))
}

pub fn hotseat() -> Match {
    let mut terms = invitation(&DRAUGHTAGONS, 1);
    terms.mode = Mode::Hotseat;
    scripted(&terms, &["G7-F6", "resign"]).pop().unwrap()
}

/// A hotseat game dressed up as one that key 2 resigned.
pub fn hotseat_as_two_player() -> String {
    let log = hotseat().to_string();
    let signature = seal(&log)[CREATOR_SIGNATURE].to_vec();
    with_seal(&log, |bytes| {
        bytes[0] = 0x40;
        bytes.extend(public_bytes(2).into_iter().chain(signature));
    })
}

pub fn astrologic() -> Vec<Match> {
    scripted(&invitation(&ASTROLOGIC, 1), &["Acw", "Bccw"])
}
